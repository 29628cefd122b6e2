/* COUPONORDER: equal rows share one line of the table. */
#include "core/family/coupon/coupon.h"
#include "core/family/coupon/poissonised.h"

#include <string.h>

static void fill_table(const coupon_rows *rows, const double *sums, const double *chance,
                       size_t size, double *table) {
    size_t places = (size_t)rows->count;
    for (size_t row = 0; row < size; row++) {
        for (size_t i = 0; i < rows->groups; i++) {
            if (rows->group[i].chance == chance[row]) {
                for (size_t place = 1; place < places; place++) {
                    table[row * size + place] = rows->groups == 1
                                                    ? 1 / rows->count
                                                    : fmin(sums[i * (places + 1) + place], 1);
                }
                table[row * size] = chance[row] / rows->total.hi;
                break;
            }
        }
    }
}

static odds_status find_order(odds_job *job, const double *chance, size_t size, double *table) {
    double *ones = odds_alloc(job, size, sizeof *ones);
    if (!ones) {
        return ODDS_NO_MEMORY;
    }
    for (size_t row = 0; row < size; row++) {
        ones[row] = 1;
    }
    coupon_rows rows;
    odds_status status = coupon_group_rows(
        job, &(coupon_set){.chance = chance, .missing = ones, .rows = size}, &rows);
    if (status != ODDS_OK || rows.groups == 0) {
        return status;
    }
    double *sums = odds_alloc(job, rows.groups * ((size_t)rows.count + 1), sizeof *sums);
    if (!sums) {
        return ODDS_NO_MEMORY;
    }
    status = rows.groups > 1 ? ODDS_PICK(job, coupon_integrate_order)(job, &rows, sums) : ODDS_OK;
    fill_table(&rows, sums, chance, size, table);
    return status;
}

odds_status coupon_order(odds_job *job, const double *chance, size_t rows, double *table) {
    if (!odds_spend(job, 4 * (double)rows * (double)rows)) {
        return ODDS_TOO_MUCH_WORK;
    }
    memset(table, 0, rows * rows * sizeof *table);
    odds_mark mark = odds_take_mark(job);
    odds_status status = find_order(job, chance, rows, table);
    odds_release(job, mark);
    return status;
}
