#include "core/numeric/secant_search.h"
#include "support/check.h"

static const double TOLERANCE = 1e-11;

/* The last place at which `gap` is at most 0. */
static double search_for(double (*gap)(double), double holds, double fails, int *tests) {
    odds_secant_search search = {.bracket = {.fails = fails, .holds = holds}};
    for (*tests = 0; odds_secant_pick(&search, TOLERANCE); ++*tests) {
        double found = gap(search.bracket.at);
        odds_secant_tell(&search, found <= 0, found);
    }
    return search.bracket.holds;
}

static double square_less_two(double x) {
    return x * x - 2;
}

static double past_a_fifth(double x) {
    return x - 0.2;
}

static double jump_at_a_third(double x) {
    return x <= 1.0 / 3 ? -1e-6 : 1;
}

static double endless_below_a_third(double x) {
    return x >= 1.0 / 3 ? 1.0 / 3 - x : INFINITY;
}

/* Plain bisection takes about 40 tests for each of these. */
static void a_smooth_gap_takes_few_tests(void) {
    int tests = 0;
    CHECK_CLOSE(search_for(square_less_two, 0, 100, &tests), sqrt(2), TOLERANCE);
    CHECK(tests <= 16);
    CHECK_CLOSE(search_for(square_less_two, 0, -100, &tests), -sqrt(2), TOLERANCE);
    CHECK(tests <= 16);
}

static void a_short_decimal_is_found_exactly(void) {
    int tests = 0;
    CHECK(search_for(past_a_fifth, 0.001, 0.97, &tests) == 0.2);
}

static void a_gap_that_jumps_is_still_bisected(void) {
    int tests = 0;
    CHECK_CLOSE(search_for(jump_at_a_third, 0, 1, &tests), 1.0 / 3, TOLERANCE);
    CHECK(tests <= 54);
    CHECK_CLOSE(search_for(endless_below_a_third, 1, 0, &tests), 1.0 / 3, TOLERANCE);
    CHECK(tests <= 54);
}

TEST_MAIN(TEST(a_smooth_gap_takes_few_tests), TEST(a_short_decimal_is_found_exactly),
          TEST(a_gap_that_jumps_is_still_bisected))
