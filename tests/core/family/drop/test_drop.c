#include "core/dist/binomial_oracle.h"
#include "core/family/drop/drop.h"
#include "core/model/moments_from_tails.h"
#include "support/check.h"

#include <math.h>
#include <mpfr.h>
#include <stdio.h>

enum { BITS = 200, MOST_COPIES = 120 };

static drop_item item_of(double chance, double need, double rolls) {
    return (drop_item){chance, 1 - chance, need, rolls};
}

static drop_item random_item(int most_copies) {
    double chance = check_between(0, 4) ? check_corner_chance() : check_log_uniform(1e-14, 1e-2);
    double rolls =
        check_between(0, 2) ? floor(check_log_uniform(2, check_between(0, 3) ? 20 : 1e6)) : 1;
    return item_of(chance, floor(check_log_uniform(1, most_copies + 1)), rolls);
}

static void print_item(drop_item item) {
    printf("chance %.17g, need %.17g, rolls %.17g\n", item.chance, item.need, item.rolls);
}

/* The chain on the copies still missing: with b(i) the chance of i hits in a try and ' the state
 * after it, E T = 1 + sum b E T' and E T^2 = 2 E T - 1 + sum b E T'^2. */
static odds_moments chain_moments(drop_item item) {
    int need = (int)item.need;
    mpfr_t gives[MOST_COPIES + 1], mean[MOST_COPIES + 1], square[MOST_COPIES + 1], odds, lucky;
    mpfr_inits2(BITS, odds, lucky, gives[0], NULL);
    mpfr_set_d(odds, item.chance, MPFR_RNDN);
    mpfr_ui_sub(lucky, 1, odds, MPFR_RNDN);
    mpfr_div(odds, odds, lucky, MPFR_RNDN);
    mpfr_pow_ui(gives[0], lucky, (unsigned long)item.rolls, MPFR_RNDN);
    mpfr_ui_sub(lucky, 1, gives[0], MPFR_RNDN);
    for (int j = 1; j <= need; j++) {
        mpfr_inits2(BITS, gives[j], mean[j], square[j], NULL);
        mpfr_mul(gives[j], gives[j - 1], odds, MPFR_RNDN);
        mpfr_mul_d(gives[j], gives[j], item.rolls - j + 1, MPFR_RNDN);
        mpfr_div_si(gives[j], gives[j], j, MPFR_RNDN);
        mpfr_set_si(mean[j], 1, MPFR_RNDN);
        mpfr_set_si(square[j], -1, MPFR_RNDN);
        for (int i = 1; i < j; i++) {
            mpfr_fma(mean[j], gives[i], mean[j - i], mean[j], MPFR_RNDN);
            mpfr_fma(square[j], gives[i], square[j - i], square[j], MPFR_RNDN);
        }
        mpfr_div(mean[j], mean[j], lucky, MPFR_RNDN);
        mpfr_add(square[j], square[j], mean[j], MPFR_RNDN);
        mpfr_add(square[j], square[j], mean[j], MPFR_RNDN);
        mpfr_div(square[j], square[j], lucky, MPFR_RNDN);
    }
    mpfr_fms(odds, mean[need], mean[need], square[need], MPFR_RNDN);
    odds_moments exact = {mpfr_get_d(mean[need], MPFR_RNDN),
                          sqrt(fabs(mpfr_get_d(odds, MPFR_RNDN)))};
    for (int j = 1; j <= need; j++) {
        mpfr_clears(gives[j], mean[j], square[j], NULL);
    }
    mpfr_clears(odds, lucky, gives[0], NULL);
    return exact;
}

static odds_tails exact_tails(drop_item item, double tries) {
    if (tries * item.rolls < item.need) {
        return (odds_tails){0, 1};
    }
    return binomial_oracle_tails(item.need, tries * item.rolls, item.chance, item.miss);
}

static double corner_share(void) {
    return check_between(0, 3) ? fmin(check_corner_chance(), 1 - 1e-15)
                               : check_log_uniform(1e-300, 1e-9);
}

static void moments_match_the_chain(void) {
    for (int round = 0; round < check_rounds(400); round++) {
        drop_item item = random_item(MOST_COPIES);
        if (item.miss == 0) {
            continue;
        }
        odds_model model = drop_model(&item);
        odds_moments got, want = chain_moments(item);
        if (!CHECK_OK(odds_mean_and_sd(&model, check_job, &got)) ||
            !CHECK_ACCURATE("DROPEXP", got.mean, want.mean, 1e-12) ||
            !CHECK_ERROR("DROPSD", check_sd_error(got, want), 2e-10)) {
            print_item(item);
            return;
        }
    }
}

static void summed_tails_match_the_closed_form_at_any_size(void) {
    for (int round = 0; round < check_rounds(150); round++) {
        check_restart_job();
        double chance = check_between(0, 3) ? check_corner_chance() : check_log_uniform(1e-280, 1);
        drop_item item = item_of(chance, floor(check_log_uniform(1, round % 2 ? 100 : 9e15)), 1);
        odds_model model = drop_model(&item);
        odds_moments got, want = {item.need / chance, sqrt(item.need * item.miss) / chance};
        odds_moments poor_start = {want.mean * check_log_uniform(0.01, 100),
                                   want.sd * check_log_uniform(0.01, 100)};
        if (!CHECK_OK(odds_moments_from_tails(&model, check_job, poor_start, &got)) ||
            !CHECK_CLOSE(got.mean, want.mean, 1e-13) || !CHECK(check_sd_error(got, want) < 2e-11)) {
            print_item(item);
            return;
        }
    }
}

/* The rolls of a try range from well within the spread of the last roll to well beyond it. */
static void many_copies_round_up_as_their_summed_tails_do(void) {
    for (int round = 0; round < check_rounds(150); round++) {
        check_restart_job();
        drop_item item = item_of(fmin(check_corner_chance(), 1 - 1e-9),
                                 floor(check_log_uniform(100, round % 2 ? 1e4 : 1e12)), 1);
        item.rolls = 2 + floor(drop_unrounded_moments(&item).sd * check_log_uniform(0.05, 5));
        odds_model model = drop_model(&item);
        odds_moments got, want;
        CHECK_OK(odds_moments_from_tails(&model, check_job, drop_unrounded_moments(&item), &want));
        CHECK_OK(odds_mean_and_sd(&model, check_job, &got));
        CHECK_ACCURATE("DROPEXP", got.mean, want.mean, 1e-12);
        CHECK_ERROR("DROPSD", check_sd_error(got, want), 2e-10);
    }
}

static void a_nearly_sure_outcome_keeps_its_small_spread(void) {
    drop_item item = item_of(0.5, 1, 200);
    odds_model model = drop_model(&item);
    odds_moments got;
    CHECK_OK(odds_mean_and_sd(&model, check_job, &got));
    CHECK(got.mean == 1);
    CHECK_CLOSE(got.sd, 0x1p-100, 1e-12);
}

static void quantiles_and_chances_match_mpfr(void) {
    for (int round = 0; round < check_rounds(300); round++) {
        drop_item item = random_item(2000);
        odds_model model = drop_model(&item);
        double share = corner_share(), tries;
        if (item.miss == 0 || (item.need + 50) / item.chance > 1e15) {
            continue;
        }
        odds_tails got;
        CHECK_OK(odds_quantile(&model, check_job, share, &tries));
        CHECK_OK(odds_tails_at(&model, check_job, tries, &got));
        odds_tails want = exact_tails(item, tries), before = exact_tails(item, tries - 1);
        double margin = fmin(share, 1 - share);
        double shortfall = share <= 0.5 ? share - want.done : want.pending - margin - 0x1p-53;
        bool least = share <= 0.5 ? before.done < share : before.pending > margin;
        if (!CHECK_ACCURATE("DROPPROB", got.done, want.done, 1e-12) ||
            !CHECK_CLOSE(got.pending, want.pending, 1e-12) ||
            !CHECK_ERROR("DROPINV", least && shortfall <= 1.1e-12 * margin ? 0 : 1, 0)) {
            print_item(item);
            return;
        }
    }
}

/* One step of the secant through MPFR's tails measures the error of the rate. */
static void the_rate_found_gives_the_share(void) {
    for (int round = 0; round < check_rounds(200); round++) {
        double need = floor(check_log_uniform(1, 5000)), share = fmax(corner_share(), 1e-280), rate;
        double rolls = need - 1 + floor(check_log_uniform(1, round % 2 ? 1e3 : 1e15));
        CHECK_OK(drop_rate_for(check_job, share, need, rolls, &rate));
        double low = rate * (1 - 1e-12), high = fmin(rate * (1 + 1e-12), 1);
        odds_tails under = exact_tails(item_of(low, need, 1), rolls);
        odds_tails over =
            high < 1 ? exact_tails(item_of(high, need, 1), rolls) : (odds_tails){1, 0};
        double part = share <= 0.5 ? (share - under.done) / (over.done - under.done)
                                   : (1 - share - under.pending) / (over.pending - under.pending);
        if (!CHECK_ACCURATE("DROPRATE", rate, low + part * (high - low), 1e-12)) {
            printf("share %.17g, need %.17g, rolls %.17g\n", share, need, rolls);
            return;
        }
    }
}

static void a_rate_is_found_at_any_size(void) {
    for (int round = 0; round < check_rounds(300); round++) {
        double need = floor(check_log_uniform(1e4, 9e15)), share = corner_share(), rate;
        double rolls = need - 1 + floor(check_log_uniform(1, 8e31));
        if (!CHECK_OK(drop_rate_for(check_job, share, need, rolls, &rate)) ||
            !CHECK_CLOSE(rate, need / rolls, 40 / sqrt(need))) {
            printf("share %.17g, need %.17g, rolls %.17g\n", share, need, rolls);
            return;
        }
    }
    double rate;
    CHECK(drop_rate_for(check_job, 0.5, 3, 2, &rate) == ODDS_UNREACHABLE);
    CHECK(drop_rate_for(check_job, 1, 2, 3, &rate) == ODDS_OK && rate == 1);
    CHECK(drop_rate_for(check_job, 0, 2, 3, &rate) == ODDS_OK && rate == 0);
}

static void playing_agrees_with_the_mean(void) {
    for (int round = 0; round < check_rounds(40); round++) {
        check_restart_job();
        drop_item item = random_item(30);
        odds_model model = drop_model(&item);
        double mean;
        if (!CHECK_OK(odds_mean(&model, check_job, &mean)) ||
            !CHECK(check_sim_agrees(&model, 2000, mean))) {
            print_item(item);
        }
    }
}

static void sure_and_hopeless_items_are_settled_by_the_rules(void) {
    drop_item sure = item_of(1, 10, 4), owned = item_of(0, 0, 1), hopeless = item_of(0, 1, 1);
    odds_model model = drop_model(&sure);
    odds_moments got;
    double tries;
    CHECK(odds_mean_and_sd(&model, check_job, &got) == ODDS_OK && got.mean == 3 && got.sd == 0);
    CHECK(odds_quantile(&model, check_job, 1, &tries) == ODDS_OK && tries == 3);
    model = drop_model(&owned);
    CHECK(odds_mean(&model, check_job, &tries) == ODDS_OK && tries == 0);
    model = drop_model(&hopeless);
    CHECK(odds_mean(&model, check_job, &tries) == ODDS_NEVER);
}

static void extremes_are_answered_or_refused(void) {
    drop_item faint = item_of(1e-320, 2, 1e6), hoard = item_of(0.5, 9e15, 3);
    odds_model model = drop_model(&faint);
    odds_tails tails;
    odds_sample sample;
    double tries, hits = 1e-320 * 1e308 * 1e6;
    CHECK(odds_mean(&model, check_job, &tries) == ODDS_OUT_OF_RANGE);
    CHECK(odds_quantile(&model, check_job, 0.5, &tries) == ODDS_OUT_OF_RANGE);
    CHECK_OK(odds_tails_at(&model, check_job, 1e308, &tails));
    CHECK_CLOSE(tails.done, exp(-hits) * hits * hits / 2 * (1 + hits / 3 + hits * hits / 12),
                1e-12);
    model = drop_model(&hoard);
    CHECK(odds_tails_at(&model, check_job, 1e308, &tails) == ODDS_OK && tails.done == 1);
    CHECK(odds_simulate(&model, check_job, 1, 1, &sample) == ODDS_TOO_MUCH_WORK);
}

TEST_MAIN(TEST(moments_match_the_chain), TEST(summed_tails_match_the_closed_form_at_any_size),
          TEST(many_copies_round_up_as_their_summed_tails_do),
          TEST(a_nearly_sure_outcome_keeps_its_small_spread),
          TEST(quantiles_and_chances_match_mpfr), TEST(the_rate_found_gives_the_share),
          TEST(a_rate_is_found_at_any_size), TEST(playing_agrees_with_the_mean),
          TEST(sure_and_hopeless_items_are_settled_by_the_rules),
          TEST(extremes_are_answered_or_refused))
