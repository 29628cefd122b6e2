/* A function's names, as people type them: in either language, with case, width, spaces and
 * underscores aside. */
#ifndef LOOTODDS_SHEET_MODEL_NAMES_H
#define LOOTODDS_SHEET_MODEL_NAMES_H

#include "sheet/call.h"

/* The slot that a cell names, or SHEET_NONE. */
size_t sheet_find_name(const sheet_function *function, sheet_cell cell);

/* Whether a cell is no name, but one letter from one. */
bool sheet_is_nearly_a_name(const sheet_function *function, sheet_cell cell);

/* Says that a cell is none of the function's names, and which is the nearest. */
void sheet_say_unknown_name(sheet_call *call, const sheet_function *function, sheet_cell cell);

/* #VALUE!, with that as its cause. */
bool sheet_fail_unknown_name(sheet_call *call, const sheet_function *function, sheet_cell cell);

/* Says a sentence in which {a} and {b} are the English names of two slots. */
void sheet_say_names(sheet_call *call, sheet_message id, size_t a, size_t b);

#endif
