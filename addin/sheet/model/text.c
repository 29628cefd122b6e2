#include "sheet/model/text.h"

#include "sheet/formula/syntax.h"
#include "sheet/say/say.h"
#include "sheet/text/span.h"
#include "sheet/text/unicode.h"

#include <string.h>

static const double WORK_PER_MODEL = 1000, WORK_PER_UNIT = 30;

static const sheet_spot NOWHERE = {SHEET_NONE, SHEET_NONE, SHEET_NONE};

/* The length of the error's name that opens a broken model, or 0. */
static size_t find_error(sheet_span text, int *error) {
    static const int errors[] = {SHEET_VALUE, SHEET_NUM};
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++) {
        const char *name = sheet_error_name(errors[i]);
        size_t at = 0;
        while (name[at] && at < text.length && text.at[at] == name[at]) {
            at++;
        }
        if (!name[at]) {
            *error = errors[i];
            return at;
        }
    }
    return 0;
}

bool sheet_looks_like_model(sheet_cell cell) {
    sheet_span text = cell.kind == CELL_TEXT ? sheet_trimmed(cell) : (sheet_span){0};
    int error = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.at[i] == '(') {
            return true;
        }
    }
    return find_error(text, &error) > 0;
}

sheet_cell sheet_broken_model(sheet_call *call) {
    sheet_unsay(call);
    sheet_say_text(call, sheet_error_name(call->failure.error));
    sheet_say_text(call, call->language == SHEET_ENGLISH ? "" : " ");
    (call->failure.slot == SHEET_NONE ? sheet_say_why : sheet_say_failure)(call);
    return sheet_take_said(call);
}

static bool hand_on(sheet_call *call, int error, sheet_span cause) {
    size_t from = sheet_said_so_far(call);
    sheet_say_units(call, cause.at, cause.length);
    return sheet_fail_as_said(call, error, NOWHERE, from);
}

static bool fail_as_no_model(sheet_call *call, sheet_cell cell) {
    return sheet_fail_quoting(call, SHEET_VALUE, NOWHERE, PHRASE(MSG_MODELS_NOT_A_MODEL), &cell);
}

static bool fail_too_deep(sheet_call *call) {
    return sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE,
                      PHRASE(MSG_MODELS_TOO_DEEP, FORMULA_MAX_DEPTH));
}

static bool take_values(sheet_call *call, const formula_term *root, size_t bytes,
                        sheet_model_text *out) {
    for (const formula_term *it = root->arguments; it; it = it->next) {
        out->count++;
    }
    sheet_value *values = odds_alloc(call->job, 1, out->count * sizeof *values + 2 * bytes);
    if (!values) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    out->values = values;
    uint16_t *units = (uint16_t *)(values + out->count);
    for (const formula_term *it = root->arguments; it; it = it->next, values++) {
        *values = sheet_result_as_value(&it->constant);
        if (it->name) {
            values->cell = sheet_text(units, sheet_utf8_to_utf16(it->name, it->length, units));
            units += values->cell.length;
        }
    }
    return true;
}

static bool parse_call(sheet_call *call, sheet_cell cell, sheet_span text, sheet_model_text *out) {
    char *formula = odds_alloc(call->job, 3 * text.length + 1, 1);
    size_t bytes = formula ? sheet_utf16_to_utf8(text.at, text.length, formula) : 0;
    void *room = formula ? odds_alloc(call->job, 1, formula_room(formula, bytes)) : NULL;
    if (!room) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    formula_tree tree;
    formula_problem problem = formula_parse_in(room, formula, bytes, &tree).problem;
    if (problem == FORMULA_TOO_DEEP) {
        return fail_too_deep(call);
    }
    const formula_term *root = tree.terms;
    bool is_call = problem == FORMULA_OK && root->name;
    out->function = is_call ? sheet_find_function(root->name, root->name_length) : NULL;
    if (!out->function || out->function->returns != RETURNS_MODEL) {
        return fail_as_no_model(call, cell);
    }
    bool ok = take_values(call, root, bytes, out);
    odds_free(call->job, formula);
    return ok;
}

bool sheet_parse_model(sheet_call *call, sheet_cell cell, size_t depth, sheet_model_text *out) {
    *out = (sheet_model_text){0};
    if (cell.kind == CELL_ERROR) {
        return sheet_pass_error(call, cell.error, NOWHERE);
    }
    if (cell.kind != CELL_TEXT) {
        return fail_as_no_model(call, cell);
    }
    if (cell.length > SHEET_MAX_TEXT) {
        return sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE,
                          PHRASE(MSG_MODELS_TOO_LONG, SHEET_MAX_TEXT));
    }
    if (!odds_spend(call->job, WORK_PER_MODEL + WORK_PER_UNIT * cell.length)) {
        return sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
    }
    sheet_span text = sheet_trimmed(cell);
    int error = 0;
    size_t opening = find_error(text, &error);
    if (opening > 0) {
        return hand_on(call, error, (sheet_span){text.at + opening, text.length - opening});
    }
    return depth < FORMULA_MAX_DEPTH ? parse_call(call, cell, text, out) : fail_too_deep(call);
}
