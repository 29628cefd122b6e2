/* UPGRADEEXP(success,down) lacks the comma of an empty `total`, and would be a what-if table over
 * it. */
#ifndef LOOTODDS_SHEET_READ_MISSING_COMMA_H
#define LOOTODDS_SHEET_READ_MISSING_COMMA_H

#include "sheet/call.h"

/* For a range in a single number's place, once the first list is read. #VALUE! if it is a `total`
 * shaped like that list, with a repeat, a blank or a 0, and no other single number is a range. No
 * real what-if has those, and nearly every companion list does. */
bool sheet_check_comma(sheet_call *call, size_t slot);

#endif
