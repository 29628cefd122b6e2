#include "core/chain/dense.h"

enum { ROWS = 4 };

/* Adds four rows at once, each times its `factor`, from `column` on. */
static void add_rows(double *row, const double *rows, const double *factor, size_t column,
                     size_t width) {
    const double a = factor[0], b = factor[1], c = factor[2], d = factor[3];
#pragma GCC unroll 2
    for (; column + ODDS_LANES <= width; column += ODDS_LANES) {
        const double *corner = rows + column;
        odds_vector sum = odds_muladd(odds_splat(a), odds_load(corner), odds_load(row + column));
        sum = odds_muladd(odds_splat(b), odds_load(corner + width), sum);
        sum = odds_muladd(odds_splat(c), odds_load(corner + 2 * width), sum);
        odds_store(row + column, odds_muladd(odds_splat(d), odds_load(corner + 3 * width), sum));
    }
    for (; column < width; column++) {
        const double *corner = rows + column;
        row[column] +=
            a * corner[0] + b * corner[width] + c * corner[2 * width] + d * corner[3 * width];
    }
}

/* Passes through the rows from `begin` to `end`, in the first `columns` alone. Returns
 * whether any of them is entered. */
static bool pass_through_plainly(double *row, const double *matrix, size_t begin, size_t end,
                                 size_t columns, size_t width, double least) {
    bool is_entered = false;
    for (size_t k = begin; k < end; k++) {
        row[k] = row[k] < least ? 0 : row[k];
        is_entered |= row[k] > 0;
        for (size_t column = k + 1; column < columns; column++) {
            row[column] += row[k] * matrix[k * width + column];
        }
    }
    return is_entered;
}

void ODDS_KERNEL(chain_pass_through)(double *row, const double *matrix, size_t removed,
                                     size_t width, double least) {
    size_t k = 0;
    for (; k + ROWS <= removed; k += ROWS) {
        if (pass_through_plainly(row, matrix, k, k + ROWS, k + ROWS, width, least)) {
            add_rows(row, matrix + k * width, row + k, k + ROWS, width);
        }
    }
    pass_through_plainly(row, matrix, k, removed, width, width, least);
}
