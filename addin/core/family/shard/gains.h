/* The rules as gains that must add up to a goal.
 *
 * Tokens less the price of what is missing never falls. A row's first copy raises it by the row's
 * price, and each later one by its refund. So the player is done after n tries exactly when the
 * gains of the rows, each a function of its own number of copies, add up to the first shortfall. */
#ifndef LOOTODDS_CORE_FAMILY_SHARD_GAINS_H
#define LOOTODDS_CORE_FAMILY_SHARD_GAINS_H

#include "core/base/job.h"
#include "core/family/shard/rules.h"

typedef struct {
    double chance;
    double first, repeat; /* the gains of its first copy, and of each later one */
} shard_gain;

/* Gains are in units of their greatest common divisor, and none is above the goal. */
typedef struct {
    shard_gain *row; /* by `repeat`, then `first`, then `chance`; "nothing" is one of them */
    size_t rows;
    double goal;
    double unit; /* in tokens */
} shard_gains;

/* `shortfall` is above 0. `income` is added to every gain. */
odds_status shard_gains_build(shard_gains *gains, odds_job *job, const shard_rules *rules,
                              double shortfall, double income);

/* The fewest and the most tries that the goal can take; INFINITY where there is no such number. */
odds_status shard_gains_span(const shard_gains *gains, odds_job *job, double *least, double *worst);

/* The mean total gain when tries come at Poisson times, one a unit of time. */
double shard_mean_gain(const shard_gains *gains, double time);

/* How many rows reach the goal whichever they are; 0 where it matters which, or duplicates gain. */
size_t shard_rows_to_finish(const shard_gains *gains);

#endif
