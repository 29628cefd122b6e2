/* TABLE at its stated sizes. */
#include "sheet/formula.h"
#include "sheet/long_sheet.h"

#include <math.h>

static long_sheet sheet;

static char text[sizeof sheet.text];

#define FORMULA(...) (snprintf(text, sizeof text, __VA_ARGS__) > 0 ? text : "")

enum { LAYERS = 50, WIDE = 40, EACH = 25, LAST_ITEM = ROOT - 1 };

/* Each of 40 tables in a layer has 25 items of its own, and calls 25 of the next: 25^49 paths. */
static const sheet_result *list_layers(int most_rolls) {
    for (int t = 0; t < LAYERS * WIDE; t++) {
        for (int i = 0; i < EACH; i++) {
            int next = (t / WIDE + 1) * WIDE + (t + i) % WIDE;
            add_row(&sheet, ROOT + 1 + t, t * EACH + i, 0.02, 1);
            add_stack(&sheet, ROOT + 1 + t, next < LAYERS * WIDE ? ROOT + 1 + next : LAST_ITEM,
                      0.02, 1, 1, most_rolls);
        }
    }
    for (int t = 0; t < WIDE; t++) {
        add_row(&sheet, ROOT, ROOT + 1 + t, 1.0 / WIDE, 1);
    }
    return &formula_ask(FORMULA("TABLEITEMS(%d,%s)", ROOT, take_lists(&sheet)), SHEET_ENGLISH)
                ->result;
}

/* By symmetry, a try rolls a given table of layer d ((1 + most) / 4)^d / 40 times on average. With
 * one roll for each call it gives one item, so that a rate is its yield. */
static void a_hundred_thousand_rows_fifty_deep(void) {
    for (int most = 1; most <= 3; most += 2) {
        const sheet_result *list = list_layers(most);
        bool is_right = CHECK(list->rows == LAYERS * WIDE * EACH + 1);
        for (size_t row = 0; is_right && row < list->rows; row++) {
            int item = (int)list->cells[3 * row].number, layer = item / (WIDE * EACH);
            double rate = list->cells[3 * row + 1].number, fade = (1 + most) / 4.0;
            double yield = item == LAST_ITEM ? pow(fade, LAYERS) : pow(fade, layer) * 0.02 / WIDE;
            is_right = CHECK_CLOSE(list->cells[3 * row + 2].number, yield, 1e-12) &&
                       (most == 1 ? CHECK_CLOSE(rate, yield, 1e-12)
                                  : CHECK(rate > 0 && rate < yield * 1.01));
        }
    }
}

/* The root picks a monster, each of which has an item of its own and calls the one pool: in one
 * roll with unlike rates in the pool, or in two rolls with alike ones. */
static double work_of_a_shared_pool(int monsters, int group) {
    enum { POOL = ROOT + 1 };
    for (int m = 0; m < monsters; m++) {
        add_row(&sheet, POOL, m, 1e-9 * (1 + (group ? m : m % 5)), 1);
        add_row(&sheet, ROOT, POOL + 1 + m, 1e-5, 1);
        add_row(&sheet, POOL + 1 + m, POOL, 0.5, group);
        add_row(&sheet, POOL + 1 + m, monsters + m, 0.25, group);
    }
    const char *call = FORMULA("TABLEITEMS(%d,%s)", ROOT, take_lists(&sheet));
    const sheet_result *list = &formula_ask(call, SHEET_ENGLISH)->result;
    bool is_right = CHECK(list->rows == 2 * (size_t)monsters);
    for (size_t row = 0; is_right && row < list->rows; row++) {
        int item = (int)list->cells[3 * row].number;
        double in_pool = 1e-9 * (1 + (group ? item : item % 5));
        is_right = CHECK_CLOSE(list->cells[3 * row + 1].number,
                               item < monsters ? monsters * 0.5e-5 * in_pool : 0.25e-5, 1e-12);
    }
    return formula_ask(call, SHEET_ENGLISH)->report.work;
}

static void a_shared_pool_takes_work_in_proportion_to_the_rows(void) {
    for (int group = 0; group < 2; group++) {
        CHECK(work_of_a_shared_pool(25000, group) < 12 * work_of_a_shared_pool(2500, group));
    }
}

static void depth_needs_no_stack(void) {
    enum { DEEP = 100000 };
    for (int t = 0; t < DEEP; t++) {
        add_row(&sheet, ROOT + t, t + 1 < DEEP ? ROOT + t + 1 : 7, t + 1 < DEEP ? 1 : 0.25, 1);
    }
    CHECK(formula_number(FORMULA("TABLERATE(7,%d,%s)", ROOT, take_lists(&sheet))) == 0.25);
    for (int t = 0; t < DEEP; t++) {
        add_row(&sheet, ROOT + t, ROOT + (t + 1) % DEEP, 1, 1);
    }
    CHECK_CAUSE(FORMULA("TABLEITEMS(%d,%s)", ROOT, take_lists(&sheet)), "… → 1099999 → 1000000.");
}

static void one_item_on_a_hundred_thousand_rows(void) {
    enum { ROWS = 100000 };
    for (int group = 0; group < 2; group++) {
        for (int row = 0; row < ROWS; row++) {
            add_row(&sheet, ROOT, 7, 7e-6, group);
        }
        CHECK_CLOSE(formula_number(FORMULA("TABLERATE(7,%d,%s)", ROOT, take_lists(&sheet))),
                    group ? 0.7 : -expm1(ROWS * log1p(-7e-6)), 1e-13);
    }
}

/* Two lone rows of one unit each make two rolls of a DROP. */
static void a_hundred_thousand_units(void) {
    static const char *const QUESTIONS[] = {"ODDSEXP(", "ODDSSD(", "ODDSINV(0.9,",
                                            "ODDSPROB(11100,"};
    for (size_t i = 0; i < sizeof QUESTIONS / sizeof *QUESTIONS; i++) {
        add_stack(&sheet, ROOT, 7, 0.3, 0, 10, 20);
        add_stack(&sheet, ROOT, 7, 0.3, 0, 10, 20);
        double want = formula_number(
            FORMULA("%sDROPMODEL(\"rate\",0.3,\"rolls\",2,\"min\",10,\"max\",20,\"need\",1e5))",
                    QUESTIONS[i]));
        CHECK_CLOSE(formula_number(FORMULA("%sTABLEMODEL(%s,\"root\",%d,\"need\",1e5))",
                                           QUESTIONS[i], take_lists(&sheet), ROOT)),
                    want, 1e-10);
    }
}

/* Five slots that each hold every item are five rolls of a COUPON, but are not seen as such. */
static void check_slots(int classes, int each, double rate, const char *early) {
    const char *const QUESTIONS[] = {"EXP(", "SD(", "INV(0.1,", "INV(0.999,", early};
    enum { SLOTS = 5, MOST_ITEMS = 700 };
    char rates[MOST_ITEMS * LONG_SHEET_CELL], *end = rates;
    for (int item = 0; item < classes * each; item++) {
        int class = item / each;
        add_row(&sheet, ROOT + 1, item, rate * (2 + class), 1);
        end += snprintf(end, LONG_SHEET_CELL, "%c%.15g", item ? ',' : '{', rate * (2 + class));
    }
    add_stack(&sheet, ROOT, ROOT + 1, 1, 1, 2, 2);
    add_stack(&sheet, ROOT, ROOT + 1, 1, 2, SLOTS - 2, SLOTS - 2);
    const char *lists = take_lists(&sheet);
    for (size_t i = 0; i < sizeof QUESTIONS / sizeof *QUESTIONS; i++) {
        double want = formula_number(FORMULA("COUPON%s%s},,,,,%d)", QUESTIONS[i], rates, SLOTS));
        CHECK_CLOSE(
            formula_number(FORMULA("ODDS%sTABLEMODEL(%s,\"root\",%d))", QUESTIONS[i], lists, ROOT)),
            want, i == 1 ? 1e-10 : 1e-12);
    }
}

static void fourteen_unlike_items(void) {
    check_slots(14, 1, 0.005, "PROB(3,");
    check_slots(14, 1, 1e-9, "PROB(20,");
}

static void a_hundred_thousand_combinations_of_alike_items(void) {
    check_slots(2, 315, 0.0005, "PROB(200,");
    check_slots(5, 9, 0.005, "PROB(10,");
    check_slots(8, 3, 1e-5, "PROB(6,");
}

/* Inclusion-exclusion cancels until some players are done. COUPON's integral does not. */
static void any_fifty_of_a_set_of_five_rarities(void) {
    static const int CARDS[] = {35, 14, 5, 8, 2};
    static const double RATE[] = {0.014, 0.007, 0.0066, 0.0064, 0.0008};
    char rates[64 * LONG_SHEET_CELL], *end = rates;
    for (int rarity = 0, item = 0; rarity < 5; rarity++) {
        for (int card = 0; card < CARDS[rarity]; card++, item++) {
            add_row(&sheet, ROOT + 1, item, RATE[rarity], 1);
            end += snprintf(end, LONG_SHEET_CELL, "%c%.15g", item ? ',' : '{', RATE[rarity]);
        }
    }
    add_stack(&sheet, ROOT, ROOT + 1, 1, 1, 1, 1);
    add_stack(&sheet, ROOT, ROOT + 1, 1, 2, 2, 2);
    const char *lists = take_lists(&sheet);
    for (int is_sd = 0; is_sd < 2; is_sd++) {
        const char *question = is_sd ? "SD" : "EXP";
        double want = formula_number(FORMULA("COUPON%s(%s},,,,50,3)", question, rates));
        CHECK_CLOSE(formula_number(FORMULA("ODDS%s(TABLEMODEL(%s,\"root\",%d,\"any\",50))",
                                           question, lists, ROOT)),
                    want, is_sd ? 1e-10 : 1e-12);
    }
}

/* 557 is from adding one try at a time with NumPy's FFT. */
static void a_hundred_thousand_units_in_small_and_large_stacks(void) {
    add_stack(&sheet, ROOT, 7, 0.3, 0, 1, 500);
    add_stack(&sheet, ROOT, 7, 0.01, 0, 1000, 50000);
    CHECK(formula_number(FORMULA("ODDSINV(0.9,TABLEMODEL(%s,\"root\",%d,\"need\",1e5))",
                                 take_lists(&sheet), ROOT)) == 557);
}

static void a_larger_goal_is_refused_at_once(void) {
    for (int row = 0; row < 60; row++) {
        add_row(&sheet, ROOT, row % 30, 0.001 * (1 + row), 1 + row / 30 + row % 2 * 2);
    }
    const char *call = FORMULA("ODDSEXP(TABLEMODEL(%s,\"root\",%d))", take_lists(&sheet), ROOT);
    CHECK_CAUSE(call, "14 unlike items");
    CHECK(formula_ask(call, SHEET_ENGLISH)->report.work < ODDS_WORK_LIMIT / 1000);
}

static void every_cell_of_a_whole_column(void) {
    enum { CELLS = 1 << 20 };
    char *end = sheet.text;
    for (int cell = 0; cell < CELLS; cell++) {
        *end++ = (char)('0' + cell % 7);
        *end++ = ';';
    }
    end[-1] = 0;
    const sheet_result *column =
        &formula_ask(FORMULA("ODDSEVERY({%.*s},1)", 2 * CELLS, sheet.text), SHEET_ENGLISH)->result;
    CHECK(column->rows == CELLS && column->cells[CELLS - 1].number == (CELLS - 1) % 7);
    CHECK_CAUSE(FORMULA("ODDSEVERY({%.*s;1},1)", 2 * CELLS, sheet.text), "1048576");
}

TEST_MAIN_ON_QUICKEST_PATH(TEST(every_cell_of_a_whole_column),
                           TEST(a_hundred_thousand_rows_fifty_deep),
                           TEST(a_shared_pool_takes_work_in_proportion_to_the_rows),
                           TEST(depth_needs_no_stack), TEST(one_item_on_a_hundred_thousand_rows),
                           TEST(a_hundred_thousand_units), TEST(fourteen_unlike_items),
                           TEST(a_hundred_thousand_combinations_of_alike_items),
                           TEST(any_fifty_of_a_set_of_five_rarities),
                           TEST(a_hundred_thousand_units_in_small_and_large_stacks),
                           TEST(a_larger_goal_is_refused_at_once))
