/* One cell, read as the type that its argument declares. */
#ifndef LOOTODDS_SHEET_READ_CELL_H
#define LOOTODDS_SHEET_READ_CELL_H

#include "sheet/say/failure.h"

/* What a cell amounts to: text of spaces is CELL_EMPTY, and text that is a number is that. */
typedef struct {
    sheet_cell cell;
    bool is_share;           /* it was typed as a percentage or a fraction */
    bool is_ambiguous;       /* it stays text because of a doubtful separator */
    bool has_doubtful_point; /* it is a number that was typed like 1.500 */
} sheet_reading;

/* Spends work on text. Once the work has run out, any text stays text. */
sheet_reading sheet_interpret_text(sheet_call *call, sheet_cell cell);

static inline sheet_reading sheet_interpret(sheet_call *call, sheet_cell cell) {
    if (cell.kind == CELL_TEXT && cell.length == 0) {
        cell.kind = CELL_EMPTY;
    }
    return cell.kind == CELL_TEXT ? sheet_interpret_text(call, cell)
                                  : (sheet_reading){.cell = cell};
}

/* Whether a reading is text that may head a list. */
bool sheet_reads_as_header(sheet_call *call, sheet_reading reading);

/* Whether it is text that stands in for a rate, such as TBD. */
bool sheet_reads_as_stand_in(sheet_call *call, sheet_reading reading);

/* Checks a reading that is not blank against the argument's type. */
bool sheet_accept(sheet_call *call, sheet_spot spot, sheet_reading reading, double *number);

/* Makes `cell` the one value of the argument at `spot`, or gives it its default. */
bool sheet_read_single(sheet_call *call, sheet_spot spot, sheet_cell cell);

/* A short cut past sheet_read_single for the usual cell: a number above 0 that its type takes as it
 * is. False, having changed nothing, for any other. */
static inline bool sheet_take_plain_number(const sheet_parameter *parameter, const sheet_cell *cell,
                                           sheet_arg *arg) {
    if (cell->kind != CELL_NUMBER) {
        return false;
    }
    double number = cell->number;
    sheet_type type = parameter->type;
    if (!(number > 0 && number >= parameter->least && number <= ODDS_MAX_COUNT)) {
        return false;
    }
    bool fits = type == TYPE_COUNT ? number == (double)(int64_t)number
                : type == TYPE_CHANCE
                    ? number <= 1
                    : type == TYPE_AMOUNT || type == TYPE_RATE || type == TYPE_TOTAL;
    if (fits) {
        arg->given = true;
        arg->is_sum = false;
        arg->number = number;
        arg->cell = sheet_number(number);
        arg->share_entry = 0;
    }
    return fits;
}

/* An argument's one cell. A range of one blank cell is 0, as a reference to that cell is. */
sheet_cell sheet_lone_cell(const sheet_value *value);

static inline bool sheet_is_lone(const sheet_value *value) {
    return !value->read || (value->rows == 1 && value->columns == 1);
}

/* Whether a cell holds nothing, or spaces alone. */
bool sheet_is_blank(sheet_cell cell);

/* An omitted argument, an empty slot, or empty text. */
static inline bool sheet_is_left_off(const sheet_value *value) {
    return !value->read && sheet_is_blank(value->cell);
}

/* Whether an argument is a range that makes a what-if table. */
static inline bool sheet_is_what_if(const sheet_call *call, size_t slot) {
    return call->function->pool[slot].shape == SHAPE_SINGLE &&
           !sheet_is_lone(call->arg[slot].value);
}

#endif
