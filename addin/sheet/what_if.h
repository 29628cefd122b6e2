/* Runs a function's body: once, or once for each cell of a what-if table. */
#ifndef LOOTODDS_SHEET_WHAT_IF_H
#define LOOTODDS_SHEET_WHAT_IF_H

#include "sheet/call.h"

/* True with the result in `call->answer`, where single cells may be errors; the sentence for the
 * first of those goes to `cause`, unless that is NULL. False with a failure recorded. */
bool sheet_run(sheet_call *call, bool spills, sheet_cell *cause);

#endif
