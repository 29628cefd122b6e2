/* Recursive descent. Calc keeps the text of a formula that it could not read, so any text must give
 * some tree. */
#include "sheet/check/terms.h"

#include "sheet/check/reference.h"
#include "sheet/dispatch.h"
#include "sheet/text/number.h"

/* Calc nests functions 128 deep, and a name that uses itself has no end. */
enum { MAX_DEPTH = 200, LONGEST_FUNCTION_NAME = 32 };

static const uint16_t OPERATORS[] = u"+-*/^&=<>%", CLOSERS[] = u";|)}";
static const uint16_t WORD_ENDS[] = u"+-*/^&=<>%;|(){}\"~! \t\r\n";

/* Excel writes the second for a call whose add-in was not loaded. */
static const uint16_t ADD_IN[] = u"_xll|_xludf";

typedef struct {
    const check_workbook *book;
    int32_t sheet;
    check_terms *room;
    const uint16_t *at, *end;
    int depth;
    bool in_name, is_too_large;
} parser;

static uint16_t peek(parser *in) {
    while (in->at < in->end && *in->at <= ' ') {
        in->at++;
    }
    return in->at < in->end ? *in->at : 0;
}

static bool take(parser *in, uint16_t mark) {
    bool found = peek(in) == mark;
    in->at += found;
    return found;
}

static bool is_at_close(parser *in) {
    return peek(in) == 0 || sheet_is_one_of(*in->at, CLOSERS);
}

static sheet_span since(const parser *in, const uint16_t *start) {
    return sheet_trim((sheet_span){start, (size_t)(in->at - start)});
}

/* Ends the parse, whose tree is then dropped. */
static void give_up(parser *in) {
    in->is_too_large = true;
    in->at = in->end;
}

static check_term *new_term(parser *in, check_term_kind kind, const uint16_t *start) {
    check_terms *room = in->room;
    if (room->used == sizeof room->term / sizeof *room->term) {
        give_up(in);
        room->used--;
    }
    room->term[room->used] = (check_term){.kind = kind, .text = since(in, start)};
    return &room->term[room->used++];
}

static check_term *new_constant(parser *in, sheet_cell value, const uint16_t *start) {
    check_term *term = new_term(in, TERM_CONSTANT, start);
    term->constant = value;
    return term;
}

/* Passes over a quotation, and says whether it held a doubled mark. */
static bool skip_quoted(parser *in) {
    uint16_t mark = *in->at;
    size_t pieces = 0;
    for (; in->at < in->end && *in->at == mark; pieces++) {
        do {
            in->at++;
        } while (in->at < in->end && *in->at != mark);
        in->at += in->at < in->end;
    }
    return pieces > 1;
}

static check_term *parse_text(parser *in) {
    const uint16_t *start = in->at;
    if (skip_quoted(in) || in->at - start < 2) {
        return new_term(in, TERM_OTHER, start);
    }
    return new_constant(in, sheet_text(start + 1, (size_t)(in->at - start) - 2), start);
}

/* The sign in 1E-05. */
static bool is_in_exponent(const parser *in, const uint16_t *start) {
    return sheet_is_digit(*start) && in->at - start >= 2 && in->at[-1] == 'E' &&
           (*in->at == '-' || *in->at == '+');
}

/* A number, a reference, a name or an error. Quotations and square brackets may hold anything. */
static sheet_span take_word(parser *in) {
    const uint16_t *start = in->at;
    size_t brackets = 0;
    bool is_error = false;
    while (in->at < in->end) {
        uint16_t unit = *in->at;
        if (unit == '\'' && brackets == 0) {
            skip_quoted(in);
            continue;
        }
        is_error |= unit == '#' && brackets == 0;
        if (brackets == 0 && sheet_is_one_of(unit, WORD_ENDS) && !is_in_exponent(in, start) &&
            !(is_error && (unit == '!' || unit == '/'))) {
            break;
        }
        brackets += unit == '[';
        brackets -= unit == ']' && brackets > 0;
        in->at++;
    }
    return since(in, start);
}

static size_t find_unit(sheet_span text, uint16_t unit) {
    size_t at = 0;
    while (at < text.length && text.at[at] != unit) {
        at++;
    }
    return at;
}

static bool holds(sheet_span text, uint16_t unit) {
    return find_unit(text, unit) < text.length;
}

static check_term *parse_expression(parser *in);

/* Up to the closing mark. Gives the number of rows. */
static int32_t parse_list(parser *in, check_term *whole, uint16_t close) {
    int32_t rows = 1;
    bool goes_on = peek(in) != close;
    for (check_term **link = &whole->parts; goes_on; link = &(*link)->next) {
        *link = parse_expression(in);
        whole->area.columns += rows == 1;
        bool is_new_row = take(in, '|');
        rows += is_new_row;
        goes_on = is_new_row || take(in, ';');
    }
    take(in, close);
    whole->text = since(in, whole->text.at);
    return rows;
}

static check_term *parse_call(parser *in, sheet_span name) {
    check_term *call = new_term(in, TERM_CALL, name.at);
    size_t dot = find_unit(name, '.');
    call->is_add_in = dot < name.length && sheet_is_listed((sheet_span){name.at, dot}, ADD_IN);
    call->name = call->is_add_in ? (sheet_span){name.at + dot + 1, name.length - dot - 1} : name;
    call->function = check_function_named(call->name);
    parse_list(in, call, ')');
    if (!call->parts && sheet_is_listed(name, u"true|false")) {
        call->kind = TERM_CONSTANT;
        call->constant = sheet_number(sheet_span_is(name, u"true"));
    }
    return call;
}

static check_term *parse_content(parser *in, sheet_span content) {
    parser inner = *in;
    inner.at = content.at;
    inner.end = content.at + content.length;
    inner.in_name = true;
    check_term *meaning = parse_expression(&inner);
    if (inner.is_too_large) {
        give_up(in);
    }
    return meaning;
}

/* 'file:///boss.ods'#$Boss.A1 */
static bool is_external(sheet_span word) {
    size_t hash = find_unit(word, '#');
    return word.at[0] == '\'' && hash < word.length && word.at[hash - 1] == '\'';
}

static check_term *parse_word(parser *in, sheet_span word) {
    check_term *term = new_term(in, TERM_OTHER, word.at);
    const check_name *name = NULL;
    double number = 0;
    check_cells cells;
    if (check_read_cells(in->book, in->sheet, word, &cells)) {
        term->kind = cells.spans_sheets ? TERM_ELSEWHERE : TERM_CELLS;
        term->area = cells.area;
        term->is_range = cells.is_range;
        term->moves = cells.is_relative && in->in_name;
    } else if (sheet_read_number(word, &number) == TEXT_NUMBER) {
        term->kind = TERM_CONSTANT;
        term->constant = sheet_number(number);
    } else if ((name = check_find_name(in->book, in->sheet, word)) != NULL) {
        term->kind = TERM_NAME;
        term->parts = parse_content(in, name->content);
    } else if (is_external(word)) {
        term->kind = TERM_ELSEWHERE;
    } else if (holds(word, '[')) { /* a table's column, or one cell of it: [#This Row] */
        term->kind = holds(word, '#') || holds(word, '@') ? TERM_OTHER : TERM_RANGE;
    } else if (!holds(word, '#')) {
        term->kind = holds(word, ':') ? TERM_RANGE : TERM_NAME;
    }
    return term;
}

static check_term *parse_primary(parser *in) {
    uint16_t first = peek(in);
    const uint16_t *start = in->at;
    if (first == '"') {
        return parse_text(in);
    }
    if (take(in, '(')) {
        check_term *inner = parse_expression(in);
        take(in, ')');
        return inner;
    }
    if (take(in, '{')) {
        check_term *array = new_term(in, TERM_ARRAY, start);
        array->area.rows = parse_list(in, array, '}');
        return array;
    }
    sheet_span word = take_word(in);
    if (word.length == 0) {
        in->at += !is_at_close(in);
        return new_term(in, TERM_OTHER, start);
    }
    if (peek(in) != '(') {
        return parse_word(in, word);
    }
    size_t colon = find_unit(word, ':');
    if (colon > 0 && colon < word.length && word.at[0] != '\'') { /* A1:INDEX( */
        in->at = word.at + colon;
        return parse_word(in, (sheet_span){word.at, colon});
    }
    in->at++;
    return parse_call(in, word);
}

/* With the operators that join references, which bind first. */
static check_term *parse_operand(parser *in) {
    const uint16_t *start = in->at;
    check_term *first = parse_primary(in), *last = first;
    check_term_kind kind = TERM_OTHER;
    for (uint16_t mark; sheet_is_one_of(mark = peek(in), u":~!"); last = last->next) {
        in->at++;
        kind = mark == ':' ? TERM_RANGE : mark == '~' ? TERM_ELSEWHERE : TERM_OTHER;
        last->next = parse_primary(in);
    }
    if (last == first) {
        return first;
    }
    check_term *whole = new_term(in, kind, start);
    whole->parts = first;
    return whole;
}

static bool is_number(const check_term *term) {
    return term->kind == TERM_CONSTANT && term->constant.kind == CELL_NUMBER;
}

/* A sign and a per cent sign are part of a number, and a plus before anything is nothing. */
static check_term *parse_operation(parser *in) {
    const uint16_t *start = in->at;
    take(in, '+');
    bool is_negative = take(in, '-');
    check_term *first = parse_operand(in), *last = first;
    bool is_percent = take(in, '%');
    if (is_at_close(in) && is_number(first)) {
        first->constant.number *= is_negative ? -1 : 1;
        first->constant.number /= is_percent ? 100 : 1;
        first->text = since(in, start);
        return first;
    }
    if (is_at_close(in) && !is_negative && !is_percent) {
        return first;
    }
    while (!is_at_close(in)) {
        if (sheet_is_one_of(*in->at, OPERATORS)) {
            in->at++;
        } else {
            last = last->next = parse_operand(in);
        }
    }
    check_term *whole = new_term(in, TERM_OPERATION, start);
    whole->parts = first;
    return whole;
}

static check_term *parse_expression(parser *in) {
    if (in->depth == MAX_DEPTH) {
        give_up(in);
    }
    if (is_at_close(in)) {
        return new_constant(in, (sheet_cell){.kind = CELL_EMPTY}, in->at);
    }
    in->depth++;
    check_term *term = parse_operation(in);
    in->depth--;
    return term;
}

const check_term *check_parse(const check_workbook *book, const check_formula *formula,
                              check_terms *room) {
    room->used = 0;
    parser in = {.book = book, .sheet = formula->place.sheet, .room = room};
    in.at = formula->text.at;
    in.end = in.at + formula->text.length;
    take(&in, '{');
    take(&in, '=');
    const check_term *root = parse_expression(&in);
    return in.is_too_large ? NULL : root;
}

const check_term *check_find_term(const check_term *term, bool (*test)(const check_term *)) {
    for (const check_term *part = term->parts; part; part = part->next) {
        const check_term *found = check_find_term(part, test);
        if (found) {
            return found;
        }
    }
    return test(term) ? term : NULL;
}

const sheet_function *check_function_named(sheet_span name) {
    char ascii[LONGEST_FUNCTION_NAME];
    if (name.length > sizeof ascii) {
        return NULL;
    }
    for (size_t i = 0; i < name.length; i++) {
        ascii[i] = (char)(name.at[i] < 0x80 ? name.at[i] : '?');
    }
    return sheet_find_function(ascii, name.length);
}
