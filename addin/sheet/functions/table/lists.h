/* Raw lists that lie side by side, read in place. A place counts cells from the top, from 0. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_TABLE_LISTS_H
#define LOOTODDS_SHEET_FUNCTIONS_TABLE_LISTS_H

#include "sheet/body.h"
#include "sheet/read/cell.h"

typedef struct {
    size_t slot;
    const sheet_value *value;
    bool is_given, is_from_block;
    bool serves_all; /* one value, or none, stands at every place */
    size_t length;   /* past which a list is blank */
    size_t filled;   /* its length without the blanks at the end */
    size_t lone_at;  /* the place of that one value */
} table_list;

/* #VALUE! unless the argument is one row, one column or one value. */
bool table_open_list(sheet_call *call, size_t slot, table_list *out);

/* Gives the places that hold anything. #VALUE! for lists that do not match. */
bool table_line_up(sheet_call *call, const table_list *const *lists, size_t count, size_t *places);

/* The places before this are headers and titles, going by a list of numbers. */
size_t table_header_end(sheet_call *call, const table_list *numbers);

sheet_spot table_spot(const table_list *list, size_t place);

static inline sheet_cell table_cell(const table_list *list, size_t place) {
    place = list->serves_all ? list->lone_at : place;
    if (place >= list->filled) {
        return (sheet_cell){.kind = CELL_EMPTY};
    }
    return list->value->rows == 1 ? sheet_cell_at(list->value, 0, place)
                                  : sheet_cell_at(list->value, place, 0);
}

static inline sheet_reading table_reading(sheet_call *call, const table_list *list, size_t place) {
    return sheet_interpret(call, table_cell(list, place));
}

/* A number of the argument's type. A blank leaves `number` as it is. */
bool table_read_number(sheet_call *call, const table_list *list, size_t place, double *number);

#endif
