/* A drop table as people keep it gives the clean answer, or an error that quotes the cell. */
#include "sheet/formula.h"

#include <stdio.h>
#include <string.h>

enum { MAX_ROWS = 8, OUT_OF = 10000 };

typedef struct {
    char text[2048];
    const char *separator;
    size_t cells;
} list;

static void add(list *to, const char *cell) {
    size_t used = strlen(to->text);
    snprintf(to->text + used, sizeof to->text - used, "%s%s", to->cells++ ? to->separator : "",
             cell);
}

static const char *pick(const char *const *choices, size_t bytes) {
    return choices[check_between(0, (int)(bytes / sizeof *choices) - 1)];
}
#define PICK(...)                                                                                  \
    pick((const char *const[]){__VA_ARGS__}, sizeof((const char *const[]){__VA_ARGS__}))

/* Each ASCII character becomes its full-width twin, from U+FF01 on. */
static void widen(const char *text, char *out) {
    for (; *text; text++) {
        int offset = *text - '!' + 1;
        *out++ = (char)0xEF;
        *out++ = (char)(0xBC + offset / 64);
        *out++ = (char)(0x80 + offset % 64);
    }
    *out = '\0';
}

/* `rate` out of 10000, as a chance in one of the ways that people write it. */
static void add_rate(list *to, int rate) {
    char cell[96], narrow[24], wide[72];
    snprintf(narrow, sizeof narrow, "%d.%02d%%", rate / 100, rate % 100);
    widen(narrow, wide);
    switch (check_between(0, 7)) {
    case 0:
        snprintf(cell, sizeof cell, "\" 0.%04d \"", rate);
        break;
    case 1:
        snprintf(cell, sizeof cell, "\"0,%04d\"", rate);
        break;
    case 2:
        snprintf(cell, sizeof cell, "\"%d,%02d %%\"", rate / 100, rate % 100);
        break;
    case 3:
        snprintf(cell, sizeof cell, "\"%s\"", wide);
        break;
    case 4:
        snprintf(cell, sizeof cell, "\"%d%s10,000\"", rate, PICK("/", " in ", "／"));
        break;
    case 5:
        snprintf(cell, sizeof cell, "\"%d‱\"", rate);
        break;
    case 6:
        snprintf(cell, sizeof cell, "\"%dE-04\"", rate);
        break;
    default:
        snprintf(cell, sizeof cell, "0.%04d", rate);
    }
    add(to, cell);
}

typedef struct {
    list clean_rates, clean_need, rates, need;
} table;

static void add_blanks(table *t) {
    while (check_between(0, 3) == 0) {
        add(&t->rates, PICK("\"\"", "\" \"", "\"　\""));
        add(&t->need, PICK("\"\"", "\" \""));
    }
}

static void add_headers(table *t) {
    if (check_between(0, 2) == 0) {
        return;
    }
    if (check_between(0, 1)) {
        add(&t->rates, PICK("\"Boss 12, patch 3.1\"", "\"第3章\""));
        add(&t->need, "\"\"");
        add_blanks(t);
    }
    for (int header = check_between(1, 4); header > 0; header--) {
        add(&t->rates, PICK("\"rate\"", "\"掉率\"", "\"float32\"", "\"c|s\"", "\"Chance (%)\""));
        add(&t->need, PICK("\"need\"", "\"数量\"", "\"int32\"", "\"\""));
    }
}

/* With `spoiler`, one of the rates is that text. */
static void make_table(table *t, const char *spoiler) {
    *t = (table){.clean_rates.separator = ";",
                 .clean_need.separator = ";",
                 .rates.separator = PICK(";", ","),
                 .need.separator = PICK(";", ",")};
    add_headers(t);
    int rows = check_between(2, MAX_ROWS), spoiled = spoiler ? check_between(0, rows - 1) : -1;
    for (int row = 0; row < rows; row++) {
        char cell[48];
        int rate = check_between(1, OUT_OF / MAX_ROWS), need = check_between(row == 0, 3);
        add_blanks(t);
        snprintf(cell, sizeof cell, "%d", rate);
        add(&t->clean_rates, cell);
        if (row == spoiled) {
            snprintf(cell, sizeof cell, "\"%s\"", spoiler);
            add(&t->rates, cell);
        } else {
            add_rate(&t->rates, rate);
        }
        snprintf(cell, sizeof cell, "%d", need);
        add(&t->clean_need, cell);
        snprintf(cell, sizeof cell, check_between(0, 1) ? "%d" : "\"%d\"", need);
        add(&t->need, need == 0 && check_between(0, 1) ? "\"\"" : cell);
    }
    add_blanks(t);
}

static const char *ask(const char *function, const list *rates, int total, const list *need) {
    static char formula[4200];
    snprintf(formula, sizeof formula, "%s({%s},%d,{%s})", function, rates->text, total, need->text);
    return formula;
}

static void every_layout_gives_the_clean_answer(void) {
    for (int round = 0; round < check_rounds(300); round++) {
        table t;
        make_table(&t, NULL);
        const char *function = PICK("COUPONEXP", "LOOTEXP");
        double clean = formula_number(ask(function, &t.clean_rates, OUT_OF, &t.clean_need));
        const char *formula = ask(function, &t.rates, 0, &t.need);
        if (!CHECK_CLOSE(formula_number(formula), clean, 1e-13)) {
            printf("%s\n", formula);
            return;
        }
    }
}

static void an_unreadable_rate_is_an_error_that_quotes_it(void) {
    for (int round = 0; round < check_rounds(300); round++) {
        const char *spoiler = PICK("TBD", "待定", "-", "约5%", "1,500", "1:128", "3 x 1/512",
                                   "very rare", "5%-10%", "?", "百分之五", "always");
        table t;
        make_table(&t, spoiler);
        const char *formula = ask("COUPONEXP", &t.rates, 0, &t.need);
        sheet_cell result = formula_ask(formula, SHEET_ENGLISH)->result.cell;
        bool refused = result.kind == CELL_ERROR && result.error == SHEET_VALUE;
        sheet_language language = round % 2 ? SHEET_CHINESE : SHEET_ENGLISH;
        formula = ask("COUPONINFO", &t.rates, 0, &t.need);
        if (!CHECK(refused && strstr(formula_text(formula, language), spoiler))) {
            printf("%s\n", formula);
            return;
        }
    }
}

static void a_fault_is_explained_in_chinese(void) {
    CU_ASSERT_STRING_EQUAL(formula_text("COUPONINFO({0.2;-0.3})", SHEET_CHINESE),
                           "请检查参数 rates（掉率）的第 2 项（-0.3）。不能小于 0。 (#NUM!)");
}

static void a_missing_comma_is_named(void) {
    CHECK_CAUSE("TABLERATE(\"a\",\"entry\",{\"a\",\"b\"},\"rates\",{0.1,0.2})", "keep its comma");
    CHECK_CAUSE("TABLEITEMS({\"entry\",\"rates\";\"a\",1},\"total\",10)", "keep its comma");
    CHECK_CAUSE("TABLEITEMS(TABLEMODEL(\"entry\",\"a\",\"rates\",0.5))", "keep its comma");
    CHECK_CAUSE("TABLEITEMS(,\"rates\",{0.1,0.2})", "It is required");
}

TEST_MAIN(TEST(a_missing_comma_is_named), TEST(every_layout_gives_the_clean_answer),
          TEST(an_unreadable_rate_is_an_error_that_quotes_it),
          TEST(a_fault_is_explained_in_chinese))
