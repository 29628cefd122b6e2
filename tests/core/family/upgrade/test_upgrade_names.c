/* The rising chance, protection, `unit` and the highest level, against the rules written out
 * plainly. */
#include "core/chain/chain_oracle.h"
#include "core/family/upgrade/upgrade.h"
#include "support/check.h"

#include <math.h>

static const plain_names NAMES = {"UPGRADEEXP", "UPGRADESD", "UPGRADEPROB", "UPGRADEINV"};

/* A level's states are its counts of stays, from 0, and then of drops, from 1. No chance rises
 * after the last. Rates are out of 16, so that all is exact. */
enum {
    LEVELS = 3,
    STAYS = 5,
    DROPS = 2,
    COUNTS = STAYS + DROPS,
    STATES = LEVELS * COUNTS,
    WHOLE = 16
};

static upgrade_level levels[LEVELS];

static upgrade_rules random_rules(bool sells) {
    upgrade_rules rules = {levels, .to = (size_t)check_between(1, LEVELS)};
    for (size_t k = 0; k < rules.to; k++) {
        int success = check_between(0, 9),
            down = check_between(0, 1) * check_between(0, WHOLE - success);
        int destroy = check_between(0, 1) * check_between(0, WHOLE - success - down);
        levels[k] =
            (upgrade_level){success,
                            down,
                            destroy,
                            WHOLE - success - down - destroy,
                            check_between(1, 5),
                            (size_t)check_between(0, (int)k),
                            .step = check_between(0, 1) * check_between(4, 6),
                            .cap = check_between(0, 1) ? (double)check_between(0, WHOLE) : INFINITY,
                            .sure = check_between(0, 1) * check_between(1, STAYS - 1),
                            .sells_protection = sells && check_between(0, 3) > 0,
                            .protect = check_between(0, 12)};
    }
    rules.from = (size_t)check_between(0, (int)rules.to - 1);
    rules.restart = (size_t)check_between(0, (int)rules.to - 1);
    rules.replace = check_between(0, 9);
    rules.mercy = check_between(0, DROPS);
    return rules;
}

typedef struct {
    double chance[4], cost[4];
    size_t to[4];
} outcomes;

static outcomes outcomes_of(const upgrade_rules *rules, size_t state, bool is_protected) {
    size_t k = state / COUNTS, count = state % COUNTS;
    size_t stays = count < STAYS ? count : 0, drops = count < STAYS ? 0 : count - STAYS + 1;
    const upgrade_level *at = &rules->level[k];
    double success =
        fmax(at->success, fmin(fmin(at->success + (double)stays * at->step, at->cap), WHOLE));
    bool is_sure =
        (drops > 0 && (double)drops >= rules->mercy) || (at->sure > 0 && (double)stays >= at->sure);
    success = is_sure ? WHOLE : success;
    double share = (WHOLE - success) / (WHOLE - at->success) / WHOLE;
    double cost = at->cost + (is_protected ? at->protect : 0);
    return (outcomes){{success / WHOLE, is_protected ? 0 : at->down * share,
                       is_protected ? 0 : at->destroy * share,
                       is_protected ? 1 - success / WHOLE : at->stay * share},
                      {cost, cost, cost + rules->replace, cost},
                      {(k + 1) * COUNTS,
                       at->down_to * COUNTS + (rules->mercy > 0 && !is_sure ? STAYS + drops : 0),
                       rules->restart * COUNTS,
                       k * COUNTS + (stays + 1 < STAYS ? stays + 1 : stays)}};
}

static double mean_of(outcomes all, const double *mean) {
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        sum += all.chance[i] * (all.cost[i] + mean[all.to[i]]);
    }
    return sum;
}

/* By value iteration. False where that does not settle, as where the player can be stuck. */
static bool find_plan(const upgrade_rules *rules, bool *protects) {
    double mean[STATES + 1] = {0}, change = 1;
    for (int sweep = 0; sweep < 3000 && change > 1e-12; sweep++) {
        change = 0;
        for (size_t state = rules->to * COUNTS; state-- > 0;) {
            double plain = mean_of(outcomes_of(rules, state, false), mean);
            double safe = levels[state / COUNTS].sells_protection
                              ? mean_of(outcomes_of(rules, state, true), mean)
                              : INFINITY;
            protects[state] = safe < plain - 1e-8;
            change = fmax(change, fmin(plain, safe) - mean[state]);
            mean[state] = fmin(plain, safe);
        }
    }
    return change <= 1e-12;
}

/* Done on reaching the level `to`. */
static const plain_chain *plain_of(const upgrade_rules *rules, const bool *protects, size_t to) {
    static plain_chain chain;
    chain = (plain_chain){
        .states = to * COUNTS + 1, .start = rules->from * COUNTS, .goal = to * COUNTS};
    for (size_t state = 0; state < chain.goal; state++) {
        outcomes all = outcomes_of(rules, state, protects[state]);
        for (int i = 0; i < 4; i++) {
            plain_add(&chain, state, all.to[i] < chain.goal ? all.to[i] : chain.goal, all.chance[i],
                      all.cost[i]);
        }
    }
    return &chain;
}

static odds_model model_of(const upgrade_rules *rules) {
    odds_model model = {0};
    CHECK_OK(upgrade_prepare(rules, check_job, &model, &(bool){0}));
    return model;
}

static void a_rising_chance_matches_a_plain_chain(void) {
    static const bool NEVER[STATES];
    for (int round = 0; round < check_rounds(60); round++) {
        check_restart_job();
        upgrade_rules rules = random_rules(false);
        odds_model model = model_of(&rules);
        const plain_chain *plain = plain_of(&rules, NEVER, rules.to);
        if (!plain_check_summary(plain, &model, NAMES) ||
            !plain_check_curve(plain, &model, NAMES, 16)) {
            return;
        }
    }
}

static void protection_matches_value_iteration(void) {
    int bought = 0;
    for (int round = 0; round < check_rounds(120); round++) {
        check_restart_job();
        upgrade_rules rules = random_rules(true);
        bool protects[STATES] = {0};
        if (!find_plan(&rules, protects)) {
            continue;
        }
        odds_model model = model_of(&rules);
        for (size_t level = 0; level < rules.to; level++) {
            CHECK(upgrade_protects(&model, level) == protects[level * COUNTS]);
            bought += protects[level * COUNTS];
        }
        plain_check_summary(plain_of(&rules, protects, rules.to), &model, NAMES);
    }
    CHECK(bought > 20);
}

static void the_highest_level_is_a_sum_of_chances(void) {
    enum { BUDGET = 12 };
    for (int round = 0; round < check_rounds(25); round++) {
        check_restart_job();
        upgrade_rules rules = random_rules(true);
        bool protects[STATES] = {0};
        if (!find_plan(&rules, protects)) {
            continue;
        }
        double want = (double)rules.from, got = NAN;
        for (size_t to = rules.from + 1; to <= rules.to; to++) {
            odds_tails curve[BUDGET + 1];
            plain_curve(plain_of(&rules, protects, to), BUDGET + 1, curve);
            want += curve[BUDGET].done;
        }
        odds_model model = model_of(&rules);
        CHECK_OK(upgrade_highest_level(&model, check_job, BUDGET, &got));
        CHECK_ACCURATE("ODDSCOUNT", got, want, 1e-12);
    }
}

static void plays_agree_with_the_mean(void) {
    for (int round = 0; round < check_rounds(60); round++) {
        check_restart_job();
        upgrade_rules rules = random_rules(true);
        rules.unit = 3;
        odds_model model = model_of(&rules);
        double mean = 0;
        CHECK(odds_mean(&model, check_job, &mean) == ODDS_NEVER || mean > 200 ||
              check_sim_agrees(&model, 1000, mean));
    }
}

/* Level 0 never succeeds, so a drop from level 1 is for ever. */
static void protection_is_bought_at_any_price_against_being_stuck(void) {
    levels[0] = (upgrade_level){.stay = 1, .cost = 1, .sells_protection = true};
    levels[1] = (upgrade_level){1, 1, .cost = 1, .sells_protection = true, .protect = 1000};
    levels[2] =
        (upgrade_level){1, 1, .cost = 1, .down_to = 1, .sells_protection = true, .protect = 1e6};
    odds_model model = model_of(&(upgrade_rules){levels, .from = 1, .to = 3});
    double mean = NAN;
    CHECK(!upgrade_protects(&model, 0) && upgrade_protects(&model, 1) &&
          !upgrade_protects(&model, 2));
    CHECK_OK(odds_mean(&model, check_job, &mean));
    CHECK_CLOSE(mean, 2 * 2002 + 2, 1e-15);
}

/* Level 1 takes 2 attempts if protected. If not, its one failure on average costs 2 more. The top
 * level is visited 1e13 times as often as it is passed, and sends the player back. */
static void a_small_saving_is_seen_beside_a_vast_mean(void) {
    static const double PRICES[] = {0.999999, 1, 1.000001};
    for (size_t i = 0; i < sizeof PRICES / sizeof *PRICES; i++) {
        levels[0] = (upgrade_level){1, .stay = 1, .cost = 1};
        levels[1] =
            (upgrade_level){1, 1, .cost = 1, .sells_protection = true, .protect = PRICES[i]};
        levels[2] = (upgrade_level){1, 1e13, .cost = 1};
        odds_model model = model_of(&(upgrade_rules){levels, .to = 3});
        CHECK(upgrade_protects(&model, 1) == (PRICES[i] < 1));
    }
}

TEST_MAIN(TEST(a_rising_chance_matches_a_plain_chain), TEST(protection_matches_value_iteration),
          TEST(the_highest_level_is_a_sum_of_chances), TEST(plays_agree_with_the_mean),
          TEST(protection_is_bought_at_any_price_against_being_stuck),
          TEST(a_small_saving_is_seen_beside_a_vast_mean))
