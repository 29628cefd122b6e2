#include "core/numeric/axpy.h"
#include "core/numeric/gauss_legendre.h"
#include "core/numeric/logarithm.h"
#include "core/numeric/root.h"
#include "core/numeric/scaled.h"
#include "core/numeric/search.h"
#include "core/numeric/whole.h"
#include "support/check.h"

#include <mpfr.h>

static void a_whole_search_ends_on_neighbours(void) {
    for (int round = 0; round < 200; round++) {
        double edge = floor(check_log_uniform(1, 9e15));
        odds_search up = {.fails = -1, .holds = round % 2 ? INFINITY : ODDS_MAX_COUNT};
        odds_search down = {.fails = ODDS_MAX_COUNT, .holds = 0};
        while (odds_search_whole(&up)) {
            odds_search_tell(&up, up.at >= edge);
        }
        while (odds_search_whole(&down)) {
            odds_search_tell(&down, down.at <= edge);
        }
        CHECK(up.holds == edge && up.fails == edge - 1);
        CHECK(down.holds == edge && down.fails == edge + 1);
    }
}

static void a_real_search_meets_its_tolerance(void) {
    for (int round = 0; round < 200; round++) {
        double edge = check_log_uniform(1e-200, 1e200);
        odds_search search = {.fails = round % 2 ? 0 : 1e-300, .holds = 1e300};
        while (odds_search_real(&search, 1e-9)) {
            odds_search_tell(&search, search.at >= edge);
        }
        CHECK(search.holds >= edge && search.holds <= edge * (1 + 1e-9));
    }
}

/* From more than 1.4 away, Newton's method alone diverges on the arctangent. */
static void a_root_is_found_where_newton_alone_diverges(void) {
    for (int place = -90; place <= 90; place += 9) {
        odds_root root = {.low = -100, .high = 100, .stride = place % 2 ? 1 : INFINITY};
        for (double x = -place; fabs(x) > 1e-12; x = root.at - place) {
            if (!CHECK(odds_root_step(&root, x < 0, -atan(x) * (1 + x * x)))) {
                return;
            }
        }
        CHECK(root.steps < 30);
    }
}

static void only_near_misses_snap(void) {
    CHECK(odds_snap(100 * 1.1) == 110 && odds_snap(-100 * 1.1) == -110);
    CHECK(odds_snap(110.000000001) == 110.000000001 && odds_snap(5e-324) == 5e-324);
}

static void common_divisors_hold_past_two_to_the_53(void) {
    CHECK(odds_gcd(84, 120) == 12 && odds_gcd(0, 7) == 7 && odds_gcd(7, 0) == 7);
    CHECK(odds_gcd(3 * 0x1p70, 40) == 8);
}

static void axpy_stops_at_its_count(void) {
    double to[12] = {0}, from[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    ODDS_PICK(check_job, odds_axpy)(to, 3, from, 11);
    for (int i = 0; i < 12; i++) {
        CHECK(to[i] == (i < 11 ? 3 * from[i] : 0));
    }
}

static void gauss_legendre_integrates_powers(void) {
    for (int power = 0; power < 64; power++) {
        double sum = 0;
        for (int i = 0; i < ODDS_GAUSS_NODES; i++) {
            sum += odds_gauss_weight(i) * pow(odds_gauss_place(i), power);
        }
        CHECK_CLOSE(sum, 1.0 / (power + 1), 1e-14);
    }
}

static void scaled_numbers_come_back_from_past_the_range(void) {
    odds_scaled tiny = scaled_of(0x1p-900), cube = scaled_times(tiny, scaled_times(tiny, tiny));
    CHECK(scaled_value(cube) == 0 && scaled_value(scaled_over(scaled_plus(cube, cube), cube)) == 2);
}

static void logarithms_agree_with_mpfr(void) {
    mpfr_t want;
    mpfr_init2(want, 200);
    for (int round = 0; round < 500; round++) {
        double top = check_log_uniform(1e-300, 1e300), bottom = top * check_log_uniform(1e-3, 1e3);
        odds_dd got = dd_log_ratio(dd_of(top), dd_of(bottom));
        mpfr_set_d(want, top, MPFR_RNDN);
        mpfr_div_d(want, want, bottom, MPFR_RNDN);
        mpfr_log(want, want, MPFR_RNDN);
        mpfr_sub_d(want, want, got.hi, MPFR_RNDN);
        CHECK(fabs(mpfr_get_d(want, MPFR_RNDN) - got.lo) < 1e-22);
    }
    mpfr_clear(want);
}

static void a_loan_limits_the_work_and_is_charged(void) {
    odds_loan loan = odds_lend(check_job, 100);
    CHECK(!odds_spend(check_job, 101) && odds_spend(check_job, 60));
    CHECK(odds_end_loan(check_job, loan) == 60 && check_job->work_left == ODDS_WORK_LIMIT - 60);
    CHECK(odds_lend(check_job, INFINITY).held_back == 0);
}

TEST_MAIN(TEST(a_whole_search_ends_on_neighbours), TEST(a_real_search_meets_its_tolerance),
          TEST(a_root_is_found_where_newton_alone_diverges), TEST(only_near_misses_snap),
          TEST(common_divisors_hold_past_two_to_the_53), TEST(axpy_stops_at_its_count),
          TEST(gauss_legendre_integrates_powers),
          TEST(scaled_numbers_come_back_from_past_the_range), TEST(logarithms_agree_with_mpfr),
          TEST(a_loan_limits_the_work_and_is_charged))
