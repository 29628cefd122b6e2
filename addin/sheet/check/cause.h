/* Why a formula is in error. */
#ifndef LOOTODDS_SHEET_CHECK_CAUSE_H
#define LOOTODDS_SHEET_CHECK_CAUSE_H

#include "sheet/check/terms.h"
#include "sheet/check/words.h"

/* A call that is spelled as an add-in's, or nearly as one of ours, and is none of ours. */
bool check_is_unknown_call(const check_term *term);

/* The error that the cell shows, or that opens the text of a model that could not be made. For any
 * other value, CELL_EMPTY. */
sheet_cell check_error_of(const check_formula *formula, const check_term *root);

/* For a formula that is not in error: says so if it hides a call that Calc could not read, and that
 * is ours, stands beside ours or may be meant as ours. */
void check_say_hidden_name(check_text *to, const check_workbook *book, const check_term *root);

typedef struct {
    double effort;     /* in cells read */
    bool is_passed_on; /* the cause is the error of another cell: */
    check_place source;
} check_cause;

check_cause check_say_cause(check_text *to, check_workbook *book, const check_formula *formula,
                            const check_term *root);

#endif
