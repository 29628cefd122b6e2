#include "core/family/pity/leap.h"

void ODDS_KERNEL(pity_add_scaled)(double *to, const double *from, double factor, size_t count) {
    size_t i = 0;
    for (; i + ODDS_LANES <= count; i += ODDS_LANES) {
        odds_store(to + i, odds_muladd(odds_load(from + i), odds_splat(factor), odds_load(to + i)));
    }
    for (; i < count; i++) {
        to[i] += from[i] * factor;
    }
}
