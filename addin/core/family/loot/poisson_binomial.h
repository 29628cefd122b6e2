/* The number of rows unfinished, where each is independent: the Poisson binomial distribution, by
 *
 *     P'(c) = P(c) done + P(c - 1) pending    for each row in turn.
 *
 * Every term is positive, so both tails keep their digits (Barlow and Heidtmann, 1984). */
#ifndef LOOTODDS_CORE_FAMILY_LOOT_POISSON_BINOMIAL_H
#define LOOTODDS_CORE_FAMILY_LOOT_POISSON_BINOMIAL_H

#include "core/dist/pmf.h"
#include "core/numeric/sum.h"

/* Counts that are sure to end on one side of `spare`, whatever the rows to come, may be lumped. */
typedef struct {
    odds_pmf open;          /* a view of scratch that is indexed by count */
    int64_t spare, to_come; /* the rows that may stay unfinished, and those not yet added */
    bool lumps;
    odds_sum done, pending; /* the lumps */
    double faint;           /* weights below this are dropped from either end */
} loot_count;

/* Moves counts into the lumps, at `share` of their weight, and drops faint ends. */
static inline void loot_count_settle(loot_count *count, double share) {
    odds_pmf *open = &count->open;
    for (; open->count > 0; open->count--) {
        double top = open->weight[open->count - 1];
        if (count->lumps && pmf_last(*open) > count->spare) {
            odds_sum_add(&count->pending, top * share);
        } else if (top >= count->faint) {
            break;
        }
    }
    for (; open->count > 0; open->count--, open->first++, open->weight++) {
        if (count->lumps && open->first + count->to_come <= count->spare) {
            odds_sum_add(&count->done, *open->weight * share);
        } else if (*open->weight >= count->faint) {
            break;
        }
    }
}

/* Starts `count` with these rows, out of PMF_ONE. False if the job's work runs out. */
ODDS_DECLARE_KERNEL(bool, loot_count_rows,
                    (odds_job * job, loot_count *count, const double *done, const double *pending,
                     size_t rows));

/* Lone rows by lanes, padded to ODDS_MAX_LANES. With n rolls, a row is unfinished with chance
 * miss^n times the sum of C(n, j) odds^j over j up to its `terms`. */
typedef struct {
    double *log_miss, *odds, *terms;
} loot_lanes;

/* A chance of being unfinished below e^-`depth` may be 0. Where there are terms, `done` is only
 * within an absolute 1e-15. */
ODDS_DECLARE_KERNEL(void, loot_lone_tails,
                    (loot_lanes lanes, size_t rows, double rolls, double depth, double *done,
                     double *pending));

#endif
