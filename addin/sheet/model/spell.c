#include "sheet/model/spell.h"

#include "sheet/body.h"
#include "sheet/model/prepare.h"
#include "sheet/read/arguments.h"
#include "sheet/read/range.h"
#include "sheet/text/format.h"

#include <math.h>

static bool is_half_of_pair(sheet_cell cell, size_t at) {
    size_t first = (cell.text[at] & 0xFC00) == 0xDC00 && at > 0 ? at - 1 : at;
    return first + 1 < cell.length && (cell.text[first] & 0xFC00) == 0xD800 &&
           (cell.text[first + 1] & 0xFC00) == 0xDC00;
}

/* The parser refuses what is no character, and the mark that stands for one. */
static void spell_text(sheet_call *call, sheet_cell cell) {
    sheet_say_text(call, "\"");
    for (size_t at = 0; at < cell.length && !call->voice->is_too_long; at++) {
        uint16_t unit = cell.text[at];
        if (unit == 0xFFFD || ((unit & 0xF800) == 0xD800 && !is_half_of_pair(cell, at))) {
            unit = '?';
        }
        sheet_say_units(call, (const uint16_t[]){unit, unit}, unit == '"' ? 2 : 1);
    }
    sheet_say_text(call, "\"");
}

void sheet_spell_cell(sheet_call *call, sheet_cell cell) {
    if (cell.kind == CELL_NUMBER) {
        sheet_say_text(call,
                       isfinite(cell.number) ? sheet_format_briefly(cell.number).text : "#NUM!");
    } else {
        spell_text(call, cell.kind == CELL_TEXT ? cell : sheet_text(NULL, 0));
    }
}

void sheet_spell_comma(sheet_call *call) {
    const sheet_voice *voice = call->voice;
    sheet_say_text(call, voice->length > 0 && voice->said[voice->length - 1] != '(' ? "," : "");
}

void sheet_spell_name(sheet_call *call, size_t slot) {
    sheet_spell_comma(call);
    sheet_say_text(call, "\"");
    sheet_say_text(call, call->function->pool[slot].name[SHEET_ENGLISH]);
    sheet_say_text(call, "\"");
}

void sheet_spell_value(sheet_call *call, const sheet_value *value) {
    sheet_spell_comma(call);
    if (!value->read) {
        sheet_spell_cell(call, value->cell);
        return;
    }
    size_t rows = 1, columns = 1;
    for (size_t row = 0; row < value->rows; row++) {
        for (size_t column = 0; column < value->columns; column++) {
            if (!sheet_is_blank(sheet_cell_at(value, row, column))) {
                rows = row + 1;
                columns = column < columns ? columns : column + 1;
            }
        }
    }
    for (size_t i = 0; i < rows * columns && !call->voice->is_too_long; i++) {
        sheet_say_text(call, i == 0 ? "{" : i % columns == 0 ? ";" : ",");
        sheet_spell_cell(call, sheet_cell_at(value, i / columns, i % columns));
    }
    sheet_say_text(call, "}");
}

/* Text that is a plain number becomes one. "20%" and "1.500" stay, since a later `total` may yet
 * make them an error. */
static void spell_as_read(sheet_call *call, sheet_cell cell) {
    sheet_reading reading = sheet_interpret(call, cell);
    sheet_spell_cell(call, reading.is_share || reading.has_doubtful_point ? cell : reading.cell);
}

/* With `keeps_places`, headers and blanks stay, so that messages count entries as the user's range
 * does, and a list that is given later lines up with it. */
static void spell_list(sheet_call *call, size_t slot, bool keeps_places) {
    const sheet_arg *arg = &call->arg[slot];
    sheet_shape shape = sheet_shape_of(call, slot);
    sheet_range range = sheet_range_of(call, slot, true);
    bool has_own_length = shape == SHAPE_LIST || shape == SHAPE_LIST_OR_TABLE;
    bool keeps_headers = has_own_length || slot == call->lead_slot;
    const char *mark = "{";
    sheet_spell_comma(call);
    for (size_t place = 0, row = 0; row < arg->rows && !call->voice->is_too_long; place++) {
        bool is_kept = has_own_length ? place >= arg->first_place : place == call->place[row];
        for (size_t column = 0; column < range.width && (is_kept || keeps_places); column++) {
            sheet_spot spot = sheet_range_spot(&range, place, column);
            sheet_say_text(call, mark);
            spell_as_read(call, is_kept || keeps_headers ? sheet_cell_of_spot(call, spot)
                                                         : (sheet_cell){.kind = CELL_EMPTY});
            mark = range.width > 1 && column + 1 == range.width ? ";" : ",";
        }
        row += is_kept;
    }
    sheet_say_text(call, "}");
}

static void spell_argument(sheet_call *call, size_t slot, bool keeps_places) {
    const sheet_arg *arg = &call->arg[slot];
    const sheet_parameter *parameter = &call->function->pool[slot];
    if (!arg->given) {
        return;
    }
    sheet_spell_name(call, slot);
    if (parameter->shape == SHAPE_RAW) {
        sheet_spell_value(call, arg->value);
    } else if (arg->entry && arg->entry != &arg->number) {
        spell_list(call, slot, keeps_places);
    } else {
        bool is_word = parameter->type == TYPE_TEXT || parameter->type == TYPE_ID;
        sheet_spell_comma(call);
        (is_word ? sheet_spell_cell : spell_as_read)(call, arg->cell);
    }
}

void sheet_spell_argument(sheet_call *call, size_t slot) {
    spell_argument(call, slot, true);
}

static bool spell_call(sheet_call *call, bool keeps_places) {
    const sheet_function *function = call->function;
    sheet_unsay(call);
    sheet_say_text(call, function->name);
    sheet_say_text(call, "(");
    if (function->family->spell && !function->family->spell(call)) {
        return false;
    }
    for (size_t i = 0; !function->family->spell && i < sheet_parameter_count(function); i++) {
        spell_argument(call, function->slot[i], keeps_places);
    }
    sheet_say_text(call, ")");
    return true;
}

static bool is_too_long(const sheet_call *call) {
    return call->voice->is_too_long || call->voice->length > SHEET_MAX_TEXT;
}

bool sheet_construct(sheet_call *call) {
    const sheet_family *family = call->function->family;
    if (!(family->check ? family->check : sheet_prepare)(call) || !spell_call(call, true) ||
        (call->voice->length > SHEET_MAX_TEXT && !family->spell && !spell_call(call, false))) {
        return false;
    }
    if (is_too_long(call)) {
        return sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE,
                          PHRASE(MSG_MODELS_TOO_LONG, SHEET_MAX_TEXT));
    }
    return sheet_give_said(call);
}
