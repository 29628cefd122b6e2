/* The chance that a given number of hits reaches a goal.
 *
 * Rows with one refund and price form a tier. A rung of the ladder is one tier and all below it;
 * its hits split binomially between the two, which are then independent. Nothing here depends on
 * the number of tries, so whatever is worked out serves every later question. */
#ifndef LOOTODDS_CORE_FAMILY_SHARD_LADDER_H
#define LOOTODDS_CORE_FAMILY_SHARD_LADDER_H

#include "core/family/shard/race.h"
#include "core/family/shard/spread.h"

typedef struct shard_rung shard_rung;

/* Start it at {0}. */
typedef struct {
    shard_rung *rung;
    size_t rungs; /* 0 until it is started */
    double goal, cut;
} shard_ladder;

/* The chances of a try that is a hit, and of one that is not. Where a row pays for its first copy
 * alone, every try counts as a hit. Otherwise a hit is a row that pays. */
typedef struct {
    double hit, miss;
} shard_hit_chance;

shard_hit_chance shard_hit_chance_of(const shard_race *race);

/* Both tails will be within `tolerance`, a weight out of BELL_ONE. The goals to be asked about fall
 * from the race's by `income` a try, rounded up. Does nothing to a ladder that is already started.
 */
odds_status shard_ladder_start(shard_ladder *ladder, odds_job *job, const shard_race *race,
                               double income, double tolerance);

/* Both tails as weights out of BELL_ONE, if they are already known. */
bool shard_ladder_recall(const shard_ladder *ladder, double hits, double goal, odds_tails *out);

/* Works them out, for every goal in `wanted`, which holds this one. */
odds_status shard_ladder_tails(shard_ladder *ladder, odds_job *job, double hits, double goal,
                               shard_window wanted, odds_tails *out);

#endif
