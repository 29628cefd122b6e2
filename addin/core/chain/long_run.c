/* The means of rewards.h that are found from every state at once. */
#include "core/chain/rewards.h"

#include "core/chain/eliminate.h"

/* Sets the mean of `cost` from each live state. */
static odds_status solve_each(chain_layout layout, double *cost, odds_job *job, odds_dd *mean) {
    chain_outlook outlook;
    layout.cost = cost;
    return layout.live > 0 ? chain_solve_sparse(&layout, job, &outlook, NULL, mean) : ODDS_OK;
}

odds_status chain_mean_from_each(const chain_rules *rules, odds_job *job, odds_dd *mean) {
    for (size_t state = 0; state < rules->states; state++) {
        mean[state] = dd_of(state == rules->goal ? 0 : INFINITY);
    }
    odds_mark mark = odds_take_mark(job);
    chain_layout layout;
    odds_status status = chain_lay_out(rules, CHAIN_ANY_START, job, &layout);
    status = status == ODDS_OK ? solve_each(layout, layout.cost, job, mean) : status;
    odds_release(job, mark);
    return status;
}

enum { PAID, GAINED, LOST, PARTS };

/* The long run, by the renewal-reward theorem: in a recurrent class, the rate is the mean gain over
 * the mean cost of one return to any of its states, its anchor. Moves into an anchor are led to the
 * goal, so that a return is a whole play. */
typedef struct {
    const chain_rules *rules;
    chain_layout laps;
    bool *is_anchor;
    size_t anchors, last_anchor;
    bool can_stop; /* at the goal or a dead end */
    double *scratch;
    odds_dd *mean[PARTS];
} renewal;

static bool is_recurrent(const chain_layout *layout, size_t component) {
    const chain_rules *rules = &layout->rules;
    size_t end = layout->opening[component + 1];
    for (size_t row = layout->opening[component]; row < end; row++) {
        for (size_t m = rules->first[layout->order[row]]; m < rules->first[layout->order[row] + 1];
             m++) {
            if (layout->place[rules->move[m].to] >= end) {
                return false;
            }
        }
    }
    return true;
}

/* A component's last state is the one that most lead to, so its returns are short. */
static odds_status cut_at_anchors(renewal *r, odds_job *job) {
    const chain_rules *rules = r->rules;
    size_t moves = rules->first[rules->states];
    chain_move *move = odds_alloc(job, moves, sizeof *move);
    odds_mark mark = odds_take_mark(job);
    chain_layout layout;
    odds_status status = move ? chain_lay_out(rules, CHAIN_REACHED, job, &layout) : ODDS_NO_MEMORY;
    if (status != ODDS_OK) {
        return status;
    }
    for (size_t c = 0; c < layout.components; c++) {
        if (is_recurrent(&layout, c)) {
            r->last_anchor = layout.order[layout.opening[c + 1] - 1];
            r->is_anchor[r->last_anchor] = true;
            r->anchors++;
        }
    }
    for (size_t m = 0; m < moves; m++) {
        r->can_stop |= layout.place[rules->move[m].to] >= layout.live;
    }
    odds_release(job, mark);
    for (size_t m = 0; m < moves; m++) {
        move[m] = rules->move[m];
        move[m].to = r->is_anchor[move[m].to] ? rules->goal : move[m].to;
    }
    chain_rules laps = *rules;
    laps.move = move;
    return chain_lay_out(&laps, CHAIN_ANY_START, job, &r->laps);
}

static odds_status solve_laps(renewal *r, size_t part, const double *values, double sign,
                              odds_job *job) {
    bool is_needed = false;
    for (size_t state = 0; state < r->rules->states; state++) {
        r->scratch[state] = fmax(sign * values[state], 0);
        is_needed |= r->scratch[state] > 0;
        r->mean[part][state] = dd_of(0);
    }
    return is_needed ? solve_each(r->laps, r->scratch, job, r->mean[part]) : ODDS_OK;
}

/* The rate of each class, as the gain of the steps into its anchor. */
static odds_status write_rates(const renewal *r, double *rate, double *entering) {
    const chain_rules *rules = r->rules;
    for (size_t state = 0; state < rules->states; state++) {
        odds_dd paid = r->mean[PAID][state],
                gained = dd_sub(r->mean[GAINED][state], r->mean[LOST][state]);
        if (r->is_anchor[state] && paid.hi == 0) {
            return ODDS_NEVER;
        }
        rate[state] = r->is_anchor[state] ? gained.hi / paid.hi : 0;
        if (r->is_anchor[state] && !(isfinite(paid.hi) && isfinite(rate[state]))) {
            return ODDS_OUT_OF_RANGE;
        }
    }
    for (size_t state = 0; state < rules->states; state++) {
        double whole = 0, sum = 0;
        for (size_t m = rules->first[state]; m < rules->first[state + 1]; m++) {
            whole += rules->move[m].weight;
            sum += rules->move[m].weight * rate[rules->move[m].to];
        }
        entering[state] = whole > 0 ? sum / whole : 0;
    }
    return ODDS_OK;
}

static odds_status long_run_gain(renewal *r, const double *gain, odds_job *job, double *answer) {
    const chain_rules *rules = r->rules;
    double *rate = odds_alloc(job, rules->states, sizeof *rate);
    double *entering = odds_alloc(job, rules->states, sizeof *entering);
    odds_status status = rate && entering ? cut_at_anchors(r, job) : ODDS_NO_MEMORY;
    if (status != ODDS_OK || r->anchors == 0) {
        return status;
    }
    status = solve_laps(r, PAID, rules->cost, 1, job);
    status = status == ODDS_OK ? solve_laps(r, GAINED, gain, 1, job) : status;
    status = status == ODDS_OK ? solve_laps(r, LOST, gain, -1, job) : status;
    status = status == ODDS_OK ? write_rates(r, rate, entering) : status;
    if (status != ODDS_OK || (r->anchors == 1 && !r->can_stop)) {
        *answer = rate[r->last_anchor];
        return status;
    }
    status = solve_laps(r, GAINED, entering, 1, job);
    status = status == ODDS_OK ? solve_laps(r, LOST, entering, -1, job) : status;
    *answer = dd_sub(r->mean[GAINED][rules->from], r->mean[LOST][rules->from]).hi;
    return status;
}

odds_status chain_long_run_gain(const chain_rules *rules, const double *gain, odds_job *job,
                                double *rate) {
    odds_mark mark = odds_take_mark(job);
    renewal r = {.rules = rules};
    r.is_anchor = odds_alloc(job, rules->states, sizeof *r.is_anchor);
    r.scratch = odds_alloc(job, rules->states, sizeof *r.scratch);
    bool has_memory = r.is_anchor && r.scratch;
    for (size_t part = 0; part < PARTS; part++) {
        r.mean[part] = odds_alloc(job, rules->states, sizeof *r.mean[part]);
        has_memory &= r.mean[part] != NULL;
    }
    *rate = 0;
    odds_status status = has_memory ? long_run_gain(&r, gain, job, rate) : ODDS_NO_MEMORY;
    odds_release(job, mark);
    return status;
}
