/* Reads a call's arguments as the catalogue declares them. */
#ifndef LOOTODDS_SHEET_READ_ARGUMENTS_H
#define LOOTODDS_SHEET_READ_ARGUMENTS_H

#include "sheet/read/cell.h"

/* Starts every slot at its default, and gives each value to its slot or to `more`. */
bool sheet_place_arguments(sheet_call *call, const sheet_value *values, size_t count);

/* Reads the slots' values, but for ranges given for single numbers, which make a what-if table. */
bool sheet_read_arguments(sheet_call *call);

/* After a failure to read. An error in any argument outranks a complaint of ours, as it does in
 * Calc, which never calls. Returns false. */
bool sheet_settle_failure(sheet_call *call);

/* Of two names that may lead, the one that does not is a companion. */
static inline sheet_shape sheet_shape_of(const sheet_call *call, size_t slot) {
    sheet_shape shape = call->function->pool[slot].shape;
    bool follows = call->lead_slot != SHEET_NONE && call->lead_slot != slot;
    return follows && sheet_is_first_list(shape) ? SHAPE_COMPANION : shape;
}

/* The function's `total`, or NULL. */
const sheet_arg *sheet_total_of(const sheet_call *call);

/* #VALUE! for a rate typed as a percentage or a fraction, under a total that would scale it again.
 * Likewise for text such as 1.500, where the total leaves room for 1500.
 * For once all the arguments have their values. */
bool sheet_check_shares(sheet_call *call);

#endif
