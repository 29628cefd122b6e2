#include "sheet/check/cause.h"
#include "sheet/check/check.h"
#include "sheet/check/curve.h"
#include "sheet/check/reading.h"
#include "sheet/check/traps.h"

#include <stdlib.h>

/* How many cells an error is followed back through. */
enum { MOST_STEPS = 8 };

static void say_readings(check_text *to, check_workbook *book, const check_formula *formula,
                         const check_term *root) {
    size_t before = to->length;
    if (check_say_readings(to, book, formula, root).is_partial) {
        check_put_break(to);
        check_put_message(to, book, MSG_CHECK_OUT_OF_REACH, NULL);
    } else if (to->length == before) {
        bool is_ours = check_find_term(root, check_is_our_call) != NULL;
        check_put_break(to);
        check_put_message(to, book, is_ours ? MSG_CHECK_NO_CALL_MADE : MSG_CHECK_NO_CALL, NULL);
    }
}

static void say_traps(check_text *to, check_workbook *book, const check_formula *formula,
                      const check_term *root) {
    check_traps traps = check_find_traps(book, formula, root);
    check_text said[4] = {{0}};
    check_say_cut(&said[0], book, &traps);
    check_say_spread(&said[1], book, &traps);
    check_say_curve_trap(&said[2], book, formula, root);
    if (formula->shown.kind != CELL_ERROR) {
        check_say_hidden_name(&said[3], book, root);
    }
    for (size_t i = 0; i < sizeof said / sizeof *said; i++) {
        sheet_span words = check_span_of(&said[i]);
        if (words.length > 0) {
            check_put_break(to);
            CHECK_SAY(to, book, MSG_CHECK_WARNING, {.text = &words});
        }
        check_text_free(&said[i]);
    }
}

/* Calc fills the cells past the end of an array with #N/A. */
static bool is_padding(check_workbook *book, const check_formula *formula) {
    check_place place;
    int error = 0;
    return formula->is_array && formula->shown.kind == CELL_ERROR &&
           formula->shown.error == SHEET_NA &&
           !book->find_error(book, (check_area){formula->area.first, 1, 1}, &place, &error);
}

static check_cause explain_formula(check_text *to, check_workbook *book,
                                   const check_formula *formula, const check_term *root) {
    check_cause cause = {0};
    sheet_cell error = check_error_of(formula, root);
    if (error.kind == CELL_ERROR) {
        check_put_break(to);
        CHECK_SAY(to, book, MSG_CHECK_SHOWS, {.cell = &error});
        check_put_utf8(to, "\n");
        if (is_padding(book, formula)) {
            check_put_message(to, book, MSG_CHECK_PADDING, NULL);
        } else {
            cause = check_say_cause(to, book, formula, root);
        }
    } else {
        say_readings(to, book, formula, root);
    }
    say_traps(to, book, formula, root);
    return cause;
}

static check_cause explain_cell(check_text *to, check_workbook *book, check_place place,
                                check_terms *terms) {
    check_formula formula;
    check_put_break(to);
    if (!book->formula_at(book, place, &formula)) {
        CHECK_SAY(to, book, MSG_CHECK_NO_FORMULA, {.place = &place});
        return (check_cause){0};
    }
    CHECK_SAY(to, book, MSG_CHECK_LABELLED, {.place = &place}, {.formula = &formula.text});
    const check_term *root = terms ? check_parse(book, &formula, terms) : NULL;
    if (!root) {
        check_put_break(to);
        check_put_message(to, book, MSG_CHECK_TOO_DEEP, NULL);
        return (check_cause){0};
    }
    return explain_formula(to, book, &formula, root);
}

void check_explain(check_text *to, check_workbook *book, check_place place) {
    check_terms *terms = malloc(sizeof *terms);
    check_cause cause = {.is_passed_on = true, .source = place};
    for (size_t step = 0; step < MOST_STEPS && cause.is_passed_on; step++) {
        cause = explain_cell(to, book, cause.source, terms);
    }
    free(terms);
}
