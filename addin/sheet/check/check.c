#include "sheet/check/check.h"

#include "sheet/check/cause.h"
#include "sheet/check/curve.h"
#include "sheet/check/traps.h"

#include <stdlib.h>

/* In cells read: about 6 and 30 seconds of Calc's time. A cause can be asked for later, while a
 * curve that is passed over may hide a trap. */
static const double MOST_EFFORT_ON_CAUSES = 2e7, MOST_EFFORT_ON_CURVES = 1e8;

/* Calc takes 0.3 s to hand over each. */
enum { MANY_WHOLE_COLUMNS = 10 };

static const check_place NO_CELL = {.sheet = CHECK_ALL_SHEETS};

check_report *check_start(check_workbook *book) {
    check_report *report = calloc(1, sizeof *report);
    if (report) {
        report->book = book;
    }
    return report;
}

/* Takes over `words`. */
static check_finding *add(check_report *report, check_finding_kind kind, check_place place,
                          check_text words) {
    if (report->count == report->room) {
        size_t room = 2 * report->room + 16;
        check_finding *grown = realloc(report->findings, room * sizeof *grown);
        if (!grown) {
            report->is_incomplete = true;
            check_text_free(&words);
            return NULL;
        }
        report->findings = grown;
        report->room = room;
    }
    check_finding *finding = &report->findings[report->count++];
    *finding = (check_finding){.kind = kind, .place = place, .words = words};
    if (place.sheet != CHECK_ALL_SHEETS) {
        check_put_filling(&finding->where, report->book, (check_filling){.place = &place});
    }
    return finding;
}

static void add_trap(check_report *report, check_place place, check_text words) {
    if (words.length > 0) {
        add(report, FOUND_TRAP, place, words);
    }
}

static void add_error(check_report *report, const check_formula *formula, const check_term *root,
                      sheet_cell error) {
    check_finding_kind kind = check_find_term(root, check_is_our_call)       ? FOUND_ERROR
                              : check_find_term(root, check_is_unknown_call) ? FOUND_UNKNOWN_CALL
                                                                             : FOUND_OTHER_ERROR;
    check_text words = {0};
    if (kind != FOUND_OTHER_ERROR && report->effort_on_causes < MOST_EFFORT_ON_CAUSES) {
        report->effort_on_causes += check_say_cause(&words, report->book, formula, root).effort;
    } else if (kind != FOUND_OTHER_ERROR) {
        check_put_message(&words, report->book, MSG_CHECK_ASK_FOR_CAUSE, NULL);
    }
    check_finding *finding = add(report, kind, formula->place, words);
    if (finding) {
        check_put_filling(&finding->error, report->book, (check_filling){.cell = &error});
        check_put_formula(&finding->formula, formula->text, SIZE_MAX);
    }
}

static void add_traps(check_report *report, const check_formula *formula, const check_term *root) {
    check_traps traps = check_find_traps(report->book, formula, root);
    check_text cut = {0}, spread = {0}, curve = {0};
    check_say_cut(&cut, report->book, &traps);
    check_say_spread(&spread, report->book, &traps);
    if (report->effort_on_curves < MOST_EFFORT_ON_CURVES) {
        check_visits done = check_say_curve_trap(&curve, report->book, formula, root);
        report->effort_on_curves += done.effort;
        report->curves_unchecked += done.is_partial;
    } else {
        report->curves_unchecked += check_find_term(root, check_is_curve) != NULL;
    }
    add_trap(report, formula->area.first, cut);
    add_trap(report, formula->area.first, spread);
    add_trap(report, formula->area.first, curve);

    if (report->whole_columns == 0) {
        report->first_whole_column = formula->area.first;
    }
    report->whole_columns += traps.whole_columns;
}

/* The API spells MULTIPLE.OPERATIONS as TABLE. */
static bool is_for_calc_alone(const check_term *term) {
    return term->kind == TERM_CALL && sheet_is_listed(term->name, u"table|multiple.operations");
}

void check_add_formula(check_report *report, const check_formula *formula) {
    static const check_term UNREAD = {.kind = TERM_OTHER};
    const check_term *root = check_parse(report->book, formula, &report->terms);
    root = root ? root : &UNREAD;
    report->stays_in_calc |= report->book->is_ods && check_find_term(root, is_for_calc_alone);
    sheet_cell error = check_error_of(formula, root);
    if (error.kind == CELL_ERROR) {
        add_error(report, formula, root, error);
    } else {
        check_text hidden = {0};
        check_say_hidden_name(&hidden, report->book, root);
        add_trap(report, formula->area.first, hidden);
    }
    if (check_find_term(root, check_is_our_call)) {
        report->formulas++;
        add_traps(report, formula, root);
    }
}

/* Calc tells a name from a function by the bracket, and Excel does not. */
static void add_shadowing_names(check_report *report) {
    const check_workbook *book = report->book;
    for (size_t i = 0; i < book->name_count && !report->stays_in_calc; i++) {
        const sheet_function *function = check_function_named(book->names[i].name);
        check_text words = {0};
        if (function) {
            CHECK_SAY(&words, book, MSG_CHECK_SHADOWS, {.text = &book->names[i].name},
                      {.utf8 = function->name});
        }
        add_trap(report, NO_CELL, words);
    }
}

static int compare(int64_t one, int64_t other) {
    return (one > other) - (one < other);
}

static int compare_findings(const void *one, const void *other) {
    const check_finding *a = one, *b = other;
    int order = compare(a->place.sheet, b->place.sheet);
    order = order ? order : compare(a->place.row, b->place.row);
    order = order ? order : compare(a->place.column, b->place.column);
    order = order ? order : compare(a->kind, b->kind);
    return order ? order : check_compare_texts(&a->words, &b->words);
}

void check_finish(check_report *report) {
    add_shadowing_names(report);
    check_text columns = {0}, unchecked = {0};
    if (report->whole_columns >= MANY_WHOLE_COLUMNS) {
        CHECK_SAY(&columns, report->book, MSG_CHECK_WHOLE_COLUMNS,
                  CHECK_FIGURE(report->whole_columns));
    }
    if (report->curves_unchecked > 0) {
        CHECK_SAY(&unchecked, report->book, MSG_CHECK_CURVES_UNCHECKED,
                  CHECK_FIGURE(report->curves_unchecked));
    }
    add_trap(report, report->first_whole_column, columns);
    add_trap(report, NO_CELL, unchecked);
    if (report->count > 0) {
        qsort(report->findings, report->count, sizeof *report->findings, compare_findings);
    }
}

void check_free(check_report *report) {
    for (size_t i = 0; report && i < report->count; i++) {
        check_finding *it = &report->findings[i];
        check_text_free(&it->where);
        check_text_free(&it->error);
        check_text_free(&it->formula);
        check_text_free(&it->words);
    }
    free(report ? report->findings : NULL);
    free(report);
}
