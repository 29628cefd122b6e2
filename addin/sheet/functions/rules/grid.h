/* A range of rules or values, as it will read back from the model's text. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_RULES_GRID_H
#define LOOTODDS_SHEET_FUNCTIONS_RULES_GRID_H

#include "sheet/body.h"
#include "sheet/text/span.h"

/* In the job's memory, without the blank rows and columns at its end. A blank is CELL_EMPTY. */
typedef struct {
    sheet_cell *cell;
    size_t rows, columns;
    size_t slot; /* that it was read from */
} rules_grid;

/* Refuses what could not fit a model's text, so no grid has more cells or letters than that. */
bool rules_read_grid(sheet_call *call, size_t slot, const sheet_value *value, rules_grid *out);

/* An empty grid, under the same limit. */
bool rules_make_grid(sheet_call *call, size_t rows, size_t columns, rules_grid *out);

/* Blank outside the grid. */
static inline sheet_cell rules_cell_at(const rules_grid *grid, size_t row, size_t column) {
    return row < grid->rows && column < grid->columns ? grid->cell[row * grid->columns + column]
                                                      : (sheet_cell){.kind = CELL_EMPTY};
}

/* #VALUE!, naming a cell of the rules or the values. */
bool rules_fail_at(sheet_call *call, const rules_grid *grid, size_t row, size_t column,
                   sheet_message why);

/* Whether two texts are the same, case and width aside. */
bool rules_is_same_word(sheet_span a, sheet_span b);

/* odds_alloc, with the call's failure where it gives NULL. */
void *rules_alloc(sheet_call *call, size_t count, size_t size);

#endif
