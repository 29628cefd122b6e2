/* The chance of being done after so many tries: the ladder's, averaged over the hits among them. */
#ifndef LOOTODDS_CORE_FAMILY_SHARD_TAILS_H
#define LOOTODDS_CORE_FAMILY_SHARD_TAILS_H

#include "core/family/shard/ladder.h"

/* The more a ladder leaves out the quicker it is, so finer ones are built only for a far tail. */
enum { SHARD_LADDERS = 4 };

/* The coarsest ladder gives a chance of being done to the promised accuracy from here up. */
#define SHARD_COARSE_TAIL 1e-5

typedef struct {
    shard_race race; /* without the income, which lowers the goal instead */
    double shortfall, income;
    shard_hit_chance chance;
    double paying;      /* the chance of a row with a refund */
    double paying_hits; /* so many of those surely reach the goal */
    shard_ladder ladder[SHARD_LADDERS];
    odds_bell hits;
} shard_curve;

/* The race can be won: by drops, if there is no income. */
odds_status shard_curve_start(shard_curve *curve, odds_job *job, const shard_rules *rules,
                              double shortfall);

/* `done` keeps its relative accuracy down to 1e-300. `pending` is within 1e-18 as well: no cell
 * shows it, and INV's margin is wider than that. */
odds_status shard_tails(shard_curve *curve, odds_job *job, double tries, odds_tails *out);

/* Both tails to within 1e-18. `sweeping` says that most neighbouring tries will be asked about. */
odds_status shard_coarse_tails(shard_curve *curve, odds_job *job, double tries, bool sweeping,
                               odds_tails *out);

/* The same after so many hits, where there is no income. */
odds_status shard_hit_tails(shard_curve *curve, odds_job *job, double hits, odds_tails *out);

/* Whether the hits among these tries can take too many values to average over. */
bool shard_tails_are_too_wide(const shard_curve *curve, double tries);

#endif
