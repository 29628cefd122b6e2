/* Products of square matrices, stored by rows. `size` is a multiple of MATRIX_BLOCK. */
#ifndef LOOTODDS_CORE_NUMERIC_MATRIX_POWER_KERNEL_H
#define LOOTODDS_CORE_NUMERIC_MATRIX_POWER_KERNEL_H

#include "core/base/kernel.h"

enum { MATRIX_BLOCK = 2 * ODDS_MAX_LANES };

/* `strip` is scratch for MATRIX_BLOCK * `size` numbers. */
ODDS_DECLARE_KERNEL(void, matrix_square,
                    (const double *matrix, size_t size, double *strip, double *out));

ODDS_DECLARE_KERNEL(void, matrix_row_times,
                    (const double *row, const double *matrix, size_t size, double *out));

/* `columns` and `out` each hold two columns, one after the other. */
ODDS_DECLARE_KERNEL(void, matrix_times_columns,
                    (const double *matrix, const double *columns, size_t size, double *out));

#endif
