#include "sheet/read/range.h"

#include <math.h>

static const double WORK_PER_CELL = 25;

sheet_range sheet_range_of(const sheet_call *call, size_t slot, bool turn_a_row) {
    const sheet_value *value = call->arg[slot].value;
    if (turn_a_row && value->rows == 1) {
        return (sheet_range){slot, value, true, value->columns, 1};
    }
    return (sheet_range){slot, value, false, value->rows, value->columns};
}

bool sheet_require_list(sheet_call *call, const sheet_range *range) {
    return range->width == 1 ||
           sheet_fail(call, SHEET_VALUE, range->slot, SHEET_NONE,
                      PHRASE(MSG_NOT_A_LIST, (double)range->length, (double)range->width));
}

bool sheet_pay_for_range(sheet_call *call, const sheet_range *range) {
    return odds_spend(call->job, WORK_PER_CELL * (double)range->length * (double)range->width) ||
           sheet_fail(call, SHEET_NUM, range->slot, SHEET_NONE, PHRASE(MSG_TOO_MUCH_WORK));
}

double *sheet_make_entries(sheet_call *call, const sheet_range *range, size_t rows, size_t extra) {
    size_t count = rows * range->width + (extra + sizeof(double) - 1) / sizeof(double);
    double *entries = odds_alloc(call->job, count, sizeof *entries);
    if (!entries) {
        sheet_fail(call, SHEET_NUM, range->slot, SHEET_NONE, PHRASE(MSG_NO_MEMORY));
        return NULL;
    }
    sheet_arg *arg = &call->arg[range->slot];
    arg->given = true;
    arg->entry = entries;
    arg->rows = rows;
    arg->columns = range->width;
    return entries;
}

bool sheet_store_entry(sheet_call *call, sheet_spot spot, sheet_reading reading, double *entries,
                       size_t entry) {
    if (reading.cell.kind == CELL_EMPTY) {
        sheet_blank_rule rule = call->function->pool[spot.slot].blank;
        entries[entry] = rule == BLANK_ZERO ? 0 : rule == BLANK_INFINITY ? INFINITY : NAN;
        return rule != BLANK_ERROR ||
               sheet_fail_at(call, SHEET_VALUE, spot, PHRASE(MSG_BLANK_NOT_ALLOWED));
    }
    if (reading.is_share && !call->arg[spot.slot].share_entry) {
        call->arg[spot.slot].share_entry = entry + 1;
    }
    if (reading.has_doubtful_point && !call->arg[spot.slot].point_entry) {
        call->arg[spot.slot].point_entry = entry + 1;
    }
    return sheet_accept(call, spot, reading, &entries[entry]);
}
