#include "sheet/functions/rules/grid.h"

#include <float.h>
#include <math.h>

static const double WORK_PER_CELL = 25, WORK_PER_UNIT = 20;

void *rules_alloc(sheet_call *call, size_t count, size_t size) {
    void *items = odds_alloc(call->job, count, size);
    if (!items) {
        sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    return items;
}

bool rules_is_same_word(sheet_span a, sheet_span b) {
    size_t same = 0;
    while (a.length == b.length && same < a.length &&
           sheet_fold(a.at[same]) == sheet_fold(b.at[same])) {
        same++;
    }
    return a.length == b.length && same == a.length;
}

bool rules_fail_at(sheet_call *call, const rules_grid *grid, size_t row, size_t column,
                   sheet_message why) {
    size_t from = sheet_said_so_far(call);
    sheet_cell cell = rules_cell_at(grid, row, column);
    sheet_message where =
        grid->slot == RULES_VALUES ? MSG_RULES_CHECK_VALUES : MSG_RULES_CHECK_COLUMN;
    sheet_say_quoting(call, PHRASE(where, (double)row + 1, (double)column + 1), &cell);
    sheet_say(call, PHRASE(why));
    return sheet_fail_as_said(call, SHEET_VALUE, sheet_whole_argument(SHEET_NONE), from);
}

static bool fail_too_long(sheet_call *call) {
    return sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE,
                      PHRASE(MSG_MODELS_TOO_LONG, SHEET_MAX_TEXT));
}

bool rules_make_grid(sheet_call *call, size_t rows, size_t columns, rules_grid *out) {
    *out = (rules_grid){0};
    if ((double)rows * (double)columns > SHEET_MAX_TEXT) {
        return fail_too_long(call);
    }
    *out = (rules_grid){.rows = rows, .columns = columns};
    out->cell = rules_alloc(call, rows * columns, sizeof *out->cell);
    return out->cell != NULL;
}

static bool is_surrogate(sheet_cell cell, size_t at, uint16_t half) {
    return at < cell.length && (cell.text[at] & 0xFC00) == half;
}

/* A model's text has a space for a control character, and ? for what is no character. */
static uint16_t as_spelled(sheet_cell cell, size_t at) {
    enum { HIGH = 0xD800, LOW = 0xDC00, REPLACEMENT = 0xFFFD };
    uint16_t unit = cell.text[at];
    bool is_broken = (is_surrogate(cell, at, HIGH) && !is_surrogate(cell, at + 1, LOW)) ||
                     (is_surrogate(cell, at, LOW) && !is_surrogate(cell, at - 1, HIGH));
    return unit < ' ' || (unit >= 0x7F && unit < 0xA0) ? ' '
           : is_broken || unit == REPLACEMENT          ? '?'
                                                       : unit;
}

static bool is_blank(sheet_cell cell) {
    size_t at = 0;
    while (cell.kind == CELL_TEXT && at < cell.length && sheet_fold(as_spelled(cell, at)) == ' ') {
        at++;
    }
    return cell.kind == CELL_EMPTY || (cell.kind == CELL_TEXT && at == cell.length);
}

typedef struct {
    size_t rows, columns, units;
} extent;

/* Blank text counts towards the limit too, since it takes as long to read. */
static bool measure(sheet_call *call, size_t slot, const sheet_value *value, extent *out) {
    for (size_t row = 0; row < value->rows; row++) {
        for (size_t column = 0; column < value->columns; column++) {
            sheet_cell cell = sheet_cell_at(value, row, column);
            if (cell.kind == CELL_ERROR ||
                (cell.kind == CELL_NUMBER && !(fabs(cell.number) <= DBL_MAX))) {
                return sheet_pass_error(call, cell.kind == CELL_ERROR ? cell.error : SHEET_NUM,
                                        sheet_whole_argument(slot));
            }
            out->units += cell.kind == CELL_TEXT ? cell.length : 0;
            if (out->units > SHEET_MAX_TEXT) {
                return fail_too_long(call);
            }
            if (!is_blank(cell)) {
                out->rows = row + 1;
                out->columns = column < out->columns ? out->columns : column + 1;
            }
        }
    }
    return true;
}

bool rules_read_grid(sheet_call *call, size_t slot, const sheet_value *value, rules_grid *out) {
    extent size = {0};
    *out = (rules_grid){0};
    if (!odds_spend(call->job, WORK_PER_CELL * (double)value->rows * (double)value->columns)) {
        return sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
    }
    uint16_t *units = NULL;
    if (!measure(call, slot, value, &size) ||
        !rules_make_grid(call, size.rows, size.columns, out) ||
        !(units = rules_alloc(call, size.units, sizeof *units))) {
        return false;
    }
    out->slot = slot;
    for (size_t i = 0; i < size.rows * size.columns; i++) {
        sheet_cell cell = sheet_cell_at(value, i / size.columns, i % size.columns);
        if (cell.kind == CELL_NUMBER) {
            out->cell[i] = cell;
        } else if (!is_blank(cell)) {
            out->cell[i] = sheet_text(units, cell.length);
            for (size_t at = 0; at < cell.length; at++) {
                *units++ = as_spelled(cell, at);
            }
        }
    }
    return odds_spend(call->job, WORK_PER_UNIT * (double)size.units) ||
           sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
}
