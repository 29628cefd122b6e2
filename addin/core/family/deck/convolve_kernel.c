#include "core/family/deck/weights.h"

static inline void add_multiple(double *sum, const double *row, int64_t count, double factor) {
    odds_vector factors = odds_splat(factor);
    int64_t i = 0;
    for (; i + ODDS_LANES <= count; i += ODDS_LANES) {
        odds_store(sum + i, odds_muladd(odds_load(row + i), factors, odds_load(sum + i)));
    }
    for (; i < count; i++) {
        sum[i] += row[i] * factor;
    }
}

void ODDS_KERNEL(deck_convolve)(const deck_row *sum, const deck_row *one, const deck_row *other) {
    int64_t shift = one->span.first + other->span.first - sum->span.first;
    for (int64_t k = 0; k < other->span.count; k++, shift++) {
        int64_t from = shift < 0 ? -shift : 0, room = sum->span.count - shift;
        int64_t to = one->span.count < room ? one->span.count : room;
        if (from < to) {
            add_multiple(sum->weight + (from + shift), one->weight + from, to - from,
                         other->weight[k]);
        }
    }
}
