#include "core/dist/binomial.h"
#include "core/family/coupon/coupon.h"
#include "core/family/pack/pack_oracle.h"
#include "support/check.h"

#include <math.h>
#include <stdio.h>

static pack_rules random_rules(int most_kinds) {
    int kinds = check_between(1, most_kinds);
    int goal = check_between(0, 1) ? kinds : check_between(1, kinds);
    return (pack_rules){.kinds = kinds,
                        .size = floor(check_log_uniform(1, kinds + 1)),
                        .have = check_between(0, 1) ? 0 : check_between(0, goal - 1),
                        .goal = goal,
                        .fill = check_between(0, 2) ? check_corner_chance() : 1};
}

static void print_rules(pack_rules r) {
    printf("kinds %g, size %g, have %g, any %g, fill %.17g\n", r.kinds, r.size, r.have, r.goal,
           r.fill);
}

static odds_model model_of(pack_rules rules) {
    odds_model model;
    check_restart_job();
    CHECK_OK(pack_model(&rules, check_job, &model));
    return model;
}

static bool tails_match(odds_model *model, double packs, odds_tails want) {
    odds_tails got;
    return CHECK_OK(odds_tails_at(model, check_job, packs, &got)) &&
           CHECK_ACCURATE("PACKPROB", got.done, want.done, 1e-12) &&
           CHECK_CLOSE(got.pending, want.pending, 1e-12);
}

static void moments_match_the_chain(void) {
    for (int round = 0; round < check_rounds(200); round++) {
        pack_rules rules = random_rules(round % 8 ? 12 : PACK_ORACLE_KINDS);
        odds_model model = model_of(rules);
        odds_moments got, want = pack_oracle_moments(&rules);
        if (!CHECK_OK(odds_mean_and_sd(&model, check_job, &got)) ||
            !CHECK_ACCURATE("PACKEXP", got.mean, want.mean, 1e-12) ||
            !CHECK_ERROR("PACKSD", check_sd_error(got, want), 2e-10)) {
            print_rules(rules);
            return;
        }
    }
}

static void both_tails_match_the_chain(void) {
    for (int round = 0; round < check_rounds(200); round++) {
        pack_rules rules = random_rules(round % 16 ? 12 : 30);
        odds_model model = model_of(rules);
        double mean;
        CHECK_OK(odds_mean(&model, check_job, &mean));
        double spread = round % 2 ? check_log_uniform(0.3, 3) : check_log_uniform(1e-3, 200);
        double packs = fmin(model.least + floor(mean * spread), ODDS_MAX_COUNT);
        if (!tails_match(&model, packs, pack_oracle_tails(&rules, packs))) {
            print_rules(rules);
            return;
        }
    }
}

static void quantiles_are_the_least_that_reach(void) {
    for (int round = 0; round < check_rounds(80); round++) {
        pack_rules rules = random_rules(12);
        rules.fill = fmax(rules.fill, 1e-9);
        odds_model model = model_of(rules);
        double share = fmin(check_corner_chance(), 1 - 1e-15), packs;
        CHECK_OK(odds_quantile(&model, check_job, share, &packs));
        bool exact = odds_reaches(pack_oracle_tails(&rules, packs), share) &&
                     !odds_reaches(pack_oracle_tails(&rules, packs - 1), share);
        if (!CHECK_ERROR("PACKINV", exact ? 0 : 1, 0)) {
            print_rules(rules);
            return;
        }
    }
}

static void large_albums_match_inclusion_exclusion(void) {
    for (int round = 0; round < check_rounds(6); round++) {
        pack_rules rules = random_rules(round < 6 ? 700 : 3000);
        rules.fill = 1;
        odds_model model = model_of(rules);
        double share = round % 2 ? check_log_uniform(1e-290, 1e-3) : 0.5, packs;
        CHECK_OK(odds_quantile(&model, check_job, share, &packs));
        if (!tails_match(&model, packs, pack_oracle_album_tails(&rules, packs))) {
            print_rules(rules);
            return;
        }
    }
}

/* With a slot for each kind, every piece is in a pack with chance `fill`, whatever the others do.
 */
static void packs_as_large_as_the_album_are_binomial(void) {
    for (int round = 0; round < check_rounds(8); round++) {
        pack_rules rules = random_rules(round < 8 ? 3000 : 10000);
        rules.size = rules.kinds;
        rules.fill = round % 4 ? check_log_uniform(0.05, 0.9) : check_log_uniform(1e-9, 0.05);
        odds_model model = model_of(rules);
        double share = round % 3 ? 0.5 : check_log_uniform(1e-290, 1e-3), packs;
        CHECK_OK(odds_quantile(&model, check_job, share, &packs));
        double log_missing = packs * log1p(-rules.fill);
        odds_tails got, want;
        CHECK_OK(binomial_tails(check_job, rules.goal - rules.have, rules.kinds - rules.have,
                                -expm1(log_missing), exp(log_missing), &want));
        /* The rounding of that chance is raised to the power of the pieces. */
        if (!CHECK_OK(odds_tails_at(&model, check_job, packs, &got)) ||
            !CHECK_CLOSE(got.done, want.done, 3e-12) ||
            !CHECK_CLOSE(got.pending, want.pending, 3e-12)) {
            print_rules(rules);
            return;
        }
    }
}

static void ten_thousand_kinds_are_answered(void) {
    pack_rules singles = {10000, 1, 0, 10000, 1}, fives = {10000, 5, 0, 10000, 1};
    double mean = 0, variance = 0;
    for (int missing = 10000; missing > 0; missing--) {
        mean += 1e4 / missing;
        variance += 1e4 / missing * (1e4 / missing - 1);
    }
    odds_model model = model_of(singles);
    odds_moments got;
    CHECK_OK(odds_mean_and_sd(&model, check_job, &got));
    CHECK_CLOSE(got.mean, mean, 1e-13);
    CHECK_CLOSE(got.sd, sqrt(variance), 1e-13);
    model = model_of(fives);
    tails_match(&model, 15000, pack_oracle_album_tails(&fives, 15000));
}

static void packs_of_one_are_an_equal_coupon(void) {
    enum { MOST_KINDS = 200 };
    for (int round = 0; round < check_rounds(30); round++) {
        pack_rules rules = random_rules(MOST_KINDS);
        rules.size = 1;
        double chance[MOST_KINDS], missing[MOST_KINDS];
        for (int i = 0; i < (int)rules.kinds; i++) {
            chance[i] = rules.fill / rules.kinds;
            missing[i] = i >= rules.have;
        }
        coupon_set set = {
            chance, missing, (size_t)rules.kinds, 1 - rules.fill, (size_t)(rules.goal - rules.have),
            1};
        odds_model model = model_of(rules), coupon;
        odds_moments got, want;
        odds_tails tails, coupon_tails;
        CHECK_OK(coupon_prepare(check_job, &set, &coupon));
        CHECK_OK(odds_mean_and_sd(&coupon, check_job, &want));
        CHECK_OK(odds_mean_and_sd(&model, check_job, &got));
        double packs = ceil(want.mean * check_log_uniform(0.5, 2));
        CHECK_OK(odds_tails_at(&coupon, check_job, packs, &coupon_tails));
        CHECK_OK(odds_tails_at(&model, check_job, packs, &tails));
        if (!CHECK_CLOSE(got.mean, want.mean, 1e-12) || !CHECK(check_sd_error(got, want) < 2e-10) ||
            !CHECK_CLOSE(tails.done, coupon_tails.done, 1e-12)) {
            print_rules(rules);
            return;
        }
    }
}

static void playing_agrees_with_the_mean(void) {
    for (int round = 0; round < check_rounds(60); round++) {
        pack_rules rules = random_rules(20);
        odds_model model = model_of(rules);
        double mean;
        if (!CHECK_OK(odds_mean(&model, check_job, &mean)) ||
            !CHECK(check_sim_agrees(&model, 1000, mean))) {
            print_rules(rules);
        }
    }
}

static void extremes_are_answered_or_refused(void) {
    odds_model model = model_of((pack_rules){2, 1, 0, 2, 1e-320});
    odds_tails tails;
    odds_sample sample;
    double mean, one_piece = -expm1(-1e-320 * 1e308 / 2);
    CHECK(odds_mean(&model, check_job, &mean) == ODDS_OUT_OF_RANGE);
    CHECK_OK(odds_tails_at(&model, check_job, 1e308, &tails));
    CHECK_CLOSE(tails.done, one_piece * one_piece, 1e-12);

    model = model_of((pack_rules){9e15, 1, 0, 9e15, 1});
    CHECK(odds_mean(&model, check_job, &mean) == ODDS_TOO_MUCH_WORK);
    CHECK(odds_simulate(&model, check_job, 1e15, 1, &sample) == ODDS_TOO_MUCH_WORK);
    model = model_of((pack_rules){9e15, 1, 9e15 - 2, 9e15, 1});
    CHECK_OK(odds_mean(&model, check_job, &mean));
    CHECK_CLOSE(mean, 1.5 * 9e15, 1e-12);
}

TEST_MAIN(TEST(moments_match_the_chain), TEST(both_tails_match_the_chain),
          TEST(quantiles_are_the_least_that_reach), TEST(large_albums_match_inclusion_exclusion),
          TEST(packs_as_large_as_the_album_are_binomial), TEST(ten_thousand_kinds_are_answered),
          TEST(packs_of_one_are_an_equal_coupon), TEST(playing_agrees_with_the_mean),
          TEST(extremes_are_answered_or_refused))
