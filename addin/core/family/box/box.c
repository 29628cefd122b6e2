#include "core/family/box/box.h"

#include "core/chain/rewards.h"
#include "core/dist/hyper/hyper.h"
#include "core/family/box/play.h"
#include "core/family/box/states.h"
#include "core/model/play_only.h"
#include "core/numeric/sum.h"

#include <math.h>

/* Prices such as 0.1 may sum to a hair over the budget that they meet. */
static const double BUDGET_SLACK = 1 + 1e-13;

typedef struct {
    box_rules rules;
    chain_states states;
    double left[]; /* for a play */
} box_state;

typedef struct {
    size_t finishable;
    double stock;
    bool is_deck; /* every piece is as likely as any other, at every draw */
} census;

static census take_census(const box_rules *rules) {
    census c = {.is_deck = true};
    double weight = 0;
    for (const box_row *row = rules->row; row < rules->row + rules->rows; row++) {
        if (box_can_draw(*row)) {
            c.finishable += box_can_finish(*row);
            c.stock += row->stock;
            c.is_deck = c.is_deck && row->earliest <= 1 && (weight == 0 || weight == row->weight);
            weight = row->weight;
        }
    }
    return c;
}

/* So many draws use up all that they can take. That may open more rows, or it is the end. */
double box_most_draws(const box_rules *rules) {
    double draws = -1, open = 0;
    while (open > draws) {
        draws = open;
        open = 0;
        for (const box_row *row = rules->row; row < rules->row + rules->rows; row++) {
            open += box_can_draw(*row) && row->earliest <= draws + 1 ? row->stock : 0;
        }
    }
    return draws;
}

static odds_status play_source(void *source, odds_job *job, odds_random *random, double *paid) {
    box_state *state = source;
    return box_play(&state->rules, state->left, job, random, paid);
}

static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *paid) {
    return play_source(model->state, job, random, paid);
}

/* The one place that chooses a method. */
odds_status box_model(const box_rules *rules, odds_job *job, odds_model *model, bool *is_chain) {
    static const odds_methods PLAY_ONLY = {
        .moments = odds_refuse_moments, .tails = odds_refuse_tails, .play = play};
    box_state *state = odds_alloc(job, 1, sizeof *state + rules->rows * sizeof(double));
    census c = take_census(rules);
    *model = (odds_model){&PLAY_ONLY, state, .worst = INFINITY,
                          .may_never_finish = c.finishable < rules->rows_to_finish};
    *is_chain = false;
    if (!state) {
        return ODDS_NO_MEMORY;
    }
    state->rules = *rules;
    if (model->may_never_finish) {
        return ODDS_OK;
    }
    odds_mark mark = odds_take_mark(job);
    odds_status status = c.is_deck && c.finishable == rules->rows_to_finish
                             ? box_find_draws(rules, job, &state->states)
                             : box_find_states(rules, job, INFINITY, &state->states);
    if (status != ODDS_OK) {
        odds_release(job, mark);
        return box_most_draws(rules) == c.stock ? ODDS_OK : status;
    }
    chain_rules *chain = &state->states.chain;
    chain->source = state;
    chain->play = play_source;
    chain->unit = rules->unit;
    *is_chain = true;
    return chain_prepare(chain, job, model);
}

static double draws_within(const box_rules *rules, double budget) {
    odds_sum paid = {0};
    for (size_t i = 0; i < rules->costs; i++) {
        odds_sum_add(&paid, rules->cost[i]);
        if (odds_sum_value(paid) > budget * BUDGET_SLACK) {
            return (double)i;
        }
    }
    double last = rules->cost[rules->costs - 1];
    return last > 0
               ? (double)rules->costs + floor((budget * BUDGET_SLACK - odds_sum_value(paid)) / last)
               : INFINITY;
}

/* Among equal weights, each row's count is hypergeometric. */
static odds_status sum_hypergeometric_tails(const box_rules *rules, odds_job *job, double stock,
                                            double draws, double *mean) {
    odds_status status = ODDS_OK;
    for (const box_row *row = rules->row; status == ODDS_OK && row < rules->row + rules->rows;
         row++) {
        hyper_table table = {row->need, draws - row->need, row->stock - row->need,
                             (stock - draws) - (row->stock - row->need)};
        odds_tails tails = {.done = table.b >= 0};
        if (box_can_finish(*row)) {
            status = table.b >= 0 && table.d >= 0 ? hyper_tails(job, &table, &tails) : ODDS_OK;
            *mean += tails.done;
        }
    }
    return status;
}

odds_status box_mean_finished(const box_rules *rules, odds_job *job, double budget, double *mean) {
    census c = take_census(rules);
    double draws = fmin(draws_within(rules, budget), box_most_draws(rules));
    *mean = draws == c.stock ? (double)c.finishable : 0;
    if (draws == 0 || draws == c.stock || c.finishable == 0) {
        return ODDS_OK;
    }
    if (c.is_deck) {
        return sum_hypergeometric_tails(rules, job, c.stock, draws, mean);
    }
    box_rules whole_set = {rules->row, rules->rows, c.finishable, (double[]){1}, .costs = 1};
    odds_mark mark = odds_take_mark(job);
    chain_states states;
    odds_status status = box_find_states(&whole_set, job, draws, &states);
    if (status == ODDS_OK) {
        status = chain_mean_reward(&states.chain, (chain_reward){.gain = states.gain}, INFINITY,
                                   job, mean);
    }
    odds_release(job, mark);
    return status;
}
