#include "core/dist/pmf.h"
#include "support/check.h"

#include <float.h>
#include <gmp.h>
#include <math.h>

/* Small whole weights, whose sums of products are exact in any order. */
static odds_pmf random_row(int longest) {
    odds_pmf row = {0};
    CHECK_OK(pmf_zeros(&row, check_job, check_between(-50, 50), check_between(0, longest)));
    for (int64_t i = 0; i < row.count; i++) {
        row.weight[i] = check_between(0, 1000);
    }
    return row;
}

static double weight_at(odds_pmf row, int64_t value) {
    return value >= row.first && value <= pmf_last(row) ? row.weight[value - row.first] : 0;
}

static void any_range_of_a_convolution_is_the_double_sum(void) {
    static const int LONGEST[] = {3, 20, 90, 1300};
    for (int round = 0; round < check_rounds(200); round++) {
        check_restart_job();
        odds_pmf a = random_row(LONGEST[round % 4]), b = random_row(LONGEST[check_between(0, 3)]);
        odds_pmf before = random_row(LONGEST[check_between(0, 3)]), sum = {0};
        before.first += check_between(0, (int)(a.count + b.count));
        CHECK_OK(pmf_zeros(&sum, check_job, before.first, before.count));
        CHECK(pmf_mix(check_job, sum, 3, before) && pmf_convolve(check_job, sum, a, b));
        for (int64_t k = sum.first; k <= pmf_last(sum); k++) {
            double want = 3 * weight_at(before, k);
            for (int64_t i = 0; i < a.count; i++) {
                want += a.weight[i] * weight_at(b, k - a.first - i);
            }
            if (!CHECK(weight_at(sum, k) == want)) {
                return;
            }
        }
    }
}

static odds_pmf binomial(double rolls, double hit, double miss) {
    odds_pmf row = {0};
    pmf_rolls rules = {rolls, hit, miss, 0, INFINITY};
    CHECK_OK(pmf_binomial(&row, check_job, rules, PMF_DEEPEST));
    return row;
}

static void binomials_add_up_to_a_binomial_in_both_tails(void) {
    odds_pmf a = binomial(30000, 3, 7), b = binomial(50000, 3, 7), want = binomial(80000, 3, 7);
    odds_pmf sum = {0};
    CHECK_OK(pmf_zeros(&sum, check_job, want.first, want.count));
    CHECK(pmf_convolve(check_job, sum, a, b));
    pmf_lower(sum, PMF_DEEPEST);
    CHECK(want.weight[0] < 1e-310 * PMF_ONE);
    for (int64_t i = 0; i < sum.count; i++) {
        CHECK_CLOSE(sum.weight[i] / PMF_ONE, want.weight[i] / PMF_ONE, 1e-13);
    }
    volatile double least = DBL_MIN;
    CHECK(least / 2 > 0); /* subnormal numbers work again */
}

static void a_hypergeometric_row_matches_exact_fractions(void) {
    odds_pmf row = {0};
    CHECK_OK(pmf_hypergeometric(&row, check_job, 3000, 700, 900, PMF_DEEPEST));
    mpq_t chance;
    mpz_t others;
    mpq_init(chance);
    mpz_init(others);
    for (unsigned k = 0; k <= 700; k++) {
        mpz_bin_uiui(mpq_numref(chance), 700, k);
        mpz_bin_uiui(others, 2300, 900 - k);
        mpz_mul(mpq_numref(chance), mpq_numref(chance), others);
        mpz_bin_uiui(mpq_denref(chance), 3000, 900);
        CHECK_CLOSE(weight_at(row, k) / PMF_ONE, mpq_get_d(chance), 2e-14);
    }
    mpq_clear(chance);
    mpz_clear(others);
}

static void a_binomial_row_takes_its_corners(void) {
    CHECK(binomial(0, 1, 1).count == 1 && binomial(9, 0, 1).count == 1);
    CHECK(binomial(9, 1, 0).first == 9);
    CHECK_CLOSE(binomial(1e300, 2e-300, 1).weight[0] / PMF_ONE, exp(-2), 1e-15);
    odds_pmf row = {0};
    CHECK_OK(pmf_binomial(&row, check_job, (pmf_rolls){4, 1, 1, 1, 2}, PMF_DEEPEST));
    odds_tails tails = pmf_tails(row, 1);
    CHECK_CLOSE(tails.done / PMF_ONE, 0.4, 1e-15);
    CHECK_CLOSE(tails.pending / PMF_ONE, 0.6, 1e-15);
    CHECK(pmf_trim(row, 0.5 * PMF_ONE).first == 2);
    CHECK(pmf_binomial(&row, check_job, (pmf_rolls){1e15, 1, 1, 0, INFINITY}, 1) ==
          ODDS_TOO_MUCH_WORK);
}

TEST_MAIN(TEST(any_range_of_a_convolution_is_the_double_sum),
          TEST(binomials_add_up_to_a_binomial_in_both_tails),
          TEST(a_hypergeometric_row_matches_exact_fractions),
          TEST(a_binomial_row_takes_its_corners))
