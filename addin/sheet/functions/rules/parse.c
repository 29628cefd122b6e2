/* Recursive descent, with Excel's precedence, from the tightest:
 *
 *     - (negation)    %    ^    * /    + -    = <> < <= > >=
 *
 * All group from the left. So -2^2 is 4, and 2^3^2 is 64. */
#include "sheet/functions/rules/parse.h"

#include "sheet/functions/rules/words.h"
#include "sheet/read/cell.h"
#include "sheet/text/number.h"

/* Of parentheses and calls, as in Excel. */
enum { MAX_NESTING = 64 };

enum { END = 0, ANY_NUMBER = 255 };

typedef enum { COMPARISON, SUM, PRODUCT, POWER, FACTOR } precedence;

/* Longer signs come before those that they start with. */
static const struct {
    const uint16_t *sign;
    precedence level;
    rules_operation operation;
} OPERATORS[] = {{u"<>", COMPARISON, TERM_UNEQUAL},  {u"<=", COMPARISON, TERM_AT_MOST},
                 {u">=", COMPARISON, TERM_AT_LEAST}, {u"≠", COMPARISON, TERM_UNEQUAL},
                 {u"≤", COMPARISON, TERM_AT_MOST},   {u"≥", COMPARISON, TERM_AT_LEAST},
                 {u"=", COMPARISON, TERM_EQUAL},     {u"<", COMPARISON, TERM_LESS},
                 {u">", COMPARISON, TERM_GREATER},   {u"+", SUM, TERM_ADD},
                 {u"-", SUM, TERM_SUBTRACT},         {u"*", PRODUCT, TERM_MULTIPLY},
                 {u"×", PRODUCT, TERM_MULTIPLY},     {u"/", PRODUCT, TERM_DIVIDE},
                 {u"÷", PRODUCT, TERM_DIVIDE},       {u"^", POWER, TERM_POWER}};

typedef struct {
    const uint16_t *name;
    rules_operation operation;
    size_t least, most; /* arguments */
} function;

static const function FUNCTIONS[] = {{u"if", TERM_IF, 2, 3},
                                     {u"min", TERM_MIN, 1, ANY_NUMBER},
                                     {u"max", TERM_MAX, 1, ANY_NUMBER},
                                     {u"and", TERM_AND, 1, ANY_NUMBER},
                                     {u"or", TERM_OR, 1, ANY_NUMBER},
                                     {u"not", TERM_NOT, 1, 1},
                                     {u"mod", TERM_MOD, 2, 2},
                                     {u"int", TERM_INT, 1, 1},
                                     {u"abs", TERM_ABS, 1, 1},
                                     {u"index", TERM_INDEX, 2, 2}};

/* In one cell. Whatever returns a term returns NULL on failure. */
typedef struct {
    rules_parser *parser;
    rules_spot spot;
    sheet_span text;
    size_t at, nesting;
    uint16_t separator; /* of arguments, once one is met: so MIN(1;0,5) is no call of three */
} cursor;

/* AutoCorrect makes a dash of a minus between spaces. */
static uint16_t unit_at(const cursor *c, size_t at) {
    uint16_t unit = at < c->text.length ? sheet_fold(c->text.at[at]) : END;
    return unit == u'–' ? '-' : unit;
}

static uint16_t peek(cursor *c) {
    while (unit_at(c, c->at) == ' ') {
        c->at++;
    }
    return unit_at(c, c->at);
}

static bool take(cursor *c, uint16_t unit) {
    bool found = peek(c) == unit;
    c->at += found;
    return found;
}

static sheet_span rest_from(const cursor *c, size_t at) {
    return (sheet_span){c->text.at + at, c->text.length - at};
}

static sheet_span word_at(const cursor *c, size_t at) {
    return (sheet_span){c->text.at + at, rules_name_length(rest_from(c, at))};
}

static size_t start_failure(const cursor *c, size_t at) {
    size_t from = sheet_said_so_far(c->parser->call);
    rules_say_spot(c->parser->call, c->parser->source, c->spot);
    rules_say_place(c->parser->call, rules_cell_of(c->text), at);
    return from;
}

static void *end_failure(const cursor *c, int error, size_t from) {
    sheet_fail_as_said(c->parser->call, error, sheet_whole_argument(SHEET_NONE), from);
    return NULL;
}

/* In `why`, {a} is the word at `at`. */
static void *fail_with(const cursor *c, int error, size_t at, sheet_phrase why) {
    size_t from = start_failure(c, at);
    sheet_cell word = rules_cell_of(word_at(c, at));
    sheet_say_quoting(c->parser->call, why, &word);
    return end_failure(c, error, from);
}

static void *fail(const cursor *c, size_t at, sheet_message why) {
    return fail_with(c, SHEET_VALUE, at, PHRASE(why));
}

/* What programmers write, such as == or &&, has a remedy of its own. */
static void *fail_expecting(cursor *c, sheet_message expected) {
    bool is_code = sheet_is_one_of(peek(c), u"=!&|?[{");
    return fail(c, c->at, is_code ? MSG_RULES_OTHER_SPELLING : expected);
}

static rules_term *make(cursor *c, size_t at, rules_term term) {
    for (size_t i = 0; i < RULES_MAX_OPERANDS && term.operand[i]; i++) {
        term.height = term.operand[i]->height > term.height ? term.operand[i]->height : term.height;
    }
    if (++term.height > RULES_MAX_HEIGHT) {
        return fail_with(c, SHEET_NUM, at, PHRASE(MSG_RULES_TOO_TALL, RULES_MAX_HEIGHT));
    }
    term.place = (uint16_t)at;
    *c->parser->next_term = term;
    return c->parser->next_term++;
}

static const rules_term *make_number(cursor *c, size_t at, double number) {
    return make(c, at, (rules_term){.operation = TERM_NUMBER, .number = number});
}

static const rules_term *join(cursor *c, size_t at, rules_operation operation, const rules_term *a,
                              const rules_term *b) {
    return a && b ? make(c, at, (rules_term){.operation = operation, .operand = {a, b}}) : NULL;
}

static const rules_term *parse_level(cursor *c, precedence level);

static const rules_term *parse_number(cursor *c) {
    size_t start = c->at;
    while (sheet_is_digit(unit_at(c, c->at)) || unit_at(c, c->at) == '.') {
        c->at++;
    }
    size_t exponent = c->at + 1 + sheet_is_one_of(unit_at(c, c->at + 1), u"+-");
    if (unit_at(c, c->at) == 'e' && sheet_is_digit(unit_at(c, exponent))) {
        for (c->at = exponent; sheet_is_digit(unit_at(c, c->at)); c->at++) {
        }
    }
    c->at += sheet_is_one_of(unit_at(c, c->at), u"%‰‱");
    double number = 0;
    sheet_span numeral = {c->text.at + start, c->at - start};
    return sheet_read_number(numeral, &number) >= TEXT_NUMBER
               ? make_number(c, start, number)
               : fail(c, start, MSG_RULES_BAD_NUMBER);
}

static rules_name *take_name(cursor *c) {
    const rules_values *values = &c->parser->source->values;
    sheet_span word = word_at(c, c->at);
    rules_name *name = rules_find_name(c->parser->call, values, word);
    if (!name) {
        size_t from = start_failure(c, c->at);
        rules_say_unknown_name(c->parser->call, values, word);
        return end_failure(c, SHEET_VALUE, from);
    }
    c->at += word.length;
    name->is_used = true;
    return name;
}

static size_t place_of(const cursor *c, const rules_name *name) {
    return (size_t)(name - c->parser->source->values.name);
}

static bool take_separator(cursor *c) {
    uint16_t unit = peek(c);
    c->separator = !c->separator && (unit == ',' || unit == ';') ? unit : c->separator;
    return c->separator && take(c, c->separator);
}

static const rules_term *take_closing(cursor *c, const rules_term *inside) {
    return !inside || take(c, ')') ? inside : fail_expecting(c, MSG_RULES_EXPECTED_CLOSING);
}

static const rules_term *parse_index(cursor *c, size_t at) {
    peek(c);
    size_t start = c->at;
    if (word_at(c, start).length == 0) {
        return fail(c, start, MSG_RULES_INDEX_FORM);
    }
    const rules_name *name = take_name(c);
    if (!name || !take_separator(c)) {
        return name ? fail(c, c->at, MSG_RULES_INDEX_FORM) : NULL;
    }
    const rules_term *place = take_closing(c, parse_level(c, COMPARISON));
    rules_term term = {.operation = TERM_INDEX, .operand = {place}, .counter = place_of(c, name)};
    return place ? make(c, at, term) : NULL;
}

/* As in Excel, a branch of IF that is left empty is 0. */
static const rules_term *parse_argument(cursor *c, const function *called, size_t before) {
    bool is_empty = called->operation == TERM_IF && before > 0 && sheet_is_one_of(peek(c), u",;)");
    return is_empty ? make_number(c, c->at, 0) : parse_level(c, COMPARISON);
}

/* A function of any number of arguments takes them two at a time. */
static const rules_term *parse_arguments(cursor *c, size_t at, const function *called) {
    rules_term term = {.operation = called->operation};
    bool folds = called->most == ANY_NUMBER;
    size_t count = 0;
    for (bool more = peek(c) != ')'; more; more = take_separator(c)) {
        const rules_term *argument = parse_argument(c, called, count);
        argument =
            folds && count > 0 ? join(c, at, term.operation, term.operand[0], argument) : argument;
        if (!argument) {
            return NULL;
        }
        term.operand[!folds && count < called->most ? count : 0] = argument;
        count++;
    }
    if (!take(c, ')')) {
        return fail_expecting(c, MSG_RULES_EXPECTED_CLOSING);
    }
    if (count < called->least || count > called->most) {
        sheet_message why =
            called->least < called->most ? MSG_RULES_ARGUMENTS_BETWEEN : MSG_RULES_ARGUMENTS;
        return fail_with(c, SHEET_VALUE, at,
                         PHRASE(why, (double)count, (double)called->least, (double)called->most));
    }
    if (folds) {
        bool is_logic = term.operation == TERM_AND || term.operation == TERM_OR;
        return count == 1 && is_logic
                   ? join(c, at, TERM_AND, term.operand[0], make_number(c, at, 1))
                   : term.operand[0];
    }
    if (term.operation == TERM_IF && count == 2) {
        term.operand[2] = make_number(c, at, 0);
    }
    return make(c, at, term);
}

static const rules_term *parse_call(cursor *c, size_t at, sheet_span word) {
    for (size_t i = 0; i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++) {
        if (sheet_span_is(word, FUNCTIONS[i].name)) {
            return FUNCTIONS[i].operation == TERM_INDEX ? parse_index(c, at)
                                                        : parse_arguments(c, at, &FUNCTIONS[i]);
        }
    }
    return fail(c, at, MSG_RULES_UNKNOWN_FUNCTION);
}

/* Just after an opening parenthesis, with the function's `word` if it has one. */
static const rules_term *parse_nested(cursor *c, size_t at, sheet_span word) {
    if (++c->nesting > MAX_NESTING) {
        return fail_with(c, SHEET_NUM, at, PHRASE(MSG_RULES_TOO_DEEP, MAX_NESTING));
    }
    const rules_term *term =
        word.length > 0 ? parse_call(c, at, word) : take_closing(c, parse_level(c, COMPARISON));
    c->nesting--;
    return term;
}

static const rules_term *parse_name(cursor *c) {
    size_t at = c->at;
    const rules_name *name = take_name(c);
    if (!name || name->list.length > 1) {
        return name ? fail(c, at, MSG_RULES_LIST_AS_NUMBER) : NULL;
    }
    return make(c, at, (rules_term){.operation = TERM_COUNTER, .counter = place_of(c, name)});
}

static const rules_term *parse_operand(cursor *c) {
    if (sheet_is_digit(peek(c)) || peek(c) == '.') {
        return parse_number(c);
    }
    size_t at = c->at;
    sheet_span word = word_at(c, at);
    c->at += word.length;
    if (sheet_is_listed(word, u"true|false")) {
        const rules_term *truth = make_number(c, at, sheet_span_is(word, u"true"));
        return take(c, '(') ? take_closing(c, truth) : truth;
    }
    if (take(c, '(')) {
        return parse_nested(c, at, word);
    }
    if (sheet_span_is(word, u"rest")) {
        bool has_rest = c->spot.part == PART_IF || c->spot.part == PART_CHANCE;
        return has_rest ? make(c, at, (rules_term){.operation = TERM_REST})
                        : fail(c, at, MSG_RULES_REST_ELSEWHERE);
    }
    c->at = at;
    return word.length > 0 ? parse_name(c) : fail_expecting(c, MSG_RULES_EXPECTED_OPERAND);
}

static const rules_term *parse_factor(cursor *c) {
    bool is_negated = false;
    size_t at = c->at;
    for (; peek(c) == '-' || peek(c) == '+'; c->at++) {
        is_negated ^= peek(c) == '-';
    }
    const rules_term *term = parse_operand(c);
    if (term && is_negated) {
        term = make(c, at, (rules_term){.operation = TERM_NEGATE, .operand = {term}});
    }
    while (term && take(c, '%')) {
        term = make(c, c->at - 1, (rules_term){.operation = TERM_PERCENT, .operand = {term}});
    }
    return term;
}

static bool take_operator(cursor *c, precedence level, size_t *at, rules_operation *operation) {
    uint16_t first = peek(c);
    for (size_t i = 0; i < sizeof OPERATORS / sizeof *OPERATORS; i++) {
        const uint16_t *sign = OPERATORS[i].sign;
        if (sign[0] == first && OPERATORS[i].level == level &&
            (!sign[1] || sign[1] == unit_at(c, c->at + 1))) {
            *at = c->at;
            *operation = OPERATORS[i].operation;
            c->at += sign[1] ? 2 : 1;
            return true;
        }
    }
    return false;
}

/* 0 < n < 5 means one thing to its writer and another to Excel, so it is refused. */
static const rules_term *parse_level(cursor *c, precedence level) {
    if (level == FACTOR) {
        return parse_factor(c);
    }
    const rules_term *term = parse_level(c, level + 1);
    size_t at;
    rules_operation operation;
    for (size_t taken = 0; term && take_operator(c, level, &at, &operation); taken++) {
        term = level == COMPARISON && taken > 0
                   ? fail(c, at, MSG_RULES_TWO_COMPARISONS)
                   : join(c, at, operation, term, parse_level(c, level + 1));
    }
    return term;
}

static cursor open_cell(rules_parser *parser, rules_spot spot) {
    sheet_cell cell = rules_text_at(parser->source, spot);
    cursor c = {.parser = parser, .spot = spot};
    c.text = cell.kind == CELL_TEXT ? (sheet_span){cell.text, cell.length} : (sheet_span){u"", 0};
    take(&c, '=');
    return c;
}

bool rules_parse_expression(rules_parser *parser, rules_spot spot, const rules_term **out) {
    sheet_reading reading = sheet_interpret(parser->call, rules_text_at(parser->source, spot));
    cursor c = open_cell(parser, spot);
    if (reading.cell.kind != CELL_TEXT) {
        *out = reading.cell.kind == CELL_NUMBER ? make_number(&c, 0, reading.cell.number) : NULL;
        return true;
    }
    *out = reading.is_ambiguous ? fail(&c, 0, MSG_AMBIGUOUS_NUMBER) : parse_level(&c, COMPARISON);
    return *out && (peek(&c) == END || fail_expecting(&c, MSG_RULES_EXPECTED_OPERATOR));
}

static rules_name *take_target(cursor *c) {
    size_t at = c->at;
    cursor ahead = *c;
    ahead.at += word_at(c, at).length;
    if (ahead.at == at || peek(&ahead) != '=') {
        return fail(c, ahead.at, MSG_RULES_EXPECTED_ASSIGNMENT);
    }
    rules_name *name = take_name(c);
    c->at = ahead.at + 1;
    return name && name->list.length > 1 ? fail(c, at, MSG_RULES_LIST_SET) : name;
}

static bool parse_assignment(cursor *c) {
    const rules_name *name = take_target(c);
    bool starts_with_name = name && peek(c) != '(';
    const rules_term *value = name ? parse_level(c, COMPARISON) : NULL;
    if (!value) {
        return false;
    }
    if (starts_with_name && value->operation == TERM_EQUAL &&
        value->operand[0]->operation == TERM_COUNTER) {
        c->parser->source->chained_row = c->spot.row;
    }
    *c->parser->next_then++ = (rules_assignment){place_of(c, name), value};
    return true;
}

/* A line break reads back as a space, so that parts assignments too. */
static bool ends_assignment(cursor *c) {
    if (peek(c) == END || sheet_is_one_of(peek(c), u";,")) {
        return true;
    }
    cursor ahead = *c;
    ahead.at += word_at(c, c->at).length;
    return (unit_at(c, c->at - 1) == ' ' && ahead.at > c->at && peek(&ahead) == '=') ||
           fail_expecting(c, MSG_RULES_EXPECTED_OPERATOR);
}

bool rules_parse_then(rules_parser *parser, size_t row, rules_row *out) {
    cursor c = open_cell(parser, (rules_spot){PART_THEN, row});
    if (rules_text_at(parser->source, c.spot).kind == CELL_NUMBER) {
        return fail(&c, 0, MSG_RULES_EXPECTED_ASSIGNMENT);
    }
    out->then = parser->next_then;
    while (peek(&c) != END) {
        if (!take(&c, ';') && !take(&c, ',') && !(parse_assignment(&c) && ends_assignment(&c))) {
            return false;
        }
    }
    out->assignments = (size_t)(parser->next_then - out->then);
    return true;
}
