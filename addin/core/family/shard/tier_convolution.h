/* The chance that a given number of hits reaches a goal.
 *
 * Rows with one refund and price form a tier. The hits on tiers 0 to j split binomially between
 * tier j and those below, whose gains are then independent. With * for convolution,
 *
 *     joint(j, n) = the sum over k of  Binomial(k; n, lower share) joint(j - 1, k) * tier(j, n -
 * k).
 *
 * Of the top level only a window about the goal is wanted. Nothing here depends on the tries, the
 * income or the tokens held, so whatever is worked out serves every later question. */
#ifndef LOOTODDS_CORE_FAMILY_SHARD_TIER_CONVOLUTION_H
#define LOOTODDS_CORE_FAMILY_SHARD_TIER_CONVOLUTION_H

#include "core/dist/tails.h"
#include "core/family/shard/gains.h"

typedef struct shard_level shard_level;

/* Start it at {0}. */
typedef struct {
    shard_level *level;
    size_t levels; /* 0 until it is started */
    double goal, cut;
    bool splits_by_price;
} shard_convolution;

/* Rows without a refund can take any number of hits, so they make one tier whatever their prices.
 * But where no row has one, income bounds the hits and the prices are few, a tier for each is far
 * quicker. */
bool shard_splits_by_price(const shard_gains *gains, double income);

/* Both tails will be within `tolerance`, a weight out of PMF_ONE. The goals to be asked about fall
 * from that of `gains` by `income` a try, rounded up. */
odds_status shard_convolution_start(shard_convolution *convolution, odds_job *job,
                                    const shard_gains *gains, double income, double tolerance);

/* Gives back the bulk of its memory, and leaves it at {0}. */
void shard_convolution_end(shard_convolution *convolution, odds_job *job);

/* Both tails as weights out of PMF_ONE. */
odds_status shard_convolution_tails(shard_convolution *convolution, odds_job *job, double hits,
                                    double goal, odds_tails *out);

#endif
