/* The rules as a race to a goal.
 *
 * Tokens less the price of what is missing never falls. A row's first copy raises it by the row's
 * price, and each later one by its refund. So the player is done after n tries exactly when the
 * gains of the rows, each a function of its own number of copies, add up to the first shortfall. */
#ifndef LOOTODDS_CORE_FAMILY_SHARD_RACE_H
#define LOOTODDS_CORE_FAMILY_SHARD_RACE_H

#include "core/family/shard/shard.h"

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
} shard_race;

/* `shortfall` is above 0. `income` is added to every gain. */
odds_status shard_race_build(shard_race *race, odds_job *job, const shard_rules *rules,
                             double shortfall, double income);

/* The fewest and the most tries that the race can take; INFINITY where there is no such number. */
odds_status shard_race_span(const shard_race *race, odds_job *job, double *least, double *worst);

/* The mean total gain when tries come at random, one a unit of time. */
double shard_race_mean_gain(const shard_race *race, double time);

/* The greatest common divisor of two whole numbers from 0 to 2^53. */
double shard_common_unit(double a, double b);

#endif
