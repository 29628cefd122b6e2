/* ODDSSPLIT and ODDSVERSION. */
#include "sheet/body.h"
#include "sheet/text/number.h"

#include <math.h>

enum { MAX_PACKED = 1 << 20 };
static const double WORK_PER_COMPARISON = 10;

/* The separators that are tried, in order. */
static const uint16_t ROW_SEPARATORS[] = u"|;\n,", FIELD_SEPARATORS[] = u":,#";

static uint16_t plain(uint16_t unit) {
    return unit == '\r' ? '\n' : sheet_narrow(unit);
}

/* Where `separator` first starts in `text`, or the text's length. An empty one is never found. */
static size_t find(sheet_span text, sheet_span separator) {
    for (size_t at = 0; separator.length > 0 && at + separator.length <= text.length; at++) {
        size_t same = 0;
        while (same < separator.length && plain(text.at[at + same]) == plain(separator.at[same])) {
            same++;
        }
        if (same == separator.length) {
            return at;
        }
    }
    return text.length;
}

static bool contains(sheet_span text, sheet_span part) {
    return find(text, part) < text.length;
}

/* Cuts the next part off `rest`, without its outer spaces. `rest->at` is NULL after the last. */
static sheet_span cut(sheet_span *rest, sheet_span separator) {
    size_t end = find(*rest, separator), used = end + separator.length;
    sheet_span part = sheet_trim((sheet_span){rest->at, end});
    *rest = end < rest->length ? (sheet_span){rest->at + used, rest->length - used}
                               : (sheet_span){NULL, 0};
    return part;
}

/* The first that the text has, and that is no part of the fields' separator. */
static sheet_span choose_for_rows(sheet_span text, sheet_span fields_at) {
    for (const uint16_t *unit = ROW_SEPARATORS; *unit; unit++) {
        sheet_span choice = {unit, 1};
        if (contains(text, choice) && !contains(fields_at, choice)) {
            return choice;
        }
    }
    return (sheet_span){NULL, 0};
}

/* The first that any row has. */
static sheet_span choose_for_fields(sheet_span text, sheet_span rows_at) {
    for (const uint16_t *unit = FIELD_SEPARATORS; *unit; unit++) {
        sheet_span choice = {unit, 1};
        for (sheet_span rest = text; rest.at;) {
            if (contains(cut(&rest, rows_at), choice)) {
                return choice;
            }
        }
    }
    return (sheet_span){NULL, 0};
}

/* An id of more digits than a double holds stays text, so that none of it is lost. */
static sheet_cell to_cell(sheet_span field) {
    double number = 0;
    sheet_text_form form = sheet_read_number(field, &number);
    size_t digits = 0;
    while (digits < field.length && sheet_is_digit(sheet_fold(field.at[digits]))) {
        digits++;
    }
    bool is_long_id = digits == field.length && fabs(number) >= ODDS_MAX_COUNT;
    bool is_number = (form == TEXT_NUMBER && !is_long_id) || form == TEXT_SHARE;
    return is_number ? sheet_number(number) : sheet_text(field.at, field.length);
}

/* Returns how many fields the row has. `wanted` counts from 1, and 0 is the last. */
static size_t pick_field(sheet_span row, sheet_span separator, double wanted, sheet_span *field) {
    size_t fields = 0;
    while (row.at) {
        sheet_span part = cut(&row, separator);
        fields++;
        if (wanted == 0 || wanted == (double)fields) {
            *field = part;
        }
    }
    return fields;
}

static bool fail_text(sheet_call *call, int error, sheet_phrase why) {
    return sheet_fail(call, error, HELPERS_TEXT, SHEET_NONE, why);
}

static bool fail_field(sheet_call *call, size_t fields) {
    return sheet_fail(call, SHEET_NUM, HELPERS_FIELD, SHEET_NONE,
                      PHRASE(MSG_HELPERS_NO_SUCH_FIELD, (double)fields));
}

static bool split(sheet_call *call, sheet_span text, sheet_span rows_at, sheet_span fields_at) {
    sheet_cell *cells = odds_alloc(call->job, text.length / 2 + 1, sizeof *cells);
    if (!cells) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    double wanted = call->arg[HELPERS_FIELD].number;
    size_t rows = 0, first_fields = 0;
    while (text.at) {
        sheet_span row = cut(&text, rows_at), field = {row.at, 0};
        if (row.length == 0) {
            continue;
        }
        size_t fields = pick_field(row, fields_at, wanted, &field);
        first_fields = rows == 0 ? fields : first_fields;
        if (fields != first_fields) {
            return fail_text(call, SHEET_VALUE,
                             PHRASE(MSG_HELPERS_UNEQUAL_FIELDS, (double)rows + 1, (double)fields,
                                    (double)first_fields));
        }
        cells[rows++] = to_cell(field);
        if (cells[rows - 1].kind == CELL_TEXT && field.length > SHEET_MAX_TEXT) {
            return fail_text(call, SHEET_NUM, PHRASE(MSG_TEXT_TOO_LONG, SHEET_MAX_TEXT));
        }
    }
    if (rows == 0) {
        return fail_text(call, SHEET_VALUE, PHRASE(MSG_HELPERS_NO_ROWS));
    }
    return wanted > (double)first_fields ? fail_field(call, first_fields)
                                         : sheet_give_cells(call, cells, rows, 1);
}

static bool read_separator(sheet_call *call, size_t slot, sheet_span *separator) {
    const sheet_arg *arg = &call->arg[slot];
    *separator = (sheet_span){NULL, 0};
    if (arg->given && arg->cell.kind != CELL_TEXT) {
        return sheet_fail(call, SHEET_VALUE, slot, SHEET_NONE, PHRASE(MSG_HELPERS_NOT_A_SEPARATOR));
    }
    if (arg->given) {
        *separator = (sheet_span){arg->cell.text, arg->cell.length};
    }
    return true;
}

bool fn_oddssplit(sheet_call *call) {
    sheet_cell packed = call->arg[HELPERS_TEXT].cell;
    sheet_span rows_at, fields_at;
    if (!read_separator(call, HELPERS_ROW_SEP, &rows_at) ||
        !read_separator(call, HELPERS_FIELD_SEP, &fields_at)) {
        return false;
    }
    if (packed.kind == CELL_NUMBER) {
        return call->arg[HELPERS_FIELD].number > 1 ? fail_field(call, 1)
                                                   : sheet_give_cells(call, &packed, 1, 1);
    }
    if (packed.length > MAX_PACKED) {
        return fail_text(call, SHEET_NUM, PHRASE(MSG_HELPERS_TOO_LONG, MAX_PACKED));
    }
    double lengths = (double)rows_at.length + (double)fields_at.length;
    if (!odds_spend(call->job, WORK_PER_COMPARISON * (packed.length + lengths) * (lengths + 8))) {
        return sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
    }
    if (rows_at.length == fields_at.length && contains(rows_at, fields_at)) {
        return sheet_fail(call, SHEET_VALUE, HELPERS_FIELD_SEP, SHEET_NONE,
                          PHRASE(MSG_HELPERS_SAME_SEPARATOR));
    }
    sheet_span text = sheet_trimmed(packed);
    rows_at = rows_at.at ? rows_at : choose_for_rows(text, fields_at);
    fields_at = fields_at.at ? fields_at : choose_for_fields(text, rows_at);
    return split(call, text, rows_at, fields_at);
}

bool fn_oddsversion(sheet_call *call) {
    sheet_say_text(call, sheet_version);
    return sheet_give_said(call);
}
