#include "core/family/coupon/order.h"

#include <string.h>

/* Only the ratios of the chances matter. With this unit neither they nor the times overflow. */
static const double SCALE = 0x1p500;

/* Before this many drops are expected, a second place gains less than 1e-16 of its chance. The
 * first place, which gains more, has a closed form. */
static const double EARLIEST_DROPS = 1e-8;

static coupon_order_grid grid_for(const coupon_rows *rows, double all) {
    double rarest = all;
    for (size_t i = 0; i < rows->groups; i++) {
        rarest = fmin(rarest, rows->group[i].chance);
    }
    /* The narrowest integrand is t^rows e^-t, for a common row that comes last. */
    double spacing = (double)(float)(0.6 / sqrt(rows->count + 12));
    double latest = log(45 + 2 * rows->count) - log(rarest);
    return (coupon_order_grid){spacing, (int)floor(log(EARLIEST_DROPS / all) / spacing),
                               (int)ceil(latest / spacing)};
}

static void fill_table(const coupon_rows *rows, const double *sums, const double *chance,
                       size_t size, double *table) {
    size_t places = (size_t)rows->count;
    for (size_t row = 0; row < size; row++) {
        for (size_t i = 0; i < rows->groups; i++) {
            if (rows->group[i].chance == chance[row] * SCALE) {
                for (size_t place = 1; place < places; place++) {
                    table[row * size + place] = fmin(sums[i * places + place], 1);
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
    for (size_t i = 0; i < rows.groups; i++) {
        rows.group[i].chance *= SCALE;
    }
    double *sums = odds_alloc(job, rows.groups * (size_t)rows.count, sizeof *sums);
    if (!sums) {
        return ODDS_NO_MEMORY;
    }
    if (rows.groups == 1) {
        for (size_t place = 0; place < (size_t)rows.count; place++) {
            sums[place] = 1 / rows.count;
        }
    } else {
        status = ODDS_PICK(job, coupon_integrate_order)(
            job, &rows, grid_for(&rows, rows.total.hi * SCALE), sums);
    }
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
