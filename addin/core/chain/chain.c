#include "core/chain/chain.h"

#include "core/chain/budget.h"
#include "core/chain/play.h"
#include "core/chain/rounding.h"
#include "core/chain/solve.h"

/* For naming a unit, beyond what the question had. */
static const double ADVICE_WORK = ODDS_WORK_LIMIT / 8;

/* The solver's layout is `exact` too, unless a `unit` rounds some cost. */
typedef struct {
    chain_layout exact;
    chain_solver solver;
    chain_dice *dice;
} chain;

static bool is_rounded(const chain *self) {
    return self->solver.layout.rules.states > self->exact.rules.states;
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    chain *self = model->state;
    chain_outlook outlook = {0};
    odds_status status;
    if (with_sd || is_rounded(self)) {
        status = with_sd ? chain_solve(&self->solver.layout, job, &outlook, &out->sd)
                         : chain_solve(&self->exact, job, &outlook, NULL);
    } else {
        status = chain_look_ahead(&self->solver, job);
        outlook = self->solver.outlook;
    }
    out->mean = outlook.mean;
    return status;
}

static odds_status tails(odds_model *model, odds_job *job, double budget, odds_tails *out) {
    return chain_tails(&((chain *)model->state)->solver, job, budget, out);
}

/* Only the chain knows when a player can no longer finish. */
static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *paid) {
    chain *self = model->state;
    const chain_rules *rules = &self->exact.rules;
    return rules->play && !model->may_never_finish
               ? rules->play(rules->source, job, random, paid)
               : chain_play(&self->exact, &self->dice, job, random, paid);
}

static odds_status guess(odds_model *model, odds_job *job, double chance, double *budget) {
    return chain_find_budget(&((chain *)model->state)->solver, job, chance, budget);
}

static odds_status foresee(odds_model *model, odds_job *job, double budget) {
    return chain_foresee(&((chain *)model->state)->solver, job, budget);
}

static const odds_methods METHODS = {
    .moments = moments, .tails = tails, .play = play, .guess = guess, .foresee = foresee};

static odds_status lay_out_rounded(const chain_layout *exact, double unit, odds_job *job,
                                   chain_layout *layout) {
    chain_rules rules = exact->rules, rounded;
    rules.unit = unit;
    *layout = *exact;
    odds_status status = chain_round_costs(&rules, job, &rounded);
    return rounded.states > rules.states ? chain_lay_out(&rounded, CHAIN_ON_THE_WAY, job, layout)
                                         : status;
}

odds_status chain_prepare(const chain_rules *rules, odds_job *job, odds_model *model) {
    chain *self = odds_alloc(job, 1, sizeof *self);
    if (!self) {
        return ODDS_NO_MEMORY;
    }
    chain_layout *layout = &self->solver.layout;
    odds_status status = chain_lay_out(rules, CHAIN_ON_THE_WAY, job, &self->exact);
    status = status == ODDS_OK ? lay_out_rounded(&self->exact, rules->unit, job, layout) : status;
    if (status != ODDS_OK) {
        return status;
    }
    /* With a fractional cost the bounds are left open, so that no budget is answered by them. */
    bool has_bounds = layout->facts.fractional == CHAIN_NO_STATE && layout->live > 0;
    *model = (odds_model){.methods = &METHODS,
                          .state = self,
                          .least = has_bounds ? layout->least : 0,
                          .worst = has_bounds || layout->live == 0 ? layout->worst : INFINITY,
                          .step = has_bounds ? layout->facts.steps.unit : 0,
                          .is_fractional = layout->facts.fractional != CHAIN_NO_STATE,
                          .may_never_finish = layout->facts.stuck != CHAIN_NO_STATE};
    if (model->may_never_finish && layout->live > 0) {
        status = chain_look_ahead(&self->solver, job);
        model->ever = self->solver.outlook.done;
    }
    return status;
}

chain_facts chain_facts_of(const odds_model *model) {
    const chain *self = model->state;
    chain_facts facts = self->exact.facts;
    facts.rules = &self->exact.rules;
    facts.fractional = self->solver.layout.facts.fractional;
    facts.is_rounded = is_rounded(self);
    facts.steps = self->solver.layout.facts.steps;
    facts.steps.dearest = self->exact.facts.steps.dearest;
    facts.steps.model = model;
    return facts;
}

/* In a job of its own, since the question may have left no memory. */
double chain_unit_that_fits(const odds_model *model, odds_job *job) {
    const chain *self = model->state;
    double unit = 1, present = self->solver.layout.facts.steps.unit;
    odds_job trial;
    odds_job_start(&trial);
    odds_loan loan = odds_lend(&trial, job->work_left >= 0 ? ADVICE_WORK : 0);
    bool fits = false;
    while (!fits && 10 * unit <= self->exact.facts.steps.dearest && trial.work_left > 0) {
        unit *= 10;
        chain_solver solver = {.needs_far_tail = self->solver.needs_far_tail};
        fits = unit > present &&
               lay_out_rounded(&self->exact, unit, &trial, &solver.layout) == ODDS_OK &&
               chain_surely_fits(&solver, &trial, self->solver.asked);
        odds_release(&trial, 0);
    }
    job->work_left -= odds_end_loan(&trial, loan);
    return fits ? unit : 0;
}

odds_status chain_unrounded_sd(const odds_model *model, odds_job *job, double *sd) {
    const chain *self = model->state;
    chain_outlook outlook;
    *sd = 0;
    return self->exact.live > 0 ? chain_solve(&self->exact, job, &outlook, sd) : ODDS_OK;
}
