#include "core/family/upgrade/upgrade.h"

#include "core/chain/rewards.h"
#include "core/family/upgrade/ladder.h"
#include "core/family/upgrade/mercy.h"

#include <float.h>

static odds_status step(void *source, const int64_t *at, odds_job *job, chain_finder *out) {
    (void)job;
    const upgrade_ladder *self = source;
    if (self->rules.from < self->rules.to) {
        upgrade_moves(&self->rules, at, upgrade_is_planned(&self->plan, at), out);
    }
    return ODDS_OK;
}

/* Lowest level first, and within one the most drops or stays first. No one climbs past a level
 * without entering it afresh, so an eliminated state leads only to its level, the next, and the
 * wreck. */
static double rank(const void *source, size_t state) {
    const int64_t *at = chain_counters_of(&((const upgrade_ladder *)source)->states, state);
    return (double)(at[AT_DROPS] + at[AT_STAYS] - at[AT_LEVEL] * CHAIN_MAX_STATES);
}

/* For a ladder that has its rules and its plan, and stays in place. */
static odds_status prepare(upgrade_ladder *self, odds_job *job, odds_model *model) {
    const upgrade_rules *rules = &self->rules;
    chain_process process = {AT_COUNTERS, (int64_t[]){(int64_t)rules->from, 0, 0}, step, self, 0};
    odds_status status = chain_find_states(&process, job, &self->states);
    chain_rules *chain = &self->states.chain;
    chain->from = rules->from < rules->to ? chain->from : chain->goal;
    chain->abridge = rules->mercy > 0 && self->plan.count == 0 ? upgrade_abridge : NULL;
    for (size_t level = 0; level < rules->to; level++) {
        chain->abridge = upgrade_counts_stay(&rules->level[level], 0) ? NULL : chain->abridge;
    }
    chain->rank = rank;
    chain->play = upgrade_play;
    chain->unit = rules->unit;
    return status == ODDS_OK ? chain_prepare(chain, job, model) : status;
}

odds_status upgrade_prepare(const upgrade_rules *rules, odds_job *job, odds_model *model,
                            bool *has_too_many) {
    *has_too_many = false;
    if (rules->to > UPGRADE_MAX_LEVELS) {
        return ODDS_TOO_MUCH_WORK;
    }
    upgrade_ladder *self = odds_alloc(job, 1, sizeof *self);
    if (!self) {
        return ODDS_NO_MEMORY;
    }
    self->rules = *rules;
    odds_status status = upgrade_find_plan(rules, job, &self->plan, has_too_many);
    status = status == ODDS_OK ? prepare(self, job, model) : status;
    *has_too_many |= self->states.has_too_many;
    return status;
}

static const upgrade_ladder *ladder_of(const odds_model *model) {
    return chain_facts_of(model).rules->source;
}

bool upgrade_protects(const odds_model *model, size_t level) {
    return upgrade_is_planned(&ladder_of(model)->plan, (int64_t[]){(int64_t)level, 0, 0});
}

/* The sum of the chances of reaching each level, under the plan made for the whole climb. That
 * is the dearest part, so its limits are met first. */
odds_status upgrade_highest_level(odds_model *model, odds_job *job, double budget, double *level) {
    const upgrade_ladder *whole = ladder_of(model);
    const upgrade_rules *rules = &whole->rules;
    bool has_curve = budget >= model->least && budget < model->worst &&
                     (!model->may_never_finish || model->ever > 0);
    odds_status status = has_curve ? model->methods->foresee(model, job, budget) : ODDS_OK;
    odds_tails tails = {.done = 1};
    bool ignored_far_tail = job->ignores_far_tail;
    job->ignores_far_tail = true;
    *level = (double)(rules->from < rules->to ? rules->from : rules->to);
    for (size_t to = rules->from + 1; to <= rules->to && status == ODDS_OK &&
                                      tails.done * (double)rules->to > *level * DBL_EPSILON;
         to++) {
        odds_mark mark = odds_take_mark(job);
        upgrade_ladder part = {*rules, .plan = whole->plan};
        odds_model climb;
        part.rules.to = to;
        status = prepare(&part, job, &climb);
        status = status == ODDS_OK ? odds_tails_at(&climb, job, budget, &tails) : status;
        *level += tails.done;
        odds_release(job, mark);
    }
    job->ignores_far_tail = ignored_far_tail;
    return status;
}

odds_status upgrade_mercies(const odds_model *model, odds_job *job, double *mean) {
    const upgrade_ladder *self = ladder_of(model);
    double *is_due = odds_alloc(job, self->states.chain.states, sizeof *is_due);
    for (size_t state = 0; is_due && state < self->states.chain.states; state++) {
        is_due[state] =
            (double)chain_counters_of(&self->states, state)[AT_DROPS] == self->rules.mercy;
    }
    return is_due ? chain_mean_reward(&self->states.chain, (chain_reward){.gain = is_due}, INFINITY,
                                      job, mean)
                  : ODDS_NO_MEMORY;
}

static size_t level_of(const upgrade_ladder *self, size_t state) {
    return (size_t)chain_counters_of(&self->states, state)[AT_LEVEL];
}

static bool can_succeed(const upgrade_level *level) {
    return level->success > 0 || (level->stay > 0 && upgrade_counts_stay(level, 0));
}

/* A player is stuck only below a level that never succeeds. */
static size_t blocking_level(const upgrade_rules *rules, size_t level) {
    level = level < rules->to ? level : rules->restart;
    while (level + 1 < rules->to && can_succeed(&rules->level[level])) {
        level++;
    }
    return level;
}

static void note_state(const upgrade_ladder *self, const int64_t *at, upgrade_facts *facts) {
    size_t level = (size_t)at[AT_LEVEL];
    if (level == self->rules.to) {
        facts->can_destroy = true;
        return;
    }
    bool is_protected = upgrade_is_planned(&self->plan, at);
    upgrade_level attempt = upgrade_attempt(&self->rules, at, is_protected);
    facts->is_protected |= is_protected;
    facts->can_rise |= at[AT_STAYS] > 0;
    facts->can_drop |= attempt.down > 0;
    if (attempt.down > 0 && attempt.down_to > level && level < facts->drops_up) {
        facts->drops_up = level;
    }
}

upgrade_facts upgrade_facts_of(const odds_model *model) {
    const upgrade_ladder *self = ladder_of(model);
    chain_facts chain = chain_facts_of(model);
    upgrade_facts facts = {.rules = self->rules,
                           .stuck = UPGRADE_NO_LEVEL,
                           .drops_up = UPGRADE_NO_LEVEL,
                           .fractional = UPGRADE_NO_LEVEL,
                           .steps = chain.steps};
    if (chain.stuck != CHAIN_NO_STATE) {
        facts.stuck = blocking_level(&self->rules, level_of(self, chain.stuck));
    }
    if (chain.fractional != CHAIN_NO_STATE) {
        facts.fractional = level_of(self, chain.fractional);
    }
    for (size_t i = 0; i < chain.live; i++) {
        note_state(self, chain_counters_of(&self->states, chain.live_state[i]), &facts);
    }
    return facts;
}
