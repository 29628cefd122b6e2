/* COUPON beside subset enumeration and GSL's quadrature, its other questions beside its mean, and
 * its growth with the rows. */
#include "bench/harness.h"
#include "bench/timed_formula.h"
#include "core/family/coupon/coupon.h"

#include <gsl/gsl_integration.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_ROWS = 1000, MOST_INTERVALS = 1000, SEED = 6 };

/* From 1 to 50 on a logarithmic scale, in no order. */
static double weight_of(int row, int rows) {
    odds_random random;
    odds_random_seed(&random, (int64_t)SEED * rows + row);
    return pow(50, odds_random_unit(&random));
}

static coupon_set unequal_rows(int rows) {
    static double chance[MOST_ROWS], missing[MOST_ROWS];
    double total = 0;
    for (int row = 0; row < rows; row++) {
        total += weight_of(row, rows);
    }
    for (int row = 0; row < rows; row++) {
        chance[row] = weight_of(row, rows) / total;
        missing[row] = 1;
    }
    return (coupon_set){chance, missing, (size_t)rows, 0, (size_t)rows, 1};
}

/* The mean for a `chance` of 0, and that percentile otherwise, from a fresh model. */
static double answer(const coupon_set *set, double chance) {
    odds_job job;
    odds_model model;
    double result = 0;
    odds_job_start(&job);
    if (coupon_prepare(&job, set, &model) != ODDS_OK ||
        (chance > 0 ? odds_quantile(&model, &job, chance, &result)
                    : odds_mean(&model, &job, &result)) != ODDS_OK) {
        abort();
    }
    odds_job_end(&job);
    return result;
}

static double our_mean(void *set) {
    return answer(set, 0);
}

static double our_percentile(void *set) {
    return answer(set, 0.99);
}

/* In Gray's order, so that each subset costs one addition and one division. */
static double mean_by_subsets(void *input) {
    const coupon_set *set = input;
    double hit = 0, mean = 0, sign = 1;
    for (unsigned step = 1; step < 1U << set->rows; step++) {
        int row = __builtin_ctz(step);
        hit += (step ^ step >> 1) >> row & 1 ? set->chance[row] : -set->chance[row];
        mean += sign / hit;
        sign = -sign;
    }
    return mean;
}

typedef struct {
    const coupon_set *set;
    double unit; /* the rarest row's wait, which spares GSL the search for the scale */
    gsl_integration_workspace *space;
} integral;

static double pending_at(double time, void *input) {
    const integral *in = input;
    double pending = 0;
    for (size_t row = 0; row < in->set->rows; row++) {
        pending += exp(-in->set->chance[row] * in->unit * time) * (1 - pending);
    }
    return pending;
}

static double mean_by_gsl(void *input) {
    integral *in = input;
    gsl_function function = {pending_at, in};
    double mean, error;
    gsl_integration_qagiu(&function, 0, 0, 1e-13, MOST_INTERVALS, in->space, &mean, &error);
    return mean * in->unit;
}

/* A peer that answered something else would make its time meaningless. */
static void compare(coupon_set *set, const char *peer, bench_work *theirs, void *input,
                    double goal) {
    char work[64];
    snprintf(work, sizeof work, "COUPONEXP, %zu unequal rows", set->rows);
    if (!(fabs(theirs(input) / our_mean(set) - 1) < 1e-6)) {
        fprintf(stderr, "%s: %s disagrees\n", work, peer);
        exit(EXIT_FAILURE);
    }
    bench_quicker(work, peer, bench_seconds(our_mean, set), bench_seconds(theirs, input), goal);
}

static void compare_with_peers(void) {
    for (int rows = 12; rows <= 20; rows += 8) {
        coupon_set set = unequal_rows(rows);
        compare(&set, "subset enumeration in C", mean_by_subsets, &set, rows == 20 ? 300 : 0);
    }
    for (int rows = 100; rows <= 1000; rows *= 10) {
        coupon_set set = unequal_rows(rows);
        integral in = {&set, 0, gsl_integration_workspace_alloc(MOST_INTERVALS)};
        for (int row = 0; row < rows; row++) {
            in.unit = fmax(in.unit, 1 / set.chance[row]);
        }
        compare(&set, "GSL's adaptive quadrature", mean_by_gsl, &in, 30);
        gsl_integration_workspace_free(in.space);
    }
}

static void compare_percentile_with_mean(void) {
    for (int rows = 40; rows <= 1000; rows *= 25) {
        coupon_set set = unequal_rows(rows);
        char work[64];
        snprintf(work, sizeof work, "COUPONINV, %d unequal rows", rows);
        bench_costs(work, "COUPONEXP", bench_seconds(our_percentile, &set),
                    bench_seconds(our_mean, &set), 25);
    }
}

typedef struct {
    const char *work, *opening, *closing;
} call;

static bench_timing time_call(call c, int rows) {
    char *weights = bench_list(rows, weight_of);
    bench_timing timing = bench_formula("%s%s,\"sum\"%s)", c.opening, weights, c.closing);
    free(weights);
    return timing;
}

static void time_a_dozen_rows(void) {
    static const call CALLS[] = {
        {"COUPONEXP, 12 rows, three copies each", "COUPONEXP(", ",3"},
        {"COUPONEXP, any 8 of 12 rows", "COUPONEXP(", ",,,8"},
        {"COUPONEXP, 12 rows, three rolls a try", "COUPONEXP(", ",,,,3"},
        {"COUPONPROB, 12 rows", "COUPONPROB(200,", ""},
        {"COUPONPROB, 12 rows, far tail", "COUPONPROB(14,", ""},
        {"COUPONINV, 12 rows", "COUPONINV(99%,", ""},
        {"COUPONINV, 12 rows, three copies each", "COUPONINV(99%,", ",3"},
        {"COUPONINV, any 8 of 12 rows", "COUPONINV(99%,", ",,,8"},
    };
    double mean = time_call((call){"", "COUPONEXP(", ""}, 12).seconds;
    for (size_t i = 0; i < sizeof CALLS / sizeof *CALLS; i++) {
        bench_costs(CALLS[i].work, "COUPONEXP, 12 rows", time_call(CALLS[i], 12).seconds, mean, 0);
    }
}

static void time_growth(call c, const char *order, int usual) {
    for (int rows = usual; rows <= 100 * usual; rows *= 10) {
        bench_timing timing = time_call(c, rows);
        bench_growth(c.work, order, rows, timing.seconds, timing.peak_bytes);
    }
}

int main(void) {
    compare_with_peers();
    compare_percentile_with_mean();
    time_a_dozen_rows();
    time_growth((call){"COUPONEXP, by rows", "COUPONEXP(", ""}, "rows", 100);
    time_growth((call){"COUPONINV, by rows", "COUPONINV(99%,", ""}, "rows", 100);
    time_growth((call){"COUPONINV, any 8, by rows", "COUPONINV(99%,", ",,,8"}, "rows", 10);
    time_growth((call){"COUPONSIM, 1,000 runs, by rows", "COUPONSIM(1000,1,", ""}, "rows log rows",
                10);
    time_growth((call){"COUPONORDER, by rows", "COUPONORDER(", ""}, "rows^2.5", 2);
    return 0;
}
