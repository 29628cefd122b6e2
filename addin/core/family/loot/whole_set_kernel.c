#include "core/family/loot/whole_set.h"

#include "core/numeric/vector_math.h"

/* miss^n times the sum of C(n, j) odds^j over j below the copies missing. */
static odds_vector row_pending(const loot_batched_row *row, odds_vector rolls) {
    odds_bits matters = rolls < row->ample_rolls;
    odds_vector n = vector_choose(matters, rolls, odds_splat(0)), sum = odds_splat(1);
    for (int j = row->missing - 1; j > 0; j--) {
        sum = odds_muladd(sum, (n - (double)(j - 1)) * (row->odds / j), odds_splat(1));
    }
    vector_growth none = vector_grow(n * row->log_miss);
    return vector_choose(matters, odds_muladd(none.scale, none.rest, none.scale) * sum,
                         odds_splat(0));
}

void ODDS_KERNEL(loot_whole_set_pending)(const loot_whole_set *set, const double *tries,
                                         double *pending) {
    for (size_t first = 0; first < ODDS_BATCH; first += ODDS_LANES) {
        odds_vector rolls = odds_load(tries + first) * set->rolls, any = odds_splat(0);
        for (size_t i = 0; i < set->rows; i++) {
            any = odds_muladd(row_pending(&set->row[i], rolls), 1 - any, any);
        }
        odds_store(pending + first, any);
    }
}
