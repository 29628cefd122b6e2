/* Rows with one refund: what they gain from a given number of hits among them.
 *
 * That is the refund for every hit, plus a bonus (price less refund) for each row found. So only
 * the bonuses still missing are random. Rows are peeled off from the commonest: the hits that pass
 * a row by are binomial, and it is missing only if all of them do. For the bonus missing among a
 * row and those rarer, after n hits on them,
 *
 *     missing(n) = the sum over k < n of  Binomial(k; n, rarer share) rarer(k)
 *                  + (rarer share)^n (rarer(n), shifted by the row's bonus). */
#ifndef LOOTODDS_CORE_FAMILY_SHARD_TIER_H
#define LOOTODDS_CORE_FAMILY_SHARD_TIER_H

#include "core/family/shard/gain_pmf.h"
#include "core/family/shard/gains.h"

typedef struct shard_layer shard_layer;
typedef struct shard_piece shard_piece;

/* The most bonus that can be missing when the goal is reached, or INFINITY. */
typedef struct {
    double at_start, per_hit;
} shard_slack;

typedef struct {
    double chance; /* of all its rows, owned ones too */
    double owned;  /* the chance of rows with no bonus */
    double repeat;
    double bonus;       /* of all its rows */
    double column_gain; /* bonuses are counted in columns of this much, which may be negative */
    double enough;      /* so many hits surely reach the goal; INFINITY without a refund */
    double cut, depth;  /* a weight that may be left out, and -ln of its chance */

    shard_slack slack; /* in columns */

    shard_layer *layer;
    size_t layers, columns;
    double *scratch;    /* a weight for each column */
    shard_piece *piece; /* the memory last taken for bands */
    double *spare;      /* what is left of it */
    size_t spare_weights, weights_taken;
    odds_pmf hits;
} shard_tier;

/* `row` lists rows with one `repeat`, and bonuses of one sign, from the rarest up. `owned` is the
 * chance of further rows with that repeat and no bonus. Each row may lose a few times `cut`. */
odds_status shard_tier_start(shard_tier *tier, odds_job *job, const shard_gain *row, size_t rows,
                             shard_gain owned, double goal, double cut);

/* Frees its bands. */
void shard_tier_end(shard_tier *tier, odds_job *job);

/* For a tier that is the whole table, and has no refund. All that is past the slack is alike, and
 * is kept in one column. The goal falls by `income` a hit. */
void shard_tier_stand_alone(shard_tier *tier, double goal, double income);

odds_status shard_tier_gain(shard_tier *tier, odds_job *job, double hits, shard_gain_pmf *out);

/* The hits among `rolls` that go to a share of `part`, rather than to `rest`. */
static inline odds_status shard_split(odds_pmf *hits, odds_job *job, double rolls, double part,
                                      double rest, double cut) {
    return pmf_binomial(hits, job, (pmf_rolls){rolls, part, rest, 0, rolls}, cut);
}

/* Columns that are summed together, in registers. */
enum { SHARD_BLOCK = 16 };

/* A row of weights that are 0 outside the blocks from `first` to before `end`. */
typedef struct {
    const double *weight; /* from the start of block `first` */
    uint32_t first, end;
} shard_band;

/* Sets the blocks of `to` that `all` covers, which hold those of every band, to the sum of
 * scale[i] * band[i]. */
ODDS_DECLARE_KERNEL(void, shard_mix,
                    (double *to, shard_band all, const double *scale, const shard_band *band,
                     size_t bands));

/* Scales whole blocks to a sum of PMF_ONE, and sets to 0 each weight that is then below `least`. */
ODDS_DECLARE_KERNEL(void, shard_settle, (double *weight, size_t count, double least));

/* One more roll on `count` binomial weights, which have room for one more. */
ODDS_DECLARE_KERNEL(void, shard_add_roll, (double *weight, size_t count, double hit, double miss));

#endif
