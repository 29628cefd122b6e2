/* Reads a whole call, with the arguments that come by name: in pairs, in blocks, or from a model.
 */
#ifndef LOOTODDS_SHEET_MODEL_NAMED_H
#define LOOTODDS_SHEET_MODEL_NAMED_H

#include "sheet/call.h"

/* The values must last as long as the call. */
bool sheet_read_call(sheet_call *call, const sheet_value *values, size_t count);

#endif
