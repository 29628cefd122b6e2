#include "sheet/model/align.h"

#include "sheet/read/arguments.h"
#include "sheet/read/range.h"

static bool is_in_line(const sheet_call *call, size_t slot) {
    const sheet_value *value = call->arg[slot].value;
    sheet_shape shape = sheet_shape_of(call, slot);
    return (shape == SHAPE_ROWS || shape == SHAPE_STEPS || shape == SHAPE_COMPANION) &&
           value->read && (value->rows == 1 || value->columns == 1);
}

static size_t length_of(const sheet_value *list) {
    return list->rows * list->columns;
}

static sheet_cell entry_at(const sheet_value *list, size_t place) {
    return sheet_cell_at(list, place / list->columns, place % list->columns);
}

static size_t filled_length(const sheet_value *list) {
    size_t length = length_of(list);
    while (length > 1 && sheet_is_blank(entry_at(list, length - 1))) {
        length--;
    }
    return length;
}

static bool narrow(sheet_call *call, size_t slot, size_t first, size_t length) {
    const sheet_value *list = call->arg[slot].value;
    sheet_view *view = odds_alloc(call->job, 1, sizeof *view);
    if (!view) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    if (list->rows == 1) {
        sheet_view_of(list, 0, first, 1, length, view);
    } else {
        sheet_view_of(list, first, 0, length, 1, view);
    }
    call->arg[slot].value = &view->value;
    return true;
}

/* A block is as long as its longest line, and a model keeps no blanks at the end of its lists. So
 * lists need only match without theirs. */
static size_t common_length(const sheet_call *call, const sheet_origin *origin) {
    size_t lead = call->lead_slot;
    size_t longest = sheet_shape_of(call, lead) == SHAPE_SQUARE ? call->arg[lead].value->rows : 1;
    for (size_t slot = 0; slot < call->function->slots; slot++) {
        const sheet_value *list = call->arg[slot].value;
        if (is_in_line(call, slot)) {
            size_t length = origin[slot].from == FROM_MODEL ? length_of(list) : filled_length(list);
            longest = length > longest ? length : longest;
        }
    }
    return longest;
}

static size_t first_number(sheet_call *call, const sheet_value *list) {
    size_t place = 0;
    while (place < length_of(list) &&
           sheet_interpret(call, entry_at(list, place)).cell.kind != CELL_NUMBER) {
        place++;
    }
    return place;
}

/* The cells up to the last header above a list's first number. */
static size_t header_length(sheet_call *call, const sheet_value *list) {
    size_t length = first_number(call, list);
    while (length > 0 && sheet_is_blank(entry_at(list, length - 1))) {
        length--;
    }
    bool is_header = length > 0 &&
                     sheet_reads_as_header(call, sheet_interpret(call, entry_at(list, length - 1)));
    return is_header ? length : 0;
}

/* No number is ever taken for a header, nor is a label that came by itself. */
static size_t header_of(sheet_call *call, size_t slot, const sheet_origin *origin) {
    const sheet_value *list = call->arg[slot].value, *first_list = origin[slot].first_list;
    if (!is_in_line(call, slot) || (!first_list && call->function->pool[slot].type == TYPE_LABEL)) {
        return 0;
    }
    size_t header = header_length(call, first_list ? first_list : list);
    return header < length_of(list) && header <= first_number(call, list) ? header : 0;
}

/* A list that replaces one of a config table's need not have the same header rows. */
static bool is_out_of_line(sheet_call *call, const sheet_origin *origin) {
    size_t length = common_length(call, origin), header = header_of(call, call->lead_slot, origin);
    bool is_out = false;
    for (size_t slot = 0; !is_out && slot < call->function->slots; slot++) {
        is_out = is_in_line(call, slot) && (length_of(call->arg[slot].value) < length ||
                                            header_of(call, slot, origin) > header);
    }
    return is_out;
}

static bool drop_headers(sheet_call *call, const sheet_origin *origin) {
    bool ok = true;
    for (size_t slot = 0; ok && slot < call->function->slots; slot++) {
        size_t header = header_of(call, slot, origin);
        ok = header == 0 || narrow(call, slot, header, length_of(call->arg[slot].value) - header);
    }
    return ok;
}

static bool drop_loose_ends(sheet_call *call, const sheet_origin *origin) {
    size_t length = common_length(call, origin);
    bool ok = true;
    for (size_t slot = 0; ok && slot < call->function->slots; slot++) {
        ok = !is_in_line(call, slot) || length_of(call->arg[slot].value) <= length ||
             narrow(call, slot, 0, length);
    }
    return ok;
}

static bool pay_for_lists(sheet_call *call) {
    bool ok = true;
    for (size_t slot = 0; ok && slot < call->function->slots; slot++) {
        sheet_range range = sheet_range_of(call, slot, true);
        ok = !is_in_line(call, slot) || sheet_pay_for_range(call, &range);
    }
    return ok;
}

/* Lists that all come in pairs are read as a one-cell function reads them. */
bool sheet_align_lists(sheet_call *call, const sheet_origin *origin) {
    bool are_pairs = true;
    for (size_t slot = 0; slot < call->function->slots; slot++) {
        are_pairs = are_pairs && (origin[slot].from == FROM_PAIR || !is_in_line(call, slot));
    }
    if (are_pairs || call->lead_slot == SHEET_NONE) {
        return true;
    }
    return pay_for_lists(call) && (!is_out_of_line(call, origin) || drop_headers(call, origin)) &&
           drop_loose_ends(call, origin);
}
