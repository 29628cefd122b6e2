/* The commonest table, quickly: every row is wanted, rolled alone and short of few copies. Sums
 * over tries take its tails several at a time, a number of rolls to each lane. */
#ifndef LOOTODDS_CORE_FAMILY_LOOT_WHOLE_SET_H
#define LOOTODDS_CORE_FAMILY_LOOT_WHOLE_SET_H

#include "core/base/kernel.h"
#include "core/family/loot/state.h"
#include "core/model/moments_from_tails.h"

/* With more rows or copies, rounding would pass the absolute 1e-14 that sums allow. */
enum { LOOT_MOST_BATCHED_ROWS = 64, LOOT_MOST_BATCHED_COPIES = 50 };

typedef struct {
    double log_miss, odds;
    double ample_rolls; /* from here on it is as good as finished */
    int missing;
} loot_batched_row;

typedef struct {
    loot_batched_row row[LOOT_MOST_BATCHED_ROWS]; /* but for the sure ones */
    size_t rows;
    double rolls, work; /* in a try, and for a batch */
} loot_whole_set;

/* False if the set is not of that kind. */
bool loot_take_whole_set(const loot_state *state, loot_whole_set *set);

/* An odds_batch over a loot_whole_set. */
odds_status loot_whole_set_batch(const void *set, odds_job *job, const double *tries,
                                 double *pending);

ODDS_DECLARE_KERNEL(void, loot_whole_set_pending,
                    (const loot_whole_set *set, const double *tries, double *pending));

#endif
