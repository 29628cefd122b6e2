/* The constants of the hypergeometric kernels, and the double-double arithmetic under them. */
#include "core/dist/hyper/tables.h"
#include "core/dist/hyper_oracle.h"
#include "core/numeric/gauss_legendre.h"
#include "support/check.h"

#include <stdio.h>

enum { BITS = 256 };

static void check_entry(const char *table, int index, double hi, double lo, const mpfr_t truth) {
    odds_dd want = oracle_to_dd(truth);
    if (!CHECK(hi == want.hi && lo == want.lo)) {
        printf("\n%s[%d] should be %a, %a\n", table, index, want.hi, want.lo);
    }
}

static void weights_are_powers_over_factorials(void) {
    MPFR_DECL_INIT(weight, BITS);
    MPFR_DECL_INIT(factorial, BITS);
    for (int i = 0; i < HYPER_WEIGHTS; i++) {
        int n = i - HYPER_WEIGHT_PAD;
        mpfr_fac_ui(factorial, n < 0 ? 0 : (unsigned)n, MPFR_RNDN);
        mpfr_set_ui_2exp(weight, n >= 0, 6 * n, MPFR_RNDN);
        mpfr_div(weight, weight, factorial, MPFR_RNDN);
        check_entry("weight", i, hyper_weight_hi[i], hyper_weight_lo[i], weight);
    }
}

static void steps_and_constants_are_right(void) {
    MPFR_DECL_INIT(x, BITS);
    for (int j = 0; j < HYPER_STEPS; j++) {
        mpfr_set_si_2exp(x, j, -HYPER_STEP_BITS, MPFR_RNDN);
        mpfr_exp2(x, x, MPFR_RNDN);
        check_entry("step", j, hyper_step_hi[j], hyper_step_lo[j], x);
    }
    mpfr_const_log2(x, MPFR_RNDN);
    mpfr_div_ui(x, x, HYPER_STEPS, MPFR_RNDN);
    check_entry("log step", 0, HYPER_LOG_STEP.hi, HYPER_LOG_STEP.lo, x);
    mpfr_const_pi(x, MPFR_RNDN);
    mpfr_mul_ui(x, x, 2, MPFR_RNDN);
    check_entry("two pi", 0, HYPER_TWO_PI.hi, HYPER_TWO_PI.lo, x);
    mpfr_set_ui(x, 1, MPFR_RNDN);
    mpfr_div_ui(x, x, 3, MPFR_RNDN);
    check_entry("third", 0, HYPER_THIRD.hi, HYPER_THIRD.lo, x);
}

/* rest(n) = (n! e^n / n^n)^2 / (2 pi) - n - 1/6 */
static void stirling_rests_are_right(void) {
    MPFR_DECL_INIT(rest, BITS);
    MPFR_DECL_INIT(x, BITS);
    for (unsigned n = 0; n < HYPER_STIRLING_TABLED; n++) {
        mpfr_set_ui(rest, n, MPFR_RNDN);
        mpfr_exp(rest, rest, MPFR_RNDN);
        mpfr_fac_ui(x, n, MPFR_RNDN);
        mpfr_mul(rest, rest, x, MPFR_RNDN);
        mpfr_ui_pow_ui(x, n, n, MPFR_RNDN);
        mpfr_div(rest, rest, x, MPFR_RNDN);
        mpfr_sqr(rest, rest, MPFR_RNDN);
        mpfr_const_pi(x, MPFR_RNDN);
        mpfr_div(rest, rest, x, MPFR_RNDN);
        mpfr_mul_ui(rest, rest, 3, MPFR_RNDN);
        mpfr_sub_ui(rest, rest, 6 * n + 1, MPFR_RNDN);
        mpfr_div_ui(rest, rest, 6, MPFR_RNDN);
        check_entry("rest", (int)n, hyper_stirling_rest[n], oracle_to_dd(rest).lo, rest);
    }
}

enum { GAUSS_POINTS = 2 * ODDS_GAUSS_PAIRS };

/* Legendre's polynomial and its slope at x, by the recurrences of both. */
static void legendre(mpfr_t value, mpfr_t slope, const mpfr_t x) {
    MPFR_DECL_INIT(before, BITS);
    MPFR_DECL_INIT(term, BITS);
    mpfr_set_ui(before, 0, MPFR_RNDN);
    mpfr_set_ui(value, 1, MPFR_RNDN);
    mpfr_set_ui(slope, 0, MPFR_RNDN);
    for (unsigned n = 1; n <= GAUSS_POINTS; n++) {
        mpfr_mul_ui(term, value, n, MPFR_RNDN);
        mpfr_fma(slope, slope, x, term, MPFR_RNDN);
        mpfr_mul_ui(term, value, 2 * n - 1, MPFR_RNDN);
        mpfr_mul_ui(before, before, n - 1, MPFR_RNDN);
        mpfr_fms(before, term, x, before, MPFR_RNDN);
        mpfr_div_ui(term, before, n, MPFR_RNDN);
        mpfr_set(before, value, MPFR_RNDN);
        mpfr_set(value, term, MPFR_RNDN);
    }
}

/* Nodes are its roots, by Newton's method; weights are 2 / ((1 - x^2) slope^2). */
static void the_gauss_rule_is_right(void) {
    MPFR_DECL_INIT(x, BITS);
    MPFR_DECL_INIT(value, BITS);
    MPFR_DECL_INIT(slope, BITS);
    for (int i = 0; i < ODDS_GAUSS_PAIRS; i++) {
        mpfr_set_d(x, cos(acos(-1) * (i + 0.75) / (GAUSS_POINTS + 0.5)), MPFR_RNDN);
        for (int step = 0; step < 8; step++) {
            legendre(value, slope, x);
            mpfr_div(value, value, slope, MPFR_RNDN);
            mpfr_sub(x, x, value, MPFR_RNDN);
        }
        check_entry("node", i, odds_gauss_node_hi[i], odds_gauss_node_lo[i], x);
        mpfr_mul(x, x, slope, MPFR_RNDN);
        mpfr_fmms(value, slope, slope, x, x, MPFR_RNDN);
        mpfr_ui_div(value, 2, value, MPFR_RNDN);
        check_entry("weight", i, odds_gauss_weight_hi[i], odds_gauss_weight_lo[i], value);
    }
}

static odds_dd random_dd(mpfr_t exact, double hi) {
    odds_dd x = dd_exact_sum(hi, hi * (odds_random_unit(check_random) - 0.5) * 0x1p-52);
    mpfr_set_d(exact, x.hi, MPFR_RNDN);
    mpfr_add_d(exact, exact, x.lo, MPFR_RNDN);
    return x;
}

static bool has_30_digits(odds_dd got, const mpfr_t truth) {
    odds_dd want = oracle_to_dd(truth);
    return fabs((got.hi - want.hi) + (got.lo - want.lo)) <= 2e-31 * fabs(want.hi);
}

static void double_doubles_keep_30_digits(void) {
    MPFR_DECL_INIT(p, BITS);
    MPFR_DECL_INIT(q, BITS);
    MPFR_DECL_INIT(truth, BITS);
    for (int round = check_rounds(2000); round > 0; round--) {
        odds_dd x = random_dd(p, check_log_uniform(1e-9, 1e9));
        odds_dd y = random_dd(q, round % 2 ? x.hi : check_log_uniform(1e-9, 1e9));
        mpfr_add(truth, p, q, MPFR_RNDN);
        CHECK(has_30_digits(dd_add(x, y), truth) && has_30_digits(dd_add_quickly(x, y), truth));
        mpfr_sub(truth, p, q, MPFR_RNDN);
        CHECK(has_30_digits(dd_sub(x, y), truth));
        mpfr_mul(truth, p, q, MPFR_RNDN);
        CHECK(has_30_digits(dd_mul(x, y), truth));
        mpfr_div(truth, p, q, MPFR_RNDN);
        CHECK(has_30_digits(dd_div(x, y), truth));
        mpfr_sqrt(truth, p, MPFR_RNDN);
        CHECK(has_30_digits(dd_sqrt(x), truth));
        mpfr_add_d(truth, p, y.hi, MPFR_RNDN);
        CHECK(has_30_digits(dd_add_double(x, y.hi), truth));
        mpfr_mul_d(truth, p, y.hi, MPFR_RNDN);
        CHECK(has_30_digits(dd_mul_double(x, y.hi), truth));
        mpfr_div_d(truth, p, y.hi, MPFR_RNDN);
        CHECK(has_30_digits(dd_div_double(x, y.hi), truth));
    }
}

TEST_MAIN(TEST(weights_are_powers_over_factorials), TEST(steps_and_constants_are_right),
          TEST(stirling_rests_are_right), TEST(the_gauss_rule_is_right),
          TEST(double_doubles_keep_30_digits))
