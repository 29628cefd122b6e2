/* Against the binomial, and against adding one gain at a time. */
#include "core/dist/spectrum.h"
#include "support/check.h"

#include <math.h>

/* A tenth of the stated error, as a margin. */
static bool is_below(const odds_spectrum *spectrum, double times, double want) {
    double got = -1;
    return CHECK_OK(spectrum_below(spectrum, check_job, times, &got)) &&
           CHECK(fabs(got - want) < SPECTRUM_ERROR / 10);
}

/* 104,857 is the largest bound for its circle, and so the one with the most rounding. */
static void single_units_are_binomial(void) {
    enum { BOUND = 104857 };
    static const double HIT[] = {0.999, 1e-9};
    for (size_t i = 0; i < sizeof HIT / sizeof *HIT; i++) {
        double one = PMF_ONE;
        odds_spectrum spectrum;
        odds_pmf hits = {0};
        check_restart_job();
        bool ok =
            CHECK_OK(spectrum_make(&spectrum, check_job, (odds_pmf){&one, 1, 1, 0}, HIT[i], BOUND));
        for (int off = -20; ok && off <= 20; off += 10) {
            pmf_rolls rolls = {round((BOUND + off) / HIT[i]), HIT[i], 1 - HIT[i], 0, INFINITY};
            ok = CHECK_OK(pmf_binomial(&hits, check_job, rolls, PMF_DEEPEST)) &&
                 is_below(&spectrum, rolls.rolls, pmf_tails(hits, BOUND - 1).done / PMF_ONE);
        }
    }
}

/* Most of these sums are far past the circle, and would wrap round. */
static void wide_gains_match_their_sums(void) {
    enum { BOUND = 51 };
    for (int halves = 1; halves <= 2; halves++) {
        double hit = halves / 2.0, weight[BOUND + 1] = {0}, held[BOUND] = {1};
        weight[1] = weight[2] = PMF_ONE / 4;
        weight[30] = weight[BOUND] = weight[3] = weight[4] = PMF_ONE / 8;
        odds_spectrum spectrum;
        bool ok = CHECK_OK(
            spectrum_make(&spectrum, check_job, (odds_pmf){weight, 0, BOUND + 1, 0}, hit, BOUND));
        for (int times = 1; ok && times <= 100; times++) {
            double below = 0;
            for (int x = BOUND - 1; x >= 0; x--) {
                held[x] *= 1 - hit;
                for (int gain = 1; gain <= x; gain++) {
                    held[x] += held[x - gain] * hit * weight[gain] / PMF_ONE;
                }
                below += held[x];
            }
            ok = is_below(&spectrum, times, below);
        }
    }
}

TEST_MAIN(TEST(single_units_are_binomial), TEST(wide_gains_match_their_sums))
