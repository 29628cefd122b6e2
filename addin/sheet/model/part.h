/* A model opened from its text is a call of its own, in the job of the call that opened it. */
#ifndef LOOTODDS_SHEET_MODEL_PART_H
#define LOOTODDS_SHEET_MODEL_PART_H

#include "sheet/model/text.h"

/* Its arguments have been read, and it is not yet prepared. NULL, with the failure in `call`.
 * `number` counts the parts of a combination from 1, and is otherwise 0. */
sheet_call *sheet_open_part(sheet_call *call, const sheet_model_text *text, size_t number);
sheet_call *sheet_open_model(sheet_call *call, sheet_cell cell, size_t number);

/* Makes a part's failure the call's own. Returns false. */
bool sheet_fail_as_part(sheet_call *call, sheet_call *part);

/* Says "Part 2.1:" for part `number` of `whole`, and nothing for a number of 0. */
void sheet_say_part(sheet_call *call, const sheet_call *whole, size_t number);

/* The body of a function that takes a `model`: opens that once for a what-if table, and runs `body`
 * on it, with the common arguments and, if both are of one registry file, the function's own.
 * #VALUE! unless it is of `family`, where that is not NULL. */
bool sheet_ask_model(sheet_call *call, const sheet_family *family, sheet_body *body);

/* The outermost call round a part, which holds the question. */
const sheet_call *sheet_hosts_call(const sheet_call *call);

#endif
