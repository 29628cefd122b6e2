#include "sheet/check/curve.h"

#include "sheet/dispatch.h"
#include "sheet/text/number.h"

#include <string.h>

/* Each is 0 where it is left off. */
typedef struct {
    double hard, soft, step;
} curve;

typedef struct {
    check_visitor visitor; /* first, since its address comes back */
    const check_workbook *book;
    check_text *to;
} curve_search;

static size_t place_of(const sheet_function *function, const char *name) {
    size_t place = 0;
    while (place < sheet_parameter_count(function) &&
           strcmp(sheet_parameter_at(function, place)->name[SHEET_ENGLISH], name) != 0) {
        place++;
    }
    return place;
}

bool check_is_curve(const check_term *term) {
    return term->function &&
           place_of(term->function, "soft") < sheet_parameter_count(term->function);
}

static double read_number(sheet_span text) {
    double number = 0;
    sheet_text_form form = sheet_read_number(text, &number);
    return form == TEXT_NUMBER || form == TEXT_SHARE ? number : 0;
}

/* Of a what-if table, which may well try a curve without a rise, the largest or the least. */
static double read_argument(const check_call *call, const char *name, double sign) {
    size_t place = place_of(call->term->function, name);
    const sheet_value *value = place < call->count ? &call->arguments[place] : NULL;
    double found = 0;
    for (size_t i = 0; value && i < value->rows * value->columns; i++) {
        sheet_cell cell = sheet_cell_at(value, i / value->columns, i % value->columns);
        double number = cell.kind == CELL_NUMBER ? cell.number
                        : cell.kind == CELL_TEXT ? read_number(sheet_trimmed(cell))
                                                 : 0;
        found = i == 0 || sign * number > sign * found ? number : found;
    }
    return found;
}

/* The number after `key` in a model's text, as in PITYMODEL("soft",74). */
static double read_name(sheet_cell model, const uint16_t *key, size_t length) {
    for (size_t at = 0; model.kind == CELL_TEXT && at + length < model.length; at++) {
        if (sheet_span_is((sheet_span){model.text + at, length}, key)) {
            sheet_span number = {model.text + at + length, 0};
            while (at + length + number.length < model.length &&
                   !sheet_is_one_of(number.at[number.length], u",)")) {
                number.length++;
            }
            return read_number(number);
        }
    }
    return 0;
}

/* A constructor has refused a `soft` without a `step` already. */
static curve read_model(const check_call *call) {
    static const uint16_t HARD[] = u"\"hard\",", SOFT[] = u"\"soft\",";
    size_t length = sizeof HARD / sizeof *HARD - 1;
    sheet_result model;
    sheet_evaluate(call->term->function, call->arguments, call->count, &(sheet_options){0}, &model);
    curve found = {read_name(model.cell, HARD, length), read_name(model.cell, SOFT, length), 1};
    sheet_result_free(&model);
    return found;
}

static curve read_curve(const check_call *call) {
    return call->term->function->returns == RETURNS_MODEL
               ? read_model(call)
               : (curve){read_argument(call, "hard", 1), read_argument(call, "soft", -1),
                         read_argument(call, "step", 1)};
}

static bool is_past_hard(curve it) {
    return it.hard > 0 && it.soft > it.hard;
}

static bool is_trapped(const check_call *call) {
    curve it = read_curve(call);
    return is_past_hard(it) || (it.soft > 0 && it.step == 0);
}

static void say_trap(check_visitor *visitor, const check_call *call) {
    curve_search *search = (curve_search *)visitor;
    curve it = read_curve(call);
    if (search->to) {
        CHECK_SAY(search->to, search->book,
                  is_past_hard(it) ? MSG_CHECK_SOFT_PAST_HARD : MSG_CHECK_SOFT_WITHOUT_STEP,
                  {.utf8 = call->term->function->name}, CHECK_FIGURE(it.soft),
                  CHECK_FIGURE(it.hard));
    }
    search->to = NULL;
}

check_visits check_say_curve_trap(check_text *to, check_workbook *book,
                                  const check_formula *formula, const check_term *root) {
    curve_search search = {{check_is_curve, say_trap, is_trapped}, book, to};
    return check_visit_calls(book, formula, root, &search.visitor);
}
