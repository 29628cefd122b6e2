/* A labelled block of cells, taken apart into names and their values. */
#ifndef LOOTODDS_SHEET_MODEL_BLOCK_H
#define LOOTODDS_SHEET_MODEL_BLOCK_H

#include "sheet/call.h"

/* By slot, in the job's memory; NULL for a name that the block does not give. */
typedef struct {
    const sheet_value *value[SHEET_MAX_SLOTS];
    bool is_by_columns;
} sheet_block;

bool sheet_read_block(sheet_call *call, const sheet_value *cells, sheet_block *out);

#endif
