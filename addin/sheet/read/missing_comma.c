#include "sheet/read/missing_comma.h"

#include "sheet/read/cell.h"

#include <math.h>
#include <stdlib.h>

static const double WORK_PER_SORTED_CELL = 200;

static bool is_only_what_if(const sheet_call *call, size_t slot) {
    for (size_t place = 0; place < call->function->arguments; place++) {
        size_t other = call->function->slot[place];
        if (other != slot && sheet_is_what_if(call, other)) {
            return false;
        }
    }
    return true;
}

static int compare_numbers(const void *one, const void *other) {
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

/* Puts the range's numbers in `numbers`, if it is not NULL. SHEET_NONE at a blank or a 0. */
static size_t gather(sheet_call *call, const sheet_value *range, double *numbers) {
    size_t count = 0;
    for (size_t i = 0; i < range->rows * range->columns; i++) {
        sheet_cell cell =
            sheet_interpret(call, sheet_cell_at(range, i / range->columns, i % range->columns))
                .cell;
        if (cell.kind == CELL_EMPTY || (cell.kind == CELL_NUMBER && cell.number == 0)) {
            return SHEET_NONE;
        }
        if (cell.kind == CELL_NUMBER && !isunordered(cell.number, 0.0) && numbers) {
            numbers[count++] = cell.number;
        }
    }
    return count;
}

static odds_status find_repeat(sheet_call *call, const sheet_value *range, bool *is_found) {
    size_t cells = range->rows * range->columns;
    if (!odds_spend(call->job, WORK_PER_SORTED_CELL * (double)cells)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_mark mark = odds_take_mark(call->job);
    double *numbers = odds_alloc(call->job, cells, sizeof *numbers);
    if (!numbers) {
        return ODDS_NO_MEMORY;
    }
    size_t count = gather(call, range, numbers);
    count = count == SHEET_NONE ? 0 : count;
    qsort(numbers, count, sizeof *numbers, compare_numbers);
    for (size_t i = 1; i < count; i++) {
        *is_found |= numbers[i] == numbers[i - 1];
    }
    odds_release(call->job, mark);
    return ODDS_OK;
}

bool sheet_check_comma(sheet_call *call, size_t slot) {
    const sheet_function *function = call->function;
    if (function->pool[slot].type != TYPE_TOTAL || call->lead_slot == SHEET_NONE ||
        function->names > 0) {
        return true;
    }
    const sheet_value *total = call->arg[slot].value, *first = call->arg[call->lead_slot].value;
    if (total->rows != first->rows || total->columns != first->columns ||
        !is_only_what_if(call, slot)) {
        return true;
    }
    /* These take no what-if at all, so the likelier cause is named. */
    bool is_missing = function->returns == RETURNS_SENTENCE || function->returns == RETURNS_TABLE ||
                      gather(call, total, NULL) == SHEET_NONE;
    if (!is_missing && !sheet_check(call, find_repeat(call, total, &is_missing))) {
        return false;
    }
    return !is_missing ||
           sheet_fail(call, SHEET_VALUE, slot, SHEET_NONE, PHRASE(MSG_MISSING_COMMA));
}
