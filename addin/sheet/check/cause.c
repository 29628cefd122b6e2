/* Looks in turn at the formula's text, at our calls, and at the cells that it refers to. */
#include "sheet/check/cause.h"

#include "sheet/check/reading.h"
#include "sheet/check/traps.h"
#include "sheet/text/distance.h"
#include "sheet/text/unicode.h"

#include <string.h>

/* No function of Calc's or Excel's is this near to one of ours. */
enum { MOST_LETTERS_WRONG = 2 };

/* Calc's codes for a formula that it cannot read: a stray character, and then a bracket, an
 * operator or an argument missing. */
enum { BAD_CHARACTER = 501, FIRST_SYNTAX_ERROR = 507, LAST_SYNTAX_ERROR = 511 };

static const sheet_function *nearest_function(sheet_span name) {
    const sheet_function *nearest = NULL;
    size_t least = MOST_LETTERS_WRONG + 1;
    for (size_t i = 0; i < sheet_function_count; i++) {
        uint16_t known[SHEET_LONGEST_WORD];
        size_t bytes = strlen(sheet_functions[i].name);
        size_t units =
            sheet_utf8_to_utf16(sheet_functions[i].name,
                                bytes < SHEET_LONGEST_WORD ? bytes : SHEET_LONGEST_WORD, known);
        size_t distance = sheet_edit_distance(name, (sheet_span){known, units});
        if (distance < least) {
            least = distance;
            nearest = &sheet_functions[i];
        }
    }
    return nearest;
}

/* Calc puts a name that it does not know into small letters. */
static bool is_unread_call(const check_term *term) {
    for (size_t i = 0; term->kind == TERM_CALL && i < term->name.length; i++) {
        if (term->name.at[i] >= 'A' && term->name.at[i] <= 'Z') {
            return false;
        }
    }
    return term->kind == TERM_CALL;
}

bool check_is_unknown_call(const check_term *term) {
    return !term->function && is_unread_call(term) &&
           (term->is_add_in || nearest_function(term->name));
}

static bool makes_model(const check_term *term) {
    return term->function && term->function->returns == RETURNS_MODEL;
}

static bool opens_with(sheet_cell cell, const char *word) {
    size_t at = 0;
    while (word[at] && at < cell.length && cell.text[at] == word[at]) {
        at++;
    }
    return !word[at];
}

sheet_cell check_error_of(const check_formula *formula, const check_term *root) {
    static const int OF_MODELS[] = {SHEET_VALUE, SHEET_NUM};
    sheet_cell shown = formula->shown;
    for (size_t i = 0; shown.kind == CELL_TEXT && i < sizeof OF_MODELS / sizeof *OF_MODELS; i++) {
        if (opens_with(shown, sheet_error_name(OF_MODELS[i])) &&
            check_find_term(root, makes_model)) {
            return sheet_error(OF_MODELS[i]);
        }
    }
    return shown.kind == CELL_ERROR ? shown : (sheet_cell){.kind = CELL_EMPTY};
}

static bool is_undefined_name(const check_term *term) {
    return term->kind == TERM_NAME && !term->parts;
}

static bool say_unknown_name(check_text *to, const check_workbook *book, const check_term *root) {
    const check_term *call = check_find_term(root, is_unread_call);
    const check_term *name = check_find_term(root, is_undefined_name);
    const sheet_function *nearest = call ? nearest_function(call->name) : NULL;
    if (call && call->function) {
        CHECK_SAY(to, book, MSG_CHECK_ENTER_AGAIN, {.utf8 = call->function->name});
    } else if (nearest) {
        CHECK_SAY(to, book, MSG_CHECK_MISSPELT, {.text = &call->name}, {.utf8 = nearest->name});
    } else if (call && sheet_is_listed(call->name, u"_xlfn.single|_xlfn.anchorarray")) {
        check_put_message(to, book, MSG_CHECK_EXCEL_ONLY, NULL);
    } else if (call || name) {
        CHECK_SAY(to, book, call ? MSG_CHECK_NO_SUCH_FUNCTION : MSG_CHECK_NO_SUCH_NAME,
                  {.text = call ? &call->name : &name->text});
    }
    return call || name;
}

void check_say_hidden_name(check_text *to, const check_workbook *book, const check_term *root) {
    if (check_find_term(root, is_unread_call) && (check_find_term(root, check_is_our_call) ||
                                                  check_find_term(root, check_is_unknown_call))) {
        check_put_message(to, book, MSG_CHECK_HIDES_NAME, NULL);
        say_unknown_name(to, book, root);
    }
}

static bool has_too_many(const check_term *term) {
    size_t count = 0;
    for (const check_term *it = term->parts; it; it = it->next) {
        count++;
    }
    return term->function && count > sheet_most_values_in_cell(term->function);
}

static const check_term *argument_elsewhere(const check_term *call) {
    const check_term *it = call->function ? call->parts : NULL;
    while (it && check_meaning(it)->kind != TERM_ELSEWHERE) {
        it = it->next;
    }
    return it;
}

static bool has_argument_elsewhere(const check_term *term) {
    return argument_elsewhere(term) != NULL;
}

static bool say_refused_call(check_text *to, const check_workbook *book, const check_term *root) {
    const check_term *call = check_find_term(root, has_too_many);
    if (call) {
        CHECK_SAY(to, book, MSG_CHECK_TOO_MANY, {.utf8 = call->function->signature},
                  CHECK_FIGURE(sheet_most_values_in_cell(call->function)));
    } else if ((call = check_find_term(root, has_argument_elsewhere)) != NULL) {
        CHECK_SAY(to, book, MSG_CHECK_ELSEWHERE, {.formula = &argument_elsewhere(call)->text});
    }
    return call != NULL;
}

static bool is_lost_reference(const check_term *term) {
    static const uint16_t LOST[] = u"#ref!";
    size_t length = sizeof LOST / sizeof *LOST - 1;
    for (size_t at = 0; term->kind == TERM_OTHER && at + length <= term->text.length; at++) {
        if (sheet_span_is((sheet_span){term->text.at + at, length}, LOST)) {
            return true;
        }
    }
    return false;
}

/* The faults for which Calc never calls an add-in. */
static bool say_fault_in_text(check_text *to, const check_workbook *book, const check_term *root,
                              int error) {
    if (error == SHEET_NAME || error == CHECK_BAD_PARAMETERS) {
        return (error == SHEET_NAME ? say_unknown_name : say_refused_call)(to, book, root);
    }
    bool is_lost = error == SHEET_REF && check_find_term(root, is_lost_reference);
    bool is_unread =
        error == BAD_CHARACTER || (error >= FIRST_SYNTAX_ERROR && error <= LAST_SYNTAX_ERROR);
    if (is_unread &&
        check_find_term(root, is_unread_call)) { /* as newer versions show one in IFERROR */
        return say_unknown_name(to, book, root);
    }
    if (!is_lost && !is_unread && error != CHECK_CIRCULAR && error != CHECK_BAD_INLINE_ARRAY) {
        return false;
    }
    sheet_message why = error == CHECK_CIRCULAR ? MSG_CHECK_CIRCULAR : MSG_CHECK_BAD_INLINE_ARRAY;
    check_put_message(to, book,
                      is_lost     ? MSG_CHECK_LOST
                      : is_unread ? MSG_CHECK_SYNTAX
                                  : why,
                      NULL);
    return true;
}

/* An error in a range that is given to an add-in becomes Err:504. Any other stays as it is. */
static bool find_source(check_workbook *book, const check_term *term, int shown, check_cause *cause,
                        int *error) {
    if (term->kind == TERM_CELLS && !term->moves &&
        book->find_error(book, term->area, &cause->source, error) &&
        (*error == shown || shown == CHECK_BAD_PARAMETERS)) {
        return true;
    }
    for (const check_term *it = term->parts; it; it = it->next) {
        if (find_source(book, it, shown, cause, error)) {
            return true;
        }
    }
    return false;
}

static sheet_message last_resort(const check_term *root, int error) {
    if (!check_find_term(root, check_is_our_call)) {
        return MSG_CHECK_NOT_OURS;
    }
    return error == CHECK_BAD_PARAMETERS ? MSG_CHECK_ERROR_IN_SOME_RANGE : MSG_CHECK_ERROR_BESIDE;
}

check_cause check_say_cause(check_text *to, check_workbook *book, const check_formula *formula,
                            const check_term *root) {
    check_cause cause = {0};
    if (formula->shown.kind == CELL_TEXT) { /* a model, which explains itself */
        size_t name = strlen(sheet_error_name(check_error_of(formula, root).error));
        check_put(
            to, sheet_trim((sheet_span){formula->shown.text + name, formula->shown.length - name}));
        return cause;
    }
    int shown = formula->shown.error, error = 0;
    bool is_passed_on = find_source(book, root, shown, &cause, &error);
    bool may_be_ours = shown == SHEET_VALUE || shown == SHEET_NUM;
    if ((!is_passed_on || error != shown || shown == CHECK_CIRCULAR) &&
        say_fault_in_text(to, book, root, shown)) {
        return cause;
    }
    size_t before = to->length;
    check_visits done =
        may_be_ours ? check_say_failure(to, book, formula, root) : (check_visits){0};
    bool is_found = to->length > before;
    cause.effort = done.effort;
    cause.is_passed_on = is_passed_on && !is_found;
    if (cause.is_passed_on) {
        sheet_cell held = sheet_error(error);
        CHECK_SAY(to, book, error == shown ? MSG_CHECK_PASSED_ON : MSG_CHECK_ERROR_IN_RANGE,
                  {.place = &cause.source}, {.cell = &held});
    } else if (!is_found) {
        check_put_message(
            to, book, done.is_partial ? MSG_CHECK_OUT_OF_REACH : last_resort(root, shown), NULL);
    }
    return cause;
}
