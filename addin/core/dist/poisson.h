/* The number of events when `mean` are expected. */
#ifndef LOOTODDS_CORE_DIST_POISSON_H
#define LOOTODDS_CORE_DIST_POISSON_H

#include "core/base/job.h"
#include "core/dist/tails.h"

/* `done` is the chance of at least `need` events and `pending` that of fewer, for a whole `need`
 * from 1 to 2^53. Each is within a relative 1e-14 down to 1e-20, and 3e-13 down to 1e-300. */
odds_tails poisson_tails(double need, double mean);

/* The chance of exactly `events`, by Loader's saddle-point form (2000). For 0, `mean` is below 700.
 */
double poisson_exactly(double events, double mean);

/* The work of one call, for any mean. */
static inline double poisson_work(double need) {
    return need == 1 ? 10 : need < 16 ? 25 : 80;
}

#endif
