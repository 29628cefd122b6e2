/* ODDSSOLVE: designing backwards. Each trial is the model with one more name and value after its
 * own. */
#include "core/numeric/search.h"
#include "sheet/body.h"
#include "sheet/model/names.h"
#include "sheet/model/part.h"
#include "sheet/model/prepare.h"
#include "sheet/model/questions.h"
#include "sheet/text/unicode.h"

#include <string.h>

/* Well within the promised 1e-9. */
static const double TOLERANCE = 1e-11;

/* A mean that ties with the target, within its own accuracy, meets it. */
static const double TIE = 1e-12;

/* The share of the other end that stands for an end of 0, where a name cannot be 0. */
static const double NEARLY_ZERO = 1e-9;

enum { LONGEST_NAME = 32 };

typedef struct {
    sheet_model_text text; /* ends with the trial's name and value */
    sheet_cell *value;
    bool is_whole;
    bool has_no_zero; /* 0 would leave the name off */

    uint16_t name[LONGEST_NAME];
    sheet_cell block[2]; /* for a constant that the user has declared */
} trials;

static bool is_one_number(const sheet_call *part, size_t slot) {
    const sheet_parameter *parameter = &part->function->pool[slot];
    const sheet_value *value = part->arg[slot].value;
    bool is_number =
        parameter->type != TYPE_TEXT && parameter->type != TYPE_LABEL && parameter->type != TYPE_ID;
    return is_number && slot != part->lead_slot && value->rows * value->columns == 1;
}

static bool find_unknown(sheet_call *call, sheet_call *part, size_t *slot, bool *is_constant) {
    const sheet_function *function = part->function;
    sheet_cell name = call->arg[MODELS_UNKNOWN].cell;
    if (function->names == 0) {
        return sheet_fail(call, SHEET_VALUE, COMMON_MODEL, SHEET_NONE,
                          PHRASE(MSG_MODELS_SOLVE_COMBINATION));
    }
    *is_constant =
        function->family->has_constant && function->family->has_constant(part, name, slot);
    if (*is_constant) {
        return true;
    }
    *slot = sheet_find_name(function, name);
    if (*slot == SHEET_NONE) {
        return function->family->has_constant
                   ? sheet_fail(call, SHEET_VALUE, MODELS_UNKNOWN, SHEET_NONE,
                                PHRASE(MSG_MODELS_SOLVE_NO_CONSTANT))
                   : sheet_fail_unknown_name(call, function, name);
    }
    return is_one_number(part, *slot) || sheet_fail(call, SHEET_VALUE, MODELS_UNKNOWN, SHEET_NONE,
                                                    PHRASE(MSG_MODELS_SOLVE_NOT_ONE_NUMBER));
}

static bool plan_trials(sheet_call *call, trials *out) {
    sheet_model_text *text = &out->text;
    sheet_call *part = sheet_parse_model(call, call->arg[COMMON_MODEL].cell, 0, text)
                           ? sheet_open_part(call, text, 0)
                           : NULL;
    size_t slot = 0;
    bool is_constant = false;
    if (!part || !find_unknown(call, part, &slot, &is_constant)) {
        return false;
    }
    sheet_value *values = odds_alloc(call->job, text->count + 2, sizeof *values);
    if (!values) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    memcpy(values, text->values, text->count * sizeof *values);
    const sheet_parameter *parameter = &text->function->pool[slot];
    const char *name = parameter->name[SHEET_ENGLISH];
    sheet_result pair[2] = {
        {.cell = sheet_text(out->name, sheet_utf8_to_utf16(name, strlen(name), out->name))},
        {.cells = is_constant ? out->block : NULL, .rows = 1, .columns = 2}};
    values[text->count++] = sheet_result_as_value(&pair[0]);
    values[text->count++] = sheet_result_as_value(&pair[1]);
    text->values = values;
    out->block[0] = call->arg[MODELS_UNKNOWN].cell;
    out->value = is_constant ? &out->block[1] : &values[text->count - 1].cell;
    out->is_whole =
        !is_constant && (parameter->type == TYPE_COUNT || parameter->type == TYPE_INTEGER);
    out->has_no_zero = !is_constant && !out->is_whole && parameter->zero_is_default;
    return true;
}

/* Never finishing is no fault here: it falls short of the target. */
static odds_status judge(const sheet_call *call, odds_model *model, bool *meets) {
    const sheet_arg *chance = &call->arg[MODELS_SHARE];
    double tries = call->arg[COMMON_TRIES].number, mean = 0;
    if (chance->given) {
        odds_tails tails = {0, 1};
        odds_status status = odds_tails_at(model, call->job, sheet_whole_tries(tries), &tails);
        *meets = chance->number == 1 ? model->worst <= tries : odds_reaches(tails, chance->number);
        return status;
    }
    odds_status status = odds_mean(model, call->job, &mean);
    *meets = status == ODDS_OK && mean <= tries * (1 + TIE);
    return status == ODDS_NEVER || status == ODDS_OUT_OF_RANGE ? ODDS_OK : status;
}

static bool try_value(sheet_call *call, trials *plan, double value, bool *meets) {
    odds_mark mark = odds_take_mark(call->job);
    *plan->value = sheet_number(value);
    sheet_call *part = sheet_open_part(call, &plan->text, 0);
    bool ok = part &&
              ((sheet_prepare(part) && sheet_check_model(part, judge(call, &part->model, meets))) ||
               sheet_fail_as_part(call, part));
    odds_release(call->job, mark);
    if (!ok && !call->failure.passed_through) {
        size_t from = sheet_said_so_far(call);
        sheet_say_quoting(call, PHRASE(MSG_MODELS_SOLVE_AT),
                          (sheet_cell[]){plan->block[0], *plan->value});
        sheet_say_why(call);
        sheet_fail_as_said(call, call->failure.error, sheet_whole_argument(SHEET_NONE), from);
    }
    return ok;
}

bool fn_oddssolve(sheet_call *call) {
    trials plan;
    double low = call->arg[MODELS_LOW].number, high = call->arg[MODELS_HIGH].number;
    bool low_meets = false, high_meets = false, meets = false;
    if (!plan_trials(call, &plan)) {
        return false;
    }
    low = low == 0 && plan.has_no_zero ? high * NEARLY_ZERO : low;
    high = high == 0 && plan.has_no_zero ? low * NEARLY_ZERO : high;
    if (!try_value(call, &plan, low, &low_meets) || !try_value(call, &plan, high, &high_meets)) {
        return false;
    }
    if (low_meets == high_meets) {
        return sheet_fail(
            call, SHEET_NUM, SHEET_NONE, SHEET_NONE,
            PHRASE(low_meets ? MSG_MODELS_SOLVE_BOTH : MSG_MODELS_SOLVE_NEITHER, low, high));
    }
    low = plan.is_whole ? round(low) : low;
    high = plan.is_whole ? round(high) : high;
    odds_search search = {.fails = low_meets ? high : low, .holds = low_meets ? low : high};
    while (plan.is_whole ? odds_search_whole(&search) : odds_search_real(&search, TOLERANCE)) {
        if (!try_value(call, &plan, search.at, &meets)) {
            return false;
        }
        odds_search_tell(&search, meets);
    }
    return sheet_give_number(call, search.holds);
}
