/* SHARD's inner loops. */
#ifndef LOOTODDS_CORE_FAMILY_SHARD_KERNELS_H
#define LOOTODDS_CORE_FAMILY_SHARD_KERNELS_H

#include "core/base/kernel.h"

/* Columns that are summed together, in registers. */
enum { SHARD_BLOCK = 16 };

/* A row of weights that are 0 outside the blocks from `first` to before `end`. */
typedef struct {
    const double *weight; /* from the start of block `first` */
    uint32_t first, end;
} shard_band;

typedef struct {
    double *to;
    uint32_t first, end;
    const double *scale;
    const shard_band *band;
    size_t bands, columns;
} shard_mixture;

/* to += scale * from. */
ODDS_DECLARE_KERNEL(void, shard_add_multiple,
                    (double *to, double scale, const double *from, size_t count));

/* Sets the blocks of `to` from `first` to before `end`, which hold all the bands', to the sum of
 * scale[i] * band[i]. No band has a weight past its first `columns`. */
ODDS_DECLARE_KERNEL(void, shard_mix, (const shard_mixture *mixture));

/* Scales whole blocks to a sum of `total`, and sets to 0 each weight that is then below `least`. */
ODDS_DECLARE_KERNEL(void, shard_settle, (double *weight, size_t count, double total, double least));

/* One more roll on `count` binomial weights, which have room for one more. */
ODDS_DECLARE_KERNEL(void, shard_add_roll, (double *weight, size_t count, double hit, double miss));

#endif
