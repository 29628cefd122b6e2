/* A model's text, which is a stored format: a constructor's call in the command line's spelling, of
 * constants and other such calls. One that could not be made is an error's name and its cause. */
#ifndef LOOTODDS_SHEET_MODEL_TEXT_H
#define LOOTODDS_SHEET_MODEL_TEXT_H

#include "sheet/say/failure.h"

/* In the job's memory. A call among the values is the text of that call. */
typedef struct {
    const sheet_function *function;
    const sheet_value *values;
    size_t count;
} sheet_model_text;

/* Fails with a broken model's own error and cause. `depth` models stand round this one. */
bool sheet_parse_model(sheet_call *call, sheet_cell cell, size_t depth, sheet_model_text *out);

/* Whether a cell seems to be a model, broken or not, rather than a word. */
bool sheet_looks_like_model(sheet_cell cell);

/* The call's recorded failure as a broken model, which the caller then owns. */
sheet_cell sheet_broken_model(sheet_call *call);

#endif
