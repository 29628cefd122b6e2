/* Puts one call into words: why it failed, or how it was read. */
#ifndef LOOTODDS_SHEET_CHECK_READING_H
#define LOOTODDS_SHEET_CHECK_READING_H

#include "sheet/check/calls.h"
#include "sheet/check/words.h"

/* The answer of a what-if table that is asked about. */
typedef struct {
    bool is_chosen; /* else it is the first, or the first in error */
    size_t row, column;
} check_entry;

/* The cell in question, if `call` is the whole formula. */
check_entry check_entry_of(const check_formula *formula, const check_term *root,
                           const check_call *call);

/* If the call gives `error`, says why. */
bool check_say_failure(check_text *to, const check_workbook *book, const check_call *call,
                       check_entry entry, int error);

/* Says what the call was given, and then why it failed or what its family's INFO says. */
void check_say_reading(check_text *to, const check_workbook *book, const check_call *call,
                       check_entry entry);

#endif
