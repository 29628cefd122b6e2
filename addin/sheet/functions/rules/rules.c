/* RULESMODEL, RULESMEAN and RULESRATE. */
#include "core/family/rules/rules.h"

#include "sheet/functions/budget_words.h"
#include "sheet/functions/rules/words.h"
#include "sheet/model/part.h"
#include "sheet/model/questions.h"
#include "sheet/model/spell.h"

#include <math.h>

/* What is kept with the model. */
typedef struct {
    const rules_source *source;
    rules_search search;
} prepared;

/* The states depend on the question, so a constructor finds none. */
static bool check(sheet_call *call) {
    call->as_read = rules_compile(call);
    return call->as_read != NULL;
}

static void spell_grid(sheet_call *call, size_t slot, const rules_grid *grid) {
    sheet_result cells = {.cells = grid->cell, .rows = grid->rows, .columns = grid->columns};
    sheet_value value = sheet_result_as_value(&cells);
    sheet_spell_name(call, slot);
    sheet_spell_value(call, &value);
}

/* Headers and blank rows stay, so that messages count rows as the user's range does. */
static bool spell(sheet_call *call) {
    const rules_source *source = call->as_read;
    spell_grid(call, RULES_RULES, &source->grid);
    spell_grid(call, RULES_VALUES, &source->values.grid);
    sheet_spell_argument(call, RULES_DONE);
    sheet_spell_argument(call, RULES_COST);
    sheet_spell_argument(call, RULES_UNIT);
    return true;
}

static bool fail_without_done(sheet_call *call) {
    return sheet_fail(call, SHEET_VALUE, RULES_DONE, SHEET_NONE, PHRASE(MSG_RULES_NO_DONE));
}

static bool check_answer(sheet_call *call, const prepared *it, odds_status status) {
    return rules_check_search(call, it->source, &it->search) && sheet_check(call, status);
}

/* INFO is where a cell tells why RULESRATE failed, so it goes on to look at the rules. */
static bool describe_without_done(sheet_call *call, prepared *it) {
    size_t from = sheet_said_so_far(call);
    sheet_say(call, PHRASE(MSG_RULES_ONLY_COUNTERS));
    const rules_table *table = &it->source->table;
    if (check_answer(call, it,
                     rules_find_endless(table, RULES_NO_COUNTER, call->job, &it->search))) {
        rules_describe(call, it->source, &it->search);
    } else {
        sheet_say_why(call);
    }
    return sheet_fail_as_said(call, SHEET_VALUE, sheet_whole_argument(SHEET_NONE), from);
}

static bool prepare(sheet_call *call, odds_model *model) {
    prepared *it = rules_alloc(call, 1, sizeof *it);
    if (!it || !(it->source = rules_compile(call))) {
        return false;
    }
    const rules_table *table = &it->source->table;
    if (!table->done) {
        bool is_info = call->whole && call->whole->function->returns == RETURNS_SENTENCE;
        return is_info ? describe_without_done(call, it) : fail_without_done(call);
    }
    call->as_read = it;
    double unit = call->arg[RULES_UNIT].number;
    odds_status status = sheet_hosts_call(call)->arg[COMMON_RUNS].given
                             ? rules_prepare_to_play(table, unit, call->job, &it->search, model)
                             : rules_prepare(table, unit, call->job, &it->search, model);
    if (it->search.referee.scope.fault.kind == FAULT_NOT_WHOLE) {
        model->is_fractional = true; /* ODDSSOLVE then keeps to whole values */
    }
    return status == ODDS_OK || check_answer(call, it, status);
}

static void describe(sheet_call *call, const odds_model *model) {
    const prepared *it = call->as_read;
    rules_describe(call, it->source, &it->search);
    sheet_describe_unit(call, model);
}

/* The plays have met a fault that the search did not reach, or have not all ended. */
static void explain_unsearched(sheet_call *call, const prepared *it) {
    if (!rules_check_search(call, it->source, &it->search) &&
        it->search.referee.scope.fault.kind == FAULT_NONE) {
        size_t from = sheet_said_so_far(call);
        sheet_say(call, PHRASE(MSG_RULES_PLAYS_UNFINISHED));
        sheet_say_why(call);
        sheet_fail_as_said(call, SHEET_NUM, sheet_whole_argument(SHEET_NONE), from);
    }
}

static void explain(sheet_call *call, const odds_model *model, odds_status status) {
    const prepared *it = call->as_read;
    if (it->search.is_too_large) {
        explain_unsearched(call, it);
        return;
    }
    chain_facts facts = chain_facts_of(model);
    bool is_fractional = facts.fractional != CHAIN_NO_STATE &&
                         (status == ODDS_FRACTIONAL_COST || status == ODDS_NO_WORST_CASE);
    if (status == ODDS_NEVER) {
        rules_fail_never(call, it->source, &it->search, model);
    } else if (is_fractional) {
        rules_fail_fractional(call, it->source, &it->search, facts.fractional);
    } else if (status != ODDS_OUT_OF_RANGE || rules_check_search(call, it->source, &it->search)) {
        sheet_explain_budget(call, model, status, RULES_COST, facts.steps);
    }
}

static const sheet_value *merge(sheet_call *call, size_t slot, const sheet_value *later) {
    return slot == RULES_VALUES ? rules_merge_values(call, call->arg[slot].value, later) : later;
}

static const rules_name *find_name(sheet_call *call, const rules_source *source, sheet_cell cell) {
    return cell.kind == CELL_TEXT ? rules_find_name(call, &source->values, sheet_trimmed(cell))
                                  : NULL;
}

static bool has_constant(sheet_call *call, sheet_cell cell, size_t *slot) {
    const rules_source *source = rules_compile(call);
    const rules_name *name = source ? find_name(call, source, cell) : NULL;
    *slot = RULES_VALUES;
    return name && name->counter == RULES_NO_COUNTER && name->list.length == 1;
}

const sheet_family rules_family = {.prepare = prepare,
                                   .describe = describe,
                                   .explain = explain,
                                   .check = check,
                                   .spell = spell,
                                   .merge = merge,
                                   .has_constant = has_constant};

/* Compiles the model, and finds the counter that is asked about. */
static bool open_question(sheet_call *call, prepared *it, size_t *counter) {
    if (!(it->source = rules_compile(call))) {
        return false;
    }
    sheet_cell cell = call->arg[RULES_COUNTER].cell;
    const rules_name *name = find_name(call, it->source, cell);
    if (!name && cell.kind == CELL_TEXT) {
        size_t from = sheet_said_so_far(call);
        rules_say_unknown_name(call, &it->source->values, sheet_trimmed(cell));
        return sheet_fail_as_said(call, SHEET_VALUE, sheet_whole_argument(RULES_COUNTER), from);
    }
    *counter = name ? name->counter : RULES_NO_COUNTER;
    return *counter != RULES_NO_COUNTER ||
           sheet_fail(call, SHEET_VALUE, RULES_COUNTER, SHEET_NONE, PHRASE(MSG_RULES_NO_COUNTER));
}

static bool ask_mean(sheet_call *call) {
    const sheet_arg *tries = &call->arg[RULES_TRIES];
    prepared it;
    size_t counter = 0;
    if (!open_question(call, &it, &counter)) {
        return false;
    }
    if (!tries->given && !it.source->table.done) {
        return fail_without_done(call);
    }
    double most = tries->given ? sheet_whole_tries(tries->number) : INFINITY, mean = 0;
    odds_status status = rules_mean(&it.source->table, counter, most, call->job, &it.search, &mean);
    if (status == ODDS_NEVER) {
        return sheet_fail(call, SHEET_NUM, RULES_DONE, SHEET_NONE, PHRASE(MSG_RULES_MEAN_NEVER));
    }
    if (status == ODDS_TOO_MUCH_WORK && tries->given && !it.search.is_too_large) {
        return sheet_fail(call, SHEET_NUM, RULES_TRIES, SHEET_NONE,
                          PHRASE(MSG_RULES_TOO_MANY_TRIES));
    }
    return check_answer(call, &it, status) && sheet_give_number(call, mean);
}

static bool ask_rate(sheet_call *call) {
    prepared it;
    size_t counter = 0;
    double rate = 0;
    return open_question(call, &it, &counter) &&
           check_answer(call, &it,
                        rules_rate(&it.source->table, counter, call->job, &it.search, &rate)) &&
           sheet_give_number(call, rate);
}

bool fn_rulesmean(sheet_call *call) {
    return sheet_ask_model(call, &rules_family, ask_mean);
}

bool fn_rulesrate(sheet_call *call) {
    return sheet_ask_model(call, &rules_family, ask_rate);
}
