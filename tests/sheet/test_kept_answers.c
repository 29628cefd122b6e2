/* The job keeps distributions between the cells of a what-if table. No cell may show it. */
#include "sheet/formula.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 3, CELLS = SIDE * SIDE, TEXT_BYTES = 1024 };
enum { QUESTION, TOTAL, ANY, ROLLS, VARIED };

__attribute__((format(printf, 2, 3))) static void append(char *text, const char *format, ...) {
    size_t used = strlen(text);
    va_list values;
    va_start(values, format);
    CHECK(vsnprintf(text + used, TEXT_BYTES - used, format, values) < (int)(TEXT_BYTES - used));
    va_end(values);
}

static void append_list(char *text, int rows, int most) {
    for (int row = 0; row < rows; row++) {
        append(text, "%c%d", row ? ';' : '{', check_between(1, most));
    }
    append(text, "}");
}

typedef struct {
    const char *family, *question;
    char rates[TEXT_BYTES], needs[TEXT_BYTES], groups[TEXT_BYTES];
    double value[VARIED][CELLS];
} table;

/* Each argument takes one of a few values, in any order, so that cells often share their work. */
static void make_table(table *t) {
    static const char *const QUESTIONS[] = {"EXP", "SD", "PROB", "INV"};
    int rows = check_between(4, 20), question = check_between(0, 3), kind = check_between(0, 2);
    *t = (table){.family = kind ? "LOOT" : "COUPON", .question = QUESTIONS[question]};
    append_list(t->rates, rows, 9);
    append_list(t->needs, rows, 3);
    if (kind == 2) {
        append(t->groups, ",");
        append_list(t->groups, rows, 3);
    }
    bool total_varies = check_between(0, 1);
    for (int cell = 0; cell < CELLS; cell++) {
        double step = check_between(1, 3);
        t->value[QUESTION][cell] = question == 2 ? 30 * step : question == 3 ? step / 4 : 0;
        t->value[TOTAL][cell] = 9 * rows + total_varies * check_between(0, 1);
        t->value[ANY][cell] = check_between(0, 2) ? check_between(1, rows) : rows;
        t->value[ROLLS][cell] = check_between(1, 3);
    }
}

/* One cell's formula, or for CELLS the whole table's. */
static const sheet_result *ask(const table *t, int cell) {
    char text[VARIED][TEXT_BYTES] = {{0}}, formula[TEXT_BYTES] = "";
    for (int i = 0; i < VARIED; i++) {
        for (int at = 0; at < CELLS && cell == CELLS; at++) {
            append(text[i], "%c%g", at == 0 ? '{' : at % SIDE ? ',' : ';', t->value[i][at]);
        }
        append(text[i], cell == CELLS ? "}" : "%g", t->value[i][cell % CELLS]);
    }
    append(formula, "%s%s(", t->family, t->question);
    if (t->value[QUESTION][0] > 0) {
        append(formula, "%s,", text[QUESTION]);
    }
    append(formula, "%s,%s,%s,,%s,%s%s)", t->rates, text[TOTAL], t->needs, text[ANY], text[ROLLS],
           t->groups);
    return &formula_ask(formula, SHEET_ENGLISH)->result;
}

static void every_cell_of_a_table_is_the_lone_cell(void) {
    for (int round = 0; round < check_rounds(40); round++) {
        table t;
        make_table(&t);
        const sheet_result *whole = ask(&t, CELLS);
        if (!CHECK(whole->cells && !formula_result_has_error(whole))) {
            return;
        }
        sheet_cell cells[CELLS];
        memcpy(cells, whole->cells, sizeof cells);
        for (int cell = 0; cell < CELLS; cell++) {
            CHECK_CLOSE(cells[cell].number, ask(&t, cell)->cell.number, 0);
        }
    }
}

TEST_MAIN(TEST(every_cell_of_a_table_is_the_lone_cell))
