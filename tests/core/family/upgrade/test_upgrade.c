#include "core/chain/chain_oracle.h"
#include "core/chain/walk.h"
#include "core/dist/binomial.h"
#include "core/family/upgrade/mercy.h"
#include "core/family/upgrade/upgrade.h"
#include "support/check.h"

#include <math.h>

static const plain_names NAMES = {"UPGRADEEXP", "UPGRADESD", "UPGRADEPROB", "UPGRADEINV"};

static upgrade_level levels[UPGRADE_MAX_LEVELS + 1];

/* Every level alike, at a cost of 1, and a drop is one level down. */
static upgrade_rules ladder(size_t to, double success, double down, double stay) {
    for (size_t k = 0; k < to; k++) {
        levels[k] = (upgrade_level){success, down, 0, stay, 1, .down_to = k > 0 ? k - 1 : 0};
    }
    return (upgrade_rules){.level = levels, .to = to};
}

static odds_model model_of(const upgrade_rules *rules) {
    odds_model model = {0};
    CHECK_OK(upgrade_prepare(rules, check_job, &model, &(bool){0}));
    return model;
}

/* A state for every level and count of drops, and `replace` on the arrow that destroys. */
static const plain_chain *plain_of(const upgrade_rules *rules) {
    static plain_chain chain;
    size_t counts = (size_t)rules->mercy + 1, goal = rules->to * counts;
    size_t restart = rules->restart < rules->to ? rules->restart * counts : goal;
    chain = (plain_chain){.states = goal + 1, .goal = goal};
    chain.start = rules->from < rules->to ? rules->from * counts : goal;
    for (size_t state = 0; state < goal; state++) {
        size_t level = state / counts, drops = state % counts;
        const upgrade_level *at = &rules->level[level];
        if (drops > 0 && drops == counts - 1) {
            plain_add(&chain, state, (level + 1) * counts, 1, at->cost);
            continue;
        }
        size_t dropped = at->down_to * counts + (counts > 1 ? drops + 1 : 0);
        dropped = at->down_to < rules->to ? dropped : goal;
        plain_add(&chain, state, (level + 1) * counts, at->success, at->cost);
        plain_add(&chain, state, dropped, at->down, at->cost);
        plain_add(&chain, state, restart, at->destroy, at->cost + rules->replace);
        plain_add(&chain, state, level * counts, at->stay, at->cost);
    }
    return &chain;
}

static double weight_or_none(int one_in, double least) {
    return check_between(1, one_in) == 1 ? 0 : least + check_corner_chance();
}

/* No outcome that can happen weighs less than `least`. */
static upgrade_rules random_rules(double least) {
    int to = check_between(1, 5), dearest = check_between(0, 3);
    for (int k = 0; k < to; k++) {
        upgrade_level *level = &levels[k];
        level->success = weight_or_none(12, 2 * least);
        level->down = weight_or_none(3, least);
        level->destroy = weight_or_none(2, least);
        level->stay = level->success > 0 ? weight_or_none(2, least) : 0.5;
        level->cost = check_between(0, dearest);
        level->down_to = (size_t)check_between(0, check_between(0, 9) ? k : to);
    }
    upgrade_rules rules = {.level = levels, .to = (size_t)to};
    rules.from = check_between(0, 1) ? 0 : (size_t)check_between(0, to + 1);
    rules.restart = check_between(0, 1) ? 0 : (size_t)check_between(0, to + 1);
    rules.replace = check_between(0, 1) ? 0 : check_between(1, 7);
    rules.mercy = check_between(0, 3);
    return rules;
}

/* Sure to level 5, then harder; drops from level 10, destruction from 15, and two drops' mercy. */
static upgrade_rules twenty_five_levels(void) {
    upgrade_rules rules = ladder(25, 1, 0, 0);
    for (size_t k = 5; k < 25; k++) {
        levels[k].success = 90 - 2 * (double)k;
        levels[k].down = k >= 10 ? 25 : 0;
        levels[k].destroy = k >= 15 ? 2 : 0;
        levels[k].stay = 100 - levels[k].success - levels[k].down - levels[k].destroy;
    }
    rules.restart = 12;
    rules.mercy = 2;
    return rules;
}

static odds_moments moments(odds_model *model) {
    odds_moments found = {NAN, NAN};
    double mean = NAN;
    CHECK_OK(odds_mean_and_sd(model, check_job, &found));
    CHECK_OK(odds_mean(model, check_job, &mean));
    CHECK_CLOSE(found.mean, mean, 1e-12);
    return (odds_moments){mean, found.sd};
}

static void small_upgrades_match_a_plain_chain(void) {
    for (int round = 0; round < check_rounds(150); round++) {
        check_restart_job();
        upgrade_rules rules = random_rules(0);
        odds_model model = model_of(&rules);
        if (!plain_check_summary(plain_of(&rules), &model, NAMES) ||
            !plain_check_curve(plain_of(&rules), &model, NAMES, 20)) {
            return;
        }
    }
}

/* As for PROB, the upper tail is promised only to far below an ulp of 1. */
static void a_long_mercy_matches_a_plain_chain(void) {
    enum { POINTS = 150 };
    for (int round = 0; round < check_rounds(25); round++) {
        check_restart_job();
        upgrade_rules rules = random_rules(0);
        check_job->ignores_far_tail = true;
        rules.mercy = check_between(5, 9);
        rules.restart = round % 4 == 0 ? rules.restart : 0;
        for (size_t k = 0; k < rules.to; k++) {
            levels[k].cost = check_between(1, round % 2 ? 2 : 10);
            levels[k].down += check_between(0, 1);
        }
        odds_tails got, want[POINTS];
        odds_model model = model_of(&rules);
        plain_curve(plain_of(&rules), POINTS, want);
        for (int budget = 0; budget < POINTS; budget++) {
            if (!CHECK_OK(odds_tails_at(&model, check_job, budget, &got)) ||
                !CHECK_ACCURATE(NAMES.prob, got.done, want[budget].done, 1e-12) ||
                !CHECK(fabs(got.pending - want[budget].pending) <= 1e-12 * got.pending + 1e-20)) {
                return;
            }
        }
    }
}

/* Only a far budget makes a chain expire, so it is done here by hand. The walk goes well past. */
static void an_abridged_chain_is_true_until_it_expires(void) {
    enum { POINTS = 200 };
    upgrade_rules rules = ladder(4, 0.125, 0.75, 0.125);
    for (size_t k = 0; k < rules.to; k++) {
        levels[k].cost = 3 + 2 * (double)k;
    }
    rules.mercy = 9;
    odds_tails got, want[POINTS];
    plain_curve(plain_of(&rules), POINTS, want);
    odds_model model = model_of(&rules);
    chain_facts facts = chain_facts_of(&model);
    chain_paid abridged = {0};
    CHECK_OK(upgrade_abridge(&facts, check_job, &abridged));
    CHECK(abridged.echoes == 4);
    for (int expiry = 25; expiry <= POINTS; expiry += 3) {
        chain_walk *walk = NULL;
        abridged.expiry = expiry;
        CHECK_OK(chain_walk_to(&walk, &abridged, false, check_job, 2 * POINTS, &got));
        CHECK_OK(chain_walk_to(&walk, &abridged, false, check_job, expiry - 1, &got));
        CHECK_CLOSE(got.done, want[expiry - 1].done, 1e-12);
        CHECK_CLOSE(got.pending, want[expiry - 1].pending, 1e-12);
    }
}

static void plays_by_the_rules_agree_with_the_chain(void) {
    for (int round = 0; round < check_rounds(60); round++) {
        check_restart_job();
        upgrade_rules rules = random_rules(0.5);
        levels[0].stay *= 30;
        levels[0].cost += 0.25;
        odds_model model = model_of(&rules);
        CHECK(model.may_never_finish || check_sim_agrees(&model, 1500, moments(&model).mean));
    }
}

static void a_real_ladder_matches_a_plain_chain(void) {
    upgrade_rules rules = twenty_five_levels();
    rules.replace = 1234.5;
    odds_model model = model_of(&rules);
    plain_check_summary(plain_of(&rules), &model, NAMES);
}

/* Level k takes m' = (1 + q m) / p attempts to pass, where the one below takes m. Its variance is
 * v' = q v / p + q (1 + m)^2 / p^2, which is kept over the square of the mean so as to fit. */
static odds_moments climb_by_levels(size_t to, double p, double q) {
    double mean = 0, relative = 0, total = 0, total_relative = 0;
    for (size_t k = 0; k < to; k++) {
        double next = (1 + q * mean) / p;
        relative = q / p * relative * pow(mean / next, 2) + q * pow((1 + mean) / next / p, 2);
        mean = next;
        total_relative = total_relative * pow(total / (total + mean), 2) +
                         relative * pow(mean / (total + mean), 2);
        total += mean;
    }
    return (odds_moments){total, total * sqrt(total_relative)};
}

static void two_hundred_levels_keep_their_digits_up_to_1e300(void) {
    static const double SUCCESS[] = {0.75, 0.5, 0.46875, 0.25, 0.03125};
    for (size_t i = 0; i < sizeof SUCCESS / sizeof *SUCCESS; i++) {
        upgrade_rules rules = ladder(200, SUCCESS[i], 1 - SUCCESS[i], 0);
        odds_model model = model_of(&rules);
        odds_moments got = moments(&model), want = climb_by_levels(200, SUCCESS[i], 1 - SUCCESS[i]);
        CHECK_ACCURATE(NAMES.exp, got.mean, want.mean, 1e-12);
        CHECK_ERROR(NAMES.sd, check_sd_error(got, want), 2e-10);
    }
}

static void free_attempts_may_number_more_than_a_double_holds(void) {
    upgrade_rules rules = ladder(200, 1, 999, 0);
    for (size_t k = 0; k < 199; k++) {
        levels[k].cost = 0;
    }
    odds_model model = model_of(&rules);
    odds_tails tails;
    CHECK_CLOSE(moments(&model).mean, 1000, 1e-12);
    CHECK_OK(odds_tails_at(&model, check_job, 1, &tails));
    CHECK_CLOSE(tails.done, 0.001, 1e-12);
}

/* A drop that keeps the level is a hard pity: a level takes (1 - q^(mercy + 1)) / p attempts. */
static void the_longest_ladders_stay_accurate(void) {
    static const double SIZES[][2] = {{200, 200}, {UPGRADE_MAX_LEVELS, 1}, {1, 99999}};
    for (size_t i = 0; i < sizeof SIZES / sizeof *SIZES; i++) {
        check_restart_job();
        double to = SIZES[i][0], mercy = SIZES[i][1], p = check_log_uniform(1e-9, 1e-3), worst;
        upgrade_rules rules = ladder((size_t)to, p, 1 - p, 0);
        for (size_t k = 0; k < rules.to; k++) {
            levels[k].down_to = k;
        }
        rules.mercy = mercy;
        odds_model model = model_of(&rules);
        double want = to * -expm1((mercy + 1) * log1p(-p)) / p;
        CHECK_ACCURATE(NAMES.exp, moments(&model).mean, want, 1e-12);
        CHECK_OK(odds_quantile(&model, check_job, 1, &worst));
        CHECK(worst == to * (mercy + 1));
    }
}

static void mercy_that_is_never_needed_changes_nothing(void) {
    upgrade_rules rules = ladder(200, 0.25, 0.5, 0.25);
    levels[0].down = 0;
    odds_model without = model_of(&rules);
    rules.mercy = 1e9;
    odds_model with = model_of(&rules);
    odds_moments got = moments(&with), want = moments(&without);
    CHECK_CLOSE(got.mean, want.mean, 1e-12);
    CHECK_CLOSE(got.sd, want.sd, 1e-12);
}

/* Every climb passes the level below the top, so the two parts add up. */
static void a_long_ladder_may_be_joined_near_its_top(void) {
    upgrade_rules rules = ladder(UPGRADE_MAX_LEVELS, 0.5, 0.4, 0.1);
    rules.mercy = 3;
    odds_model whole = model_of(&rules);
    rules.from = rules.to - 1;
    odds_model last = model_of(&rules);
    rules.to = rules.from;
    rules.from = 0;
    odds_model rest = model_of(&rules);
    odds_moments a = moments(&rest), b = moments(&last), both = moments(&whole);
    CHECK_CLOSE(a.mean + b.mean, both.mean, 1e-15);
    CHECK_CLOSE(hypot(a.sd, b.sd), both.sd, 1e-12);
    CHECK(ODDS_WORK_LIMIT - check_job->work_left < 1e8);
}

static void a_ladder_without_drops_is_a_count_of_successes(void) {
    static const double CHANCE = 0x1p-26, BUDGETS[] = {100, 1e6, 1.7e9, 1e10};
    upgrade_rules rules = ladder(25, CHANCE, 0, 1 - CHANCE);
    odds_model model = model_of(&rules);
    for (size_t i = 0; i < sizeof BUDGETS / sizeof *BUDGETS; i++) {
        odds_tails got, want;
        CHECK_OK(odds_tails_at(&model, check_job, BUDGETS[i], &got));
        CHECK_OK(binomial_tails(check_job, 25, BUDGETS[i], CHANCE, 1 - CHANCE, &want));
        CHECK_ACCURATE(NAMES.prob, got.done, want.done, 1e-12);
        CHECK_CLOSE(got.pending, want.pending, 1e-12);
    }
}

/* The mean is the sum of the upper tails, which checks the whole curve by a second method. */
static void a_million_steps_with_mercy_and_a_dear_replacement(void) {
    upgrade_rules rules = twenty_five_levels();
    for (size_t k = 0; k < 25; k++) {
        levels[k].cost = 1 + floor((double)(k * k) / 4);
    }
    rules.replace = 10007;
    odds_model model = model_of(&rules);
    odds_tails tails;
    CHECK_OK(odds_tails_at(&model, check_job, 1e6, &tails));
    CHECK(tails.pending < 1e-14);
    double sum = 0;
    for (int budget = 1000000; budget >= 0; budget--) {
        odds_tails_at(&model, check_job, budget, &tails);
        sum += tails.pending;
    }
    CHECK(check_job->bytes_peak < 26000000);
    CHECK_CLOSE(sum, moments(&model).mean, 1e-12);
}

/* Failures keep the level, and the attempt after `mercy` of them is sure. */
static upgrade_rules hard_pity_ladder(double chance, double mercy, double cost) {
    upgrade_rules rules = ladder(25, chance, 1 - chance, 0);
    for (size_t k = 0; k < rules.to; k++) {
        levels[k].down_to = k;
        levels[k].cost = cost + (double)k;
    }
    rules.mercy = mercy;
    return rules;
}

static void a_million_steps_with_a_mercy_of_hundreds(void) {
    upgrade_rules rules = hard_pity_ladder(0.005, 219, 170);
    check_job->ignores_far_tail = true;
    odds_model model = model_of(&rules);
    odds_tails tails;
    double sum = 0, mean = 25 * 182 * -expm1(220 * log1p(-0.005)) / 0.005;
    CHECK(model.worst == 25 * 182 * 220);
    for (int budget = (int)model.worst; budget >= 0; budget--) {
        if (!CHECK_OK(odds_tails_at(&model, check_job, budget, &tails))) {
            return;
        }
        sum += tails.pending;
    }
    CHECK_CLOSE(sum, mean, 1e-12);
}

/* Within the budget mercy never comes due. */
static void a_mercy_beyond_the_budget_takes_no_memory(void) {
    upgrade_rules rules = hard_pity_ladder(0.25, 3900, 3000);
    check_job->ignores_far_tail = true;
    odds_model model = model_of(&rules);
    odds_tails got, want;
    CHECK_OK(odds_tails_at(&model, check_job, 2e5, &got));
    CHECK(check_job->bytes_peak < 50000000);
    rules.mercy = 0;
    model = model_of(&rules);
    CHECK_OK(odds_tails_at(&model, check_job, 2e5, &want));
    CHECK(want.done > 0.01);
    CHECK_CLOSE(got.done, want.done, 1e-12);
}

static void a_walk_that_memory_would_stop_is_foreseen(void) {
    upgrade_rules rules = ladder(25, 0.5, 0.25, 0.25);
    for (size_t k = 0; k < rules.to; k++) {
        levels[k].cost = 900001 + (double)k;
        levels[k].down_to = 24 - k;
    }
    rules.from = 12;
    odds_model model = model_of(&rules);
    CHECK_OK(model.methods->foresee(&model, check_job, 3e6));
    CHECK(model.methods->foresee(&model, check_job, 9e6) == ODDS_NO_MEMORY);
    CHECK(check_job->bytes_peak < 400000);
}

static void a_cost_beyond_the_budget_takes_no_memory(void) {
    upgrade_rules rules = twenty_five_levels();
    rules.replace = 1e12 + 1;
    odds_model model = model_of(&rules);
    odds_tails tails, none_lost;
    CHECK_OK(odds_tails_at(&model, check_job, 5000, &tails));
    CHECK(check_job->bytes_peak < 400000);
    for (size_t k = 0; k < 25; k++) {
        levels[k].cost = 0;
    }
    model = model_of(&rules);
    CHECK_OK(odds_tails_at(&model, check_job, 0, &none_lost));
    CHECK_CLOSE(tails.done, none_lost.done, 1e-12);
}

static void ladders_past_the_limits_are_refused(void) {
    odds_model model;
    upgrade_rules rules = ladder(UPGRADE_MAX_LEVELS + 1, 1, 1, 0);
    CHECK(upgrade_prepare(&rules, check_job, &model, &(bool){0}) == ODDS_TOO_MUCH_WORK);
    rules.to = 3;
    rules.mercy = 9e15;
    CHECK(upgrade_prepare(&rules, check_job, &model, &(bool){0}) == ODDS_TOO_MUCH_WORK);
}

TEST_MAIN(TEST(small_upgrades_match_a_plain_chain), TEST(plays_by_the_rules_agree_with_the_chain),
          TEST(a_long_mercy_matches_a_plain_chain),
          TEST(an_abridged_chain_is_true_until_it_expires),
          TEST(a_real_ladder_matches_a_plain_chain),
          TEST(two_hundred_levels_keep_their_digits_up_to_1e300),
          TEST(free_attempts_may_number_more_than_a_double_holds),
          TEST(the_longest_ladders_stay_accurate), TEST(mercy_that_is_never_needed_changes_nothing),
          TEST(a_long_ladder_may_be_joined_near_its_top),
          TEST(a_ladder_without_drops_is_a_count_of_successes),
          TEST(a_million_steps_with_mercy_and_a_dear_replacement),
          TEST(a_million_steps_with_a_mercy_of_hundreds),
          TEST(a_mercy_beyond_the_budget_takes_no_memory),
          TEST(a_walk_that_memory_would_stop_is_foreseen),
          TEST(a_cost_beyond_the_budget_takes_no_memory), TEST(ladders_past_the_limits_are_refused))
