/* A long-form sheet: its rows, and which table and entry each one names. Nothing else in a row is
 * read until a root reaches it. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_TABLE_LONG_FORM_H
#define LOOTODDS_SHEET_FUNCTIONS_TABLE_LONG_FORM_H

#include "sheet/functions/table/ids.h"
#include "sheet/functions/table/lists.h"

typedef enum { GIVES_NOTHING, GIVES_ITEM, GIVES_TABLE, GIVES_UNCLEAR } table_gives;

typedef struct {
    size_t place;
    size_t table, entry; /* ids */
    size_t next;         /* its table's next row, or SHEET_NONE */
    table_gives gives;
} table_line;

/* Each is the first such row, or SHEET_NONE. */
typedef struct {
    size_t as_table, as_item;
} table_id_rows;

typedef struct {
    table_list table, entry, nested, rates, total, groups, min, max;
    size_t header_end;

    table_line *line;
    size_t lines;

    /* Without `table`, the one table has the id after the last. */
    table_ids ids;
    table_id_rows *rows_of;
} table_sheet;

bool table_read_sheet(sheet_call *call, table_sheet *out);

/* Each takes the id in `cell`, which is at `spot`, and fails unless the sheet has such a one. */
bool table_find_item(sheet_call *call, const table_sheet *sheet, sheet_spot spot, sheet_cell cell,
                     size_t *id);
bool table_find_table(sheet_call *call, const table_sheet *sheet, sheet_spot spot, sheet_cell cell,
                      size_t *id);

/* The table that the argument `root` names. */
bool table_find_root(sheet_call *call, const table_sheet *sheet, size_t *id);

/* Whether any row gives this id, which may be SHEET_NONE, as an item. */
static inline bool table_is_item(const table_sheet *sheet, size_t id) {
    return id != SHEET_NONE && sheet->rows_of[id].as_item != SHEET_NONE;
}

/* An item's id, as its first cell holds it. */
static inline sheet_cell table_item_cell(const table_sheet *sheet, size_t id) {
    return table_cell(&sheet->entry, sheet->line[sheet->rows_of[id].as_item].place);
}

/* Whether a total's cell says "sum". */
static inline bool table_says_sum(sheet_cell cell) {
    return cell.kind == CELL_TEXT && sheet_span_is(sheet_trimmed(cell), u"sum");
}

#endif
