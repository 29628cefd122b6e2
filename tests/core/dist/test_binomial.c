#include "core/dist/binomial.h"
#include "core/dist/binomial_oracle.h"
#include "support/check.h"

#include <float.h>
#include <stdio.h>

static const double PROMISE = 1e-13;

static odds_tails tails_of(double need, double rolls, double chance, double miss) {
    odds_tails tails = {NAN, NAN};
    CHECK_OK(binomial_tails(check_job, need, rolls, chance, miss, &tails));
    return tails;
}

static bool matches_mpfr(double need, double rolls, double chance, double miss) {
    odds_tails got = tails_of(need, rolls, chance, miss);
    odds_tails want = binomial_oracle_tails(need, rolls, chance, miss);
    if (CHECK_CLOSE(got.done, want.done, PROMISE) &&
        CHECK_CLOSE(got.pending, want.pending, PROMISE) &&
        CHECK_CLOSE(binomial_exactly(need, rolls, chance, miss),
                    binomial_oracle_exactly(need, rolls, chance, miss), PROMISE)) {
        return true;
    }
    printf("need %.17g, rolls %.17g, chance %.17g, miss %.17g\n", need, rolls, chance, miss);
    return false;
}

/* A count about `mean`, often as far out as doubles can follow. */
static double count_near(double mean, double variance, double rolls) {
    double reach = check_between(0, 1) ? 3 : 40;
    double away = (2 * odds_random_unit(check_random) - 1) * reach * (sqrt(variance) + 2);
    return fmin(fmax(round(mean + away), 1), rolls);
}

static void small_counts_match_mpfr(void) {
    for (int round = 0; round < check_rounds(500); round++) {
        double rolls = floor(check_log_uniform(1, 3000)), chance = check_corner_chance();
        double need = count_near(rolls * chance, rolls * chance * (1 - chance), rolls);
        if (chance < 1 && !matches_mpfr(need, rolls, chance, 1 - chance)) {
            return;
        }
    }
}

static void many_rolls_match_mpfr(void) {
    for (int round = 0; round < check_rounds(300); round++) {
        double rolls = floor(check_log_uniform(100, round % 16 ? 9e15 : 1e308));
        double rare = fmin(check_log_uniform(1e-3, 1e5) / rolls, 0.5), mean = rolls * rare;
        double count = count_near(mean, mean * (1 - rare), rolls);
        bool mostly_hits = rolls < 9e15 && check_between(0, 1);
        if (mostly_hits ? !matches_mpfr(rolls - count + 1, rolls, 1 - rare, rare)
                        : !matches_mpfr(count, rolls, rare, 1 - rare)) {
            return;
        }
    }
}

static void tiny_chances_match_mpfr(void) {
    matches_mpfr(1, 1, 1e-300, 1);
    matches_mpfr(2, 10, 1e-150, 1);
    matches_mpfr(1, 1e308, 1e-320, 1);
    matches_mpfr(60, DBL_MAX, 1e-310, 1);
    matches_mpfr(5, 5, 1, 1e-290);
    matches_mpfr(4, 5, 1, 1e-140);
}

/* Too many terms for the oracle, so neighbouring tails are checked against the term between. */
static void huge_counts_differ_by_one_term(void) {
    for (int round = 0; round < check_rounds(100); round++) {
        double rolls = floor(check_log_uniform(1e7, 9e15)), chance = check_log_uniform(1e-3, 0.5);
        double need = count_near(rolls * chance, rolls * chance * (1 - chance), rolls);
        odds_tails at = tails_of(need, rolls, chance, 1 - chance);
        odds_tails next = tails_of(need + 1, rolls, chance, 1 - chance);
        double term = binomial_oracle_exactly(need, rolls, chance, 1 - chance);
        CHECK_CLOSE(binomial_exactly(need, rolls, chance, 1 - chance), term, PROMISE);
        CHECK_CLOSE(at.done, next.done + term, PROMISE);
        CHECK_CLOSE(next.pending, at.pending + term, PROMISE);
    }
}

static void a_fair_coin_splits_an_odd_number_of_rolls_evenly(void) {
    for (int power = 0; power <= 52; power++) {
        CHECK_CLOSE(tails_of(ldexp(1, power), ldexp(2, power) - 1, 0.5, 0.5).done, 0.5, 1e-14);
    }
}

static void sure_outcomes_are_exact(void) {
    CHECK(tails_of(0, 0, 0, 1).done == 1);
    CHECK(tails_of(3, 3, 1, 0).pending == 0);
    CHECK(tails_of(4, 3, 1, 0).done == 0);
    CHECK(tails_of(1, 1e300, 0, 1).done == 0);
    CHECK(tails_of(9e15, DBL_MAX, 0.9, 0.1).pending == 0);
    CHECK(tails_of(9e15, 1e150, 1e-9, 1 - 1e-9).pending == 0);
    CHECK(tails_of(9e15, 1e16, 1e-320, 1).done == 0);
    CHECK(binomial_exactly(0, 0, 0.3, 0.7) == 1);
    CHECK(binomial_exactly(2, 3, 1, 0) == 0);
    CHECK(binomial_exactly(0, 3, 0, 1) == 1);
}

static void work_is_bounded_and_counted(void) {
    odds_tails tails;
    check_job->work_left = 1500;
    CHECK_OK(binomial_tails(check_job, 4e15, 8e15, 0.5, 0.5, &tails));
    check_job->work_left = 10;
    CHECK(binomial_tails(check_job, 4e15, 8e15, 0.5, 0.5, &tails) == ODDS_TOO_MUCH_WORK);
}

TEST_MAIN(TEST(small_counts_match_mpfr), TEST(many_rolls_match_mpfr), TEST(tiny_chances_match_mpfr),
          TEST(huge_counts_differ_by_one_term),
          TEST(a_fair_coin_splits_an_odd_number_of_rolls_evenly), TEST(sure_outcomes_are_exact),
          TEST(work_is_bounded_and_counted))
