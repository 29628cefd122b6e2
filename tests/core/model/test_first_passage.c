/* Against the chain on the units held, in long double. */
#include "core/dist/binomial.h"
#include "core/family/drop/drop.h"
#include "core/model/first_passage.h"
#include "support/check.h"

#include <math.h>
#include <string.h>

enum { MOST_NEED = 100000 };
static double weight[MOST_NEED + 1];

static long double total_of(odds_pmf gain, int64_t from) {
    long double total = 0;
    for (int64_t size = from; size < gain.count; size++) {
        total += gain.weight[size];
    }
    return total;
}

/* With ' the state after a try, E T = 1 + sum P E T', and the variance by the law of total
 * variance. */
static odds_moments chain_moments(odds_pmf gain, int need) {
    static long double mean[MOST_NEED + 1], variance[MOST_NEED + 1];
    long double hit = total_of(gain, 1), total = total_of(gain, 0);
    for (int left = 1; left <= need; left++) {
        long double later = 0, spread = 0;
        for (int size = 1; size < gain.count; size++) {
            later += gain.weight[size] / hit * mean[size < left ? left - size : 0];
        }
        for (int size = 1; size < gain.count; size++) {
            int next = size < left ? left - size : 0;
            spread += gain.weight[size] / hit *
                      (variance[next] + (mean[next] - later) * (mean[next] - later));
        }
        mean[left] = total / hit + later;
        variance[left] = gain.weight[0] / hit * (total / hit) + spread;
    }
    return (odds_moments){(double)mean[need], (double)sqrtl(variance[need])};
}

/* One more try. Entry `need` of `held` is the chance of being done. */
static odds_tails chain_step(long double *held, odds_pmf gain, int need) {
    long double total = total_of(gain, 0), pending = 0;
    for (int units = need - 1; units >= 0; units--) {
        for (int size = 1; size < gain.count; size++) {
            held[units + size < need ? units + size : need] +=
                held[units] * gain.weight[size] / total;
        }
        held[units] *= gain.weight[0] / total;
    }
    for (int units = 0; units < need; units++) {
        pending += held[units];
    }
    return (odds_tails){(double)held[need], (double)pending};
}

static void check_moments(odds_model *model, odds_moments want) {
    odds_moments got;
    CHECK_OK(odds_mean_and_sd(model, check_job, &got));
    CHECK_ACCURATE("Stacks: EXP", got.mean, want.mean, 1e-12);
    CHECK_ERROR("Stacks: SD", check_sd_error(got, want), 2e-10);
}

static void check_curve(odds_model *model, odds_pmf gain, int need, int rolls, int tries) {
    static long double held[MOST_NEED + 1];
    memset(held, 0, ((size_t)need + 1) * sizeof *held);
    held[0] = 1;
    for (int roll = 1; roll <= tries * rolls; roll++) {
        odds_tails want = chain_step(held, gain, need), got;
        if (roll % rolls == 0 &&
            !(CHECK_OK(odds_tails_at(model, check_job, (double)roll / rolls, &got)) &&
              CHECK_ACCURATE("Stacks: PROB", got.done, want.done, 1e-12) &&
              CHECK_ACCURATE("Stacks: PROB", got.pending, want.pending, 1e-12))) {
            return;
        }
    }
}

/* With gaps, a common divisor, rare sizes, and perhaps no misses. */
static odds_pmf corner_gain(int need) {
    int most = check_between(1, need < 12 ? need : 12), step = check_between(1, 3);
    for (int size = 0; size <= most; size++) {
        bool drops = size == most || (size % step == 0 && check_between(0, 3) > 0);
        weight[size] = drops ? check_corner_chance() : 0;
    }
    return (odds_pmf){weight, 0, most + 1, 0};
}

static void any_gain_matches_the_chain(void) {
    for (int round = 0; round < check_rounds(150); round++) {
        check_restart_job();
        int need = (int)check_log_uniform(1, 150);
        odds_pmf gain = corner_gain(need);
        odds_model model;
        CHECK_OK(odds_first_passage(check_job, gain, need, &model));
        check_moments(&model, chain_moments(gain, need));
        check_curve(&model, gain, need, 1, 120);
    }
}

static void runs_of_equal_weights_match_the_chain(void) {
    for (int round = 0; round < check_rounds(6); round++) {
        check_restart_job();
        int need = check_between(300, 900), sizes = check_between(100, 301);
        for (int size = 0; size < sizes;) {
            double each = size > 0 && check_between(0, 3) == 0 ? 0 : check_log_uniform(1e-3, 1);
            for (int end = size + (int)check_log_uniform(10, 200); size < end; size++) {
                weight[size] = each;
            }
        }
        odds_pmf gain = {weight, 0, sizes, 0};
        odds_model model;
        CHECK_OK(odds_first_passage(check_job, gain, need, &model));
        check_moments(&model, chain_moments(gain, need));
        check_curve(&model, gain, need, 1, 25);
    }
}

static void a_long_race_loses_no_digits(void) {
    static const double GAINS[][4] = {{0.7, 0.1, 0.1, 0.1}, {0, 1e-5, 1, 0}, {0, 0.3, 0.3, 0.4}};
    for (size_t i = 0; i < sizeof GAINS / sizeof *GAINS; i++) {
        odds_pmf gain = {memcpy(weight, GAINS[i], sizeof *GAINS), 0, 4, 0};
        odds_model model;
        CHECK_OK(odds_first_passage(check_job, gain, MOST_NEED, &model));
        check_moments(&model, chain_moments(gain, MOST_NEED));
    }
}

/* Gains of 1 or 2 reach the need when the twos, a binomial count, make up the rest. */
static void long_sums_match_the_binomial(void) {
    odds_pmf gain = {(double[]){0.75 * PMF_ONE, 0.25 * PMF_ONE}, 1, 2, 0}, sum = {0};
    odds_model model;
    CHECK_OK(odds_first_passage(check_job, gain, MOST_NEED, &model));
    for (int tries = 78000; tries <= 82000; tries += 1000) {
        odds_tails want, got;
        CHECK_OK(binomial_tails(check_job, MOST_NEED - tries, tries, 0.25, 0.75, &want));
        CHECK_OK(odds_tails_at(&model, check_job, tries, &got));
        CHECK_ACCURATE("Stacks: PROB", got.done, want.done, 1e-12);
        CHECK_ACCURATE("Stacks: PROB", got.pending, want.pending, 1e-12);
        CHECK_OK(odds_capped_sum(check_job, gain, tries, MOST_NEED, PMF_DEEPEST, &sum));
        CHECK_CLOSE(pmf_tails(sum, MOST_NEED - 1).done / PMF_ONE, want.pending, 1e-12);
    }
}

static void stacks_match_the_chain_and_their_play(void) {
    for (int round = 0; round < check_rounds(60); round++) {
        check_restart_job();
        int need = check_between(1, 40), min = check_between(0, 6),
            max = min + check_between(!min, 9);
        double chance = round % 5 ? check_log_uniform(0.01, 1) : 1, mean = 0, tries = 0;
        drop_item item = {chance, 1 - chance, need, check_between(1, 3)};
        for (int size = 0; size <= max; size++) {
            weight[size] = (size >= min) * chance / (max - min + 1) + (size == 0) * item.miss;
        }
        odds_model model;
        odds_tails at, before;
        CHECK_OK(drop_stacks(check_job, item, min, max, &model));
        check_curve(&model, (odds_pmf){weight, 0, max + 1, 0}, need, (int)item.rolls, 40);
        CHECK(odds_mean(&model, check_job, &mean) == ODDS_OK &&
              check_sim_agrees(&model, 2000, mean));
        CHECK_OK(odds_quantile(&model, check_job, 0.9, &tries));
        CHECK_OK(odds_tails_at(&model, check_job, tries, &at));
        CHECK_OK(odds_tails_at(&model, check_job, tries - 1, &before));
        CHECK(odds_reaches(at, 0.9) && !odds_reaches(before, 0.9));
    }
}

TEST_MAIN(TEST(any_gain_matches_the_chain), TEST(runs_of_equal_weights_match_the_chain),
          TEST(a_long_race_loses_no_digits), TEST(long_sums_match_the_binomial),
          TEST(stacks_match_the_chain_and_their_play))
