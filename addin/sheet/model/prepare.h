/* A call's model: built once, and kept until its arguments change. */
#ifndef LOOTODDS_SHEET_MODEL_PREPARE_H
#define LOOTODDS_SHEET_MODEL_PREPARE_H

#include "sheet/call.h"

/* Builds `call->model`, unless it stands already. */
bool sheet_prepare(sheet_call *call);

/* Frees the model, and all else that was allocated since the arguments were read. To ask again with
 * another value, drop the model, set the argument's `number`, and prepare. */
void sheet_drop_model(sheet_call *call);

/* As sheet_check, in the words of the call's family where it has better ones. */
bool sheet_check_model(sheet_call *call, odds_status status);

#endif
