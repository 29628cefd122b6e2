/* Where protection is sold and an attempt can set the player back, a state is first a choice
 * between two attempts, which chain/policy.h makes. */
#include "core/chain/policy.h"
#include "core/family/upgrade/ladder.h"

#include <stdlib.h>
#include <string.h>

/* One more counter. The search starts from a state that leads to every level. */
enum { AT_PHASE = AT_COUNTERS };
enum { ARRIVED, UNPROTECTED, PROTECTED, START };

static bool is_a_choice(const upgrade_rules *rules, const int64_t *at) {
    size_t level = (size_t)at[AT_LEVEL];
    if (at[AT_PHASE] != ARRIVED || level == rules->to || !rules->level[level].sells_protection) {
        return false;
    }
    upgrade_level attempt = upgrade_attempt(rules, at, false);
    return attempt.down > 0 || attempt.destroy > 0;
}

static odds_status step(void *source, const int64_t *at, odds_job *job, chain_finder *out) {
    (void)job;
    const upgrade_rules *rules = source;
    if (at[AT_PHASE] == START) {
        for (size_t level = 0; level < rules->to; level++) {
            chain_go(out, 1, 0, (int64_t[]){(int64_t)level, 0, 0, ARRIVED});
        }
    } else if (is_a_choice(rules, at)) {
        chain_go(out, 1, 0, (int64_t[]){at[AT_LEVEL], at[AT_DROPS], at[AT_STAYS], UNPROTECTED});
        chain_go(out, 1, 0, (int64_t[]){at[AT_LEVEL], at[AT_DROPS], at[AT_STAYS], PROTECTED});
    } else {
        upgrade_moves(rules, at, at[AT_PHASE] == PROTECTED, out);
    }
    return ODDS_OK;
}

static odds_status choose(const upgrade_rules *rules, const chain_states *states, odds_job *job,
                          upgrade_plan *plan) {
    size_t count = states->chain.states;
    bool *is_chosen = odds_alloc(job, count, sizeof *is_chosen);
    upgrade_state *chosen = odds_resize(job, plan->state, count, sizeof *chosen);
    if (!is_chosen || !chosen) {
        return ODDS_NO_MEMORY;
    }
    plan->state = chosen;
    for (size_t state = states->chain.from; state < count; state++) {
        is_chosen[state] = is_a_choice(rules, chain_counters_of(states, state));
    }
    odds_status status = chain_choose(&states->chain, is_chosen, job);
    for (size_t state = 0; state < count && status == ODDS_OK; state++) {
        if (is_chosen[state]) {
            memcpy(&chosen[plan->count++], chain_counters_of(states, state), sizeof *chosen);
        }
    }
    qsort(chosen, plan->count, sizeof *chosen, upgrade_compare);
    return status;
}

odds_status upgrade_find_plan(const upgrade_rules *rules, odds_job *job, upgrade_plan *plan,
                              bool *has_too_many) {
    bool is_sold = false;
    for (size_t level = 0; level < rules->to; level++) {
        is_sold |= rules->level[level].sells_protection;
    }
    *plan = (upgrade_plan){0};
    if (!is_sold) {
        return ODDS_OK;
    }
    plan->state = odds_alloc(job, 1, sizeof *plan->state); /* before the mark, so that it is kept */
    odds_mark mark = odds_take_mark(job);
    upgrade_rules source = *rules;
    chain_process process = {AT_COUNTERS + 1, (int64_t[]){0, 0, 0, START}, step, &source,
                             3 * (size_t)CHAIN_MAX_STATES};
    chain_states states = {0};
    odds_status status = plan->state ? chain_find_states(&process, job, &states) : ODDS_NO_MEMORY;
    *has_too_many = states.has_too_many;
    status = status == ODDS_OK ? choose(rules, &states, job, plan) : status;
    odds_release(job, mark);
    return status;
}
