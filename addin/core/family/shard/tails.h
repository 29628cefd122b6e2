/* The chance of being done after so many tries: that after k hits, averaged over the binomial
 * number k of hits among them. */
#ifndef LOOTODDS_CORE_FAMILY_SHARD_TAILS_H
#define LOOTODDS_CORE_FAMILY_SHARD_TAILS_H

#include "core/dist/pmf.h"
#include "core/family/shard/tier_convolution.h"

/* The more a convolution leaves out the quicker it is, so each question takes the roughest that
 * will do. There are finer ones past these, for far tails. */
typedef enum {
    SHARD_FOR_SEARCH,
    SHARD_FOR_MOMENTS,
    SHARD_FOR_BULK,
    SHARD_PRECISIONS = 6
} shard_precision;

/* The most that the first leaves out. */
#define SHARD_SEARCH_ERROR 1e-6

typedef struct {
    shard_gains gains; /* without the income, which lowers the goal instead */
    double shortfall, income;
    double first_shortfall, first_income; /* which the convolutions are laid out for */
    bool pays_once;                       /* some row gains by its first copy alone */
    /* A hit is a row with a refund. But where one pays once, every try is. */
    double hit, miss;
    double paying;      /* the chance of a row with a refund */
    double paying_hits; /* so many of those surely reach the goal */
    shard_convolution convolution[SHARD_PRECISIONS];
    shard_precision roughest; /* those before it gave up their memory */
    odds_pmf hits;
} shard_curve;

/* The goal can be reached: by drops, if there is no income. */
odds_status shard_curve_start(shard_curve *curve, odds_job *job, const shard_rules *rules,
                              double shortfall);

/* Keeps what has been worked out for another shortfall and income, if it can serve them. */
bool shard_curve_aim(shard_curve *curve, double shortfall, double income);

/* Each tail keeps its relative accuracy down to 1e-300, but `pending` only where the job asks. */
odds_status shard_tails(shard_curve *curve, odds_job *job, double tries, odds_tails *out);

/* Both tails, to within what that precision leaves out. */
odds_status shard_rough_tails(shard_curve *curve, odds_job *job, double tries,
                              shard_precision precision, odds_tails *out);

/* The same after so many hits, for the moments where misses earn no income. */
odds_status shard_hit_tails(shard_curve *curve, odds_job *job, double hits, odds_tails *out);

/* Whether the hits among these tries can take too many values to average over. */
bool shard_tails_are_too_wide(const shard_curve *curve, double tries);

#endif
