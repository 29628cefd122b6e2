#include "sheet/model/block.h"

#include "sheet/model/names.h"
#include "sheet/read/cell.h"
#include "sheet/say/say.h"
#include "sheet/text/span.h"

/* Each cell is visited a few times, and those of a row of headings are matched against names. */
static const double WORK_PER_CELL = 25, WORK_PER_NAME = 500, WORK_PER_HINT = 5e4;

typedef struct {
    sheet_call *call;
    const sheet_value *cells;
    size_t rows;            /* up to the last that holds anything */
    size_t first_value_row; /* by columns: those above it hold types and descriptions */
    sheet_slots seen;
    sheet_block *out;
} reader;

/* The cells under a heading, or beside a label. */
typedef struct {
    size_t row, column, length;
    bool runs_down;
} line;

static sheet_cell cell_in(const reader *in, line along, size_t place) {
    return along.runs_down ? sheet_cell_at(in->cells, along.row + place, along.column)
                           : sheet_cell_at(in->cells, along.row, along.column + place);
}

static line beside(const reader *in, size_t row) {
    return (line){row, 1, in->cells->columns - 1, false};
}

static line below(const reader *in, size_t row, size_t column) {
    return (line){row + 1, column, in->rows - row - 1, true};
}

/* The first place from `from` on that is not blank, or the line's length. */
static size_t next_filled(const reader *in, line along, size_t from) {
    while (from < along.length && sheet_is_blank(cell_in(in, along, from))) {
        from++;
    }
    return from;
}

/* The same for a number. */
static size_t first_number(const reader *in, line along) {
    size_t place = 0;
    while (place < along.length &&
           sheet_interpret(in->call, cell_in(in, along, place)).cell.kind != CELL_NUMBER) {
        place++;
    }
    return place;
}

static bool holds_number(const reader *in, line along) {
    return first_number(in, along) < along.length;
}

static bool is_number_at(const reader *in, size_t row, size_t column) {
    return holds_number(in, (line){row, column, 1, false});
}

/* Past the limit of work there are no names, and the call fails for that. */
static size_t name_at(const reader *in, size_t row, size_t column) {
    sheet_cell cell = sheet_cell_at(in->cells, row, column);
    if (cell.kind != CELL_TEXT || in->call->job->work_left < 0) {
        return SHEET_NONE;
    }
    in->call->job->work_left -= WORK_PER_NAME + cell.length;
    return sheet_find_name(in->call->function, cell);
}

static bool is_nearly_a_name(const reader *in, sheet_cell cell) {
    if (sheet_is_blank(cell) || in->call->job->work_left < 0) {
        return false;
    }
    in->call->job->work_left -= WORK_PER_HINT;
    return sheet_is_nearly_a_name(in->call->function, cell);
}

static bool fail_unknown(const reader *in, size_t row, size_t column, bool is_heading) {
    sheet_call *call = in->call;
    size_t from = sheet_said_so_far(call);
    sheet_say(call, PHRASE(MSG_MODELS_CHECK_BLOCK, (double)row + 1, (double)column + 1));
    sheet_say_unknown_name(call, call->function, sheet_cell_at(in->cells, row, column));
    sheet_say(call, PHRASE(is_heading ? MSG_MODELS_OTHER_COLUMN : MSG_MODELS_OTHER_ROW));
    return sheet_fail_as_said(call, SHEET_VALUE, sheet_whole_argument(SHEET_NONE), from);
}

/* For a number where a name should be, which shows that the block was meant the other way. */
static bool fail_direction(const reader *in, size_t row, size_t column, sheet_message why) {
    sheet_call *call = in->call;
    size_t from = sheet_said_so_far(call);
    sheet_say(call, PHRASE(MSG_MODELS_CHECK_BLOCK, (double)row + 1, (double)column + 1));
    sheet_say(call, PHRASE(why));
    return sheet_fail_as_said(call, SHEET_VALUE, sheet_whole_argument(SHEET_NONE), from);
}

static bool note_name(reader *in, size_t slot) {
    if (sheet_has_slot(in->seen, slot)) {
        return sheet_fail(in->call, SHEET_VALUE, slot, SHEET_NONE, PHRASE(MSG_MODELS_NAMED_TWICE));
    }
    in->seen |= (sheet_slots)1 << slot;
    return true;
}

/* Gives a name `length` cells of a line as a range or, with a length of 0, one as a bare value. */
static bool give(reader *in, size_t slot, line along, size_t first, size_t length) {
    sheet_view *view = odds_alloc(in->call->job, 1, sizeof *view);
    if (!view) {
        return sheet_fail_status(in->call, ODDS_NO_MEMORY);
    }
    if (length == 0) {
        view->value = (sheet_value){.cell = cell_in(in, along, first), .rows = 1, .columns = 1};
    } else if (along.runs_down) {
        sheet_view_of(in->cells, along.row + first, along.column, length, 1, view);
    } else {
        sheet_view_of(in->cells, along.row, along.column + first, 1, length, view);
    }
    in->out->value[slot] = &view->value;
    return true;
}

/* A word that is not "sum". */
static bool is_remark(const reader *in, sheet_cell cell) {
    return sheet_reads_as_header(in->call, sheet_interpret(in->call, cell)) &&
           !sheet_span_is(sheet_trimmed(cell), u"sum");
}

static bool holds_words(const sheet_parameter *parameter) {
    return parameter->type == TYPE_LABEL || parameter->type == TYPE_ID ||
           parameter->type == TYPE_TEXT;
}

/* The first place that holds a value, or the line's length. A word may be the value itself, so it
 * is a header only above a single value. */
static size_t first_value(const reader *in, size_t slot, line along) {
    const sheet_parameter *parameter = &in->call->function->pool[slot];
    size_t first = next_filled(in, along, 0);
    while (first < along.length && along.row + first < in->first_value_row &&
           is_remark(in, cell_in(in, along, first))) {
        size_t next = next_filled(in, along, first + 1);
        if (holds_words(parameter) && (parameter->shape != SHAPE_SINGLE || next == along.length)) {
            break;
        }
        first = next;
    }
    return first;
}

/* Several values for a single number are handed on as a range, to be refused as one. */
static bool give_line(reader *in, size_t slot, line along) {
    sheet_shape shape = in->call->function->pool[slot].shape;
    size_t first = first_value(in, slot, along);
    if (!note_name(in, slot)) {
        return false;
    }
    if (first == along.length) {
        return true;
    }
    bool is_alone = next_filled(in, along, first + 1) == along.length;
    if (shape == SHAPE_SINGLE) {
        return give(in, slot, along, first, is_alone ? 0 : along.length - first);
    }
    bool serves_all = is_alone && first == 0 && !along.runs_down;
    if (along.runs_down && shape == SHAPE_COMPANION) {
        along.length = in->cells->rows - along.row; /* its last blanks may stand beside a list */
    }
    return give(in, slot, along, 0, serves_all ? sheet_is_first_list(shape) : along.length);
}

static line without_remarks(const reader *in, size_t slot, line along) {
    const sheet_parameter *parameter = &in->call->function->pool[slot];
    if (holds_words(parameter) && parameter->shape != SHAPE_SINGLE) {
        return along;
    }
    for (size_t place = along.length; place-- > 1;) {
        sheet_cell cell = cell_in(in, along, place);
        if (is_remark(in, cell)) {
            along.length = place;
        } else if (!sheet_is_blank(cell)) {
            break;
        }
    }
    return along;
}

/* A row with no name is passed over, unless a value would be lost with it. */
static bool pass_over_row(const reader *in, size_t row) {
    line along = beside(in, row);
    if (is_number_at(in, row, 0) && name_at(in, row - 1, 0) != SHEET_NONE &&
        !holds_number(in, beside(in, row - 1))) {
        return fail_direction(in, row, 0, MSG_MODELS_READ_BY_ROWS);
    }
    return next_filled(in, along, 0) == along.length || fail_unknown(in, row, 0, false);
}

static bool read_by_rows(reader *in, size_t top) {
    for (size_t row = top; row < in->rows; row++) {
        size_t slot = name_at(in, row, 0);
        if (slot != SHEET_NONE ? !give_line(in, slot, without_remarks(in, slot, beside(in, row)))
                               : !pass_over_row(in, row)) {
            return false;
        }
    }
    return true;
}

static bool is_passed_over(const reader *in, sheet_cell heading, line along) {
    sheet_span text = heading.kind == CELL_TEXT ? sheet_trimmed(heading) : (sheet_span){0};
    return (text.length > 0 && sheet_fold(text.at[0]) == '#') ||
           (!holds_number(in, along) && !is_nearly_a_name(in, heading));
}

static bool read_by_columns(reader *in, size_t top) {
    size_t row = top + 1;
    while (row < in->rows && !holds_number(in, (line){row, 0, in->cells->columns, false})) {
        row++;
    }
    in->first_value_row = row < in->rows ? row : 0;
    for (size_t column = 0; column < in->cells->columns; column++) {
        size_t slot = name_at(in, top, column);
        line along = below(in, top, column);
        if (slot != SHEET_NONE) {
            if (!give_line(in, slot, along)) {
                return false;
            }
        } else if (is_number_at(in, top, column)) {
            return fail_direction(in, top, column, MSG_MODELS_READ_BY_COLUMNS);
        } else if (!is_passed_over(in, sheet_cell_at(in->cells, top, column), along)) {
            return fail_unknown(in, top, column, true);
        }
    }
    return true;
}

/* Whether a row holds a name from `column` on. */
static bool holds_name(const reader *in, size_t row, size_t column) {
    while (column < in->cells->columns && name_at(in, row, column) == SHEET_NONE) {
        column++;
    }
    return column < in->cells->columns;
}

/* A row with a number, or with a value beside a misspelt name, is no title. */
static bool is_title(const reader *in, size_t row) {
    line along = beside(in, row);
    return !holds_number(in, (line){row, 0, in->cells->columns, false}) &&
           (next_filled(in, along, 0) == along.length ||
            !is_nearly_a_name(in, sheet_cell_at(in->cells, row, 0)));
}

/* Finds the last row, and any error. */
static bool survey(reader *in) {
    const sheet_value *cells = in->cells;
    if (!odds_spend(in->call->job, WORK_PER_CELL * (double)cells->rows * (double)cells->columns)) {
        return sheet_fail_status(in->call, ODDS_TOO_MUCH_WORK);
    }
    for (size_t row = 0; row < cells->rows; row++) {
        for (size_t column = 0; column < cells->columns; column++) {
            sheet_cell cell = sheet_cell_at(cells, row, column);
            if (cell.kind == CELL_ERROR) {
                return sheet_pass_error(in->call, cell.error, sheet_whole_argument(SHEET_NONE));
            }
            in->rows = sheet_is_blank(cell) ? in->rows : row + 1;
        }
    }
    return true;
}

/* `stray` is the first row that is no title. Numbers alone are a list without its name; under
 * words, the words are to blame. */
static bool fail_above_names(const reader *in, size_t stray, bool has_names) {
    for (size_t row = stray + 1; row-- > 0;) {
        sheet_cell label = row < in->rows ? sheet_cell_at(in->cells, row, 0) : sheet_number(0);
        if (sheet_interpret(in->call, label).cell.kind == CELL_TEXT) {
            return fail_unknown(in, row, 0, !has_names && row < stray);
        }
    }
    return has_names ? fail_unknown(in, stray, 0, false)
                     : sheet_fail(in->call, SHEET_VALUE, SHEET_NONE, SHEET_NONE,
                                  PHRASE(MSG_MODELS_BLOCK_WITHOUT_NAMES));
}

bool sheet_read_block(sheet_call *call, const sheet_value *cells, sheet_block *out) {
    *out = (sheet_block){.is_by_columns = false};
    reader in = {.call = call, .cells = cells, .out = out};
    if (!survey(&in)) {
        return false;
    }
    size_t top = 0, stray = 0;
    while (top < in.rows && !holds_name(&in, top, 0)) {
        top++;
    }
    while (stray < top && is_title(&in, stray)) {
        stray++;
    }
    if (stray < top || top == in.rows) {
        return fail_above_names(&in, stray, top < in.rows);
    }
    out->is_by_columns = cells->columns == 1 || holds_name(&in, top, 1);
    return out->is_by_columns ? read_by_columns(&in, top) : read_by_rows(&in, top);
}
