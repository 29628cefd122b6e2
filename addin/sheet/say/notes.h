/* What INFO adds after the model. */
#ifndef LOOTODDS_SHEET_SAY_NOTES_H
#define LOOTODDS_SHEET_SAY_NOTES_H

#include "sheet/call.h"

/* What was skipped in the ranges, and what looks like a slip. */
void sheet_say_reading_notes(sheet_call *call);

/* The limits that PROB, INV and SIM would meet on the call's model, whose mean is `mean`. */
void sheet_say_limit_notes(sheet_call *call, double mean);

#endif
