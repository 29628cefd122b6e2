/* The number of hits in `rolls` independent rolls. */
#ifndef LOOTODDS_CORE_DIST_BINOMIAL_H
#define LOOTODDS_CORE_DIST_BINOMIAL_H

#include "core/base/job.h"
#include "core/dist/tails.h"

#include <math.h>

/* `miss` is 1 - `chance`, given apart so that the smaller of the two carries full precision.
 * Counts are whole: `hits` and `need` up to 2^53, `rolls` up to the largest double. */

static inline double binomial_log_miss(double chance, double miss) {
    return chance <= miss ? log1p(-chance) : log(miss);
}

/* The chance of exactly `hits`. */
double binomial_exactly(double hits, double rolls, double chance, double miss);

/* `done` is the chance of at least `need` hits and `pending` that of fewer, each to a relative
 * 1e-13 down to 1e-300. Spends its own work: 40 units for a small `need`, 1,500 at most. */
odds_status binomial_tails(odds_job *job, double need, double rolls, double chance, double miss,
                           odds_tails *out);

/* The same with the smaller tail within a few ulps, for a chance that will be raised to a high
 * power. It costs up to 300 sqrt(variance) units, so a variance past 1e8 gets the plain accuracy.
 */
odds_status binomial_close_tails(odds_job *job, double need, double rolls, double chance,
                                 double miss, odds_tails *out);

#endif
