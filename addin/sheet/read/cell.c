#include "sheet/read/cell.h"

#include "core/numeric/whole.h"
#include "sheet/text/header.h"
#include "sheet/text/number.h"
#include "sheet/text/stand_in.h"

#include <float.h>
#include <math.h>

static const double WORK_PER_TEXT = 200, WORK_PER_UNIT = 6;
static const double WORK_PER_HEADER = 2000, WORK_PER_HEADER_UNIT = 400;

/* A sum of chances that should be 1 may pass it by this. */
static const double CHANCE_SLACK = 1e-14;

/* The reading that runs out leaves the job overdrawn, which fails the call. Later ones are neither
 * done nor charged. */
static bool pay(sheet_call *call, double work) {
    call->job->work_left -= call->job->work_left >= 0 ? work : 0;
    return call->job->work_left >= 0;
}

sheet_reading sheet_interpret_text(sheet_call *call, sheet_cell cell) {
    sheet_reading reading = {.cell = cell};
    if (!pay(call, WORK_PER_TEXT + WORK_PER_UNIT * cell.length)) {
        return reading;
    }
    sheet_span text = sheet_trimmed(cell);
    double number = 0;
    sheet_text_form form = sheet_read_number(text, &number);
    if (text.length == 0) {
        reading.cell = (sheet_cell){.kind = CELL_EMPTY};
    } else if (form == TEXT_NUMBER || form == TEXT_SHARE) {
        reading.cell = sheet_number(number);
    }
    reading.is_share = form == TEXT_SHARE;
    reading.is_ambiguous = form == TEXT_AMBIGUOUS;
    reading.has_doubtful_point = form == TEXT_NUMBER && sheet_has_doubtful_point(text);
    return reading;
}

/* False for what is no text, and once the work has run out. */
static bool pay_for_words(sheet_call *call, sheet_reading reading) {
    return reading.cell.kind == CELL_TEXT &&
           pay(call, WORK_PER_HEADER + WORK_PER_HEADER_UNIT * reading.cell.length);
}

bool sheet_reads_as_header(sheet_call *call, sheet_reading reading) {
    return pay_for_words(call, reading) && sheet_is_header(sheet_trimmed(reading.cell));
}

bool sheet_reads_as_stand_in(sheet_call *call, sheet_reading reading) {
    return pay_for_words(call, reading) && sheet_is_stand_in(sheet_trimmed(reading.cell));
}

static bool accept_number(sheet_call *call, sheet_spot spot, double number, double *out) {
    const sheet_parameter *parameter = &call->function->pool[spot.slot];
    bool is_whole = parameter->type == TYPE_COUNT || parameter->type == TYPE_INTEGER;
    double most = is_whole ? ODDS_MAX_COUNT : DBL_MAX;
    double least = parameter->type == TYPE_INTEGER ? -most : parameter->least;
    number = is_whole ? odds_snap(number) : number;
    if (parameter->type == TYPE_CHANCE && number > 1) {
        if (number > 1 + CHANCE_SLACK) {
            return sheet_fail_at(call, SHEET_NUM, spot, PHRASE(MSG_NOT_A_CHANCE));
        }
        number = 1;
    }
    if (!(number >= least)) {
        return sheet_fail_at(call, SHEET_NUM, spot, PHRASE(MSG_TOO_SMALL, least));
    }
    if (number > most) {
        return sheet_fail_at(call, SHEET_NUM, spot, PHRASE(MSG_TOO_LARGE, most));
    }
    if (is_whole && number != (double)(int64_t)number) {
        return sheet_fail_at(
            call, SHEET_NUM, spot,
            PHRASE(spot.row == SHEET_NONE ? MSG_NOT_WHOLE : MSG_NOT_WHOLE_IN_LIST));
    }
    *out = number + 0.0;
    return true;
}

static sheet_message remedy_for_text(const sheet_parameter *parameter) {
    if (parameter->shape == SHAPE_SQUARE) {
        return MSG_TEXT_IN_SQUARE;
    }
    if (parameter->type == TYPE_RATE || parameter->type == TYPE_CHANCE) {
        return parameter->shape == SHAPE_ROWS || parameter->shape == SHAPE_STEPS ? MSG_TEXT_IN_RATES
                                                                                 : MSG_NOT_A_NUMBER;
    }
    return parameter->takes_sum ? MSG_NOT_A_TOTAL : MSG_NOT_A_COUNT;
}

bool sheet_accept(sheet_call *call, sheet_spot spot, sheet_reading reading, double *number) {
    if (reading.cell.kind == CELL_NUMBER) {
        return accept_number(call, spot, reading.cell.number, number);
    }
    if (reading.cell.kind == CELL_ERROR) {
        return sheet_pass_error(call, reading.cell.error, spot);
    }
    sheet_message why = reading.is_ambiguous ? MSG_AMBIGUOUS_NUMBER
                                             : remedy_for_text(&call->function->pool[spot.slot]);
    return sheet_fail_at(call, SHEET_VALUE, spot, PHRASE(why));
}

bool sheet_read_single(sheet_call *call, sheet_spot spot, sheet_cell cell) {
    const sheet_parameter *parameter = &call->function->pool[spot.slot];
    sheet_arg *arg = &call->arg[spot.slot];
    bool is_raw = parameter->type == TYPE_TEXT || parameter->type == TYPE_ID;
    bool keeps_text = is_raw && cell.kind == CELL_TEXT && cell.length > 0;
    sheet_reading reading =
        keeps_text ? (sheet_reading){.cell = cell} : sheet_interpret(call, cell);
    sheet_cell_kind kind = reading.cell.kind;
    bool is_zero = kind == CELL_NUMBER && reading.cell.number == 0;
    arg->cell = cell;
    arg->number = parameter->fallback;
    arg->is_sum = false;
    arg->share_entry = reading.is_share;
    arg->point_entry = reading.has_doubtful_point;
    arg->given = kind != CELL_EMPTY && !(is_zero && parameter->zero_is_default);
    if (!arg->given) {
        return parameter->optional || sheet_fail_at(call, SHEET_VALUE, spot, PHRASE(MSG_MISSING));
    }
    if (kind != CELL_ERROR && (is_raw || parameter->type == TYPE_LABEL)) {
        arg->number = !is_zero;
        return true;
    }
    if (kind == CELL_TEXT && parameter->type == TYPE_TOTAL &&
        sheet_span_is(sheet_trimmed(cell), u"sum")) {
        arg->is_sum = true;
        return parameter->takes_sum ||
               sheet_fail_at(call, SHEET_VALUE, spot, PHRASE(MSG_SUM_NOT_ALLOWED));
    }
    return sheet_accept(call, spot, reading, &arg->number);
}

sheet_cell sheet_lone_cell(const sheet_value *value) {
    sheet_cell cell = sheet_cell_at(value, 0, 0);
    bool is_blank = cell.kind == CELL_EMPTY || (cell.kind == CELL_TEXT && cell.length == 0);
    return value->read && is_blank ? sheet_number(0) : cell;
}

bool sheet_is_blank(sheet_cell cell) {
    return cell.kind == CELL_EMPTY || (cell.kind == CELL_TEXT && sheet_trimmed(cell).length == 0);
}
