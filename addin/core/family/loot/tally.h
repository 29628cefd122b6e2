/* The distribution of a count of rows, built a row at a time. Every term is positive, so both
 * tails keep their relative accuracy. */
#ifndef LOOTODDS_CORE_FAMILY_LOOT_TALLY_H
#define LOOTODDS_CORE_FAMILY_LOOT_TALLY_H

#include "core/base/job.h"
#include "core/base/kernel.h"
#include "core/numeric/sum.h"

/* Chances are held times this, so that those near 1e-320 are neither rounded nor slow. */
#define TALLY_ONE 0x1p1000

typedef struct {
    double *at;      /* by count */
    size_t low, end; /* counts outside low .. end - 1 have no chance to speak of */
    size_t goal;     /* counts from here up are kept only as a sum: */
    odds_sum reached;
    double least; /* entries below this are dropped from either end */
    double
        surplus; /* by what share the entries are too large, from chances that did not sum to 1 */
} loot_tally;

/* Moves what has reached the goal out of the table, and drops negligible ends. */
static inline void tally_trim(loot_tally *tally) {
    while (tally->end > tally->low && tally->end > tally->goal) {
        odds_sum_add(&tally->reached, tally->at[--tally->end] * (1 - tally->surplus));
    }
    while (tally->end > tally->low && tally->at[tally->end - 1] < tally->least) {
        tally->end--;
    }
    while (tally->low < tally->end && tally->at[tally->low] < tally->least) {
        tally->low++;
    }
}

/* The work of multiplying an entry by `chance`, beside a plain multiplication: a product that may
 * be denormal is that much slower. */
static inline double tally_drag(double chance) {
    return chance > 0 && chance < 1e-285 ? 100 : 1;
}

/* Row i adds one to the count with chance adds[i], and none with stays[i]. False if the job's work
 * runs out. */
ODDS_DECLARE_KERNEL(bool, loot_tally_rows,
                    (odds_job * job, loot_tally *tally, const double *adds, const double *stays,
                     size_t rows));

/* The tails of rows that need one copy. A chance of still waiting below e^-faintest is 0. The
 * arrays are padded to ODDS_MAX_LANES. */
ODDS_DECLARE_KERNEL(void, loot_single_tails,
                    (const double *log_miss, size_t rows, double rolls, double faintest,
                     double *done, double *pending));

#endif
