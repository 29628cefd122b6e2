#include "sheet/functions/table/lists.h"

#include "sheet/read/range.h"

static bool is_in_a_pair(const sheet_call *call, const sheet_value *value) {
    for (size_t i = 0; i < call->more_count; i++) {
        if (value == &call->more[i]) {
            return true;
        }
    }
    return false;
}

bool table_open_list(sheet_call *call, size_t slot, table_list *out) {
    const sheet_value *value = call->arg[slot].value;
    sheet_range range = sheet_range_of(call, slot, true);
    *out = (table_list){.slot = slot,
                        .value = value,
                        .is_given = call->arg[slot].given,
                        .is_from_block = call->arg[slot].is_from_block,
                        .length = range.length,
                        .filled = range.length};
    if (!sheet_require_list(call, &range)) {
        return false;
    }
    while (out->filled > 0 && sheet_is_blank(table_cell(out, out->filled - 1))) {
        out->filled--;
    }
    out->serves_all = sheet_is_lone(value);
    return true;
}

static bool fail_length(sheet_call *call, const table_list *list, const table_list *other) {
    size_t from = sheet_said_so_far(call);
    sheet_say_about(
        call, PHRASE(MSG_TABLE_UNEQUAL_LENGTH, 0, 0, (double)list->length, (double)other->length),
        other->slot, sheet_number(0));
    return sheet_fail_as_said(call, SHEET_VALUE, sheet_whole_argument(list->slot), from);
}

/* Ranges that the user has picked must be of one length. A model's lists need only hold all that is
 * filled, and a block's line may end early, at its remark. */
bool table_line_up(sheet_call *call, const table_list *const *lists, size_t count, size_t *places) {
    const table_list *fullest = NULL, *picked = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!lists[i]->serves_all && (!fullest || lists[i]->filled > fullest->filled)) {
            fullest = lists[i];
        }
    }
    *places = fullest ? fullest->filled : 1;
    for (size_t i = 0; i < count; i++) {
        const table_list *list = lists[i];
        if (list->serves_all) {
            continue;
        }
        if (list->length < *places && !(list->is_from_block && fullest->is_from_block)) {
            return fail_length(call, list, fullest);
        }
        if (is_in_a_pair(call, list->value)) {
            picked = picked ? picked : list;
            if (list->length != picked->length) {
                return fail_length(call, list, picked);
            }
        }
    }
    return true;
}

size_t table_header_end(sheet_call *call, const table_list *numbers) {
    size_t end = 0;
    for (size_t place = 0; place < numbers->filled && !numbers->serves_all; place++) {
        sheet_reading reading = table_reading(call, numbers, place);
        if (reading.cell.kind == CELL_NUMBER) {
            break;
        }
        end = sheet_reads_as_header(call, reading) ? place + 1 : end;
    }
    return end;
}

sheet_spot table_spot(const table_list *list, size_t place) {
    place = list->serves_all ? list->lone_at : place;
    if (!list->value->read || place >= list->length) {
        return sheet_whole_argument(list->slot);
    }
    return list->value->rows == 1 ? (sheet_spot){list->slot, 0, place}
                                  : (sheet_spot){list->slot, place, 0};
}

bool table_read_number(sheet_call *call, const table_list *list, size_t place, double *number) {
    sheet_reading reading = table_reading(call, list, place);
    return reading.cell.kind == CELL_EMPTY ||
           sheet_accept(call, table_spot(list, place), reading, number);
}
