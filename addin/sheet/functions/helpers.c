/* ODDSSPLIT, ODDSEVERY and ODDSVERSION. */
#include "sheet/body.h"
#include "sheet/text/brackets.h"
#include "sheet/text/number.h"

#include <math.h>

enum { MAX_PACKED = 1 << 20, MOST_ROWS = 1 << 20 };
static const double WORK_PER_COMPARISON = 10;

/* The separators that are tried, in order. */
static const uint16_t ROW_SEPARATORS[] = u"|;\n,", FIELD_SEPARATORS[] = u":,#";
static const uint16_t BRACKETED_FIELD_SEPARATORS[] = u":,#;|";

/* A separator that is yet to be chosen, or that the text does not have, is empty. */
typedef struct {
    sheet_span text, rows_at, fields_at;
    bool is_bracketed; /* each row is in brackets, and needs no separator */
} packing;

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

/* The same, passing over all that is in brackets. */
static size_t find_outside_brackets(sheet_span text, sheet_span separator) {
    int depth = 0;
    for (size_t at = 0; at + separator.length <= text.length && at < text.length; at++) {
        if (depth <= 0 && contains((sheet_span){text.at + at, separator.length}, separator)) {
            return at;
        }
        depth += sheet_bracket_step(text.at[at]);
    }
    return text.length;
}

/* Cuts the part before `end` off `rest`, without its outer spaces. `rest->at` is NULL after the
 * last. */
static sheet_span cut_at(sheet_span *rest, size_t end, sheet_span separator) {
    size_t used = end + separator.length;
    sheet_span part = sheet_trim((sheet_span){rest->at, end});
    *rest = end < rest->length ? (sheet_span){rest->at + used, rest->length - used}
                               : (sheet_span){NULL, 0};
    return part;
}

/* Spaces and separators, between or after rows in brackets. */
static void skip_gap(sheet_span *rest, sheet_span rows_at) {
    while (rest->length > 0) {
        bool is_named = rows_at.length <= rest->length &&
                        contains((sheet_span){rest->at, rows_at.length}, rows_at);
        if (!is_named && !sheet_is_one_of(sheet_fold(rest->at[0]), u" ,;|")) {
            return;
        }
        size_t used = is_named ? rows_at.length : 1;
        *rest = (sheet_span){rest->at + used, rest->length - used};
    }
}

static sheet_span cut_row(const packing *packed, sheet_span *rest) {
    if (!packed->is_bracketed) {
        return cut_at(rest, find(*rest, packed->rows_at), packed->rows_at);
    }
    sheet_span row = {rest->at, 0};
    bool has_row = sheet_cut_brackets(rest, &row);
    skip_gap(rest, packed->rows_at);
    rest->at = has_row && rest->length > 0 ? rest->at : NULL;
    return row;
}

static size_t field_end(const packing *packed, sheet_span row, sheet_span separator) {
    return (packed->is_bracketed ? find_outside_brackets : find)(row, separator);
}

/* In brackets, as in JSON, a field may be in quotation marks. */
static sheet_span cut_field(const packing *packed, sheet_span *row) {
    sheet_span field = cut_at(row, field_end(packed, *row, packed->fields_at), packed->fields_at);
    bool is_quoted = packed->is_bracketed && field.length >= 2 &&
                     sheet_is_one_of(field.at[0], u"\"'") &&
                     field.at[field.length - 1] == field.at[0];
    return is_quoted ? (sheet_span){field.at + 1, field.length - 2} : field;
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

static bool has_fields(const packing *packed, sheet_span separator) {
    for (sheet_span rest = packed->text; rest.at;) {
        sheet_span row = cut_row(packed, &rest);
        if (field_end(packed, row, separator) < row.length) {
            return true;
        }
    }
    return false;
}

/* The one that was named, or else the first that any row has. */
static sheet_span choose_for_fields(const packing *packed) {
    const uint16_t *unit = packed->is_bracketed ? BRACKETED_FIELD_SEPARATORS : FIELD_SEPARATORS;
    for (; *unit && !packed->fields_at.at; unit++) {
        if (has_fields(packed, (sheet_span){unit, 1})) {
            return (sheet_span){unit, 1};
        }
    }
    return packed->fields_at;
}

static packing without_brackets(packing packed) {
    packed.is_bracketed = false;
    packed.rows_at =
        packed.rows_at.at ? packed.rows_at : choose_for_rows(packed.text, packed.fields_at);
    packed.fields_at = choose_for_fields(&packed);
    return packed;
}

/* How many pairs of brackets the text is made of; 0 if it holds anything else. */
static size_t count_pairs(sheet_span text, sheet_span rows_at, bool *are_numbers) {
    size_t pairs = 0;
    *are_numbers = true;
    for (sheet_span inside; sheet_cut_brackets(&text, &inside); pairs++) {
        double number;
        *are_numbers = *are_numbers && !contains(inside, (sheet_span){u",", 1}) &&
                       sheet_read_number(inside, &number) == TEXT_NUMBER;
        skip_gap(&text, rows_at);
    }
    return text.length == 0 ? pairs : 0;
}

/* One pair of brackets round {1:50,2:30} or {1,50;2,30} holds all the rows. So does that of the
 * list [50,30], unless a field is asked for. Any other pair, such as {1,50}, is a row. */
static bool holds_all_rows(packing inside, uint16_t bracket, bool wants_field) {
    bool is_list = sheet_narrow(bracket) == '[' && !wants_field;
    inside = without_brackets(inside);
    return inside.rows_at.at && contains(inside.text, inside.rows_at) &&
           (is_list || has_fields(&inside, inside.fields_at));
}

/* Brackets that part nothing, as in (rare)|(epic) or (1,2):5, belong to their fields. */
static packing find_packing(packing named, bool wants_field) {
    packing packed = named, inside = named;
    bool are_numbers = false, unused = false;
    size_t pairs = count_pairs(named.text, named.rows_at, &are_numbers);
    if (pairs == 0) {
        return without_brackets(named);
    }
    packed.is_bracketed = true;
    sheet_span rest = named.text;
    sheet_cut_brackets(&rest, &inside.text);
    if (pairs == 1 && count_pairs(inside.text, named.rows_at, &unused) > 0) {
        packed.text = inside.text;
        packed.fields_at = choose_for_fields(&packed);
        return packed;
    }
    if (pairs == 1 && holds_all_rows(inside, named.text.at[0], wants_field)) {
        return without_brackets(inside);
    }
    packed.fields_at = choose_for_fields(&packed);
    bool is_row = has_fields(&packed, packed.fields_at) || inside.text.length == 0 ||
                  (are_numbers && (pairs > 1 || sheet_narrow(named.text.at[0]) != '('));
    return is_row ? packed : without_brackets(named);
}

static bool has_bracket(sheet_span text) {
    for (size_t at = 0; at < text.length; at++) {
        if (sheet_bracket_step(text.at[at]) != 0) {
            return true;
        }
    }
    return false;
}

/* Rows of numbers in brackets, with a bracket lost. */
static bool is_unbalanced(sheet_span text) {
    size_t first = 0;
    while (first < text.length && sheet_bracket_step(text.at[first]) == 1) {
        first++;
    }
    int depth = 0, brackets = 0;
    for (size_t at = 0; at < text.length; at++) {
        depth += sheet_bracket_step(text.at[at]);
        brackets += sheet_bracket_step(text.at[at]) != 0;
    }
    return depth != 0 && brackets > 1 && first > 0 && first < text.length &&
           sheet_is_digit(sheet_fold(text.at[first]));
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
static size_t pick_field(const packing *packed, sheet_span row, double wanted, sheet_span *field) {
    size_t fields = 0;
    while (row.at) {
        sheet_span part = cut_field(packed, &row);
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

static bool split(sheet_call *call, packing packed) {
    sheet_span text = packed.text;
    sheet_cell *cells = odds_alloc(call->job, text.length / 2 + 1, sizeof *cells);
    if (!cells) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    double wanted = call->arg[HELPERS_FIELD].number;
    size_t rows = 0, first_fields = 0;
    while (text.at) {
        sheet_span row = cut_row(&packed, &text), field = {row.at, 0};
        if (row.length == 0) {
            continue;
        }
        size_t fields = pick_field(&packed, row, wanted, &field);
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
    packing named = {sheet_trimmed(packed), rows_at, fields_at, false};
    if (has_bracket(rows_at) || has_bracket(fields_at)) {
        return split(call, without_brackets(named));
    }
    return is_unbalanced(named.text)
               ? fail_text(call, SHEET_VALUE, PHRASE(MSG_HELPERS_UNBALANCED))
               : split(call, find_packing(named, call->arg[HELPERS_FIELD].given));
}

/* Cells are counted along each row in turn. */
static sheet_cell cell_number(const sheet_value *range, size_t index) {
    return sheet_cell_at(range, index / range->columns, index % range->columns);
}

/* Blanks keep their places, so that the columns of one range stay in line. They become empty text,
 * since a host would turn an empty cell into 0. */
bool fn_oddsevery(sheet_call *call) {
    const sheet_value *range = call->arg[HELPERS_RANGE].value;
    double step = call->arg[HELPERS_STEP].number, first = call->arg[HELPERS_FIRST].number;
    size_t size = range->rows * range->columns;
    if (first > (double)size) {
        return sheet_fail(call, SHEET_NUM, HELPERS_FIRST, SHEET_NONE,
                          PHRASE(MSG_HELPERS_PAST_THE_END, (double)size));
    }
    size_t start = (size_t)first - 1, stride = step < (double)size ? (size_t)step : size;
    size_t rows = (size - start - 1) / stride + 1;
    if (range->rows > 1 && range->columns % stride != 0 && stride % range->columns != 0) {
        return sheet_fail(call, SHEET_VALUE, HELPERS_RANGE, SHEET_NONE,
                          PHRASE(MSG_HELPERS_ROWS_OUT_OF_STEP, (double)range->columns, step));
    }
    if (rows > MOST_ROWS) {
        return sheet_fail(call, SHEET_NUM, HELPERS_RANGE, SHEET_NONE,
                          PHRASE(MSG_HELPERS_TOO_MANY_ROWS, MOST_ROWS));
    }
    sheet_cell *cells = odds_alloc(call->job, rows, sizeof *cells);
    if (!cells) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    for (size_t row = 0; row < rows; row++) {
        cells[row] = cell_number(range, start + row * stride);
        cells[row] = cells[row].kind == CELL_EMPTY ? sheet_text(u"", 0) : cells[row];
    }
    return sheet_give_cells(call, cells, rows, 1);
}

bool fn_oddsversion(sheet_call *call) {
    sheet_say_text(call, sheet_version);
    return sheet_give_said(call);
}
