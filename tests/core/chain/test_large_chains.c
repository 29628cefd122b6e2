/* Chains of thousands of states, against closed forms and a plain walk. */
#include "core/chain/chain_games.h"
#include "core/chain/rewards.h"
#include "support/check.h"

#include <string.h>

static odds_model model_of(game_step *step, size_t counters, int64_t size, chain_states *states) {
    odds_model model = {0};
    CHECK_OK(game_states(step, counters, size, check_job, states));
    CHECK_OK(chain_prepare(&states->chain, check_job, &model));
    return model;
}

static odds_moments moments(odds_model *model) {
    odds_moments found = {NAN, NAN};
    CHECK_OK(odds_mean_and_sd(model, check_job, &found));
    return found;
}

/* Every state at every try, for steps that cost 1. */
static odds_tails *plain_walk(const chain_rules *rules, size_t points) {
    odds_tails *curve = odds_alloc(check_job, points, sizeof *curve);
    double *now = odds_alloc(check_job, rules->states, sizeof *now);
    double *next = odds_alloc(check_job, rules->states, sizeof *next);
    now[rules->from] = 1;
    for (size_t t = 0; t < points; t++) {
        memset(next, 0, rules->states * sizeof *next);
        curve[t].done = next[rules->goal] = now[rules->goal];
        for (size_t state = 0; state < rules->states; state++) {
            double whole = 0;
            for (size_t m = rules->first[state]; m < rules->first[state + 1] && now[state] > 0;
                 m++) {
                whole += rules->move[m].weight;
            }
            for (size_t m = rules->first[state]; m < rules->first[state + 1] && now[state] > 0;
                 m++) {
                next[rules->move[m].to] += now[state] * rules->move[m].weight / whole;
            }
            curve[t].pending += state == rules->goal ? 0 : now[state];
        }
        memcpy(now, next, rules->states * sizeof *now);
    }
    return curve;
}

/* As PROB asks, then INV, and then with the far upper tail. */
static void check_curve(game_step *step, size_t counters, int64_t size, size_t points) {
    chain_states states;
    odds_model model = model_of(step, counters, size, &states);
    const odds_tails *want = plain_walk(&states.chain, points);
    CHECK(states.found > 1000 && want[points - 1].done > 0.9);
    for (int pass = 0; pass < 2; pass++) {
        check_job->ignores_far_tail = pass == 0;
        for (size_t t = 0; t < points; t += 7) {
            odds_tails got;
            double tries = NAN;
            CHECK_OK(odds_tails_at(&model, check_job, (double)t, &got));
            CHECK_ACCURATE("CHAINPROB", got.done, want[t].done, 1e-12);
            CHECK(pass == 0 || CHECK_CLOSE(got.pending, want[t].pending, 1e-12));
            if (pass == 0 && want[t].done > 1e-200 && want[t].done < 0.999) {
                CHECK_OK(odds_quantile(&model, check_job, want[t].done, &tries));
                CHECK(tries == (double)t);
            }
        }
    }
}

static void curves_match_a_plain_walk(void) {
    check_curve(game_banner, 3, 8, 1450);
    check_curve(game_rarities, 3, 7, 90);
    check_curve(game_stacks, 1, 1100, 1600);
    check_curve(game_spark, 4, 2, 250);
    check_curve(game_square, 2, 33, 5500);
}

/* Copies are independent and alike. */
static void a_banner_is_a_sum_of_copies(void) {
    chain_states states;
    odds_model one = model_of(game_banner, 3, 1, &states),
               many = model_of(game_banner, 3, 100, &states);
    CHECK_CLOSE(moments(&many).mean, 100 * moments(&one).mean, 1e-14);
    CHECK_CLOSE(moments(&many).sd, 10 * moments(&one).sd, 1e-12);
    CHECK(many.least == 100 && many.worst == 18000);
}

/* Half of the steps are along the side that counts, where n levels take n (n + 1) of them. */
static void a_square_is_solved_in_a_band(void) {
    chain_states states;
    odds_model model = model_of(game_square, 2, 30, &states);
    CHECK_CLOSE(moments(&model).mean, 2 * 30 * 31, 1e-14);
}

/* Row 0 is drawn before row i with chance 1 / (1 + i + 1). */
static void a_box_at_dear_prices_has_few_totals(void) {
    chain_states states;
    odds_model model = model_of(game_box, 1, 13, &states);
    double *draws = odds_alloc(check_job, states.chain.states, sizeof *draws), got = NAN, want = 1;
    for (size_t state = 0; state < states.chain.states; state++) {
        draws[state] = 1;
    }
    for (int row = 1; row < 13; row++) {
        want += 1 - 1.0 / (row + 2);
    }
    CHECK_OK(
        chain_mean_reward(&states.chain, (chain_reward){.gain = draws}, INFINITY, check_job, &got));
    CHECK_CLOSE(got, want, 1e-14);
    CHECK_OK(chain_mean_reward(&states.chain, (chain_reward){.gain = draws}, model.worst - 1,
                               check_job, &got));
    odds_tails first, last;
    CHECK_OK(odds_tails_at(&model, check_job, 2000006, &first));
    CHECK_OK(odds_tails_at(&model, check_job, model.worst - 1, &last));
    CHECK_CLOSE(first.done, 1.0 / 91, 1e-14);
    CHECK_CLOSE(got + last.pending, want, 1e-14);
    CHECK(ODDS_WORK_LIMIT - check_job->work_left < 2e7);
}

/* Counting the hits round makes more states, in a periodic chain, and changes no chance. */
static void an_idle_counter_changes_no_rate(void) {
    chain_states few, many;
    double want = NAN, got = NAN;
    CHECK_OK(game_states(game_rarities, 3, -1, check_job, &few));
    CHECK_OK(game_states(game_rarities, 3, -20, check_job, &many));
    CHECK_OK(chain_long_run_gain(&few.chain, few.gain, check_job, &want));
    CHECK_OK(chain_long_run_gain(&many.chain, many.gain, check_job, &got));
    CHECK_CLOSE(got, want, 1e-14);
    CHECK(fabs(got - 0.13057) < 5e-6); /* as GGanalysis gives it */
    CHECK(ODDS_WORK_LIMIT - check_job->work_left < 1e8);
}

TEST_MAIN(TEST(curves_match_a_plain_walk), TEST(a_banner_is_a_sum_of_copies),
          TEST(a_square_is_solved_in_a_band), TEST(a_box_at_dear_prices_has_few_totals),
          TEST(an_idle_counter_changes_no_rate))
