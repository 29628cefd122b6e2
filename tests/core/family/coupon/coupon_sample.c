#include "core/family/coupon/coupon_sample.h"

#include "support/check.h"

#include <math.h>
#include <stdio.h>

enum { MOST_ROWS = 100000, MOST_CORNER_ROWS = 64 };
static double chances[MOST_ROWS], copies[MOST_ROWS];

coupon_set coupon_sample_of(const double *weight, const double *missing, size_t rows,
                            double nothing, size_t goal) {
    long double total = nothing;
    size_t wanted = 0;
    for (size_t row = 0; row < rows; row++) {
        total += weight[row];
    }
    for (size_t row = 0; row < rows; row++) {
        chances[row] = (double)(weight[row] / total);
        copies[row] = missing ? missing[row] : 1;
        wanted += copies[row] > 0;
    }
    return (coupon_set){chances, copies, rows, (double)(nothing / total), goal ? goal : wanted, 1};
}

static double corner_weight(int style, double least) {
    switch (style) {
    case 0:
        return check_between(1, 3) / 3.0;
    case 1:
        return check_log_uniform(least, 1);
    case 2:
        return check_log_uniform(fmax(least, 0.01), 1);
    default:
        return fmax(check_corner_chance(), least);
    }
}

coupon_set coupon_sample_corner(int most_rows, int most_need, double least_weight) {
    double weight[MOST_CORNER_ROWS], missing[MOST_CORNER_ROWS];
    int rows = check_between(2, most_rows), style = check_between(0, 3), wanted = 0;
    int needs = check_between(0, 3), shared_need = needs == 0 ? 1 : check_between(1, most_need);
    for (int row = 0; row < rows; row++) {
        weight[row] = corner_weight(style, least_weight);
        missing[row] = needs < 2    ? shared_need
                       : needs == 2 ? check_between(row == 0, most_need)
                                    : floor(check_log_uniform(1, most_need + 1));
        wanted += missing[row] > 0;
    }
    double nothing = check_between(0, 1) ? 0 : corner_weight(check_between(0, 3), least_weight);
    nothing = nothing > 0 && check_between(0, 3) == 0 ? 1 / nothing : nothing;
    int goal = check_between(0, 1) ? wanted : check_between(1, wanted);
    return coupon_sample_of(weight, missing, (size_t)rows, nothing, (size_t)goal);
}

coupon_set coupon_sample_equal(int rows, int goal, double slots, bool uneven) {
    for (int row = 0; row < rows; row++) {
        int pair = row / 2 < rows / 2 ? row / 2 + 1 : 0;
        chances[row] = (1 + uneven * (row % 2 ? pair : -pair) * 0x1p-50) / slots;
        copies[row] = 1;
    }
    return (coupon_set){chances, copies, (size_t)rows, (slots - rows) / slots, (size_t)goal, 1};
}

odds_model coupon_sample_model(const coupon_set *set) {
    odds_model model;
    check_restart_job();
    CHECK_OK(coupon_prepare(check_job, set, &model));
    return model;
}

void coupon_sample_print(const coupon_set *set, double tries) {
    printf("\ntries %.17g, any %zu of %zu, rolls %.17g, nothing %.17g:", tries, set->rows_to_finish,
           set->rows, set->rolls, set->nothing);
    for (size_t row = 0; row < set->rows && row < 12; row++) {
        printf(" %.17g x%.0f", set->chance[row], set->missing[row]);
    }
    printf("\n");
}
