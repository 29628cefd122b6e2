/* ODDSSUM, ODDSEACH, ODDSALL and ODDSANY, which are families whose rules are other models, and
 * ODDSPLAN. */
#include "sheet/body.h"
#include "sheet/model/part.h"
#include "sheet/model/parts.h"
#include "sheet/model/questions.h"
#include "sheet/model/spell.h"
#include "sheet/read/cell.h"
#include "sheet/text/span.h"

#include <math.h>

static const double WORK_PER_CELL = 25;

static bool add_range(sheet_call *call, sheet_parts *parts, const sheet_value *value) {
    if (!odds_spend(call->job, WORK_PER_CELL * (double)value->rows * (double)value->columns)) {
        return sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
    }
    for (size_t i = 0; i < value->rows * value->columns; i++) {
        sheet_cell cell = sheet_cell_at(value, i / value->columns, i % value->columns);
        if (!sheet_is_blank(cell) && !sheet_add_part(call, parts, cell)) {
            return false;
        }
    }
    return true;
}

static bool add_argument(sheet_call *call, sheet_parts *parts, size_t slot) {
    const sheet_value *value = call->arg[slot].value;
    return sheet_is_lone(value)
               ? sheet_add_part(call, parts, sheet_lone_cell(value))
               : sheet_fail(call, SHEET_VALUE, slot, SHEET_NONE, PHRASE(MSG_MODELS_ONE_PART));
}

/* Leaves them in `as_read`. NULL on failure. */
static sheet_parts *open_parts(sheet_call *call) {
    sheet_parts *parts = odds_alloc(call->job, 1, sizeof *parts);
    if (!parts) {
        sheet_fail_status(call, ODDS_NO_MEMORY);
        return NULL;
    }
    call->as_read = parts;
    bool ok = true;
    for (size_t place = 0; ok && place < call->function->arguments; place++) {
        ok = add_argument(call, parts, call->function->slot[place]);
    }
    for (size_t i = 0; ok && i < call->more_count; i++) {
        ok = add_range(call, parts, &call->more[i]);
    }
    if (ok && parts->count == 0) {
        ok = sheet_fail(call, SHEET_VALUE, SHEET_NONE, SHEET_NONE, PHRASE(MSG_MODELS_NO_PARTS));
    }
    return ok ? parts : NULL;
}

/* A count of times is whole. A model's own fractions show only once it is prepared. */
static bool check_outer(sheet_call *call, const sheet_parts *parts) {
    if (call->function->family != &oddseach_family) {
        return true;
    }
    double times = parts->call[0] ? 0 : parts->cell[0].number;
    bool is_whole = sheet_whole_tries(times) >= times * (1 - 1e-15) &&
                    !(parts->model && parts->model[0]->is_fractional);
    return is_whole || sheet_fail(call, SHEET_NUM, MODELS_OUTER, SHEET_NONE,
                                  PHRASE(MSG_MODELS_FRACTIONAL_OUTER));
}

/* Each part was prepared by its own constructor, so only the nesting is gone through again. */
static bool check(sheet_call *call) {
    const sheet_parts *parts = open_parts(call);
    for (size_t i = 0; parts && i < parts->count; i++) {
        sheet_call *part = parts->call[i];
        if (part && part->function->family->check == check && !check(part)) {
            return sheet_fail_as_part(call, part);
        }
    }
    return parts && check_outer(call, parts);
}

static bool spell(sheet_call *call) {
    const sheet_parts *parts = call->as_read;
    for (size_t i = 0; i < parts->count; i++) {
        if (!parts->call[i]) {
            sheet_spell_value(call,
                              &(sheet_value){.cell = parts->cell[i], .rows = 1, .columns = 1});
            continue;
        }
        sheet_span text = sheet_trimmed(parts->cell[i]);
        size_t sign = text.at[0] == '=';
        sheet_spell_comma(call);
        sheet_say_units(call, text.at + sign, text.length - sign);
    }
    return true;
}

typedef odds_model *combiner(odds_builder *builder, odds_model *const *parts, size_t count);

static bool prepare_with(sheet_call *call, combiner *combine, odds_model *model) {
    sheet_parts *parts = open_parts(call);
    if (!parts || !sheet_prepare_parts(call, parts) || !check_outer(call, parts)) {
        return false;
    }
    odds_builder builder = {call->job, ODDS_OK};
    const odds_model *made = combine(&builder, parts->model, parts->count);
    if (made) {
        *model = *made;
    }
    return sheet_check(call, builder.status);
}

static odds_model *compound(odds_builder *builder, odds_model *const *parts, size_t count) {
    return odds_compound(builder, parts[0], parts[count - 1]);
}

static bool prepare_sum(sheet_call *call, odds_model *model) {
    return prepare_with(call, odds_total, model);
}

static bool prepare_each(sheet_call *call, odds_model *model) {
    return prepare_with(call, compound, model);
}

/* Their moments are sums of the parts' tails, to which a far tail's own digits add nothing. */
static bool prepare_extreme(sheet_call *call, combiner *combine, odds_model *model) {
    const sheet_arg *asked = sheet_hosts_call(call)->arg;
    if (!asked[COMMON_TRIES].given && !asked[COMMON_CHANCE].given) {
        call->job->ignores_far_tail = true;
    }
    return prepare_with(call, combine, model);
}

static bool prepare_all(sheet_call *call, odds_model *model) {
    return prepare_extreme(call, odds_maximum, model);
}

static bool prepare_any(sheet_call *call, odds_model *model) {
    return prepare_extreme(call, odds_minimum, model);
}

static void describe(sheet_call *call, const odds_model *model) {
    const sheet_family *family = call->function->family;
    const sheet_parts *parts = call->as_read;
    sheet_say(call, PHRASE(family == &oddssum_family    ? MSG_MODELS_SUM
                           : family == &oddseach_family ? MSG_MODELS_EACH
                           : family == &oddsall_family  ? MSG_MODELS_ALL
                                                        : MSG_MODELS_ANY,
                           (double)parts->count));
    if (model->worst == 0 && family != &oddssum_family) {
        sheet_say(call, PHRASE(MSG_MODELS_NOTE_BLANK_IS_ZERO));
    }
    sheet_describe_parts(call, parts);
}

static void explain(sheet_call *call, const odds_model *model, odds_status status) {
    (void)model;
    sheet_explain_parts(call, call->as_read, status);
}

#define COMBINATION(how)                                                                           \
    { .prepare = (how), .describe = describe, .explain = explain, .check = check, .spell = spell }

const sheet_family oddssum_family = COMBINATION(prepare_sum),
                   oddseach_family = COMBINATION(prepare_each),
                   oddsall_family = COMBINATION(prepare_all),
                   oddsany_family = COMBINATION(prepare_any);

static bool read_budget(sheet_call *call, size_t stage, double *budgets) {
    const sheet_value *value = &call->more[2 * stage];
    sheet_cell cell = sheet_lone_cell(value), budget = sheet_interpret(call, cell).cell;
    sheet_spot nowhere = sheet_whole_argument(SHEET_NONE);
    if (cell.kind == CELL_ERROR) {
        return sheet_pass_error(call, cell.error, nowhere);
    }
    if (!sheet_is_lone(value) || !sheet_is_lone(value + 1) || budget.kind != CELL_NUMBER) {
        return sheet_fail(call, SHEET_VALUE, SHEET_NONE, SHEET_NONE, PHRASE(MSG_MODELS_PLAN_PAIRS));
    }
    double before = stage > 0 ? budgets[stage - 1] : 0;
    budgets[stage] = sheet_whole_tries(budget.number);
    return (budgets[stage] >= before && isfinite(budget.number)) ||
           sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE,
                      PHRASE(MSG_MODELS_PLAN_FALLS, (double)stage + 1, budget.number, before));
}

bool fn_oddsplan(sheet_call *call) {
    double budgets[SHEET_MAX_VALUES / 2] = {0}, chance = 0;
    sheet_parts parts = {0};
    if (call->more_count == 0 || call->more_count % 2 != 0) {
        return sheet_fail(call, SHEET_VALUE, SHEET_NONE, SHEET_NONE, PHRASE(MSG_MODELS_PLAN_PAIRS));
    }
    for (size_t stage = 0; stage < call->more_count / 2; stage++) {
        if (!read_budget(call, stage, budgets) ||
            !sheet_add_part(call, &parts, sheet_lone_cell(&call->more[2 * stage + 1]))) {
            return false;
        }
    }
    if (!sheet_prepare_parts(call, &parts)) {
        return false;
    }
    call->job->ignores_far_tail = true;
    odds_status status = odds_within_budgets(call->job, parts.model, budgets, parts.count, &chance);
    if (!sheet_check(call, status)) {
        sheet_explain_parts(call, &parts, status);
        return false;
    }
    return sheet_give_number(call, chance);
}
