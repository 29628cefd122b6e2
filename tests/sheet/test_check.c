/* The workbook check on a small stand-in for a host, where the sanitizers can watch it. What it
 * finds in real workbooks is tested in Calc, by tests/calc/test_menu*.py. */
#include "sheet/check/check.h"
#include "sheet/text/unicode.h"
#include "support/check.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST = 4000, ROWS = 50 };

#define SPAN(text)                                                                                 \
    { u##text, sizeof u##text / sizeof(uint16_t) - 1 }

static const sheet_span SHEETS[] = {SPAN("Boss"), SPAN("Bob's")};
static const check_name NAMES[] = {
    {SPAN("Twice"), SPAN("$Boss.$A$1:$A$3*2"), CHECK_ALL_SHEETS},
    {SPAN("Twice"), SPAN("2"), 1},
    {SPAN("Loop"), SPAN("Loop+Loop"), CHECK_ALL_SHEETS},
};

/* Column A holds 0.1, 0.2 and so on, and Z1 an error. */
static sheet_cell read_tenths(const sheet_value *range, size_t row, size_t column) {
    (void)range;
    return sheet_number((double)(row + column + 1) / 10);
}

static bool read_cells(check_workbook *book, check_area area, bool as_range, sheet_value *value) {
    (void)book;
    *value = (sheet_value){.cell = sheet_number((area.first.row + 1) / 10.0),
                           .read = as_range ? read_tenths : NULL,
                           .rows = (size_t)area.rows,
                           .columns = (size_t)area.columns};
    return true;
}

static bool find_error(check_workbook *book, check_area area, check_place *place, int *error) {
    (void)book;
    *place = (check_place){area.first.sheet, 25, 0};
    *error = SHEET_DIV0;
    return area.first.column + area.columns > 25 && area.first.row == 0;
}

static check_formula the_formula;

static bool formula_at(check_workbook *book, check_place place, check_formula *formula) {
    (void)book;
    *formula = the_formula;
    return place.column == the_formula.place.column;
}

/* As if another cell's DROPEXP(0.5, 7) ran before this cell's DROPEXP(3, 1). */
static bool rerun(check_workbook *book, check_place place, check_listener *listener) {
    (void)book;
    static const double CALLS[][2] = {{0.5, 7}, {3, 1}};
    for (size_t i = 0; i < 2; i++) {
        sheet_value given[] = {{.cell = sheet_number(CALLS[i][0]), .rows = 1, .columns = 1},
                               {.cell = sheet_number(CALLS[i][1]), .rows = 1, .columns = 1}};
        listener->hear(listener, sheet_find_function("DROPEXP", strlen("DROPEXP")), given, 2);
    }
    return place.sheet == 0;
}

static check_workbook workbook = {.sheets = SHEETS,
                                  .sheet_count = 2,
                                  .names = NAMES,
                                  .name_count = 3,
                                  .columns = 30,
                                  .rows = ROWS,
                                  .read = read_cells,
                                  .find_error = find_error,
                                  .formula_at = formula_at,
                                  .rerun = rerun};

/* The explanation of the formula in AB2, and then the workbook's report. */
static const char *said_of(const char *formula, int32_t sheet, sheet_cell shown) {
    static uint16_t units[LONGEST];
    static char said[3 * LONGEST + 1];
    check_place place = {sheet, 27, 1};
    sheet_span text = {units, sheet_utf8_to_utf16(formula, strlen(formula), units)};
    the_formula = (check_formula){text, {place, 1, 1}, formula[0] == '{', place, shown};

    check_text both = {0};
    check_explain(&both, &workbook, place);
    check_report *report = check_start(&workbook);
    check_add_formula(report, &the_formula);
    check_finish(report);
    check_say_report(&both, report);
    check_free(report);
    sheet_utf16_to_utf8(both.units, sheet_utf16_clip(both.units, both.length, LONGEST), said);
    check_text_free(&both);
    return said;
}

static void expect(const char *said, const char *words) {
    if (!CHECK(strstr(said, words) != NULL)) {
        printf("no \"%s\" in: %s\n", words, said);
    }
}

static void a_sheets_own_name_hides_the_workbooks(void) {
    const char *formula = "=_XLL.COUPONEXP($'Bob''s'.A1:A3;;Twice)";
    expect(said_of(formula, 0, sheet_number(1)), "Boss!AB2\nCOUPONEXP gets one value for need");
    expect(said_of(formula, 1, sheet_number(1)),
           "'Bob''s'!AB2: =COUPONEXP($'Bob''s'.A1:A3,,Twice)");
    expect(said_of(formula, 1, sheet_number(1)), "None is in error");
}

static void another_cells_call_is_not_taken_for_this_ones(void) {
    expect(said_of("=_XLL.DROPEXP(1+2;1)", 0, sheet_error(SHEET_NUM)), "Check rate (3)");
    expect(said_of("=_XLL.DROPEXP(1+2;1)", 0, sheet_number(1)), "given rate = 3, total = 1");
}

static void an_error_in_a_range_is_traced(void) {
    expect(said_of("=_XLL.COUPONEXP(Z1:Z3)", 0, sheet_error(CHECK_BAD_PARAMETERS)),
           "includes Boss!Z1, which shows #DIV/0!");
}

static void what_has_no_end_is_given_up(void) {
    expect(said_of("=_XLL.DROPEXP(Loop)", 0, sheet_number(1)), "too large to follow");
    char deep[LONGEST] = "=";
    memset(deep + 1, '(', sizeof deep - 2);
    expect(said_of(deep, 0, sheet_number(1)), "too large to follow");
}

/* Calc keeps whatever was typed, though it cannot read it. */
static void any_text_gets_an_answer(void) {
    static const char *const PIECES[] = {"_XLL.DROPEXP(",
                                         "_XLL.PITYCURVE(",
                                         "_XLL.COUPONMODEL(",
                                         "_XLL.ODDSSUM(",
                                         "_xll.x(",
                                         "IF(",
                                         "ROUND(",
                                         "OFFSET(",
                                         "(",
                                         ")",
                                         ")",
                                         ";",
                                         ";",
                                         ";",
                                         "{",
                                         "}",
                                         "|",
                                         "\"",
                                         "\"rates\"",
                                         "'",
                                         "[",
                                         "]",
                                         "A1",
                                         "A1:A3",
                                         "Z1",
                                         "A:A",
                                         "2:2",
                                         "$Boss.",
                                         "Twice",
                                         "0.5",
                                         "90",
                                         "1E-",
                                         "%",
                                         "-",
                                         "*",
                                         ":",
                                         "~",
                                         "!",
                                         "#REF!",
                                         " ",
                                         "表",
                                         "$",
                                         "."};
    static const int ERRORS[] = {SHEET_VALUE, SHEET_NUM, SHEET_NAME, SHEET_REF,
                                 CHECK_BAD_PARAMETERS};
    for (int round = check_rounds(400); round > 0; round--) {
        char formula[LONGEST] = "=";
        size_t length = 1;
        for (int pieces = check_between(0, 24); pieces > 0; pieces--) {
            const char *piece = PIECES[check_between(0, sizeof PIECES / sizeof *PIECES - 1)];
            length += (size_t)snprintf(formula + length, sizeof formula - length, "%s", piece);
        }
        sheet_cell shown = round % 2 ? sheet_number(1) : sheet_error(ERRORS[check_between(0, 4)]);
        expect(said_of(formula, 0, shown), "LootOdds formulas checked");
    }
}

TEST_MAIN(TEST(a_sheets_own_name_hides_the_workbooks),
          TEST(another_cells_call_is_not_taken_for_this_ones), TEST(an_error_in_a_range_is_traced),
          TEST(what_has_no_end_is_given_up), TEST(any_text_gets_an_answer))
