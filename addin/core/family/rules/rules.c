#include "core/family/rules/rules.h"

#include "core/chain/rewards.h"
#include "core/family/rules/play.h"
#include "core/model/play_only.h"

#include <math.h>

static const double WORK_PER_STATE = 10;

static odds_status play(void *source, odds_job *job, odds_random *random, double *paid) {
    rules_search *search = source;
    return rules_play(&search->referee, search->scratch, job, random, paid);
}

odds_status rules_prepare(const rules_table *table, double unit, odds_job *job,
                          rules_search *search, odds_model *model) {
    odds_status status = rules_find_states(table, RULES_NO_COUNTER, INFINITY, job, search);
    search->states.chain.unit = unit;
    search->states.chain.play = play;
    return status == ODDS_OK ? chain_prepare(&search->states.chain, job, model) : status;
}

static odds_status play_unsearched(odds_model *model, odds_job *job, odds_random *random,
                                   double *paid) {
    return play(model->state, job, random, paid);
}

odds_status rules_prepare_to_play(const rules_table *table, double unit, odds_job *job,
                                  rules_search *search, odds_model *model) {
    static const odds_methods PLAY_ONLY = {
        .moments = odds_refuse_moments, .tails = odds_refuse_tails, .play = play_unsearched};
    odds_loan loan = odds_lend(job, job->work_left / 2);
    odds_status status = rules_prepare(table, unit, job, search, model);
    odds_end_loan(job, loan);
    if (!search->is_too_large) {
        return status;
    }
    *model = (odds_model){&PLAY_ONLY, search, .worst = INFINITY};
    return ODDS_OK;
}

static odds_status mean_of_held(rules_search *search, size_t counter, double tries, odds_job *job,
                                double *mean) {
    const chain_rules *chain = &search->states.chain;
    double work = (WORK_PER_STATE + (double)search->table.counters) * (double)chain->states;
    if (!odds_spend(job, work)) {
        return ODDS_TOO_MUCH_WORK;
    }
    double *worth = odds_alloc(job, chain->states, sizeof *worth);
    if (!worth) {
        return ODDS_NO_MEMORY;
    }
    for (size_t state = 0; state < chain->states; state++) {
        rules_read_state(search, state, search->scratch);
        worth[state] = search->scratch[counter];
    }
    return chain_mean_reward(chain, (chain_reward){.worth = worth}, tries, job, mean);
}

odds_status rules_mean(const rules_table *table, size_t counter, double tries, odds_job *job,
                       rules_search *search, double *mean) {
    rules_table by_tries = *table;
    by_tries.cost = NULL;
    odds_status status = rules_find_states(&by_tries, counter, tries, job, search);
    if (status != ODDS_OK) {
        return status;
    }
    if (!search->liveness.is_tally[counter]) {
        return mean_of_held(search, counter, tries, job, mean);
    }
    chain_reward reward = {.gain = search->states.gain};
    double gained = 0;
    status = chain_mean_reward(&search->states.chain, reward, tries, job, &gained);
    *mean = table->start[counter] + gained;
    return status;
}

odds_status rules_find_endless(const rules_table *table, size_t counter, odds_job *job,
                               rules_search *search) {
    rules_table endless = *table;
    endless.cost = endless.done = NULL;
    return rules_find_states(&endless, counter, INFINITY, job, search);
}

/* A counter that the states hold is bounded, so its rate is 0, as are the gains that it leaves. */
odds_status rules_rate(const rules_table *table, size_t counter, odds_job *job,
                       rules_search *search, double *rate) {
    odds_status status = rules_find_endless(table, counter, job, search);
    return status == ODDS_OK
               ? chain_long_run_gain(&search->states.chain, search->states.gain, job, rate)
               : status;
}
