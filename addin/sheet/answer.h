/* The ways in which a body answers. No NaN, infinity or negative zero gets past them. Each returns
 * what the body should return. */
#ifndef LOOTODDS_SHEET_ANSWER_H
#define LOOTODDS_SHEET_ANSWER_H

#include "sheet/call.h"

bool sheet_give_number(sheet_call *call, double number);
bool sheet_give_numbers(sheet_call *call, const double *numbers, size_t rows, size_t columns);
bool sheet_give_cells(sheet_call *call, const sheet_cell *cells, size_t rows, size_t columns);

/* #NUM! past SHEET_MAX_TEXT. A sentence ends with the notes on how the cells were read. */
bool sheet_give_said(sheet_call *call);

#endif
