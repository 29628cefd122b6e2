/* The tables that roots reach, each read once, and the fault of any that is broken. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_TABLE_REACH_H
#define LOOTODDS_SHEET_FUNCTIONS_TABLE_REACH_H

#include "sheet/functions/table/rolls.h"

typedef struct {
    table_sheet sheet;
    table_rolls rolls;
    struct table_visit *visit; /* by id */
} table_reach;

/* Reads the sheet, and none of its tables yet. NULL on failure. */
table_reach *table_open(sheet_call *call);

/* Adds to `rolls` the table and all that it reaches, as far as they are sound. */
void table_explore(sheet_call *call, table_reach *reach, size_t id);

/* Fails with the cause unless an explored table is sound. */
bool table_check_sound(sheet_call *call, table_reach *reach, size_t id);

/* All three, for the one `root`, which is then the last table of the set. */
table_reach *table_open_at_root(sheet_call *call, size_t *root);

static inline bool table_is_reached(const table_reach *reach, const table_line *line) {
    return reach->rolls.as_table[line->table] != SHEET_NONE;
}

/* The ids of the items in the set, in the order of their first rows there. NULL on failure. */
size_t *table_list_items(sheet_call *call, const table_reach *reach);

#endif
