#include "core/numeric/matrix_power_kernel.h"

/* Four rows by two vectors: eight sums, which keep the multipliers busy and fit the registers. */
enum { ROWS = 4, COLUMNS = 2 * ODDS_LANES };

typedef struct {
    odds_vector left, right;
} pair;

static inline pair add_multiple(pair sum, double times, const double *of) {
    odds_vector factor = odds_splat(times);
    return (pair){odds_muladd(factor, odds_load(of), sum.left),
                  odds_muladd(factor, odds_load(of + ODDS_LANES), sum.right)};
}

static inline void store_pair(double *to, pair sum) {
    odds_store(to, sum.left);
    odds_store(to + ODDS_LANES, sum.right);
}

static void rows_times_strip(const double *rows, const double *strip, size_t size, double *out) {
    pair a = {odds_splat(0), odds_splat(0)}, b = a, c = a, d = a;
    for (size_t k = 0; k < size; k++, strip += COLUMNS) {
        a = add_multiple(a, rows[k], strip);
        b = add_multiple(b, rows[size + k], strip);
        c = add_multiple(c, rows[2 * size + k], strip);
        d = add_multiple(d, rows[3 * size + k], strip);
    }
    store_pair(out, a);
    store_pair(out + size, b);
    store_pair(out + 2 * size, c);
    store_pair(out + 3 * size, d);
}

void ODDS_KERNEL(matrix_square)(const double *matrix, size_t size, double *strip, double *out) {
    for (size_t column = 0; column < size; column += COLUMNS) {
        for (size_t k = 0; k < size; k++) {
            memcpy(strip + k * COLUMNS, matrix + k * size + column, COLUMNS * sizeof *strip);
        }
        for (size_t row = 0; row < size; row += ROWS) {
            rows_times_strip(matrix + row * size, strip, size, out + row * size + column);
        }
    }
}

void ODDS_KERNEL(matrix_row_times)(const double *row, const double *matrix, size_t size,
                                   double *out) {
    memset(out, 0, size * sizeof *out);
    for (size_t k = 0; k < size; k += ROWS) {
        for (size_t column = 0; column < size; column += COLUMNS) {
            const double *corner = matrix + k * size + column;
            pair sum = {odds_load(out + column), odds_load(out + column + ODDS_LANES)};
            sum = add_multiple(sum, row[k], corner);
            sum = add_multiple(sum, row[k + 1], corner + size);
            sum = add_multiple(sum, row[k + 2], corner + 2 * size);
            store_pair(out + column, add_multiple(sum, row[k + 3], corner + 3 * size));
        }
    }
}

static inline pair add_products(pair sum, const double *row, pair columns) {
    odds_vector entries = odds_load(row);
    return (pair){odds_muladd(entries, columns.left, sum.left),
                  odds_muladd(entries, columns.right, sum.right)};
}

static inline void store_totals(double *to, size_t size, pair sum) {
    to[0] = odds_add_lanes(sum.left);
    to[size] = odds_add_lanes(sum.right);
}

void ODDS_KERNEL(matrix_times_columns)(const double *matrix, const double *columns, size_t size,
                                       double *out) {
    for (size_t row = 0; row < size; row += ROWS) {
        const double *rows = matrix + row * size;
        pair a = {odds_splat(0), odds_splat(0)}, b = a, c = a, d = a;
        for (size_t k = 0; k < size; k += ODDS_LANES) {
            pair both = {odds_load(columns + k), odds_load(columns + size + k)};
            a = add_products(a, rows + k, both);
            b = add_products(b, rows + size + k, both);
            c = add_products(c, rows + 2 * size + k, both);
            d = add_products(d, rows + 3 * size + k, both);
        }
        store_totals(out + row, size, a);
        store_totals(out + row + 1, size, b);
        store_totals(out + row + 2, size, c);
        store_totals(out + row + 3, size, d);
    }
}
