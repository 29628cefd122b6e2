/* The distribution pull by pull, from the Markov renewal equation (Cinlar, 1969):
 *
 *     hits(t) = sum over ages k of arrivals(t - 1 - k) survive(k) rate(k)
 *
 * at each node, which is a number of wins and a state. Its hits are the arrivals of the nodes that
 * follow it. The nodes of one number of wins form a layer. The ages fall into three groups:
 *
 *   young   the flat start of the curve, whose weighted sum slides in constant time;
 *   middle  weighted one by one. The far ones, who arrived before a pass began, are weighted
 *           for all its pulls at once, so that a long history is read only once a pass;
 *   old     the last rate, which has no memory, so that one number holds them all. */
#ifndef LOOTODDS_CORE_FAMILY_PITY_RENEWAL_H
#define LOOTODDS_CORE_FAMILY_PITY_RENEWAL_H

#include "core/base/kernel.h"
#include "core/family/pity/banner.h"
#include "core/model/curve.h"
#include "core/numeric/scaled.h"

/* Chances are held times ODDS_ONE and dropped below PITY_DUST, and weights are held times
 * PITY_WEIGHT_ONE. Tails of 1e-300 then keep their digits, and denormals stay rare. */
#define PITY_DUST 0x1p-600
#define PITY_WEIGHT_ONE 0x1p64

/* The most pulls in one stride. Counting who is left costs about a pull, once a stride. */
enum { PITY_STRIDE = 32, PITY_PASS = 8 };

typedef struct {
    const pity_banner *banner;
    double pulls; /* made so far */
    size_t need;  /* wins, less the sparks so far */
    size_t low;   /* the layers from `low` to below `high` hold players */
    size_t high;

    size_t young, middle, far_ages;   /* the far ones are the oldest of the middle */
    double *hit_weight, *live_weight; /* of the middle ages, oldest first */
    size_t phase;                     /* pulls since `earlier` was last made */

    /* For each group of ODDS_MAX_LANES nodes, `rows` rows of arrivals, the newest at `now`; and
     * `young` rows of `earlier`: what the arrivals before phase 0 add to the young at each phase;
     * and PITY_PASS rows of the far ages' hits. */
    double *history, *earlier, *far_hits;
    size_t rows, now;

    /* By node. `later` and `old` are compensated sums, with their errors in `*_lost`. */
    double *arriving, *hit, *live, *later, *later_lost, *old, *old_lost;

    odds_sum waiting; /* the players who have had no hit yet */
    size_t waiting_age;
} pity_renewal;

odds_status pity_renewal_start(pity_renewal *walk, const pity_banner *banner, odds_job *job);

typedef struct {
    size_t count;
    double finish[PITY_STRIDE]; /* the chance of finishing on each pull, sparks included */
    double pending;             /* after the last of them */
} pity_stride;

/* Makes at least one more pull. Chances are times ODDS_ONE. */
odds_status pity_renewal_on(pity_renewal *walk, odds_job *job, pity_stride *stride);

/* The work of one pull, averaged over a walk of `pulls`; INFINITY if it would not fit in memory. */
double pity_renewal_work(const pity_banner *banner, double pulls);

/* The tails so far, and the walk at their end. Start it at {0}. */
typedef struct {
    pity_renewal walk;
    odds_curve tails;
    odds_sum done; /* times ODDS_ONE */
} pity_curve;

/* The work of extending the curve to `pulls`; INFINITY if it would not fit in memory. */
double pity_curve_work(const pity_curve *curve, const pity_banner *banner, double pulls);

odds_status pity_curve_tails(pity_curve *curve, const pity_banner *banner, odds_job *job,
                             double pulls, odds_tails *out);

/* Makes `count` pulls, and leaves each node's players in `live`. */
ODDS_DECLARE_KERNEL(void, pity_renewal_pulls, (pity_renewal * walk, size_t count, double *finish));

#endif
