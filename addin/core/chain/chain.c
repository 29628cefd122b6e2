#include "core/chain/chain.h"

#include "core/chain/budget.h"
#include "core/chain/play.h"
#include "core/chain/solve.h"

typedef struct {
    chain_solver solver;
    chain_dice *dice;
} chain;

static chain_solver *solver_of(const odds_model *model) {
    return &((chain *)model->state)->solver;
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    chain_solver *solver = solver_of(model);
    if (with_sd) {
        chain_outlook outlook = {0};
        odds_status status = chain_solve(&solver->layout, job, &outlook, &out->sd);
        out->mean = outlook.mean;
        return status;
    }
    odds_status status = chain_look_ahead(solver, job);
    out->mean = solver->outlook.mean;
    return status;
}

static odds_status tails(odds_model *model, odds_job *job, double budget, odds_tails *out) {
    return chain_tails(solver_of(model), job, budget, out);
}

static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *paid) {
    chain *self = model->state;
    const chain_rules *rules = &self->solver.layout.rules;
    return rules->play ? rules->play(rules->source, job, random, paid)
                       : chain_play(rules, &self->dice, job, random, paid);
}

static odds_status guess(odds_model *model, odds_job *job, double chance, double *budget) {
    return chain_find_budget(solver_of(model), job, chance, budget);
}

static odds_status foresee(odds_model *model, odds_job *job, double budget) {
    return chain_foresee(solver_of(model), job, budget);
}

static const odds_methods METHODS = {moments, tails, play, guess, foresee};

odds_status chain_prepare(const chain_rules *rules, odds_job *job, odds_model *model) {
    chain *self = odds_alloc(job, 1, sizeof *self);
    if (!self) {
        return ODDS_NO_MEMORY;
    }
    const chain_layout *layout = &self->solver.layout;
    odds_status status = chain_lay_out(rules, job, &self->solver.layout);
    if (status != ODDS_OK) {
        return status;
    }
    /* With a fractional cost the bounds are left open, so that no budget is answered by them. */
    bool has_bounds = layout->facts.fractional == CHAIN_NO_STATE && layout->live > 0;
    *model = (odds_model){.methods = &METHODS,
                          .state = self,
                          .least = has_bounds ? layout->least : 0,
                          .worst = has_bounds || layout->live == 0 ? layout->worst : INFINITY,
                          .may_never_finish = layout->facts.stuck != CHAIN_NO_STATE};
    if (model->may_never_finish && layout->live > 0) {
        status = chain_look_ahead(&self->solver, job);
        model->ever = self->solver.outlook.done;
    }
    return status;
}

chain_facts chain_facts_of(const odds_model *model) {
    return chain_layout_facts(&solver_of(model)->layout);
}
