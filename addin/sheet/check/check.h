/* "Check this workbook" and "Explain this cell", apart from any host. docs/checking.md says what
 * they find. */
#ifndef LOOTODDS_SHEET_CHECK_CHECK_H
#define LOOTODDS_SHEET_CHECK_CHECK_H

#include "sheet/check/terms.h"
#include "sheet/check/words.h"

typedef enum {
    FOUND_ERROR,        /* one of our formulas is in error */
    FOUND_UNKNOWN_CALL, /* a call in error may be one of ours, misspelt */
    FOUND_TRAP,
    FOUND_OTHER_ERROR /* in a formula that is not ours. It gets no words */
} check_finding_kind;

typedef struct {
    check_finding_kind kind;
    check_place place; /* on CHECK_ALL_SHEETS, it is about no cell */
    check_text where, error, formula, words;
} check_finding;

typedef struct {
    check_workbook *book;
    check_finding *findings;
    size_t count, room;
    bool is_incomplete; /* for want of memory */

    size_t formulas;    /* of ours */
    bool stays_in_calc; /* it is an .ods, with a formula that no file for Excel can hold */
    size_t whole_columns, curves_unchecked;
    check_place first_whole_column;
    double effort_on_causes, effort_on_curves;
    check_terms terms;
} check_report;

/* NULL if there is no memory. Give it each formula, then finish it. */
check_report *check_start(check_workbook *book);
void check_add_formula(check_report *report, const check_formula *formula);

/* Adds what is about the whole workbook, and sorts the findings by sheet, row and column. */
void check_finish(check_report *report);
void check_free(check_report *report);

/* The findings as a text to show, with those of the same words together. */
void check_say_report(check_text *to, const check_report *report);

/* The cause of the cell's error or how its formula was read, and then its traps. */
void check_explain(check_text *to, check_workbook *book, check_place place);

#endif
