#include "core/chain/budget.h"
#include "core/chain/chain_tables.h"
#include "core/chain/dense.h"
#include "support/check.h"

static const plain_names NAMES = {"CHAINEXP", "CHAINSD", "CHAINPROB", "CHAININV"};

/* One state, left with this chance. */
static table one_wait(double chance) {
    table t = new_table(2);
    set(&t, 0, 0, 1 - chance);
    set(&t, 0, 1, chance);
    return t;
}

static double prob(odds_model *model, double budget) {
    odds_tails tails = {NAN, NAN};
    CHECK_OK(odds_tails_at(model, check_job, budget, &tails));
    return tails.done;
}

static double inv(odds_model *model, double chance) {
    double budget = NAN;
    CHECK_OK(odds_quantile(model, check_job, chance, &budget));
    return budget;
}

static odds_moments moments(odds_model *model) {
    odds_moments found = {NAN, NAN};
    CHECK_OK(odds_mean_and_sd(model, check_job, &found));
    return found;
}

static void small_chains_match_the_textbook(void) {
    for (int round = 0; round < check_rounds(250); round++) {
        check_restart_job();
        table t = random_table(7, 3);
        odds_model model = model_of(&t);
        if (!plain_check_summary(plain_of(&t), &model, NAMES) ||
            !plain_check_curve(plain_of(&t), &model, NAMES, 24)) {
            return;
        }
    }
}

static void costs_longer_than_a_batch_match_the_textbook(void) {
    for (int round = 0; round < check_rounds(30); round++) {
        check_restart_job();
        table t = random_table(4, round % 3 ? 20 : 200);
        odds_model model = model_of(&t);
        if (!plain_check_curve(plain_of(&t), &model, NAMES, round % 3 ? 150 : 900)) {
            return;
        }
    }
}

static void fractional_costs_and_extreme_weights_have_exact_moments(void) {
    for (int round = 0; round < check_rounds(150); round++) {
        check_restart_job();
        table t = random_table(8, 2);
        double scale = check_log_uniform(1e-100, 1e15);
        for (size_t state = 0; state < t.states; state++) {
            t.cost[state] *= scale * odds_random_unit(check_random);
            t.weight[check_between(0, (int)(t.states * t.states) - 1)] *= 1e-20;
        }
        t.cost[t.goal == 0] = 0.3;
        odds_model model = model_of(&t);
        if (!plain_check_summary(plain_of(&t), &model, NAMES)) {
            return;
        }
    }
}

/* Every step costs 1, and the ways to the goal are `leak` times as likely as they were. */
static void make_slow(table *t, double leak) {
    for (size_t state = 0; state < t->states; state++) {
        t->cost[state] = 1;
        t->weight[state * t->states + t->goal] *= leak;
        t->weight[state * t->states + (t->goal + 1) % t->states] += check_corner_chance();
    }
}

static void far_budgets_match_powers_in_many_bits(void) {
    for (int round = 0; round < check_rounds(30); round++) {
        check_restart_job();
        table t = random_table(5, 0);
        double leak = check_log_uniform(1e-14, 1e-3);
        make_slow(&t, leak);
        odds_model model = model_of(&t);
        double steps = floor(check_log_uniform(1e-2, 1e2) / leak);
        odds_tails got, want = plain_tails_after(plain_of(&t), steps);
        CHECK_OK(odds_tails_at(&model, check_job, steps, &got));
        CHECK_ACCURATE(NAMES.prob, got.done, want.done, 1e-12);
        CHECK_CLOSE(got.pending, want.pending, 1e-12);
    }
}

/* The first few find the stride, and the later ones lie on both sides of a new spread. */
static void evenly_spaced_budgets_match_powers_in_many_bits(void) {
    for (int round = 0; round < check_rounds(8); round++) {
        check_restart_job();
        table t = random_table(5, 0);
        double leak = check_log_uniform(1e-12, 1e-3);
        make_slow(&t, leak);
        odds_model model = model_of(&t);
        double stride = ceil(check_log_uniform(1e-3, 0.3) / leak);
        check_job->furthest_tries = 80 * stride;
        for (int point = 0; point <= 80; point++) {
            odds_tails got;
            CHECK_OK(odds_tails_at(&model, check_job, point * stride, &got));
            if (point % 8 == round % 8) {
                odds_tails want = plain_tails_after(plain_of(&t), point * stride);
                CHECK_ACCURATE(NAMES.prob, got.done, want.done, 1e-12);
                CHECK_CLOSE(got.pending, want.pending, 1e-12);
            }
        }
    }
}

static bool walk_and_leap_agree(const table *t, double steps) {
    chain_rules rules = rules_of(t);
    chain_solver s = {0};
    odds_tails walked, leapt;
    if (!CHECK_OK(chain_lay_out(&rules, CHAIN_ON_THE_WAY, check_job, &s.layout)) ||
        s.layout.live == 0) {
        return true;
    }
    return CHECK_OK(chain_remove_free_states(&s.layout, check_job, &s.paid)) &&
           CHECK_OK(chain_walk_to(&s.walk, &s.paid, false, check_job, steps, &walked)) &&
           CHECK_OK(odds_powers_tails(chain_powers(&s.paid, check_job), check_job, steps,
                                      &leapt.done, &leapt.pending)) &&
           CHECK_CLOSE(leapt.done, walked.done, 1e-12) &&
           CHECK_CLOSE(leapt.pending, walked.pending, 1e-12);
}

static void squaring_agrees_with_stepping(void) {
    for (int round = 0; round < check_rounds(100); round++) {
        check_restart_job();
        table t = random_table(9, round % 4 ? 6 : 12);
        if (!walk_and_leap_agree(&t, floor(check_log_uniform(0.5, 5000)))) {
            return;
        }
    }
}

static void a_million_slow_steps_do_not_drift(void) {
    table t = new_table(4);
    for (size_t state = 0; state < 3; state++) {
        set(&t, state, state, 1);
        set(&t, state, state + 1, state == 1 ? 3e-13 : 7e-6);
    }
    walk_and_leap_agree(&t, 1e6);
}

/* A rough walk starts in plain doubles, and must notice when they drift. */
static void a_rough_walk_keeps_its_digits(void) {
    for (int round = 0; round < check_rounds(20); round++) {
        check_restart_job();
        table t = random_table(5, 0);
        make_slow(&t, check_log_uniform(1e-14, 1e-3));
        chain_rules rules = rules_of(&t);
        chain_solver s = {0};
        odds_tails got, want = plain_tails_after(plain_of(&t), 50000);
        if (CHECK_OK(chain_lay_out(&rules, CHAIN_ON_THE_WAY, check_job, &s.layout)) &&
            s.layout.live > 0 &&
            CHECK_OK(chain_remove_free_states(&s.layout, check_job, &s.paid)) &&
            CHECK_OK(chain_walk_to(&s.walk, &s.paid, true, check_job, 50000, &got))) {
            CHECK_ACCURATE(NAMES.prob, got.done, want.done, 1e-12);
            CHECK(fabs(got.pending - want.pending) <= 1e-12 * want.pending + 1e-18);
        }
    }
}

static void one_wait_is_geometric_at_any_size(void) {
    static const double CHANCES[] = {1e-3, 1e-9, 1e-15, 1e-100, 1e-300};
    for (size_t i = 0; i < sizeof CHANCES / sizeof *CHANCES; i++) {
        double p = CHANCES[i], tries = floor(2 / p);
        table t = one_wait(p);
        odds_model model = model_of(&t);
        CHECK_ACCURATE(NAMES.exp, moments(&model).mean, 1 / p, 1e-12);
        CHECK_CLOSE(moments(&model).sd, sqrt(1 - p) / p, 1e-12);
        CHECK_ACCURATE(NAMES.prob, prob(&model, tries), -expm1(tries * log1p(-p)), 1e-12);
        CHECK_ACCURATE(NAMES.prob, prob(&model, 3), -expm1(3 * log1p(-p)), 1e-12);
    }
    table t = one_wait(1e-9);
    odds_model model = model_of(&t);
    CHECK(inv(&model, 0.5) == ceil(log(0.5) / log1p(-1e-9)));
    CHECK(prob(&model, 1e300) == 1);
}

static void answers_past_a_cell_are_refused(void) {
    double answer;
    table t = one_wait(1e-320);
    odds_model model = model_of(&t);
    CHECK(odds_mean(&model, check_job, &answer) == ODDS_OUT_OF_RANGE);
    CHECK(odds_quantile(&model, check_job, 0.5, &answer) == ODDS_OUT_OF_RANGE);
    CHECK_CLOSE(prob(&model, 1e300), 1e300 * 1e-320, 1e-12);
}

static void a_nearly_certain_total_keeps_its_small_sd(void) {
    table t = new_table(3);
    set(&t, 0, 1, 1);
    set(&t, 1, 1, 1);
    set(&t, 1, 2, 1);
    t.cost[0] = 1e15;
    odds_model model = model_of(&t);
    CHECK_CLOSE(moments(&model).sd, sqrt(2), 1e-15);
}

static void a_certain_fractional_total_has_no_spread(void) {
    table t = new_table(5);
    for (size_t branch = 1; branch <= 3; branch++) {
        set(&t, 0, branch, 0.1 * (double)branch);
        set(&t, branch, 4, 1);
        t.cost[branch] = 0.7;
    }
    odds_model model = model_of(&t);
    CHECK(moments(&model).sd == 0);
}

static void only_reachable_costs_must_be_whole(void) {
    odds_tails tails;
    table t = new_table(3);
    set(&t, 0, 1, 1);
    set(&t, 1, 2, 1);
    t.cost[0] = t.cost[2] = 0.5;
    t.cost[1] = 100 * 1.1;
    odds_model model = model_of(&t);
    CHECK(odds_tails_at(&model, check_job, 1000, &tails) == ODDS_FRACTIONAL_COST);
    CHECK(chain_facts_of(&model).fractional == 0);
    t.from = 1;
    model = model_of(&t);
    CHECK(inv(&model, 1) == 110);
}

/* The same, with the states numbered backwards. */
static table reversed(const table *t) {
    size_t last = t->states - 1;
    table back = new_table(t->states);
    back.from = last - t->from;
    back.goal = last - t->goal;
    for (size_t at = 0; at < t->states * t->states; at++) {
        back.weight[t->states * t->states - 1 - at] = t->weight[at];
        back.cost[last - at / t->states] = t->cost[at / t->states];
    }
    return back;
}

static void the_order_of_states_changes_nothing(void) {
    for (int round = 0; round < check_rounds(40); round++) {
        check_restart_job();
        table t = random_table(30, 4), back = reversed(&t);
        odds_model model = model_of(&t), other = model_of(&back);
        CHECK(model.least == other.least && model.worst == other.worst);
        CHECK_CLOSE(prob(&other, 60), prob(&model, 60), 1e-12);
        if (!model.may_never_finish) {
            CHECK(check_sd_error(moments(&other), moments(&model)) < 1e-12);
        }
    }
}

static void inv_inverts_prob_however_far_out(void) {
    for (int round = 0; round < check_rounds(100); round++) {
        check_restart_job();
        table t = random_table(6, 3);
        odds_model model = model_of(&t);
        double chance = check_corner_chance() * (model.may_never_finish ? model.ever : 1), budget;
        odds_status status = odds_quantile(&model, check_job, chance, &budget);
        if (status == ODDS_OUT_OF_RANGE) {
            CHECK(prob(&model, ODDS_MAX_COUNT) < chance);
        } else if (chance > 0 && chance < 1 && CHECK_OK(status)) {
            odds_tails at, before;
            CHECK_OK(odds_tails_at(&model, check_job, budget, &at));
            CHECK_OK(odds_tails_at(&model, check_job, budget - 1, &before));
            CHECK(odds_reaches(at, chance) && !odds_reaches(before, chance));
        }
    }
}

static void plays_agree_with_the_mean(void) {
    for (int round = 0; round < check_rounds(40); round++) {
        check_restart_job();
        table t = random_table(6, 3);
        for (size_t at = 0; at < t.states * t.states; at++) {
            double least = at % (t.states + 1) == 0 ? check_log_uniform(0.1, 1e6) : 0.3;
            t.weight[at] += t.weight[at] > 0 ? least : 0;
        }
        odds_model model = model_of(&t);
        CHECK(model.may_never_finish || check_sim_agrees(&model, 2000, moments(&model).mean));
    }
}

/* Every state leaks to the goal at the same rate, so the total is geometric whatever the rest. */
static void check_dense_leak(size_t states, double leak) {
    table t = new_table(states);
    for (size_t from = 0; from + 1 < states; from++) {
        double sum = 0;
        for (size_t to = 0; to + 1 < states; to++) {
            set(&t, from, to, check_between(1, 1000));
            sum += t.weight[from * states + to];
        }
        set(&t, from, states - 1, sum * leak);
    }
    odds_model model = model_of(&t);
    odds_moments got = moments(&model), want = {1 / leak + 1, sqrt(1 + leak) / leak};
    CHECK_ACCURATE(NAMES.exp, got.mean, want.mean, 1e-12);
    CHECK_ERROR(NAMES.sd, check_sd_error(got, want), 2e-10);
}

static void dense_chains_keep_huge_means(void) {
    check_dense_leak(500, 0x1p-44);
    check_dense_leak(100, 0x1p-900);
}

/* Chances, costs and sizes at which the dense method must sometimes decline. */
static table awkward_table(void) {
    table t = random_table(40, 3);
    double faintest = check_between(0, 1) ? 1 : check_log_uniform(1e-320, 1);
    double scale = check_between(0, 3) ? 1 : check_log_uniform(1e-150, 1e150);
    size_t faint_from = (size_t)check_between(1, (int)t.states - 1);
    for (size_t at = 0; at < t.states * t.states; at++) {
        bool crosses = at / t.states < faint_from && at % t.states >= faint_from;
        t.weight[at] *= crosses ? check_log_uniform(faintest, sqrt(faintest)) : 1;
    }
    for (size_t state = 0; state < t.states; state++) {
        t.cost[state] *= scale;
    }
    return t;
}

static void the_dense_method_is_right_or_declines(void) {
    int answered = 0, declined = 0;
    for (int round = 0; round < check_rounds(600); round++) {
        check_restart_job();
        table t = awkward_table();
        chain_rules rules = rules_of(&t);
        chain_layout layout;
        if (!CHECK_OK(chain_lay_out(&rules, CHAIN_ON_THE_WAY, check_job, &layout)) ||
            layout.live == 0) {
            continue;
        }
        chain_outlook got, want;
        double got_sd = 0, want_sd = 0;
        bool with_sd = layout.facts.stuck == CHAIN_NO_STATE && round % 2;
        odds_status status = chain_solve_dense(&layout, check_job, &got, with_sd ? &got_sd : NULL);
        declined += status == ODDS_NO_CONVERGENCE;
        if (status == ODDS_OK) {
            answered++;
            CHECK_OK(
                chain_solve_sparse(&layout, check_job, &want, with_sd ? &want_sd : NULL, NULL));
            CHECK_ACCURATE(NAMES.exp, got.mean, want.mean, 1e-12);
            CHECK_CLOSE(got.longest, want.longest, 1e-12);
            CHECK_CLOSE(got.done, want.done, 1e-12);
            CHECK_CLOSE(got.stuck, want.stuck, 1e-12);
            CHECK_CLOSE(got_sd, want_sd, 1e-11);
        }
    }
    CHECK(answered > 200 && declined > 20);
}

static void hopeless_budgets_are_refused_before_the_work(void) {
    odds_tails tails;
    double budget;
    table t = new_table(3);
    set(&t, 0, 1, 1);
    set(&t, 1, 0, 1);
    set(&t, 1, 2, 1e-6);
    t.cost[0] = 100003;
    t.cost[1] = 99991;
    check_job->ignores_far_tail = true;
    odds_model model = model_of(&t);
    CHECK(model.methods->foresee(&model, check_job, 1e6) == ODDS_OK);
    CHECK(model.methods->foresee(&model, check_job, 1e11) == ODDS_TOO_MUCH_WORK);
    CHECK(odds_tails_at(&model, check_job, 1e11, &tails) == ODDS_TOO_MUCH_WORK);
    CHECK(odds_quantile(&model, check_job, 0.5, &budget) == ODDS_TOO_MUCH_WORK);
    CHECK(prob(&model, 1e13) == 1);
    CHECK(ODDS_WORK_LIMIT - check_job->work_left < 1e5);
}

static void running_out_of_work_leaves_the_model_fit_to_ask_again(void) {
    table t = one_wait(1e-4);
    static const double BUDGETS[] = {3000, 3e6};
    for (size_t i = 0; i < sizeof BUDGETS / sizeof *BUDGETS; i++) {
        odds_model model = model_of(&t);
        odds_tails tails;
        int refusals = 0;
        check_job->work_left = 0;
        while (odds_tails_at(&model, check_job, BUDGETS[i], &tails) != ODDS_OK && refusals < 999) {
            check_job->work_left = 50.0 * ++refusals;
        }
        check_job->work_left = ODDS_WORK_LIMIT;
        CHECK(refusals > 2);
        CHECK_CLOSE(tails.pending, exp(BUDGETS[i] * log1p(-1e-4)), 1e-12);
    }
}

TEST_MAIN(TEST(small_chains_match_the_textbook), TEST(costs_longer_than_a_batch_match_the_textbook),
          TEST(fractional_costs_and_extreme_weights_have_exact_moments),
          TEST(far_budgets_match_powers_in_many_bits),
          TEST(evenly_spaced_budgets_match_powers_in_many_bits),
          TEST(squaring_agrees_with_stepping), TEST(a_million_slow_steps_do_not_drift),
          TEST(a_rough_walk_keeps_its_digits), TEST(one_wait_is_geometric_at_any_size),
          TEST(answers_past_a_cell_are_refused), TEST(a_nearly_certain_total_keeps_its_small_sd),
          TEST(a_certain_fractional_total_has_no_spread), TEST(only_reachable_costs_must_be_whole),
          TEST(the_order_of_states_changes_nothing), TEST(inv_inverts_prob_however_far_out),
          TEST(plays_agree_with_the_mean), TEST(dense_chains_keep_huge_means),
          TEST(the_dense_method_is_right_or_declines),
          TEST(hopeless_budgets_are_refused_before_the_work),
          TEST(running_out_of_work_leaves_the_model_fit_to_ask_again))
