/* CHAIN, UPGRADE and the state engine at their stated sizes. Where one answer would take seconds,
 * the test asks the model for the limit that it would meet, or scales the work of a smaller call.
 */
#include "core/chain/chain_games.h"
#include "core/dist/binomial.h"
#include "core/family/upgrade/upgrade.h"
#include "support/check.h"

static void restart(void) {
    check_restart_job();
    check_job->ignores_far_tail = true;
}

static odds_moments moments(odds_model model) {
    odds_moments found = {NAN, NAN};
    CHECK_OK(odds_mean_and_sd(&model, check_job, &found));
    return found;
}

static double prob(odds_model model, double budget) {
    odds_tails tails = {NAN, NAN};
    CHECK_OK(odds_tails_at(&model, check_job, budget, &tails));
    return tails.done;
}

static double at_least(double hits, double tries, double chance) {
    odds_tails tails = {NAN, NAN};
    CHECK_OK(binomial_tails(check_job, hits, tries, chance, 1 - chance, &tails));
    return tails.done;
}

/* Each of `states` leads to the `span` after it, round a ring, and is done with chance `leak`. */
static odds_model ring(size_t states, size_t span, double leak, double cost, double first_cost) {
    restart();
    size_t *first = odds_alloc(check_job, states + 2, sizeof *first);
    chain_move *move = odds_alloc(check_job, states, (span + 1) * sizeof *move);
    double *costs = odds_alloc(check_job, states + 1, sizeof *costs);
    for (size_t state = 0; state < states; state++) {
        for (size_t i = 0; i < span; i++) {
            move[first[state] + i] =
                (chain_move){(state + 1 + i) % states, (1 - leak) / (double)span};
        }
        move[first[state] + span] = (chain_move){states, leak};
        first[state + 2] = first[state + 1] = first[state] + span + 1;
        costs[state] = state == 0 ? first_cost : cost;
    }
    odds_model model = {0};
    CHECK_OK(chain_prepare(&(chain_rules){states + 1, first, move, costs, .goal = states},
                           check_job, &model));
    return model;
}

static void chains_have_moments_at_their_sizes(void) {
    CHECK_CLOSE(moments(ring(4999, 6, 1e-9, 1, 1)).sd, sqrt(1 - 1e-9) / 1e-9, 1e-10);
    CHECK_CLOSE(moments(ring(1999, 1999, 1e-9, 1, 1)).sd, sqrt(1 - 1e-9) / 1e-9, 1e-10);
    CHECK_CLOSE(moments(ring(599, 599, 1e-200, 1, 1)).sd, 1e200, 1e-10);
}

/* A lap of the ring is 4 million steps, so 10 million pay for two laps and half of a third. */
static void chains_reach_their_budgets(void) {
    CHECK_CLOSE(prob(ring(10, 1, 0.01, 400000, 399999), 1e7 - 1), -expm1(25 * log1p(-0.01)), 1e-12);
    odds_model model = ring(1000, 1, 1e-6, 1, 1);
    CHECK_OK(model.methods->foresee(&model, check_job, 5e8 / 2000));
    model = ring(650, 2, 1e-16, 1, 1);
    CHECK_OK(model.methods->foresee(&model, check_job, ODDS_MAX_COUNT));
}

static upgrade_level levels[UPGRADE_MAX_LEVELS];

/* Level k costs 1 + `dearer` k, and a drop loses `loss` levels. */
static upgrade_rules ladder(size_t to, double success, double down, size_t loss, double dearer) {
    for (size_t k = 0; k < to; k++) {
        levels[k] = (upgrade_level){success,
                                    down,
                                    0,
                                    1 - success - down,
                                    1 + dearer * (double)k,
                                    .down_to = k > loss ? k - loss : 0};
    }
    return (upgrade_rules){.level = levels, .to = to};
}

static odds_model upgrade(upgrade_rules rules, double mercy) {
    odds_model model = {0};
    restart();
    rules.mercy = mercy;
    CHECK_OK(upgrade_prepare(&rules, check_job, &model, &(bool){0}));
    return model;
}

static void upgrades_have_moments_at_their_sizes(void) {
    double p = 1e-3;
    CHECK_CLOSE(moments(upgrade(ladder(5000, p, 1 - p, 0, 0), 39)).mean,
                5000 * -expm1(40 * log1p(-p)) / p, 1e-12);

    /* Every climb passes the level below the top, so the two parts add up. */
    upgrade_rules rules = ladder(5000, 0.999, 0.001, 300, 0), top = rules, rest = rules;
    top.from = rest.to = 4999;
    CHECK_CLOSE(hypot(moments(upgrade(top, 19)).sd, moments(upgrade(rest, 19)).sd),
                moments(upgrade(rules, 19)).sd, 1e-10);

    rules = ladder(5000, 0.25, 0.75, 1, 0);
    for (size_t k = 0; k < rules.to; k++) {
        levels[k].sells_protection = true;
        levels[k].protect = 1;
    }
    CHECK_CLOSE(moments(upgrade(rules, 0)).mean, 4 + 4999 * 8, 1e-12);
}

/* The first level is cheap and rarely passed, and the rest are sure. */
static void twenty_five_levels_reach_ten_million_steps(void) {
    upgrade_rules rules = ladder(25, 0.4, 0.3, 1, 37);
    levels[24].destroy = 100;
    odds_model model = upgrade(rules, 0);
    CHECK_OK(model.methods->foresee(&model, check_job, 1e7 - 1));
    rules = ladder(25, 1, 0, 1, 37);
    levels[0] = (upgrade_level){1e-7, .stay = 1 - 1e-7, .cost = 1};
    CHECK_CLOSE(prob(upgrade(rules, 0), 1e7 - 1), at_least(1, 1e7 - 1 - (24 + 37 * 300), 1e-7),
                1e-12);
}

/* A run of 600 drops has a denormal chance, and one of 1,000 a chance that rounds to 0. */
static void any_mercy_reaches_a_million_steps(void) {
    upgrade_rules rules = ladder(25, 0.5, 0.3, 1, 37);
    static const double MERCIES[] = {2, 10, 100, 500, 600, 1000, 100000};
    for (size_t i = 0; i < sizeof MERCIES / sizeof *MERCIES; i++) {
        odds_model model = upgrade(rules, MERCIES[i]);
        CHECK_OK(model.methods->foresee(&model, check_job, 1e6));
    }
    levels[24].success = 0.001;
    CHECK_CLOSE(prob(upgrade(rules, 1000), 1e6), prob(upgrade(rules, 0), 1e6), 1e-12);
    rules = ladder(25, 0.01, 0.9, 0, 1);
    levels[3].cost = 0;
    levels[5].down_to = 7;
    odds_model model = upgrade(rules, 10);
    CHECK_OK(model.methods->foresee(&model, check_job, 1e6));
    model = upgrade(ladder(25, 1e-15, 0, 0, 2), 0);
    CHECK_OK(model.methods->foresee(&model, check_job, ODDS_MAX_COUNT));
}

/* The work of a hundredth of the runs. */
static double share_of_the_limit(odds_model model, double runs) {
    odds_sample sample;
    check_job->work_left = ODDS_WORK_LIMIT;
    CHECK_OK(odds_simulate(&model, check_job, runs / 100, 1, &sample));
    return 100 * (1 - check_job->work_left / ODDS_WORK_LIMIT);
}

static void simulations_fit_their_moves(void) {
    CHECK(share_of_the_limit(ring(10, 3, 0.01, 1, 1), 2.5e8 / 100) < 1);
    CHECK(share_of_the_limit(upgrade(ladder(50, 0.5, 0, 1, 0), 0), 4e8 / 100) < 1);
}

static odds_model game(game_step *step, size_t counters, int64_t size, size_t least_states) {
    chain_states states;
    odds_model model = {0};
    restart();
    CHECK_OK(game_states(step, counters, size, check_job, &states));
    CHECK(states.found >= least_states);
    CHECK_OK(chain_prepare(&states.chain, check_job, &model));
    return model;
}

/* The mean is the sum of the upper tails, which checks each method by the other. */
static void the_engine_reaches_200000_states(void) {
    odds_moments one = moments(game(game_banner, 3, 1, 180)),
                 many = moments(game(game_banner, 3, 1111, 199900));
    CHECK_CLOSE(many.mean, 1111 * one.mean, 1e-12);
    CHECK_CLOSE(many.sd, sqrt(1111) * one.sd, 1e-10);
    odds_model model = game(game_spark, 4, 11, 195000);
    double sum = 0, tries = NAN;
    for (int budget = (int)model.worst; budget >= 0; budget--) {
        sum += 1 - prob(model, budget);
    }
    CHECK_CLOSE(sum, moments(model).mean, 1e-12);
    CHECK_OK(odds_quantile(&model, check_job, 0.9, &tries));
    CHECK(prob(model, tries) >= 0.9 && prob(model, tries - 1) < 0.9);
}

static void a_chain_that_will_not_fit_is_refused_early(void) {
    odds_model model = game(game_square, 2, 400, 160000);
    odds_tails tails;
    double mean;
    CHECK(odds_mean(&model, check_job, &mean) == ODDS_TOO_MUCH_WORK);
    CHECK(odds_tails_at(&model, check_job, 3e5, &tails) == ODDS_TOO_MUCH_WORK);
    CHECK(check_job->work_left > 0.85 * ODDS_WORK_LIMIT);
    CHECK(odds_quantile(&model, check_job, 0.9, &mean) == ODDS_TOO_MUCH_WORK);
    CHECK(check_job->work_left > 0.7 * ODDS_WORK_LIMIT);
}

TEST_MAIN_ON_QUICKEST_PATH(
    TEST(chains_have_moments_at_their_sizes), TEST(chains_reach_their_budgets),
    TEST(upgrades_have_moments_at_their_sizes), TEST(twenty_five_levels_reach_ten_million_steps),
    TEST(any_mercy_reaches_a_million_steps), TEST(simulations_fit_their_moves),
    TEST(the_engine_reaches_200000_states), TEST(a_chain_that_will_not_fit_is_refused_early))
