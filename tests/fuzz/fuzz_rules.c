/* RULES. The input is a model's cells, each ended by a tab or a line break: done, cost, a value for
 * the name k, and then the rules, four to a row. Cells that it lacks are those of a sound model, so
 * one expression alone is an input too. */
#include "fuzz/fuzzer.h"
#include "fuzz/laws.h"
#include "sheet/text/unicode.h"

#include <string.h>

enum { DONE, COST, K, FIRST_RULE, COLUMNS = 4, MOST_ROWS = 12 };
enum { MOST_CELLS = FIRST_RULE + COLUMNS * MOST_ROWS };

static sheet_cell text(const uint16_t *units) {
    size_t length = 0;
    while (units[length]) {
        length++;
    }
    return sheet_text(units, length);
}

static sheet_value lone(sheet_cell cell) {
    return (sheet_value){.cell = cell, .rows = 1, .columns = 1};
}

static const sheet_function *function(const char *name) {
    return sheet_find_function(name, strlen(name));
}

/* Returns the rows of rules. */
static size_t split(const uint16_t *units, size_t length, sheet_cell *cell) {
    size_t count = 0;
    for (size_t start = 0, at = 0; at <= length && count < MOST_CELLS; at++) {
        if (at == length || units[at] == '\t' || units[at] == '\n') {
            cell[count++] = sheet_text(units + start, at - start);
            start = at + 1;
        }
    }
    return count > FIRST_RULE ? (count - FIRST_RULE + COLUMNS - 1) / COLUMNS : 1;
}

static void ask(const char *name, sheet_cell first, sheet_cell second, sheet_cell third,
                size_t count) {
    law_enforce(&(law_call){function(name), {lone(first), lone(second), lone(third)}, count});
}

static void ask_of_model(const law_call *constructor) {
    sheet_result made;
    sheet_evaluate(constructor->function, constructor->argument, constructor->count,
                   &(sheet_options){0}, &made);
    sheet_cell model = made.cell;
    if (model.kind == CELL_TEXT && model.text[0] != '#') {
        ask("RULESMEAN", text(u"a"), model, sheet_number(5), 3);
        ask("RULESMEAN", text(u"b"), model, model, 2);
        ask("RULESRATE", text(u"b"), model, model, 2);
        ask("ODDSSIM", sheet_number(3), sheet_number(1), model, 3);
    }
    sheet_result_free(&made);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint16_t *units = malloc((size + 1) * sizeof *units);
    REQUIRE(units);
    sheet_cell cell[MOST_CELLS] = {[K] = sheet_number(3),
                                   [FIRST_RULE + 2] = text(u"50%"),
                                   [FIRST_RULE + 3] = text(u"a=MOD(a+1,4); b=b+1")};
    size_t rows = split(units, sheet_utf8_to_utf16((const char *)data, size, units), cell);
    sheet_cell zero = sheet_number(0), none = {.kind = CELL_EMPTY};
    sheet_cell names[][3] = {{text(u"a"), zero, none},
                             {text(u"b"), zero, none},
                             {text(u"c"), zero, none},
                             {text(u"k"), cell[K], none},
                             {text(u"list"), sheet_number(0.25), sheet_number(1)}};
    sheet_result rules = {.cells = cell + FIRST_RULE, .rows = rows, .columns = COLUMNS};
    sheet_result values = {.cells = names[0], .rows = sizeof names / sizeof *names, .columns = 3};
    law_call constructor = {function("RULESMODEL"),
                            {lone(text(u"rules")), sheet_result_as_value(&rules),
                             lone(text(u"values")), sheet_result_as_value(&values),
                             lone(text(u"done")), lone(cell[DONE]), lone(text(u"cost")),
                             lone(cell[COST])},
                            8};
    law_enforce(&constructor);
    ask_of_model(&constructor);
    free(units);
    return 0;
}
