/* Likely slips in a list of rates. Each function returns the entry, or SHEET_NONE. */
#ifndef LOOTODDS_SHEET_SAY_SUSPECT_ENTRIES_H
#define LOOTODDS_SHEET_SAY_SUSPECT_ENTRIES_H

#include "sheet/call.h"

/* A last entry that is the sum of two or more others. */
size_t sheet_find_total_row(const sheet_arg *rates);

/* A date's serial number, where every other entry is a date too or is at most 1. */
size_t sheet_find_date(const sheet_arg *rates);

/* An item's id among the weights: a whole number that dwarfs the rest, or the first of a run such
 * as 1001, 1002, 1003, which may have counts and weights in between. */
size_t sheet_find_id(const sheet_arg *rates);

/* Whether the rates come to `whole`. With 0, to any power of ten. */
bool sheet_rates_fill(const sheet_arg *rates, double whole);

#endif
