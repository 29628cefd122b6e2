/* What INFO says of the limits that PROB, INV and SIM would meet. */
#ifndef LOOTODDS_SHEET_MODEL_LIMIT_NOTES_H
#define LOOTODDS_SHEET_MODEL_LIMIT_NOTES_H

#include "sheet/call.h"

/* For the call's model, whose mean is `mean`. */
void sheet_say_limit_notes(sheet_call *call, double mean);

#endif
