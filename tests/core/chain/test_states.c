#include "core/chain/states.h"
#include "support/check.h"

#include <math.h>

static odds_model model_of(chain_process process, chain_states *states) {
    odds_model model = {0};
    CHECK_OK(chain_find_states(&process, check_job, states));
    CHECK_OK(chain_prepare(&states->chain, check_job, &model));
    return model;
}

static odds_moments moments(odds_model *model) {
    odds_moments found = {NAN, NAN};
    CHECK_OK(odds_mean_and_sd(model, check_job, &found));
    return found;
}

/* Two wins in a row at even odds, with the loss given in two halves. A win costs `*rules`. */
static odds_status streak(void *rules, const int64_t *wins, odds_job *job, chain_finder *out) {
    (void)job;
    chain_go(out, 1, 1, (int64_t[]){0});
    chain_go(out, 2, *(double *)rules, wins[0] == 1 ? CHAIN_DONE : (int64_t[]){1});
    chain_go(out, 0, 1, (int64_t[]){7});
    chain_go(out, 1, 1, (int64_t[]){0});
    return ODDS_OK;
}

static void moves_to_one_state_merge(void) {
    chain_states states;
    odds_model model =
        model_of((chain_process){1, (int64_t[]){0}, streak, &(double){1}, 0}, &states);
    CHECK(states.found == 2 && states.chain.first[states.chain.states] == 4);
    CHECK_CLOSE(moments(&model).mean, 6, 1e-15);
    CHECK_CLOSE(moments(&model).sd, sqrt(22), 1e-15);
}

/* Of the six games, three are wins. */
static void the_moves_of_a_step_may_differ_in_cost(void) {
    chain_states states;
    odds_model model =
        model_of((chain_process){1, (int64_t[]){0}, streak, &(double){5}, 0}, &states);
    odds_tails tails;
    CHECK(states.found == 2 && model.least == 10);
    CHECK_CLOSE(moments(&model).mean, 18, 1e-15);
    CHECK_OK(odds_tails_at(&model, check_job, 11, &tails));
    CHECK_CLOSE(tails.done, 0.375, 1e-15);
}

/* The first counter has wide steps but an end, and the second has none. */
static odds_status endless(void *rules, const int64_t *at, odds_job *job, chain_finder *out) {
    (void)job;
    chain_go(out, 1, 1, (int64_t[]){at[0] < 50000000 ? at[0] + 1000000 : 0, at[1]});
    chain_go(out, 1, 1, (int64_t[]){at[0], at[1] - 1});
    return rules && at[1] == -3 ? ODDS_OUT_OF_RANGE : ODDS_OK;
}

static void too_many_states_name_the_counter_that_grows(void) {
    chain_states states;
    chain_process process = {2, (int64_t[]){0, 0}, endless, NULL, 10000};
    CHECK(chain_find_states(&process, check_job, &states) == ODDS_TOO_MUCH_WORK);
    CHECK(states.has_too_many && states.found == 10000 && chain_growing_counter(&states) == 1);
}

static void a_step_that_fails_ends_the_search(void) {
    chain_states states;
    chain_process process = {2, (int64_t[]){0, 0}, endless, &states, 0};
    CHECK(chain_find_states(&process, check_job, &states) == ODDS_OUT_OF_RANGE);
    CHECK(!states.has_too_many && states.found < 20);
}

TEST_MAIN(TEST(moves_to_one_state_merge), TEST(the_moves_of_a_step_may_differ_in_cost),
          TEST(too_many_states_name_the_counter_that_grows),
          TEST(a_step_that_fails_ends_the_search))
