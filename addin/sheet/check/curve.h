/* The traps in a pity curve: a soft pity that is given and never takes effect. */
#ifndef LOOTODDS_SHEET_CHECK_CURVE_H
#define LOOTODDS_SHEET_CHECK_CURVE_H

#include "sheet/check/calls.h"
#include "sheet/check/words.h"

/* Whether the term calls a function that takes `soft`. */
bool check_is_curve(const check_term *term);

/* Says the formula's first such trap, if it has one. */
check_visits check_say_curve_trap(check_text *to, check_workbook *book,
                                  const check_formula *formula, const check_term *root);

#endif
