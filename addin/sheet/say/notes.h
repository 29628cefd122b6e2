/* What INFO adds about the cells. */
#ifndef LOOTODDS_SHEET_SAY_NOTES_H
#define LOOTODDS_SHEET_SAY_NOTES_H

#include "sheet/call.h"

/* What was skipped in the ranges, and what looks like a slip. */
void sheet_say_reading_notes(sheet_call *call);

#endif
