#include "sheet/say/failure.h"

#include "sheet/say/say.h"

bool sheet_fail_at(sheet_call *call, int error, sheet_spot spot, sheet_phrase why) {
    call->failure = (sheet_failure){
        .error = error, .slot = spot.slot, .row = spot.row, .column = spot.column, .why = why};
    return false;
}

bool sheet_pass_error(sheet_call *call, int error, sheet_spot spot) {
    sheet_fail_at(call, error, spot, PHRASE(MSG_HOLDS_ERROR));
    call->failure.passed_through = true;
    return false;
}

bool sheet_fail_as_said(sheet_call *call, int error, sheet_spot spot, size_t from) {
    if (!sheet_keep_as_cause(call, from)) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    sheet_fail_at(call, error, spot, PHRASE(MSG_NO_ANSWER));
    call->failure.is_said = call->voice->cause.length > 0;
    return false;
}

bool sheet_fail_quoting(sheet_call *call, int error, sheet_spot spot, sheet_phrase why,
                        const sheet_cell *cells) {
    size_t from = sheet_said_so_far(call);
    sheet_say_quoting(call, why, cells);
    return sheet_fail_as_said(call, error, spot, from);
}

sheet_spot sheet_spot_of_entry(const sheet_call *call, size_t slot, size_t entry) {
    const sheet_arg *arg = slot == SHEET_NONE ? NULL : &call->arg[slot];
    if (!arg || !arg->entry || !arg->value->read || entry >= arg->rows * arg->columns) {
        return sheet_whole_argument(slot);
    }
    size_t row = entry / arg->columns;
    sheet_shape shape = call->function->pool[slot].shape;
    bool has_own_length = shape == SHAPE_LIST || shape == SHAPE_LIST_OR_TABLE;
    size_t place = has_own_length ? arg->first_place + row : call->place[row];
    bool runs_across = arg->columns == 1 && arg->value->rows == 1;
    return runs_across ? (sheet_spot){slot, 0, place}
                       : (sheet_spot){slot, place, entry % arg->columns};
}

sheet_cell sheet_cell_of_spot(const sheet_call *call, sheet_spot spot) {
    const sheet_arg *arg = &call->arg[spot.slot];
    return spot.row == SHEET_NONE ? arg->cell : sheet_cell_at(arg->value, spot.row, spot.column);
}

bool sheet_fail(sheet_call *call, int error, size_t slot, size_t entry, sheet_phrase why) {
    return sheet_fail_at(call, error, sheet_spot_of_entry(call, slot, entry), why);
}

bool sheet_fail_status(sheet_call *call, odds_status status) {
    static const sheet_message WHY[] = {
        [ODDS_NEVER] = MSG_NEVER,
        [ODDS_UNREACHABLE] = MSG_UNREACHABLE,
        [ODDS_NO_WORST_CASE] = MSG_NO_WORST_CASE,
        [ODDS_OUT_OF_RANGE] = MSG_OUT_OF_RANGE,
        [ODDS_FRACTIONAL_COST] = MSG_FRACTIONAL_COST,
        [ODDS_NO_CONVERGENCE] = MSG_NO_CONVERGENCE,
        [ODDS_TOO_MUCH_WORK] = MSG_TOO_MUCH_WORK,
        [ODDS_NO_MEMORY] = MSG_NO_MEMORY,
    };
    return sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE, PHRASE(WHY[status]));
}

static void say_where(sheet_call *call, sheet_spot spot) {
    if (spot.slot == SHEET_NONE) {
        sheet_say(call, PHRASE(MSG_NO_ANSWER));
        return;
    }
    sheet_cell cell = sheet_cell_of_spot(call, spot);
    sheet_phrase where = PHRASE(cell.kind == CELL_EMPTY ? MSG_CHECK_ARGUMENT : MSG_CHECK_VALUE);
    if (spot.row != SHEET_NONE) {
        const sheet_value *range = call->arg[spot.slot].value;
        double row = (double)spot.row + 1, column = (double)spot.column + 1;
        where = range->rows == 1      ? PHRASE(MSG_CHECK_ENTRY, 0, 0, column)
                : range->columns == 1 ? PHRASE(MSG_CHECK_ENTRY, 0, 0, row)
                                      : PHRASE(MSG_CHECK_CELL, 0, 0, row, column);
    }
    sheet_say_about(call, where, spot.slot, cell);
}

void sheet_say_why(sheet_call *call) {
    if (call->failure.is_said) {
        sheet_say_space(call);
        sheet_say_units(call, call->voice->cause.text, call->voice->cause.length);
    } else {
        sheet_say(call, call->failure.why);
    }
}

void sheet_say_failure(sheet_call *call) {
    const sheet_failure *failure = &call->failure;
    if (!failure->is_said || failure->slot != SHEET_NONE) {
        say_where(call, (sheet_spot){failure->slot, failure->row, failure->column});
    }
    sheet_say_why(call);
}

/* Whether a family's EXP, SD or INFO may have been given a `tries` or a `chance` before its own
 * arguments. Where those start with a list, that list then stands second. */
static bool may_be_shifted(const sheet_call *call) {
    const sheet_function *function = call->function;
    size_t slot = call->failure.slot;
    if (!function->family || function->arguments < 2 || call->failure.passed_through ||
        call->failure.why.id == MSG_MISSING_COMMA ||
        sheet_parameter_at(function, 0)->changes == CHANGES_QUESTION ||
        (slot != function->slot[0] && slot != function->slot[1])) {
        return false;
    }
    const sheet_value *first = call->arg[function->slot[0]].value;
    const sheet_value *second = call->arg[function->slot[1]].value;
    bool is_number = !first->read && first->cell.kind == CELL_NUMBER;
    if (sheet_is_first_list(sheet_parameter_at(function, 0)->shape)) {
        return second->read && (is_number || call->failure.why.id == MSG_RANGE_FOR_SINGLE);
    }
    return is_number && !second->read && second->cell.kind == CELL_NUMBER;
}

sheet_cell sheet_failure_sentence(sheet_call *call) {
    sheet_unsay(call);
    bool is_shifted = may_be_shifted(call);
    if (is_shifted && call->failure.why.id == MSG_BARE_LIST) {
        call->failure.why = PHRASE(MSG_NUMBER_BEFORE_LIST);
    }
    sheet_say_failure(call);
    if (is_shifted) {
        sheet_say(call, PHRASE(MSG_DROP_THE_FIRST));
    }
    sheet_say_text(call, " (");
    sheet_say_text(call, sheet_error_name(call->failure.error));
    sheet_say_text(call, ")");
    return sheet_take_said(call);
}
