/* Products of matrices, stored by rows. */
#ifndef LOOTODDS_CORE_CHAIN_PRODUCT_H
#define LOOTODDS_CORE_CHAIN_PRODUCT_H

#include "core/base/kernel.h"

#include <stddef.h>

/* `size` is a multiple of this. */
enum { CHAIN_BLOCK = 2 * ODDS_MAX_LANES };

/* `strip` is scratch for CHAIN_BLOCK * `size` numbers. */
ODDS_DECLARE_KERNEL(void, chain_square,
                    (const double *matrix, size_t size, double *strip, double *out));

ODDS_DECLARE_KERNEL(void, chain_row_times,
                    (const double *row, const double *matrix, size_t size, double *out));

/* `columns` and `out` each hold two columns, one after the other. */
ODDS_DECLARE_KERNEL(void, chain_times_columns,
                    (const double *matrix, const double *columns, size_t size, double *out));

/* For each column k below `removed`, in order, adds to `row` its own entry k times what row k of
 * `matrix` has past column k. An entry below `least` is taken as 0. Any `width` will do. */
ODDS_DECLARE_KERNEL(void, chain_pass_through,
                    (double *row, const double *matrix, size_t removed, size_t width,
                     double least));

#endif
