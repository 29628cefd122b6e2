/* ODDSSOLVE: designing backwards. Each trial is the model with one more name and value after its
 * own. */
#include "core/numeric/secant_search.h"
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
    bool has_no_zero;      /* 0 would leave the name off */
    bool refuses_fraction; /* the last trial failed since a cost or a counter was not whole */

    uint16_t name[LONGEST_NAME];
    sheet_cell block[2]; /* for a constant that the user has declared */
} trials;

/* An expression whose default is a number may be given as one too. */
static bool is_one_number(const sheet_call *part, size_t slot) {
    const sheet_parameter *parameter = &part->function->pool[slot];
    const sheet_value *value = part->arg[slot].value;
    bool is_number = parameter->type == TYPE_TEXT
                         ? parameter->fallback > 0 && part->arg[slot].cell.kind != CELL_TEXT
                         : parameter->type != TYPE_LABEL && parameter->type != TYPE_ID;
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

typedef struct {
    bool meets;
    double gap; /* from the target, on a scale that suits a secant */
} verdict;

/* Never finishing is no fault here: it falls short of the target. */
static odds_status judge(const sheet_call *call, odds_model *model, verdict *out) {
    const sheet_arg *chance = &call->arg[MODELS_SHARE];
    double tries = call->arg[COMMON_TRIES].number, mean = 0;
    if (chance->given) {
        odds_tails tails = {0, 1};
        odds_status status = odds_tails_at(model, call->job, sheet_whole_tries(tries), &tails);
        out->meets =
            chance->number == 1 ? model->worst <= tries : odds_reaches(tails, chance->number);
        out->gap = log(tails.done * (1 - chance->number) / (tails.pending * chance->number));
        return status;
    }
    odds_status status = odds_mean(model, call->job, &mean);
    *out = (verdict){status == ODDS_OK && mean <= tries * (1 + TIE), log(mean / tries)};
    return status == ODDS_NEVER || status == ODDS_OUT_OF_RANGE ? ODDS_OK : status;
}

static bool judge_part(const sheet_call *call, sheet_call *part, trials *plan, verdict *out) {
    if (!sheet_prepare(part)) {
        plan->refuses_fraction = part->model.is_fractional;
        return false;
    }
    odds_status status = judge(call, &part->model, out);
    plan->refuses_fraction = status == ODDS_FRACTIONAL_COST;
    return sheet_check_model(part, status);
}

static bool try_value(sheet_call *call, trials *plan, double value, verdict *out) {
    odds_mark mark = odds_take_mark(call->job);
    *plan->value = sheet_number(value);
    sheet_call *part = sheet_open_part(call, &plan->text, 0);
    bool ok = part && (judge_part(call, part, plan, out) || sheet_fail_as_part(call, part));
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

static bool is_between_neighbours(const odds_search *search) {
    return search->holds == floor(search->holds) && fabs(search->holds - search->fails) == 1;
}

/* Whole numbers come first, so they are settled before a model can refuse a fraction. */
static bool bisect(sheet_call *call, trials *plan, double fails, double holds) {
    odds_secant_search search = {.bracket = {.fails = fails, .holds = holds}};
    odds_search *bracket = &search.bracket;
    while (plan->is_whole ? odds_search_whole(bracket) : odds_secant_pick(&search, TOLERANCE)) {
        verdict found = {false, 0};
        if (try_value(call, plan, bracket->at, &found)) {
            odds_secant_tell(&search, found.meets, found.gap);
        } else if (plan->refuses_fraction && is_between_neighbours(bracket)) {
            call->failure = (sheet_failure){0};
            break;
        } else {
            return false;
        }
    }
    return sheet_give_number(call, bracket->holds);
}

bool fn_oddssolve(sheet_call *call) {
    trials plan = {.is_whole = false};
    double low = call->arg[MODELS_LOW].number, high = call->arg[MODELS_HIGH].number;
    verdict at_low = {false, 0}, at_high = {false, 0};
    if (!plan_trials(call, &plan)) {
        return false;
    }
    low = low == 0 && plan.has_no_zero ? high * NEARLY_ZERO : low;
    high = high == 0 && plan.has_no_zero ? low * NEARLY_ZERO : high;
    if (!try_value(call, &plan, low, &at_low) || !try_value(call, &plan, high, &at_high)) {
        return false;
    }
    if (at_low.meets == at_high.meets) {
        return sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE,
                          PHRASE(at_low.meets ? MSG_MODELS_SOLVE_BOTH : MSG_MODELS_SOLVE_NEITHER,
                                 call->arg[MODELS_LOW].number, call->arg[MODELS_HIGH].number));
    }
    low = plan.is_whole ? round(low) : low;
    high = plan.is_whole ? round(high) : high;
    return at_low.meets ? bisect(call, &plan, high, low) : bisect(call, &plan, low, high);
}
