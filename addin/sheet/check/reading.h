/* Puts a formula's calls into words: why one failed, or how each was read. */
#ifndef LOOTODDS_SHEET_CHECK_READING_H
#define LOOTODDS_SHEET_CHECK_READING_H

#include "sheet/check/calls.h"
#include "sheet/check/words.h"

/* Says why, for the first call that gives the error that the formula shows. */
check_visits check_say_failure(check_text *to, check_workbook *book, const check_formula *formula,
                               const check_term *root);

/* A paragraph for each call: what it was given, and then why it failed or what INFO says. */
check_visits check_say_readings(check_text *to, check_workbook *book, const check_formula *formula,
                                const check_term *root);

#endif
