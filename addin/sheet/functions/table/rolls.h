/* From one table's rows to its rolls: groups, totals, rates and counts, all checked. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_TABLE_ROLLS_H
#define LOOTODDS_SHEET_FUNCTIONS_TABLE_ROLLS_H

#include "core/family/table/table.h"
#include "sheet/functions/table/long_form.h"

/* The tables that have been read so far, as the core takes them. */
typedef struct {
    const table_sheet *sheet;
    table_set set;

    /* By id: its number in `set`, or SHEET_NONE. */
    size_t *as_table, *as_item;

    double *total;       /* by line, once it is read: what its rate is out of, or 0 for "sum" */
    size_t total_row;    /* a line whose rate is the sum of the others in its roll, or SHEET_NONE */
    bool has_whole_rate; /* some rate is 1 or more, or is out of less than 100 */

    bool zeros_share;
    table_ids labels;
    struct table_member *member;
    double *rate;
} table_rolls;

bool table_start_rolls(sheet_call *call, const table_sheet *sheet, table_rolls *out);

/* Adds a table, once those that it calls are in. One that fails is left out, and fails in the same
 * way if it is tried again. */
bool table_add_rolls(sheet_call *call, table_rolls *rolls, size_t id);

#endif
