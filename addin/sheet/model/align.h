/* Puts lists in line that come from several places: pairs, blocks and an earlier model. */
#ifndef LOOTODDS_SHEET_MODEL_ALIGN_H
#define LOOTODDS_SHEET_MODEL_ALIGN_H

#include "sheet/call.h"

typedef enum { FROM_PAIR, FROM_ROW, FROM_COLUMN, FROM_MODEL } sheet_source;

/* Where a slot's present value came from. */
typedef struct {
    sheet_source from;
    const sheet_value *first_list; /* of that block or model, whose header it shares; or NULL */
} sheet_origin;

/* Narrows the call's lists, once its `lead_slot` is chosen. `origin` goes by slot. Lists that still
 * differ in length are left for the reader to refuse. */
bool sheet_align_lists(sheet_call *call, const sheet_origin *origin);

#endif
