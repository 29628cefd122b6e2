/* What Calc's own functions do with a range, outside an array formula. */
#ifndef LOOTODDS_SHEET_CHECK_BUILTINS_H
#define LOOTODDS_SHEET_CHECK_BUILTINS_H

#include "sheet/check/terms.h"

typedef enum {
    TAKES_ONE = 'v',    /* the cell in the formula's row or column, and an array's first value */
    TAKES_EACH = 'e',   /* that one cell too, but each value of an array, as operators do */
    TAKES_RANGE = 'r',  /* all of it, but arithmetic on it takes one cell */
    TAKES_ARRAY = 'a',  /* all of it, and works out arithmetic as an array formula would */
    TAKES_BRANCH = 'b', /* may hand it on as the result */
} check_taking;

/* Calc's API spells MROUND, and the rest of its Analysis add-in, as
 * COM.SUN.STAR.SHEET.ADDIN.ANALYSIS.GETMROUND. This is `text` after that GET, if it opens so. */
sheet_span check_without_analysis(sheet_span text);

/* For argument `place`, from 0. A function that is not listed is taken to work as an array formula
 * does, so that it raises no false alarm. */
check_taking check_how_taken(const check_term *call, size_t place);

/* Whether the call may leave some of its arguments uncalculated, or hide their errors. */
bool check_is_conditional(const check_term *call);

/* Whether its result is a range: INDEX(A1:C9;0;2), OFFSET(A1;0;0;9), INDIRECT("A1:A9"). */
bool check_gives_range(const check_term *call);

#endif
