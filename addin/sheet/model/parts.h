/* The parts of a combination: models and numbers, from a call's values. */
#ifndef LOOTODDS_SHEET_MODEL_PARTS_H
#define LOOTODDS_SHEET_MODEL_PARTS_H

#include "core/model/combine/combine.h"
#include "sheet/call.h"

/* In the job's memory. Start it at {0}. */
typedef struct {
    size_t count, room;
    sheet_cell *cell;   /* the model's text, or the number */
    sheet_call **call;  /* NULL for a number */
    odds_model **model; /* once they are prepared */
} sheet_parts;

/* Opens one more part. A number is from 0 up. */
bool sheet_add_part(sheet_call *call, sheet_parts *parts, sheet_cell cell);

bool sheet_prepare_parts(sheet_call *call, sheet_parts *parts);

/* Says each part as its own INFO would, but for the limits. */
void sheet_describe_parts(sheet_call *call, const sheet_parts *parts);

/* Replaces the failure for `status` with one that names the part at fault, or the remedy. */
void sheet_explain_parts(sheet_call *call, const sheet_parts *parts, odds_status status);

#endif
