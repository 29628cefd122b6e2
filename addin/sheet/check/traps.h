/* The traps that a formula's text shows: ranges that are silently cut down to one cell. */
#ifndef LOOTODDS_SHEET_CHECK_TRAPS_H
#define LOOTODDS_SHEET_CHECK_TRAPS_H

#include "sheet/check/terms.h"
#include "sheet/check/words.h"

/* A value given to one of our functions. */
typedef struct {
    const check_term *call, *term;
    size_t place;
} check_argument;

/* The first of each kind. Where there is none, `call` is NULL. */
typedef struct {
    /* Holds arithmetic on a range. `arithmetic` is the operation, which a name may stand for. */
    check_argument cut;
    const check_term *arithmetic;
    bool is_of_array; /* it works on the table that a function gave */

    /* Makes a what-if table, of which the cell shows the first answer. */
    check_argument spread;

    size_t whole_columns; /* given to our functions */
} check_traps;

check_traps check_find_traps(const check_workbook *book, const check_formula *formula,
                             const check_term *root);

/* Each says its trap and the remedy, if there is one. */
void check_say_cut(check_text *to, const check_workbook *book, const check_traps *traps);
void check_say_spread(check_text *to, const check_workbook *book, const check_traps *traps);

/* The parameter that takes it, or NULL for a value too many. */
const sheet_parameter *check_parameter_of(const sheet_function *function, size_t place);

/* Whether a range in a single number's place makes its result a table. */
static inline bool check_makes_what_ifs(const sheet_function *function) {
    return function->returns == RETURNS_NUMBER || function->returns == RETURNS_TEXT;
}

#endif
