#include "core/family/coupon/coupon.h"
#include "core/family/shard/shard_oracle.h"
#include "support/check.h"

#include <math.h>
#include <stdio.h>

enum { MOST_ROWS = 100 };

static shard_row rows[MOST_ROWS];

static void add_rows(shard_rules *rules, int count, shard_row row) {
    rules->row = rows;
    for (int i = 0; i < count; i++) {
        rows[rules->rows++] = row;
    }
}

/* Scales the rows' weights so that a try drops something with this chance. */
static void share_out(shard_rules *rules, double drops) {
    double sum = 0;
    for (size_t i = 0; i < rules->rows; i++) {
        sum += rows[i].chance;
    }
    for (size_t i = 0; i < rules->rows && sum > 0; i++) {
        rows[i].chance = rows[i].chance / sum * drops;
    }
    rules->nothing = sum > 0 ? 1 - drops : 1;
}

static void print_rules(const shard_rules *rules) {
    printf("nothing %.17g, held %g, income %g\n", rules->nothing, rules->held, rules->income);
    for (const shard_row *row = rows; row < rows + rules->rows; row++) {
        printf("  chance %.17g, refund %g, price %g, owned %d\n", row->chance, row->refund,
               row->price, row->owned);
    }
}

static odds_model model_of(const shard_rules *rules) {
    odds_model model;
    check_restart_job();
    CHECK_OK(shard_model(rules, check_job, &model));
    return model;
}

static bool one_in(int count) {
    return check_between(1, count) == 1;
}

static shard_rules any_rules(int most_kinds, int most_alike, int most_price) {
    shard_rules rules = {.income = one_in(3) ? check_between(1, 3) : 0};
    int unit = one_in(3) ? check_between(2, 3) : 1;
    bool is_uneven = one_in(2);
    shard_row row = {0};
    for (int kind = 0, kinds = check_between(1, most_kinds); kind < kinds; kind++) {
        if (kind == 0 || one_in(2)) {
            row.refund = unit * check_between(0, one_in(4) ? most_price : 2);
        }
        if (kind == 0 || one_in(2) || row.price == 0) {
            row.price = one_in(8) ? 0 : unit * check_between(1, most_price);
        }
        row.chance = is_uneven ? check_corner_chance() : check_between(1, 9);
        row.chance = one_in(10) ? 0 : row.chance;
        row.owned = one_in(8);
        add_rows(&rules, check_between(1, most_alike), row);
    }
    share_out(&rules, one_in(2) ? 1 : check_corner_chance());
    rules.held = one_in(2) ? 0 : check_between(0, (int)shard_total_price(&rules));
    return rules;
}

/* Whether the player starts short, and can make that up. */
static bool is_short_of_tokens(const shard_rules *rules) {
    double only_sold = 0;
    bool earns = rules->income > 0;
    for (const shard_row *row = rows; row < rows + rules->rows; row++) {
        only_sold += row->chance == 0 && !row->owned ? row->price : 0;
        earns |= row->chance > 0 && row->refund > 0;
    }
    odds_model model = model_of(rules);
    bool is_short = rules->held < shard_total_price(rules);
    CHECK(is_short == (model.worst > 0));
    CHECK(model.may_never_finish == (!earns && only_sold > rules->held));
    return is_short && !model.may_never_finish;
}

static shard_rules random_rules(int most_kinds, int most_alike, int most_price) {
    shard_rules rules;
    do {
        rules = any_rules(most_kinds, most_alike, most_price);
    } while (!is_short_of_tokens(&rules));
    return rules;
}

static bool moments_match(const shard_rules *rules) {
    odds_model model = model_of(rules);
    shard_chain_facts want = shard_chain_solve(rules);
    odds_moments got;
    return CHECK(model.least == want.least) && CHECK(model.worst == want.worst) &&
           CHECK_OK(odds_mean_and_sd(&model, check_job, &got)) &&
           CHECK_ACCURATE("SHARDEXP", got.mean, want.moments.mean, 1e-12) &&
           CHECK_ERROR("SHARDSD", check_sd_error(got, want.moments), 2e-10);
}

static bool tails_match(odds_model *model, double tries, odds_tails want) {
    odds_tails got;
    return CHECK_OK(odds_tails_at(model, check_job, tries, &got)) &&
           CHECK_ACCURATE("SHARDPROB", got.done, want.done, 1e-12) &&
           CHECK_CLOSE(got.pending, want.pending, 1e-12);
}

static void moments_and_extremes_match_the_chain(void) {
    for (int round = 0; round < check_rounds(300); round++) {
        shard_rules rules = round % 4 ? random_rules(5, 2, 8) : random_rules(3, 5, 40);
        if (!moments_match(&rules)) {
            print_rules(&rules);
            return;
        }
    }
}

static void both_tails_match_the_chain(void) {
    for (int round = 0; round < check_rounds(200); round++) {
        shard_rules rules = random_rules(round % 4 ? 4 : 6, round % 4 ? 3 : 1, 8);
        odds_model model = model_of(&rules);
        for (int i = 0; i < 2; i++) {
            int tries = (int)(model.least - 1 + check_log_uniform(1, 80));
            if (!tails_match(&model, tries, shard_chain_tails(&rules, tries))) {
                printf("tries %d\n", tries);
                print_rules(&rules);
                return;
            }
        }
    }
}

static void quantiles_and_chances_match_mpfr_at_any_rate(void) {
    for (int round = 0; round < check_rounds(120); round++) {
        shard_rules rules = random_rules(3, 1, 5);
        odds_model model = model_of(&rules);
        double share = one_in(4) ? check_log_uniform(1e-300, 1e-9) : check_corner_chance(), tries;
        share = fmin(share, 1 - 1e-15);
        odds_status status = odds_quantile(&model, check_job, share, &tries);
        bool is_past = status == ODDS_OUT_OF_RANGE;
        tries = is_past ? ODDS_MAX_COUNT : tries;
        odds_tails want = shard_sum_tails(&rules, tries),
                   before = shard_sum_tails(&rules, tries - 1);
        double margin = fmin(share, 1 - share);
        double shortfall = share <= 0.5 ? share - want.done : want.pending - margin - 0x1.1p-53;
        bool least = share <= 0.5 ? before.done < share : before.pending > margin;
        bool exact = least && (is_past || (status == ODDS_OK && shortfall <= 1.1e-12 * margin));
        if (!CHECK_ERROR("SHARDINV", exact ? 0 : 1, 0) || !tails_match(&model, tries, want)) {
            printf("share %.17g, tries %.17g\n", share, tries);
            print_rules(&rules);
            return;
        }
    }
}

static void the_far_tail_keeps_its_digits(void) {
    for (int round = 0; round < check_rounds(30); round++) {
        shard_rules rules = {.income = one_in(4)};
        add_rows(&rules, 1, (shard_row){1, check_between(0, 1), 5, false});
        add_rows(&rules, 4, (shard_row){check_log_uniform(1e-70, 1e-3), 1, 30, false});
        add_rows(&rules, 2, (shard_row){check_log_uniform(1e-40, 1e-3), 7, 40, false});
        share_out(&rules, one_in(2) ? 1 : check_log_uniform(1e-9, 1));
        odds_model model = model_of(&rules);
        int tries = check_between(5, 40);
        if (!tails_match(&model, tries, shard_chain_tails(&rules, tries))) {
            printf("tries %d\n", tries);
            print_rules(&rules);
            return;
        }
    }
}

static void a_hundred_rows_with_one_price_match_the_chain(void) {
    shard_rules rules = {.held = 7};
    add_rows(&rules, 80, (shard_row){10, 1, 6, false});
    add_rows(&rules, 15, (shard_row){1, 1, 6, false});
    add_rows(&rules, 3, (shard_row){30, 1, 6, true});
    add_rows(&rules, 2, (shard_row){0, 1, 6, false});
    share_out(&rules, 0.3);
    moments_match(&rules);
}

static void the_far_upper_tail_keeps_its_digits(void) {
    for (int round = 0; round < check_rounds(30); round++) {
        shard_rules rules = {.income = one_in(4)};
        add_rows(&rules, 2,
                 (shard_row){check_log_uniform(1e-12, 1), check_between(0, 1), 9, false});
        add_rows(&rules, 2, (shard_row){1, 7, 40, false});
        share_out(&rules, one_in(2) ? 1 : 1 - check_log_uniform(1e-9, 0.5));
        odds_model model = model_of(&rules);
        int tries = check_between(15, 90);
        if (!tails_match(&model, tries, shard_chain_tails(&rules, tries))) {
            printf("tries %d\n", tries);
            print_rules(&rules);
            return;
        }
    }
}

static void rough_tails_are_within_their_error(void) {
    for (int round = 0; round < check_rounds(100); round++) {
        shard_rules rules = random_rules(4, 6, 40);
        odds_model model = model_of(&rules);
        double tries;
        odds_tails rough, exact;
        if (model.methods->rough_tails &&
            odds_quantile(&model, check_job, 0.5, &tries) == ODDS_OK && tries < model.worst &&
            CHECK_OK(model.methods->rough_tails(&model, check_job, tries, &rough)) &&
            CHECK_OK(odds_tails_at(&model, check_job, tries, &exact))) {
            CHECK(fabs(rough.done - exact.done) <= model.methods->rough_error);
        }
    }
}

static void a_model_aimed_again_matches_the_chain(void) {
    for (int round = 0; round < check_rounds(60); round++) {
        shard_rules rules = random_rules(4, 2, 12);
        odds_model model = model_of(&rules);
        for (int aim = 0; aim < 5; aim++) {
            int tries = check_between(1, 25);
            odds_moments got;
            if (model.worst > 0 && !model.may_never_finish &&
                !(CHECK_OK(odds_mean_and_sd(&model, check_job, &got)) &&
                  CHECK_CLOSE(got.mean, shard_chain_solve(&rules).moments.mean, 1e-12) &&
                  tails_match(&model, tries, shard_chain_tails(&rules, tries)))) {
                print_rules(&rules);
                return;
            }
            rules.held = fmax(rules.held + check_between(-3, 8), 0);
            rules.income = check_between(0, 2);
            CHECK_OK(shard_aim_again(&model, check_job, rules.held, rules.income));
        }
    }
}

/* With income, and no refund, each price is a tier. */
static void a_card_set_without_refunds_matches_the_chain(void) {
    shard_rules rules = {.held = 20, .income = 1};
    add_rows(&rules, 6, (shard_row){10, 0, 7, false});
    add_rows(&rules, 4, (shard_row){5, 0, 14, false});
    add_rows(&rules, 3, (shard_row){2, 0, 30, false});
    add_rows(&rules, 2, (shard_row){1, 0, 100, false});
    share_out(&rules, 0.7);
    moments_match(&rules);
}

/* In steps of 5 tokens, which keeps the chain small. */
static void thirty_rows_of_four_rarities_match_the_chain(void) {
    shard_rules rules = {.held = 11, .income = 1};
    add_rows(&rules, 15, (shard_row){70, 1, 8, true});
    add_rows(&rules, 1, (shard_row){70, 1, 0, false});
    add_rows(&rules, 7, (shard_row){30, 4, 20, false});
    add_rows(&rules, 4, (shard_row){10, 20, 80, false});
    add_rows(&rules, 2, (shard_row){4, 80, 320, false});
    add_rows(&rules, 1, (shard_row){0, 80, 320, false});
    share_out(&rules, 0.6);
    moments_match(&rules);
}

/* Few rows, so that the chain can afford thousands of tokens and of tries. */
static void long_runs_match_the_chain(void) {
    for (int round = 0; round < check_rounds(4); round++) {
        shard_rules rules = {.income = round % 2};
        for (int kind = 0; kind < 3; kind++) {
            double refund = check_between(kind == 0, 1 + 6 * kind), price = check_between(0, 100);
            add_rows(&rules, 1 + one_in(2),
                     (shard_row){check_log_uniform(1e-3, 1), refund, price, false});
        }
        add_rows(&rules, 1, (shard_row){0, 0, check_between(1, round < 4 ? 200 : 1500), false});
        share_out(&rules, one_in(2) ? 1 : check_log_uniform(0.2, 1));
        bool matches = moments_match(&rules);
        odds_model model = model_of(&rules);
        double tries;
        CHECK_OK(odds_quantile(&model, check_job, check_log_uniform(round % 3 ? 1e-9 : 1e-290, 1),
                               &tries));
        tries = fmin(tries, round < 4 ? 150 : 3000);
        if (!matches || !tails_match(&model, tries, shard_chain_tails(&rules, (int)tries))) {
            print_rules(&rules);
            return;
        }
    }
}

/* Enough tokens that the lower tiers' gains are long rows, and enough tiers to convolve.
 */
static void five_rarities_with_fine_prices_match_the_chain(void) {
    for (int round = 0; round < check_rounds(3); round++) {
        shard_rules rules = {.income = round % 2 * check_between(1, 9)};
        for (int kind = 0; kind < 5; kind++) {
            shard_row row = {pow(0.6, kind), check_between(1 + 9 * kind, 9 + 9 * kind),
                             check_between(100, 900), false};
            add_rows(&rules, 1 + (kind == 1), row);
        }
        share_out(&rules, one_in(2) ? 1 : 0.6);
        if (!moments_match(&rules)) {
            print_rules(&rules);
            return;
        }
    }
}

static void income_without_refunds_matches_mpfr(void) {
    for (int round = 0; round < check_rounds(8); round++) {
        shard_rules rules = {.income = !one_in(4)};
        for (int kind = 0; kind < 5; kind++) {
            add_rows(&rules, 1,
                     (shard_row){check_log_uniform(1e-4, 1), 0, check_between(1, 1600), false});
        }
        share_out(&rules, one_in(2) ? 1 : check_corner_chance());
        rules.held = floor(shard_total_price(&rules) * check_log_uniform(0.01, 0.9));
        odds_model model = model_of(&rules);
        double share = round % 2 ? check_log_uniform(1e-30, 1) : check_between(1, 99) / 100.0,
               tries;
        odds_status status = odds_quantile(&model, check_job, share, &tries);
        tries = status == ODDS_OUT_OF_RANGE ? ODDS_MAX_COUNT : tries;
        if (!CHECK(status == ODDS_OK || status == ODDS_OUT_OF_RANGE) ||
            !tails_match(&model, tries, shard_sum_tails(&rules, tries))) {
            print_rules(&rules);
            return;
        }
    }
}

static void tokens_with_no_common_divisor_match_mpfr(void) {
    for (int round = 0; round < check_rounds(10); round++) {
        shard_rules rules = {.income = one_in(2) ? check_between(1, 999) : 0};
        for (int kind = 0; kind < 4; kind++) {
            shard_row row = {check_between(1, 9), check_between(3000, 9000),
                             check_between(1, 20000), false};
            add_rows(&rules, 1, row);
        }
        share_out(&rules, check_corner_chance());
        odds_model model = model_of(&rules);
        double tries;
        CHECK_OK(odds_quantile(&model, check_job, 0.5, &tries));
        if (!tails_match(&model, tries, shard_sum_tails(&rules, tries))) {
            print_rules(&rules);
            return;
        }
    }
}

/* With no refund, and with one that never comes near the price. */
static void tokens_that_buy_nothing_leave_a_coupon(void) {
    double chance[MOST_ROWS], missing[MOST_ROWS];
    for (int refund = 0; refund <= 1; refund++) {
        shard_rules rules = {0};
        for (int i = 0; i < MOST_ROWS; i++) {
            add_rows(&rules, 1, (shard_row){check_log_uniform(1, 300), refund, 1e9, i % 10 == 0});
        }
        share_out(&rules, 0.25);
        for (int i = 0; i < MOST_ROWS; i++) {
            chance[i] = rows[i].chance;
            missing[i] = !rows[i].owned;
        }
        odds_model model = model_of(&rules), coupon;
        coupon_set set = {chance, missing, MOST_ROWS, rules.nothing, MOST_ROWS * 9 / 10, 1};
        odds_moments got, want;
        odds_tails tails;
        CHECK_OK(coupon_prepare(check_job, &set, &coupon));
        CHECK_OK(odds_mean_and_sd(&coupon, check_job, &want));
        CHECK_OK(odds_mean_and_sd(&model, check_job, &got));
        CHECK_CLOSE(got.mean, want.mean, 1e-12);
        CHECK(check_sd_error(got, want) < 2e-10);
        for (int tries = 300; tries <= 30000; tries *= 10) {
            odds_tails coupon_tails;
            CHECK_OK(odds_tails_at(&coupon, check_job, tries, &coupon_tails));
            CHECK_OK(odds_tails_at(&model, check_job, tries, &tails));
            CHECK_CLOSE(tails.done, coupon_tails.done, 1e-12);
        }
    }
}

static void thirty_unequal_rows_agree_with_playing(void) {
    static const double REFUND[] = {5, 15, 50, 145, 400}, PRICE[] = {40, 105, 400, 795, 1600};
    shard_rules rules = {.held = 123, .income = 2};
    for (int i = 0; i < 30; i++) {
        shard_row row = {i % 13 == 12 ? 0 : pow(0.8, i), REFUND[i / 6],
                         i % 7 == 6 ? 0 : PRICE[i / 6], i % 9 == 1};
        add_rows(&rules, 1, row);
    }
    share_out(&rules, 0.7);
    odds_model model = model_of(&rules);
    double mean;
    CHECK_OK(odds_mean(&model, check_job, &mean));
    CHECK(check_sim_agrees(&model, 2000, mean));
}

static void a_model_that_ran_out_of_work_can_go_on(void) {
    for (int round = 0; round < check_rounds(20); round++) {
        shard_rules rules = random_rules(4, 3, 8);
        odds_model model = model_of(&rules);
        int tries = (int)model.least + check_between(0, 20);
        odds_tails tails;
        for (int work = 0; work < 30000; work += 1 + work / 8) {
            check_job->work_left = work;
            odds_tails_at(&model, check_job, tries, &tails);
        }
        check_job->work_left = ODDS_WORK_LIMIT;
        if (!tails_match(&model, tries, shard_chain_tails(&rules, tries))) {
            print_rules(&rules);
            return;
        }
    }
}

static void playing_agrees_with_the_mean(void) {
    for (int round = 0; round < check_rounds(80); round++) {
        shard_rules rules = random_rules(5, 3, 8);
        odds_model model = model_of(&rules);
        double mean;
        if (!CHECK_OK(odds_mean(&model, check_job, &mean)) ||
            !CHECK(check_sim_agrees(&model, 1000, mean))) {
            print_rules(&rules);
        }
    }
}

TEST_MAIN(TEST(moments_and_extremes_match_the_chain), TEST(both_tails_match_the_chain),
          TEST(quantiles_and_chances_match_mpfr_at_any_rate), TEST(the_far_tail_keeps_its_digits),
          TEST(the_far_upper_tail_keeps_its_digits), TEST(rough_tails_are_within_their_error),
          TEST(a_model_aimed_again_matches_the_chain),
          TEST(a_card_set_without_refunds_matches_the_chain),
          TEST(a_hundred_rows_with_one_price_match_the_chain),
          TEST(thirty_rows_of_four_rarities_match_the_chain), TEST(long_runs_match_the_chain),
          TEST(five_rarities_with_fine_prices_match_the_chain),
          TEST(income_without_refunds_matches_mpfr), TEST(tokens_with_no_common_divisor_match_mpfr),
          TEST(tokens_that_buy_nothing_leave_a_coupon),
          TEST(thirty_unequal_rows_agree_with_playing),
          TEST(a_model_that_ran_out_of_work_can_go_on), TEST(playing_agrees_with_the_mean))
