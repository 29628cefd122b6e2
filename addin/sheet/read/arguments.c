#include "sheet/read/arguments.h"

#include "sheet/read/missing_comma.h"
#include "sheet/read/range.h"

#include <string.h>

/* After a failure, ranges up to this size are searched for an error cell. */
static const double MAX_SEARCHED_CELLS = 1 << 24, WORK_PER_SEARCHED_CELL = 10;

/* Beside a weight of three figures, such as 750, 1.500 is more likely 1500 than 1.5. */
static const double LEAST_WEIGHT_BESIDE_THOUSANDS = 100;

static const sheet_value LEFT_OFF = {.rows = 1, .columns = 1};
static const uint32_t FIRST_PLACE = 0;

/* Copied, since GCC clears a literal with a string instruction that is slow to start. */
static const sheet_arg UNREAD = {.rows = 1, .columns = 1, .value = &LEFT_OFF};

static bool read_lone(sheet_call *call, size_t slot) {
    return sheet_read_single(call, sheet_whole_argument(slot),
                             sheet_lone_cell(call->arg[slot].value));
}

/* A slot starts at its default, so an optional argument that is left off needs nothing more. */
static bool read_bare_single(sheet_call *call, size_t slot, const sheet_parameter *parameter) {
    sheet_arg *arg = &call->arg[slot];
    const sheet_cell *cell = &arg->value->cell;
    return sheet_take_plain_number(parameter, cell, arg) ||
           (cell->kind == CELL_EMPTY && parameter->optional) || read_lone(call, slot);
}

static bool read_list_of_one(sheet_call *call, size_t slot) {
    sheet_arg *arg = &call->arg[slot];
    bool ok = read_lone(call, slot);
    arg->entry = arg->given ? &arg->number : NULL;
    return ok;
}

static bool read_first(sheet_call *call, size_t slot) {
    const sheet_parameter *parameter = &call->function->pool[slot];
    const sheet_value *value = call->arg[slot].value;
    call->lead_slot = slot;
    if (!(parameter->takes_bare_number ? sheet_is_lone(value) : !value->read)) {
        return parameter->shape == SHAPE_SQUARE ? sheet_read_square(call, slot)
                                                : sheet_read_first_list(call, slot);
    }
    call->rows = 1;
    call->place = &FIRST_PLACE;
    return read_list_of_one(call, slot) &&
           (parameter->takes_bare_number ||
            sheet_fail(call, SHEET_VALUE, slot, SHEET_NONE, PHRASE(MSG_BARE_LIST)));
}

/* A range of one cell beside a first list of one cell is a list, with a list's rule for blanks. */
static bool serves_all_rows(const sheet_call *call, const sheet_value *value) {
    if (call->lead_slot == SHEET_NONE) {
        return true;
    }
    const sheet_value *first = call->arg[call->lead_slot].value;
    return !value->read || (sheet_is_lone(value) && !(first->read && sheet_is_lone(first)));
}

static bool has_no_error_cell(sheet_call *call, const sheet_value *value, size_t slot) {
    if ((double)value->rows * (double)value->columns > MAX_SEARCHED_CELLS) {
        return true;
    }
    for (size_t row = 0; row < value->rows; row++) {
        for (size_t column = 0; column < value->columns; column++) {
            sheet_cell cell = sheet_cell_at(value, row, column);
            if (cell.kind == CELL_ERROR) {
                return sheet_pass_error(call, cell.error,
                                        value->read ? (sheet_spot){slot, row, column}
                                                    : sheet_whole_argument(slot));
            }
        }
    }
    return true;
}

/* The body reads the cells itself, none of which is an error. */
static bool read_raw(sheet_call *call, size_t slot) {
    sheet_arg *arg = &call->arg[slot];
    sheet_range range = sheet_range_of(call, slot, false);
    arg->cell = arg->value->read ? arg->cell : arg->value->cell;
    arg->given = !sheet_is_left_off(arg->value);
    if (!arg->given) {
        return call->function->pool[slot].optional ||
               sheet_fail(call, SHEET_VALUE, slot, SHEET_NONE, PHRASE(MSG_MISSING));
    }
    if ((double)range.length * (double)range.width > MAX_SEARCHED_CELLS) {
        return sheet_fail(call, SHEET_NUM, slot, SHEET_NONE, PHRASE(MSG_TOO_MUCH_WORK));
    }
    return sheet_pay_for_range(call, &range) && has_no_error_cell(call, arg->value, slot);
}

static bool read_argument(sheet_call *call, size_t slot) {
    sheet_arg *arg = &call->arg[slot];
    const sheet_parameter *parameter = &call->function->pool[slot];
    switch (sheet_shape_of(call, slot)) {
    case SHAPE_SINGLE:
        if (!arg->value->read) {
            return read_bare_single(call, slot, parameter);
        }
        return sheet_is_lone(arg->value) ? read_lone(call, slot) : sheet_check_comma(call, slot);
    case SHAPE_ROWS:
    case SHAPE_STEPS:
    case SHAPE_SQUARE:
        return read_first(call, slot);
    case SHAPE_COMPANION:
    case SHAPE_COMPANION_TABLE:
        arg->rows = call->rows;
        return serves_all_rows(call, arg->value) ? read_lone(call, slot)
                                                 : sheet_read_companion(call, slot);
    case SHAPE_RAW:
        return read_raw(call, slot);
    default:
        return sheet_is_lone(arg->value) ? read_list_of_one(call, slot)
                                         : sheet_read_own_list(call, slot);
    }
}

bool sheet_settle_failure(sheet_call *call) {
    const sheet_function *function = call->function;
    if (call->job->work_left < 0) {
        return sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
    }
    for (size_t place = 0; place < function->arguments && !call->failure.passed_through; place++) {
        size_t slot = function->slot[place];
        sheet_arg *arg = &call->arg[slot];
        if (!sheet_is_what_if(call, slot)) {
            arg->cell = arg->value->read ? arg->cell : arg->value->cell;
            has_no_error_cell(call, arg->value, slot);
        }
    }
    for (size_t i = 0; i < call->more_count && !call->failure.passed_through; i++) {
        const sheet_value *value = &call->more[i];
        if (odds_spend(call->job,
                       WORK_PER_SEARCHED_CELL * (double)value->rows * (double)value->columns)) {
            has_no_error_cell(call, value, SHEET_NONE);
        }
    }
    return false;
}

bool sheet_place_arguments(sheet_call *call, const sheet_value *values, size_t count) {
    const sheet_function *function = call->function;
    for (size_t slot = 0; slot < function->slots; slot++) {
        memcpy(&call->arg[slot], &UNREAD, sizeof UNREAD);
        call->arg[slot].number = function->pool[slot].fallback;
    }
    if (count > sheet_most_values(function)) {
        return sheet_fail(call, SHEET_VALUE, SHEET_NONE, SHEET_NONE,
                          PHRASE(MSG_TOO_MANY_ARGUMENTS, (double)sheet_most_values(function)));
    }
    for (size_t place = 0; place < count; place++) {
        const sheet_value *value = &values[place];
        size_t slot = place < function->arguments ? function->slot[place] : SHEET_NONE;
        if (value->read && (value->rows == 0 || value->columns == 0)) {
            return sheet_fail(call, SHEET_VALUE, slot, SHEET_NONE, PHRASE(MSG_NO_NUMBERS));
        }
        if (slot != SHEET_NONE) {
            call->arg[slot].value = value;
        }
    }
    if (count > function->arguments) {
        call->more = values + function->arguments;
        call->more_count = count - function->arguments;
    }
    return true;
}

/* A lead that was chosen beforehand comes first, since companions are read beside it. */
bool sheet_read_arguments(sheet_call *call) {
    const sheet_function *function = call->function;
    size_t lead = call->lead_slot;
    if (lead != SHEET_NONE && !read_first(call, lead)) {
        return sheet_settle_failure(call);
    }
    for (size_t place = 0; place < sheet_parameter_count(function); place++) {
        size_t slot = function->slot[place];
        if (sheet_has_slot(function->either, slot) && sheet_is_left_off(call->arg[slot].value)) {
            call->arg[slot].rows = call->rows;
        } else if (slot != lead && !read_argument(call, slot)) {
            return sheet_settle_failure(call);
        }
    }
    return call->job->work_left >= 0 || sheet_settle_failure(call);
}

const sheet_arg *sheet_total_of(const sheet_call *call) {
    for (size_t place = 0; place < sheet_parameter_count(call->function); place++) {
        if (sheet_parameter_at(call->function, place)->type == TYPE_TOTAL) {
            return &call->arg[call->function->slot[place]];
        }
    }
    return NULL;
}

/* Whether a rate typed like 1.500 would make sense as thousands too, and give another answer. */
static bool may_be_thousands(const sheet_arg *rates, const sheet_arg *total) {
    if (!total->is_sum) {
        return 1000 * sheet_at(rates, rates->point_entry - 1) <= total->number;
    }
    for (size_t entry = 0; entry < rates->rows * rates->columns; entry++) {
        if (sheet_at(rates, entry) >= LEAST_WEIGHT_BESIDE_THOUSANDS) {
            return true;
        }
    }
    return false;
}

static bool check_rates_in_text(sheet_call *call, size_t slot) {
    const sheet_arg *rates = &call->arg[slot], *total = sheet_total_of(call);
    if (!total || !total->given) {
        return true;
    }
    if (rates->share_entry && !total->is_sum && total->number != 1) {
        return sheet_fail(call, SHEET_VALUE, slot, rates->share_entry - 1,
                          PHRASE(MSG_SHARE_UNDER_TOTAL, total->number));
    }
    return !rates->point_entry || !may_be_thousands(rates, total) ||
           sheet_fail(call, SHEET_VALUE, slot, rates->point_entry - 1,
                      PHRASE(MSG_AMBIGUOUS_NUMBER));
}

bool sheet_check_shares(sheet_call *call) {
    for (size_t place = 0; place < sheet_parameter_count(call->function); place++) {
        size_t slot = call->function->slot[place];
        bool has_text = call->arg[slot].share_entry || call->arg[slot].point_entry;
        if (has_text && call->function->pool[slot].type == TYPE_RATE &&
            !check_rates_in_text(call, slot)) {
            return false;
        }
    }
    return true;
}
