/* The CHAIN family. */
#include "core/chain/chain.h"
#include "sheet/functions/budget_words.h"
#include "sheet/read/scale.h"
#include "sheet/say/suspect_entries.h"

#include <math.h>

static const double *row_of(const sheet_call *call, size_t state) {
    return call->arg[CHAIN_MOVES].entry + state * call->rows;
}

static size_t count_ways_out(const sheet_call *call, size_t state) {
    const double *row = row_of(call, state);
    size_t ways = 0;
    for (size_t to = 0; to < call->rows; to++) {
        ways += to != state && row[to] > 0;
    }
    return ways;
}

static bool is_end(const chain_rules *rules, size_t state) {
    return rules->first[state] == rules->first[state + 1];
}

/* Points at the row's largest entry. */
static bool fail_row(sheet_call *call, size_t state, const sheet_fit *fit) {
    const sheet_arg *total = &call->arg[CHAIN_TOTAL];
    const double *row = row_of(call, state);
    size_t largest = 0;
    for (size_t to = 1; to < call->rows; to++) {
        largest = row[to] > row[largest] ? to : largest;
    }
    size_t entry = state * call->rows + largest;
    if (total->is_sum || sheet_find_date(&call->arg[CHAIN_MOVES]) == entry) {
        return sheet_fail_fit(call, CHAIN_MOVES, entry, total, fit);
    }
    return sheet_fail(call, SHEET_NUM, CHAIN_MOVES, entry,
                      PHRASE(MSG_CHAIN_ROW_OVER, (double)state, fit->sum, fit->whole));
}

/* Returns how many moves it wrote: none for an end. */
static size_t write_row(const sheet_call *call, size_t state, const sheet_fit *fit,
                        chain_move *move) {
    const double *row = row_of(call, state);
    size_t moves = 0;
    for (size_t to = 0; to < call->rows; to++) {
        if (to != state && row[to] > 0) {
            move[moves++] = (chain_move){to, row[to]};
        }
    }
    double stay = row[state] + fit->nothing * fit->whole;
    if (moves > 0 && stay > 0) {
        move[moves++] = (chain_move){state, stay};
    }
    return moves;
}

static bool read_moves(sheet_call *call, chain_rules *rules) {
    size_t states = call->rows, room = states;
    for (size_t state = 0; state < states; state++) {
        room += count_ways_out(call, state);
    }
    size_t *first = odds_alloc(call->job, states + 1, sizeof *first);
    chain_move *move = odds_alloc(call->job, room, sizeof *move);
    *rules = (chain_rules){states, first, move, .unit = call->arg[CHAIN_UNIT].number};
    if (!first || !move) {
        sheet_fail_status(call, ODDS_NO_MEMORY);
        return false;
    }
    for (size_t state = 0; state < states; state++) {
        sheet_fit fit;
        if (!sheet_fit_rates(row_of(call, state), states, &call->arg[CHAIN_TOTAL], &fit)) {
            return fail_row(call, state, &fit);
        }
        first[state + 1] = first[state] + write_row(call, state, &fit, move + first[state]);
    }
    return true;
}

static bool read_costs(sheet_call *call, chain_rules *rules) {
    double *cost = odds_alloc(call->job, rules->states, sizeof *cost);
    if (!cost) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    for (size_t state = 0; state < rules->states; state++) {
        cost[state] = is_end(rules, state) ? 0 : sheet_at(&call->arg[CHAIN_COST], state);
        if (isnan(cost[state])) {
            return sheet_fail(call, SHEET_VALUE, CHAIN_COST, state, PHRASE(MSG_BLANK_NOT_ALLOWED));
        }
    }
    rules->cost = cost;
    return true;
}

static bool read_state(sheet_call *call, size_t slot, size_t *state) {
    double last = (double)call->rows - 1;
    if (call->arg[slot].number > last) {
        return sheet_fail(call, SHEET_NUM, slot, SHEET_NONE, PHRASE(MSG_CHAIN_NO_SUCH_STATE, last));
    }
    *state = (size_t)call->arg[slot].number;
    return true;
}

/* The first end from `state` on, or the count of states. */
static size_t next_end(const chain_rules *rules, size_t state) {
    while (state < rules->states && !is_end(rules, state)) {
        state++;
    }
    return state;
}

static bool read_goal(sheet_call *call, chain_rules *rules) {
    if (call->arg[CHAIN_GOAL].given) {
        return read_state(call, CHAIN_GOAL, &rules->goal) &&
               (is_end(rules, rules->goal) ||
                sheet_fail(call, SHEET_NUM, CHAIN_GOAL, SHEET_NONE, PHRASE(MSG_CHAIN_NOT_AN_END)));
    }
    rules->goal = next_end(rules, 0);
    if (rules->goal == rules->states) {
        return sheet_fail(call, SHEET_NUM, CHAIN_MOVES, SHEET_NONE, PHRASE(MSG_CHAIN_NO_END));
    }
    size_t another = next_end(rules, rules->goal + 1);
    return another == rules->states ||
           sheet_fail(call, SHEET_NUM, CHAIN_GOAL, SHEET_NONE,
                      PHRASE(MSG_CHAIN_WHICH_END, (double)rules->goal, (double)another));
}

static bool prepare(sheet_call *call, odds_model *model) {
    chain_rules rules;
    return read_moves(call, &rules) && read_costs(call, &rules) &&
           read_state(call, CHAIN_FROM, &rules.from) && read_goal(call, &rules) &&
           sheet_check(call, chain_prepare(&rules, call->job, model));
}

static void describe(sheet_call *call, const odds_model *model) {
    chain_facts facts = chain_facts_of(model);
    const chain_rules *rules = facts.rules;
    sheet_say(call, PHRASE(MSG_CHAIN_STATES, (double)rules->states, (double)rules->from,
                           (double)rules->goal));
    if (rules->from == rules->goal) {
        sheet_say(call, PHRASE(MSG_CHAIN_ALREADY_DONE));
    }
    if (facts.live == 0) {
        return;
    }
    double cheapest = facts.steps.dearest;
    for (size_t i = 0; i < facts.live; i++) {
        cheapest = fmin(cheapest, rules->cost[facts.live_state[i]]);
    }
    sheet_say(call, PHRASE(cheapest < facts.steps.dearest ? MSG_CHAIN_COSTS : MSG_CHAIN_ONE_COST,
                           cheapest, facts.steps.dearest));
    if (call->arg[CHAIN_TOTAL].is_sum) {
        sheet_say(call, PHRASE(MSG_CHAIN_WEIGHTS));
    } else {
        sheet_say(call, PHRASE(MSG_CHAIN_REST_STAYS, call->arg[CHAIN_TOTAL].number));
    }
    if (facts.live + 1 < rules->states && !model->may_never_finish) {
        sheet_say(call, PHRASE(MSG_CHAIN_UNREACHED, (double)(rules->states - facts.live - 1)));
    }
    sheet_describe_unit(call, model);
}

static void explain(sheet_call *call, const odds_model *model, odds_status status) {
    chain_facts facts = chain_facts_of(model);
    if (status == ODDS_NEVER) {
        sheet_message why = is_end(facts.rules, facts.stuck) ? MSG_CHAIN_RUIN : MSG_CHAIN_ENDLESS;
        sheet_fail(call, SHEET_NUM, CHAIN_MOVES, SHEET_NONE,
                   PHRASE(why, (double)facts.stuck, (double)facts.stuck + 1, model->ever));
    } else if (status == ODDS_FRACTIONAL_COST ||
               (status == ODDS_NO_WORST_CASE && facts.fractional != CHAIN_NO_STATE)) {
        sheet_fail(call, SHEET_NUM, CHAIN_COST, facts.fractional,
                   PHRASE(MSG_CHAIN_FRACTIONAL, (double)facts.fractional,
                          facts.rules->cost[facts.fractional]));
    } else {
        sheet_explain_budget(call, model, status, CHAIN_COST, facts.steps);
    }
}

const sheet_family chain_family = {.prepare = prepare, .describe = describe, .explain = explain};
