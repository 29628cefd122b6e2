#include "core/numeric/portable_power.h"
#include "support/check.h"

#include <float.h>
#include <math.h>
#include <mpfr.h>

static double rounded_power(double x, double y) {
    mpfr_t base, exponent;
    mpfr_inits2(DBL_MANT_DIG, base, exponent, (mpfr_ptr)NULL);
    mpfr_set_d(base, x, MPFR_RNDN);
    mpfr_set_d(exponent, y, MPFR_RNDN);
    mpfr_pow(base, base, exponent, MPFR_RNDN);
    double power = mpfr_get_d(base, MPFR_RNDN);
    mpfr_clears(base, exponent, (mpfr_ptr)NULL);
    return power;
}

static void is_within_an_ulp(void) {
    for (int round = 0; round < check_rounds(2000); round++) {
        double x = round % 2 ? check_log_uniform(1e-300, 1e300) : 1 - check_log_uniform(1e-15, 0.5);
        double y = check_log_uniform(1e-6, 690) / log(x) * (round % 3 ? 1 : -1);
        CHECK_CLOSE(odds_portable_power(x, y), rounded_power(x, y), DBL_EPSILON);
    }
}

static void whole_powers_and_roots_are_exact(void) {
    for (int base = 2; base < 100; base++) {
        int64_t power = 1;
        for (int n = 0; power < (int64_t)ODDS_MAX_COUNT; n++, power *= base) {
            CHECK(odds_portable_power(base, n) == (double)power);
        }
        CHECK(odds_portable_power(base * base, 0.5) == base);
    }
    CHECK(odds_portable_power(2, -1022) == DBL_MIN);
    CHECK(odds_portable_power(DBL_MAX, 1) == DBL_MAX);
}

static void past_the_range_is_infinity_or_zero(void) {
    CHECK(odds_portable_power(2, 1024) == INFINITY);
    CHECK(odds_portable_power(1 + DBL_EPSILON, DBL_MAX) == INFINITY);
    CHECK(odds_portable_power(2, -1100) == 0);
    CHECK(odds_portable_power(1, DBL_MAX) == 1);
}

TEST_MAIN(TEST(is_within_an_ulp), TEST(whole_powers_and_roots_are_exact),
          TEST(past_the_range_is_infinity_or_zero))
