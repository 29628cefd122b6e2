/* BOXMODEL. */
#include "core/family/box/box.h"
#include "sheet/functions/budget_words.h"

#include <math.h>

/* Past this a weight times a stock could overflow, and all the weights are scaled down. */
static const double HEAVY = 0x1p900, LIGHTER = 0x1p-100;

typedef struct {
    box_rules rules;
    size_t wanted;
    double stock;
    bool is_chain;
    box_row row[];
} box;

static bool read_rows(sheet_call *call, box *b) {
    const sheet_arg *arg = call->arg;
    double heaviest = 0;
    for (size_t i = 0; i < call->rows; i++) {
        b->row[i] = (box_row){sheet_at(&arg[BOX_WEIGHTS], i), sheet_at(&arg[BOX_STOCK], i),
                              sheet_at(&arg[BOX_NEED], i), sheet_at(&arg[BOX_EARLIEST], i)};
        b->wanted += b->row[i].need > 0;
        b->stock += b->row[i].stock;
        heaviest = fmax(heaviest, b->row[i].weight);
    }
    for (size_t i = 0; i < call->rows && heaviest > HEAVY; i++) {
        b->row[i].weight *= LIGHTER;
    }
    if (b->stock >= ODDS_MAX_COUNT) {
        return sheet_fail(call, SHEET_NUM, BOX_STOCK, SHEET_NONE, PHRASE(MSG_BOX_TOO_MUCH_STOCK));
    }
    if (b->wanted == 0) {
        return sheet_fail(call, SHEET_NUM, BOX_NEED, SHEET_NONE, PHRASE(MSG_SET_NONE_WANTED));
    }
    return !arg[BOX_ANY].given || arg[BOX_ANY].number <= (double)b->wanted ||
           sheet_fail(call, SHEET_NUM, BOX_ANY, SHEET_NONE,
                      PHRASE(MSG_SET_ANY_TOO_MANY, (double)b->wanted));
}

/* In the job's memory; NULL on failure. */
static box *read_box(sheet_call *call) {
    const sheet_arg *any = &call->arg[BOX_ANY], *cost = &call->arg[BOX_COST];
    box *b = odds_alloc(call->job, 1, sizeof *b + call->rows * sizeof *b->row);
    if (!sheet_check(call, b ? ODDS_OK : ODDS_NO_MEMORY) || !b || !read_rows(call, b)) {
        return NULL;
    }
    b->rules = (box_rules){.row = b->row,
                           .rows = call->rows,
                           .rows_to_finish = any->given ? (size_t)any->number : b->wanted,
                           .cost = cost->entry ? cost->entry : &cost->number,
                           .costs = cost->entry ? cost->rows : 1,
                           .unit = call->arg[BOX_UNIT].number};
    return b;
}

static bool check(sheet_call *call) {
    return read_box(call) != NULL;
}

static bool prepare(sheet_call *call, odds_model *model) {
    box *b = read_box(call);
    call->as_read = b;
    if (!b) {
        return false;
    }
    odds_status status = box_model(&b->rules, call->job, model, &b->is_chain);
    return status == ODDS_OK ||
           sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE, PHRASE(MSG_BOX_TOO_LARGE));
}

static void describe(sheet_call *call, const odds_model *model) {
    const box *b = call->as_read;
    const box_rules *rules = &b->rules;
    double late = 0, latest = 0, lightest = INFINITY, heaviest = 0;
    for (const box_row *row = b->row; row < b->row + rules->rows; row++) {
        late += row->earliest > 1;
        latest = fmax(latest, row->earliest);
        lightest = fmin(lightest, row->weight);
        heaviest = fmax(heaviest, row->weight);
    }
    sheet_say(call, PHRASE(lightest < heaviest ? MSG_BOX_WEIGHTED : MSG_BOX_EVEN, b->stock,
                           (double)rules->rows));
    if (late > 0) {
        sheet_say(call, PHRASE(MSG_BOX_LATE_ROWS, late, latest));
    }
    sheet_message goal = rules->rows_to_finish < b->wanted ? MSG_SET_GOAL_ANY
                         : b->wanted == 1                  ? MSG_SET_GOAL_ONE
                                                           : MSG_SET_GOAL_ALL;
    sheet_say(call, PHRASE(goal, (double)b->wanted, (double)rules->rows_to_finish));
    sheet_say(call, PHRASE(rules->costs > 1 ? MSG_BOX_COSTS : MSG_BOX_ONE_COST, rules->cost[0],
                           (double)rules->costs, rules->cost[rules->costs - 1]));
    if (b->is_chain) {
        sheet_describe_unit(call, model);
    }
}

static void explain_never(sheet_call *call, const box *b, const odds_model *model) {
    if (b->is_chain) {
        sheet_fail(call, SHEET_NUM, BOX_EARLIEST, SHEET_NONE,
                   PHRASE(MSG_BOX_RUNS_DRY, box_most_draws(&b->rules), model->ever));
        return;
    }
    size_t i = 0;
    while (b->row[i].need == 0 || box_can_finish(b->row[i])) {
        i++;
    }
    if (b->row[i].weight == 0) {
        sheet_fail(call, SHEET_NUM, BOX_WEIGHTS, i, PHRASE(MSG_BOX_NO_WEIGHT));
    } else {
        sheet_fail(
            call, SHEET_NUM, BOX_NEED, i,
            PHRASE(MSG_BOX_SHORT_STOCK, sheet_place(call, i), b->row[i].need, b->row[i].stock));
    }
}

static void explain(sheet_call *call, const odds_model *model, odds_status status) {
    const box *b = call->as_read;
    if (status == ODDS_NEVER || (status == ODDS_UNREACHABLE && !b->is_chain)) {
        explain_never(call, b, model);
    } else if (status == ODDS_FRACTIONAL_COST ||
               (status == ODDS_NO_WORST_CASE && model->is_fractional)) {
        sheet_fail(call, SHEET_NUM, BOX_COST, SHEET_NONE, PHRASE(MSG_BOX_FRACTIONAL));
    } else if (b->is_chain) {
        sheet_explain_budget(call, model, status, BOX_COST, chain_facts_of(model).steps);
    } else if (status == ODDS_TOO_MUCH_WORK || status == ODDS_NO_MEMORY) {
        sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE, PHRASE(MSG_BOX_TOO_LARGE));
    }
}

/* Prices need not be whole, so neither is the budget. */
static bool count(sheet_call *call, double whole_budget, double *mean) {
    (void)whole_budget;
    double budget = call->arg[COMMON_TRIES].number;
    const box *b = read_box(call);
    return b && (box_mean_finished(&b->rules, call->job, budget, mean) == ODDS_OK ||
                 sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE, PHRASE(MSG_BOX_TOO_LARGE)));
}

const sheet_family box_family = {
    .prepare = prepare, .describe = describe, .explain = explain, .count = count, .check = check};
