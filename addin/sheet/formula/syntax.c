#include "sheet/formula/syntax.h"

#include "sheet/text/number.h"
#include "sheet/text/unicode.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *start, *at, *end;
    formula_tree unused; /* the rest of each of the tree's arrays */
    formula_fault fault;
} parser;

/* Blames the bytes from `from` up to where the parser stands. */
static bool fail(parser *in, formula_problem problem, const char *from) {
    in->fault = (formula_fault){problem, (size_t)(from - in->start), (size_t)(in->at - from)};
    return false;
}

/* Whether the next character is a mark that a Chinese keyboard types for one of ours: a curly
 * quotation mark, or any of U+3000 to U+303F and U+FF00 to U+FF7F. */
static bool is_full_width(const char *at) {
    static const char *const starts[] = {"“", "”", "\xE3\x80", "\xEF\xBC", "\xEF\xBD"};
    for (size_t i = 0; *at & 0x80 && i < sizeof starts / sizeof *starts; i++) {
        if (strncmp(at, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

static bool fail_here(parser *in) {
    const char *from = in->at;
    if (from == in->end) {
        return fail(in, FORMULA_ENDS_EARLY, from);
    }
    do {
        in->at++;
    } while ((*in->at & 0xC0) == 0x80);
    return fail(in, is_full_width(from) ? FORMULA_FULL_WIDTH : FORMULA_UNEXPECTED, from);
}

static char peek(parser *in) {
    while (*in->at == ' ' || *in->at == '\t' || *in->at == '\r' || *in->at == '\n') {
        in->at++;
    }
    return *in->at;
}

static bool take(parser *in, char mark) {
    bool found = peek(in) == mark;
    in->at += found;
    return found;
}

/* `word` is in capitals, and matches in any case. */
static bool take_word(parser *in, const char *word) {
    size_t i = 0;
    for (; word[i]; i++) {
        char letter = in->at[i];
        if ((letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter) != word[i]) {
            return false;
        }
    }
    in->at += i;
    return true;
}

static size_t count_digits(const char *at) {
    size_t count = 0;
    while (at[count] >= '0' && at[count] <= '9') {
        count++;
    }
    return count;
}

static const char *end_of_decimal(const char *from) {
    const char *at = from + count_digits(from);
    bool has_digit = at > from;
    if (*at == '.') {
        size_t places = count_digits(at + 1);
        has_digit |= places > 0;
        at += 1 + places;
    }
    if (has_digit && (*at == 'e' || *at == 'E')) {
        const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
        size_t length = count_digits(exponent);
        at = length > 0 ? exponent + length : at;
    }
    return has_digit ? at : from;
}

/* The host's locale may have a decimal comma, so strtod cannot be given the text as it is. */
static double value_of_decimal(const char *at, const char *end) {
    static const double PAST_ANY_DOUBLE = 1e5;
    char figures[SHEET_MAX_DIGITS];
    size_t count = 0;
    double exponent = 0;
    bool is_past_point = false;
    for (; at < end && *at != 'e' && *at != 'E'; at++) {
        if (*at == '.') {
            is_past_point = true;
            continue;
        }
        exponent += (count == SHEET_MAX_DIGITS) - is_past_point;
        if (count < SHEET_MAX_DIGITS && (count > 0 || *at != '0')) {
            figures[count++] = *at;
        }
    }
    exponent += at < end ? (double)strtol(at + 1, NULL, 10) : 0;
    exponent = fabs(exponent) > PAST_ANY_DOUBLE ? copysign(PAST_ANY_DOUBLE, exponent) : exponent;
    return count > 0 ? sheet_from_digits(figures, count, (long)exponent) : 0;
}

/* Whether the number at `from` is the end of 5,000 or 0,05: nobody writes an argument as 000. */
static bool follows_inner_comma(const parser *in, const char *from) {
    return from - in->start >= 2 && from[-1] == ',' && count_digits(from - 2) > 0 &&
           from[0] == '0' && count_digits(from) > 1;
}

/* 0.6% is 0.6 / 100, as in a spreadsheet's formula: not always the double nearest 0.006. */
static bool parse_number(parser *in, double *number) {
    bool negative = !take(in, '+') && take(in, '-');
    peek(in);
    const char *from = in->at;
    in->at = end_of_decimal(from);
    if (in->at == from) {
        return fail_here(in);
    }
    *number = value_of_decimal(from, in->at);
    if (follows_inner_comma(in, from)) {
        return fail(in, FORMULA_COMMA_IN_NUMBER, from);
    }
    if (isinf(*number) || (*number == 0 && count_digits(from + strspn(from, "0.")) > 0)) {
        return fail(in, FORMULA_NUMBER_RANGE, from);
    }
    *number = negative ? -*number : *number;
    if (take(in, '%')) {
        *number /= 100;
    }
    return true;
}

static bool parse_quotient(parser *in, sheet_cell *cell) {
    const char *from = in->at;
    double above, below = 1;
    if (!parse_number(in, &above) || (take(in, '/') && !parse_number(in, &below))) {
        return false;
    }
    if (below == 0) {
        *cell = sheet_error(SHEET_DIV0);
        return true;
    }
    *cell = sheet_number(above / below);
    bool in_range = !isinf(cell->number) && (cell->number != 0 || above == 0);
    return in_range || fail(in, FORMULA_NUMBER_RANGE, from);
}

/* Text in another encoding is refused: garbled, a rate could pass for a header and be skipped. */
static bool parse_text(parser *in, sheet_cell *cell) {
    const char *from = in->at++;
    uint16_t *units = in->unused.units;
    size_t length = 0;
    for (bool doubled = true; doubled;) {
        const char *quote = memchr(in->at, '"', (size_t)(in->end - in->at));
        if (!quote) {
            return fail(in, FORMULA_UNCLOSED_TEXT, from);
        }
        doubled = quote[1] == '"';
        length += sheet_utf8_to_utf16(in->at, (size_t)(quote - in->at) + doubled, units + length);
        in->at = quote + 1 + doubled;
    }
    for (size_t i = 0; i < length; i++) {
        if (units[i] == 0xFFFD) {
            return fail(in, FORMULA_NOT_UTF8, from);
        }
    }
    in->unused.units += length;
    *cell = sheet_text(units, length);
    return true;
}

static bool parse_error(parser *in, sheet_cell *cell) {
    static const int errors[] = {SHEET_NULL, SHEET_DIV0, SHEET_VALUE, SHEET_REF,
                                 SHEET_NAME, SHEET_NUM,  SHEET_NA};
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++) {
        if (take_word(in, sheet_error_name(errors[i]))) {
            *cell = sheet_error(errors[i]);
            return true;
        }
    }
    return fail_here(in);
}

static size_t name_length(const char *at) {
    size_t length = 0;
    for (char c; (c = at[length]) != '\0'; length++) {
        bool may_start = (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || c == '_';
        if (!may_start && (length == 0 || (c != '.' && (c < '0' || c > '9')))) {
            break;
        }
    }
    return length;
}

/* TRUE or FALSE, with or without the brackets that Calc writes. */
static bool take_truth(parser *in, sheet_cell *cell) {
    size_t length = name_length(in->at);
    bool truth = length == 4 && take_word(in, "TRUE");
    if (!truth && !(length == 5 && take_word(in, "FALSE"))) {
        return false;
    }
    take_word(in, "()");
    *cell = sheet_number(truth);
    return true;
}

static bool parse_cell(parser *in, sheet_cell *cell) {
    char first = peek(in);
    const char *from = in->at;
    if (first == '"') {
        return parse_text(in, cell);
    }
    if (first == '#') {
        return parse_error(in, cell);
    }
    if (take_truth(in, cell)) {
        return true;
    }
    in->at += name_length(from);
    if (is_full_width(in->at)) {
        return fail_here(in);
    }
    return in->at == from ? parse_quotient(in, cell) : fail(in, FORMULA_BARE_NAME, from);
}

/* Most of a long array is small whole numbers, which need none of the above. */
static bool take_plain_count(parser *in, sheet_cell *cell) {
    enum { MOST_DIGITS = 9 };
    const char *at = in->at;
    int32_t count = 0;
    for (; *at >= '0' && *at <= '9' && at - in->at < MOST_DIGITS; at++) {
        count = 10 * count + (*at - '0');
    }
    if (at == in->at || (*in->at == '0' && at - in->at > 1) || (*at != ',' && *at != ';')) {
        return false;
    }
    *cell = sheet_number(count);
    in->at = at;
    return true;
}

static bool parse_array(parser *in, sheet_result *array) {
    *array = (sheet_result){.cells = in->unused.cells};
    do {
        const char *row = in->at;
        size_t columns = 0;
        do {
            sheet_cell *cell = in->unused.cells++;
            if (!take_plain_count(in, cell) && !parse_cell(in, cell)) {
                return false;
            }
            columns++;
        } while (take(in, ','));
        if (peek(in) != ';' && peek(in) != '}') {
            return fail_here(in);
        }
        if (array->rows++ > 0 && columns != array->columns) {
            return fail(in, FORMULA_RAGGED_ARRAY, row);
        }
        array->columns = columns;
    } while (take(in, ';'));
    return take(in, '}');
}

static formula_term *new_term(parser *in) {
    *in->unused.terms = (formula_term){.constant = {.rows = 1, .columns = 1}};
    return in->unused.terms++;
}

static bool parse_term(parser *in, formula_term *term, int depth);

static bool parse_arguments(parser *in, formula_term *call, int depth) {
    if (take(in, ')')) {
        return true;
    }
    formula_term **link = &call->arguments;
    do {
        *link = new_term(in);
        bool is_empty = peek(in) == ',' || peek(in) == ')';
        if (!is_empty && !parse_term(in, *link, depth)) {
            return false;
        }
        link = &(*link)->next;
    } while (take(in, ','));
    return take(in, ')') || fail_here(in);
}

static bool parse_term(parser *in, formula_term *term, int depth) {
    if (take(in, '{')) {
        return parse_array(in, &term->constant);
    }
    if (take_truth(in, &term->constant.cell)) {
        return true;
    }
    const char *from = in->at;
    take_word(in, "_XLL."); /* as a workbook's file spells a call */
    const char *name = in->at;
    size_t length = name_length(name);
    in->at += length;
    if (length == 0 || !take(in, '(')) {
        in->at = from;
        return parse_cell(in, &term->constant.cell);
    }
    term->name = name;
    term->name_length = length;
    if (depth == FORMULA_MAX_DEPTH) {
        return fail(in, FORMULA_TOO_DEEP, from);
    }
    bool ok = parse_arguments(in, term, depth + 1);
    term->length = (size_t)(in->at - name);
    return ok;
}

typedef struct {
    size_t terms, cells;
} item_counts;

/* Every term or cell but the first follows one of these marks, outside any text. */
static item_counts most_items(const char *formula, size_t length) {
    item_counts most = {1, 0};
    bool in_text = false, in_array = false;
    for (size_t i = 0; i < length; i++) {
        char mark = formula[i];
        if (mark >= '.' && mark <= '9') {
            continue;
        }
        in_text ^= mark == '"';
        in_array = in_text ? in_array : mark == '{' || (in_array && mark != '}');
        bool starts_item = !in_text && (mark == ',' || mark == ';' || mark == '(' || mark == '{');
        most.cells += starts_item && in_array;
        most.terms += starts_item && !in_array;
    }
    return most;
}

static size_t room_for(item_counts most, size_t length) {
    double bytes = (double)most.terms * sizeof(formula_term) +
                   (double)most.cells * sizeof(sheet_cell) +
                   ((double)length + 1) * sizeof(uint16_t);
    return bytes < (double)(SIZE_MAX / 2) ? (size_t)bytes : SIZE_MAX / 2;
}

static formula_fault parse(void *room, item_counts most, const char *formula, size_t length,
                           formula_tree *tree) {
    tree->terms = room;
    tree->cells = (sheet_cell *)(tree->terms + most.terms);
    tree->units = (uint16_t *)(tree->cells + most.cells);
    parser in = {formula, formula, formula + length, *tree, {.problem = FORMULA_OK}};
    take(&in, '=');
    if (parse_term(&in, new_term(&in), 0) && (peek(&in) || in.at != in.end)) {
        fail_here(&in);
    }
    return in.fault;
}

size_t formula_room(const char *formula, size_t length) {
    return room_for(most_items(formula, length), length);
}

formula_fault formula_parse_in(void *room, const char *formula, size_t length, formula_tree *tree) {
    return parse(room, most_items(formula, length), formula, length, tree);
}

formula_fault formula_parse(const char *formula, size_t length, formula_tree *tree) {
    item_counts most = most_items(formula, length);
    void *room = calloc(1, room_for(most, length));
    *tree = (formula_tree){0};
    return room ? parse(room, most, formula, length, tree)
                : (formula_fault){.problem = FORMULA_NO_MEMORY};
}

void formula_tree_free(formula_tree *tree) {
    free(tree->terms);
    *tree = (formula_tree){0};
}
