/* The frontier, `unit` and rewards, on small chains of every shape. */
#include "core/chain/chain_tables.h"
#include "core/chain/frontier.h"
#include "core/chain/rewards.h"

#include <math.h>
#include <string.h>

enum { MOST = 8 };

static void the_frontier_matches_the_textbook(void) {
    enum { POINTS = 30 };
    for (int round = 0; round < check_rounds(150); round++) {
        check_restart_job();
        table t = random_table(7, 3);
        chain_rules rules = rules_of(&t);
        chain_layout layout;
        chain_frontier *frontier = NULL;
        odds_tails want[POINTS];
        CHECK_OK(chain_lay_out(&rules, CHAIN_ON_THE_WAY, check_job, &layout));
        if (layout.live == 0 ||
            !CHECK_OK(chain_frontier_new(&layout, NULL, CHAIN_BOTH_TAILS, check_job, &frontier))) {
            continue;
        }
        plain_curve(plain_of(&t), POINTS, want);
        for (int budget = 0; budget < POINTS; budget += check_between(1, 4)) {
            double steps = chain_steps_within(&layout, budget);
            CHECK_OK(chain_frontier_advance(frontier, check_job, steps));
            odds_tails got = chain_frontier_tails(frontier, steps);
            CHECK_ACCURATE("CHAINPROB", got.done, want[budget].done, 1e-12);
            CHECK_CLOSE(got.pending, want[budget].pending, 1e-12);
        }
    }
}

/* The oracle has each arrow twice, at the two multiples. */
static void a_unit_pays_one_multiple_or_the_next(void) {
    static const plain_names NAMES = {"CHAINEXP", "CHAINSD", "CHAINPROB", "CHAININV"};
    static plain_chain plain;
    for (int round = 0; round < check_rounds(60); round++) {
        check_restart_job();
        table t = random_table(5, 9);
        plain = (plain_chain){.states = t.states, .start = t.from, .goal = t.goal};
        for (size_t at = 0; at < t.states * t.states; at++) {
            size_t from = at / t.states;
            t.cost[from] += at % t.states == 0 && check_between(0, 3) == 0 ? 0.5 : 0;
            double odd = fmod(t.cost[from], 4), less = t.cost[from] - odd;
            plain_add(&plain, from, at % t.states, t.weight[at] * (4 - odd), less);
            plain_add(&plain, from, at % t.states, t.weight[at] * odd, less + 4);
        }
        odds_model model = {0}, unrounded = model_of(&t);
        chain_rules rules = rules_of(&t);
        rules.unit = 4;
        double mean = 0, before = 0;
        if (!CHECK_OK(chain_prepare(&rules, check_job, &model)) ||
            !plain_check_summary(&plain, &model, NAMES) ||
            !plain_check_curve(&plain, &model, NAMES, 50)) {
            return;
        }
        CHECK(odds_mean(&model, check_job, &mean) == odds_mean(&unrounded, check_job, &before));
        CHECK(mean == before);
    }
}

static double row_sum(const table *t, size_t from) {
    double sum = 0;
    for (size_t to = 0; to < t->states && from != t->goal; to++) {
        sum += t->weight[from * t->states + to];
    }
    return sum;
}

/* No chance is small, so that plain iteration settles soon. */
static table tame_table(int dearest, double *gain, double *worth) {
    table t = random_table(MOST, dearest);
    for (size_t at = 0; at < t.states * t.states; at++) {
        t.weight[at] = t.weight[at] > 0 ? check_between(2, 3) : 0;
        gain[at / t.states] = check_between(-3, 5);
        worth[at / t.states] = check_between(-3, 5);
    }
    return t;
}

/* Backwards: value[left][state], swept until the free steps have settled. */
static double reward_by_iteration(const table *t, const double *gain, const double *worth,
                                  int budget) {
    static double value[32][MOST];
    for (int left = 0; left <= budget; left++) {
        for (size_t turn = 0, from = 0; turn < 1000 * t->states; turn++) {
            from = from + 1 < t->states ? from + 1 : 0;
            int after = left - (int)t->cost[from];
            double whole = row_sum(t, from),
                   sum = whole > 0 && after >= 0 ? gain[from] : worth[from];
            for (size_t to = 0; to < t->states && whole > 0 && after >= 0; to++) {
                sum += t->weight[from * t->states + to] / whole *
                       (to == t->goal ? worth[from] : value[after][to]);
            }
            value[left][from] = sum;
        }
    }
    return value[budget][t->from];
}

static void rewards_match_plain_iteration(void) {
    int answered = 0;
    for (int round = 0; round < check_rounds(200); round++) {
        check_restart_job();
        double gain[MOST] = {0}, worth[MOST] = {0}, got = NAN;
        table t = tame_table(round % 3, gain, worth);
        chain_rules rules = rules_of(&t);
        int budget = check_between(0, 9);
        odds_status status =
            chain_mean_reward(&rules, (chain_reward){gain, worth},
                              round % 3 ? (double)budget : INFINITY, check_job, &got);
        if (status == ODDS_OK) {
            answered++;
            CHECK(fabs(got - reward_by_iteration(&t, gain, worth, budget)) < 1e-9);
        } else {
            CHECK(status == ODDS_NEVER && model_of(&t).may_never_finish);
        }
    }
    CHECK(answered > 100);
}

/* One step, costing 1.5 in units of 1: half of the players can pay for it with 1. */
static void a_rounded_step_gains_once_it_is_paid(void) {
    table t = new_table(3);
    set(&t, 0, 1, 1);
    t.cost[0] = 1.5;
    chain_rules rules = rules_of(&t);
    chain_reward reward = {(double[]){8, 0, 0}, (double[]){100, 1000, 0}};
    double got = NAN;
    CHECK(chain_mean_reward(&rules, reward, 1, check_job, &got) == ODDS_FRACTIONAL_COST);
    rules.unit = 1;
    CHECK_OK(chain_mean_reward(&rules, reward, 1, check_job, &got));
    CHECK(got == 4 + 50 + 500);
}

/* Half of the players wait at each step, which keeps the limit and ends any period. */
static double long_run_by_iteration(const table *t, const double *gain) {
    double share[MOST] = {0}, rate = 0;
    share[t->from] = 1;
    for (int step = 0; step < 4000; step++) {
        double next[MOST] = {0};
        rate = 0;
        for (size_t from = 0; from < t->states; from++) {
            double whole = row_sum(t, from);
            rate += whole > 0 ? share[from] * gain[from] : 0;
            next[from] += share[from] / 2;
            for (size_t to = 0; to < t->states && whole > 0; to++) {
                next[to] += share[from] / 2 * t->weight[from * t->states + to] / whole;
            }
        }
        memcpy(share, next, sizeof share);
    }
    return rate;
}

static void the_long_run_matches_plain_iteration(void) {
    for (int round = 0; round < check_rounds(150); round++) {
        check_restart_job();
        double gain[MOST] = {0}, worth[MOST], got = NAN;
        table t = tame_table(0, gain, worth);
        for (size_t at = 0; at < t.states * t.states; at++) {
            bool is_cut = (at % t.states == t.goal && round % 4) || check_between(0, 2) == 0;
            t.weight[at] = is_cut ? 0 : t.weight[at];
            t.cost[at / t.states] = 2;
        }
        chain_rules rules = rules_of(&t);
        CHECK_OK(chain_long_run_gain(&rules, gain, check_job, &got));
        CHECK(fabs(2 * got - long_run_by_iteration(&t, gain)) < 1e-9);
    }
}

/* A third go round two states, and the rest stay in one. */
static void each_recurrent_class_has_its_own_rate(void) {
    table t = new_table(5);
    set(&t, 0, 1, 1);
    set(&t, 0, 3, 2);
    set(&t, 1, 2, 1);
    set(&t, 2, 1, 1);
    set(&t, 3, 3, 1);
    t.cost[2] = 0;
    t.cost[3] = 4;
    chain_rules rules = rules_of(&t);
    double gain[] = {1000, 1, 5, 12, 0}, got = NAN;
    CHECK_OK(chain_long_run_gain(&rules, gain, check_job, &got));
    CHECK_CLOSE(got, 6.0 / 3 + 3 * 2.0 / 3, 1e-15);
    t.cost[3] = 0;
    CHECK(chain_long_run_gain(&rules, gain, check_job, &got) == ODDS_NEVER);
}

static void each_state_has_its_mean(void) {
    for (int round = 0; round < check_rounds(60); round++) {
        check_restart_job();
        table t = random_table(MOST, 3);
        chain_rules rules = rules_of(&t);
        odds_dd mean[MOST];
        CHECK_OK(chain_mean_from_each(&rules, check_job, mean));
        for (t.from = 0; t.from < t.states; t.from++) {
            plain_summary want = plain_summarise(plain_of(&t));
            CHECK(isinf(mean[t.from].hi) == isinf(want.least));
            CHECK(want.may_never_finish || CHECK_CLOSE(mean[t.from].hi, want.moments.mean, 1e-15));
        }
    }
}

TEST_MAIN(TEST(the_frontier_matches_the_textbook), TEST(a_unit_pays_one_multiple_or_the_next),
          TEST(rewards_match_plain_iteration), TEST(a_rounded_step_gains_once_it_is_paid),
          TEST(the_long_run_matches_plain_iteration), TEST(each_recurrent_class_has_its_own_rate),
          TEST(each_state_has_its_mean))
