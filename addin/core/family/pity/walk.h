/* The distribution pull by pull, as a renewal process.
 *
 * A node is a number of wins and a state; the nodes of one number of wins form a layer. A player's
 * age says only when they arrived at their node, so nothing is moved from age to age: the chance of
 * a hit is the node's past arrivals weighted by the law of a gap. Ages fall into three groups:
 *
 *   young   the flat start of the curve, whose weighted sum slides in constant time;
 *   middle  weighted one by one. Of a long curve, the far ones arrived before the stride began, and
 *           are weighted for several pulls in one pass;
 *   old     the last rate, which has no memory, so that one number holds them all. */
#ifndef LOOTODDS_CORE_FAMILY_PITY_WALK_H
#define LOOTODDS_CORE_FAMILY_PITY_WALK_H

#include "core/base/kernel.h"
#include "core/family/pity/banner.h"

/* Chances are held times PITY_WALK_ALL and dropped below PITY_WALK_DUST, and weights are held times
 * PITY_WALK_WEIGHT. Tails of 1e-300 then keep their digits, and denormals stay rare. */
#define PITY_WALK_ALL 0x1p500
#define PITY_WALK_DUST 0x1p-580
#define PITY_WALK_WEIGHT 0x1p64

/* The most pulls in one stride. Counting who is left costs about a pull, once a stride. */
enum { PITY_STRIDE = 32, PITY_PULLS_PER_PASS = 8 };

typedef struct {
    const pity_banner *banner;
    double pulls; /* made so far */
    size_t need;  /* wins, less the sparks so far */
    size_t low;   /* the layers from `low` to below `high` hold players */
    size_t high;

    size_t young, middle;
    size_t far_ages;                  /* the oldest of the middle ones */
    double *hit_weight, *live_weight; /* of the middle ages, oldest first */
    size_t phase;                     /* pulls since `earlier` was last made */

    /* For each group of ODDS_MAX_LANES nodes, `rows` rows of arrivals, the newest at `now`; and
     * `young` rows of `earlier`: what the arrivals before phase 0 add to the young at each phase.
     */
    double *history, *earlier;
    size_t rows, now;
    double *far_hits; /* in the same way, a row for each pull of the stride */

    /* By node. `later` and `old` are compensated sums, with their errors in `*_lost`. */
    double *arriving, *hit, *live, *later, *later_lost, *old, *old_lost;

    odds_sum waiting; /* the players who have had no hit yet */
    size_t waiting_age;
} pity_walk;

odds_status pity_walk_start(pity_walk *walk, const pity_banner *banner, odds_job *job);

typedef struct {
    size_t count;
    double finish[PITY_STRIDE]; /* the chance of finishing on each pull, sparks included */
    double pending;             /* after the last of them */
} pity_stride;

/* Makes at least one more pull. Chances are times PITY_WALK_ALL. */
odds_status pity_walk_on(pity_walk *walk, odds_job *job, pity_stride *stride);

/* The work of one pull, averaged over a walk of `pulls`; INFINITY if it would not fit in memory. */
double pity_walk_work(const pity_banner *banner, double pulls);

/* Makes `count` pulls, and leaves each node's players in `live`. */
ODDS_DECLARE_KERNEL(void, pity_walk_pulls, (pity_walk * walk, size_t count, double *finish));

#endif
