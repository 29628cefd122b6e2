/* The limits of DROP, COUPON, LOOT, HYPER and the fractions, at the sizes that their pages state.
 */
#include "core/family/coupon/coupon_oracle.h"
#include "sheet/formula.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { TEXT_BYTES = 4 << 20, TEXTS = 8 };

/* Lasts until TEXTS more have been made. */
static char *next_text(void) {
    static char texts[TEXTS][TEXT_BYTES];
    static size_t made;
    return texts[made++ % TEXTS];
}

__attribute__((format(printf, 1, 2))) static const formula_answer *ask(const char *format, ...) {
    static char formula[TEXT_BYTES];
    va_list values;
    va_start(values, format);
    CHECK(vsnprintf(formula, sizeof formula, format, values) < TEXT_BYTES);
    va_end(values);
    const formula_answer *answer = formula_ask(formula, SHEET_ENGLISH);
    if (!CHECK(!formula_result_has_error(&answer->result))) {
        printf("%.100s\n", formula);
    }
    return answer;
}

static double cell_of(const formula_answer *answer, size_t index) {
    return answer->result.cells ? answer->result.cells[index].number : answer->result.cell.number;
}

#define NUMBER(...) cell_of(ask(__VA_ARGS__), 0)

/* first, first + step..., starting again after `period` entries. `comma` is ';' for a column. */
static const char *series(int count, double first, double step, int period, char comma) {
    char *out = next_text(), *end = out;
    for (int i = 0; i < count; i++) {
        end += snprintf(end, 32, "%c%.17g", i ? comma : '{', first + step * (i % period));
    }
    snprintf(end, 2, "}");
    return out;
}

static const char *rising(int count, double first, double step) {
    return series(count, first, step, count, ';');
}

/* No two can be grouped, yet they have the answers of equal rows of weight 1. */
static const char *nearly_equal(int rows) {
    return rising(rows, 1 - (rows - 1) * 0x1p-51, 0x1p-50);
}

static void check_against_playing(const char *family, const char *arguments, int runs) {
    const formula_answer *sim = ask("%sSIM(%d,1,%s)", family, runs, arguments);
    double played = cell_of(sim, 0), error = cell_of(sim, 1);
    CHECK(fabs(NUMBER("%sEXP(%s)", family, arguments) - played) <= 5 * error);
}

#define ARGUMENTS(...) spell(next_text(), __VA_ARGS__)
__attribute__((format(printf, 2, 3))) static const char *spell(char *out, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(out, TEXT_BYTES, format, values);
    va_end(values);
    return out;
}

static void drop_takes_any_rate_and_the_largest_counts(void) {
    CHECK_CLOSE(NUMBER("DROPEXP(1E-308)"), 1e308, 1e-12);
    CHECK_CLOSE(NUMBER("DROPEXP(0.5,,9007199254740992,2)"), 0x1p53, 1e-12);
    CHECK_CLOSE(NUMBER("DROPPROB(1,0.5,,4503599627370496,9007199254740991)"), 0.5, 1e-12);
    CHECK_CLOSE(NUMBER("DROPRATE(0.5,9007199254740991,4503599627370496)"), 0.5, 1e-12);
    CHECK_CLOSE(NUMBER("DROPRATE(2.3E-308,1)"), 2.3e-308, 1e-12);
}

/* Stacks of 1 to n are still short of n after k drops with chance C(n - 1, k) / n^k. */
static void stacks_reach_100000_units(void) {
    const char *widest = "DROPMODEL(\"rate\",1,\"need\",100000,\"min\",1,\"max\",100000)";
    CHECK_CLOSE(NUMBER("ODDSEXP(%s)", widest), exp(99999 * log1p(1e-5)), 1e-12);
    CHECK_CLOSE(NUMBER("ODDSMISS(2,%s)", widest), 99999.0 * 99998 / 2e10, 1e-12);
    const char *model = "DROPMODEL(\"rate\",0.3,\"need\",100000,\"min\",1,\"max\",60,\"rolls\",10)";
    check_against_playing("ODDS", model, 100);
    CHECK(fabs(NUMBER("ODDSINV(0.5,%s)", model) - NUMBER("ODDSEXP(%s)", model)) < 1);
}

static void coupon_has_means_for_100000_rows(void) {
    const char *rates = nearly_equal(100000);
    CHECK_CLOSE(NUMBER("COUPONSD(%s,131072,,,99990)", rates),
                coupon_oracle_equal_moments(100000, 99990, 131072).sd, 1e-10);
    CHECK_CLOSE(NUMBER("COUPONOWNED(1000,%s,131072)", rates), -1e5 * expm1(1000 * log1p(-0x1p-17)),
                1e-12);
}

static void coupon_has_curves_for_10000_rows(void) {
    const char *rates = nearly_equal(10000);
    double half = NUMBER("COUPONINV(0.5,%s,\"sum\",,,5000)", rates);
    CHECK(half == NUMBER("PACKINV(0.5,10000,1,,5000)"));
    double last = cell_of(ask("COUPONPROB(%s,%s,\"sum\")", rising(1000, 1000, 1000), rates), 99);
    CHECK_CLOSE(last, coupon_oracle_equal_tails(10000, 10000, 10000, 1e5).done, 1e-12);
}

static void coupon_has_rolls_and_columns_for_1000_rows(void) {
    const char *rates = rising(1000, 1, 0.01), *needs = series(1000, 1, 1, 5, ';');
    check_against_playing("COUPON", ARGUMENTS("%s,\"sum\",%s,,500,5", rates, needs), 100);
    double cell =
        cell_of(ask("COUPONPROB(%s,%s,\"sum\",%s)", rising(1000, 200, 200), rates, needs), 299);
    CHECK(cell > 0.1 && cell == NUMBER("COUPONPROB(60000,%s,\"sum\",%s)", rates, needs));
}

/* Banach's matchboxes: two even rows of n are both finished after 2n (1 + C(2n, n) / 4^n). */
static void a_few_rows_take_a_billion_copies(void) {
    double root_pi = sqrt(acos(-1));
    CHECK_CLOSE(NUMBER("COUPONEXP({1,1},2,1E9)"), 2e9 + 2 * sqrt(1e9) / root_pi, 1e-12);
    CHECK(fabs(NUMBER("COUPONINV(0.5,{1,1},2,1E9)") - (2e9 + 0.67449 * sqrt(2e9))) < 2);
    CHECK(fabs(NUMBER("COUPONEXP({1,1},2,1E6,,,3)") - (2e6 + 2e3 / root_pi + 1) / 3) < 0.01);
}

static void a_table_over_any_and_rolls_takes_200_rows(void) {
    const char *set = ARGUMENTS("%s,\"sum\",%s", rising(200, 1, 0.25), series(200, 1, 1, 10, ';'));
    double cell =
        cell_of(ask("COUPONEXP(%s,,%s,%s)", set, rising(21, 20, 9), series(21, 1, 1, 21, ',')),
                10 * 21 + 6);
    CHECK(cell == NUMBER("COUPONEXP(%s,,110,7)", set));
    check_against_playing("COUPON", ARGUMENTS("%s,,110,7", set), 200);
}

static void orders_take_1000_rows(void) {
    const formula_answer *table = ask("COUPONORDER(%s,\"sum\")", rising(1000, 1, 0.01));
    double last_place = 0;
    for (size_t row = 0; row < 1000 && table->result.cells; row++) {
        last_place += cell_of(table, row * 1000 + 999);
    }
    CHECK_CLOSE(last_place, 1, 1e-12);
    CHECK_CAUSE(ARGUMENTS("COUPONORDER(%s,\"sum\")", rising(1001, 1, 1)),
                "limit for this table is 1000");

    char *wild = next_text(), *end = wild;
    for (int row = 0; row < 200; row++) {
        end += snprintf(end, 32, "%s%.17g", row ? ";" : "", exp(-3.4 * row));
    }
    CHECK(cell_of(ask("COUPONORDER({%s},\"sum\")", wild), 200 * 200 - 1) > 0.96);
}

static void loot_takes_2000_rows_or_100_in_groups(void) {
    check_against_playing(
        "LOOT", ARGUMENTS("%s,100,%s,,1000", rising(2000, 1, 0.02), series(2000, 1, 1, 40, ';')),
        20);
    CHECK_CLOSE(NUMBER("LOOTPROB(2000010000,%s,2,1E9)", series(2000, 1, 0, 1, ';')),
                pow(NUMBER("DROPPROB(2000010000,0.5,,1E9)"), 2000), 1e-9);
    const char *groups = series(100, 1, 1, 10, ';');
    check_against_playing("LOOT", ARGUMENTS("%s,\"sum\",1000,,50,,%s", rising(100, 1, 0.1), groups),
                          20);
    const char *set =
        ARGUMENTS("%s,\"sum\",%s,,50,,%s", rising(100, 1, 0.5), rising(100, 1, 1), groups);
    double cell = cell_of(ask("LOOTPROB(%s,%s)", rising(1000, 2, 2), set), 249);
    CHECK(cell > 0.01 && cell == NUMBER("LOOTPROB(500,%s)", set));
}

/* SIM's work is in proportion to its runs, so a hundredth of them shows whether all would fit. */
static void sim_has_room_for_its_copies(void) {
    const double room = ODDS_WORK_LIMIT / 100;
    CHECK(ask("DROPSIM(1500,1,0.01,,1000)")->report.work < room);
    CHECK(ask("COUPONSIM(500,1,%s,\"sum\",10)", rising(100, 1, 0.5))->report.work < room);
    CHECK(ask("LOOTSIM(6000,1,%s,100)", rising(100, 1, 0.5))->report.work < room);
}

static bool is_a_long_fraction(const formula_answer *answer, size_t digits) {
    return answer->result.cell.kind == CELL_TEXT && answer->result.cell.length > digits;
}

static void decks_and_fractions_reach_their_sizes(void) {
    CHECK(
        NUMBER(
            "HYPERATLEAST(2251799813685248,2251799813685247,2251799813685247,2251799813685248)") ==
        0.5);
    CHECK(NUMBER("HYPEREXACTLY(1,0,0,9007199254740991)") == 0x1p-53);
    CHECK(is_a_long_fraction(ask("HYPERFRACTION(1,24999,24999,1,\"exactly\")"), 15000));
    CHECK(is_a_long_fraction(ask("HYPERFRACTION(500,500,4E15,5E15)"), 20000));
    CHECK(is_a_long_fraction(ask("COUPONFRACTION(%s,\"sum\")", series(1000, 1, 2, 10, ';')), 4000));
    CHECK(is_a_long_fraction(
        ask("COUPONFRACTION({1/101,1/103,1/107,1/109,1/113,1/127,1/131,1/137})"), 1000));
}

/* Two even rows of n are finished at 2n + |Z| sqrt(2n), and at just 2n with chance 1 / sqrt(pi n).
 */
static void a_huge_need_is_answered_where_its_search_is_cheap(void) {
    CHECK(NUMBER("COUPONINV(1E-9,{1,1},2,1E12)") == 2e12);
    CHECK(NUMBER("COUPONINV(0.5,{1,1},2,1E12,,,1E8)") == 20001);
    CHECK(NUMBER("LOOTINV(0.5,{1,1,1},2,1E12,,,1E8,{1,1,2})") == 20001);
}

/* The work grows as the root of the need, so a smaller search shows that 1E12 would not fit. */
static void a_search_refused_beforehand_would_not_fit(void) {
    for (int rows = 2; rows <= 3; rows++) {
        const char *rates = rising(rows, 1, 0);
        CHECK(100 * ask("COUPONINV(0.5,%s,\"sum\",1E8)", rates)->report.work > ODDS_WORK_LIMIT);
    }
}

/* The first row of any of 150 like groups is the least of 150 independent waits. */
static void many_groups_of_equal_rows_take_large_needs(void) {
    double first =
        NUMBER("LOOTINV(0.9,%s,10,50000,,1,,%s)", rising(1500, 1, 0), series(1500, 1, 1, 150, ';'));
    CHECK(first ==
          NUMBER("COUPONINV(%.17g,%s,10,50000,,1)", 1 - pow(0.1, 1.0 / 150), rising(10, 1, 0)));
}

/* At tiny rates the mean is in proportion to the total. */
static void large_groups_take_tiny_rates(void) {
    const char *rates = rising(600, 1, 0.01), *groups = series(600, 1, 1, 2, ';');
    CHECK_CLOSE(NUMBER("LOOTEXP(%s,1E80,3,,5,,%s)", rates, groups),
                1e50 * NUMBER("LOOTEXP(%s,1E30,3,,5,,%s)", rates, groups), 1e-12);
}

/* One row takes nearly every roll, so no bound shows the last roll's place to be uniform. */
static void rolls_only_divide_a_vast_mean(void) {
    const char *rates = ARGUMENTS("{1;%s", rising(1000, 1e-100, 1e-103) + 1);
    const formula_answer *answer = ask("COUPONEXP(%s,\"sum\",40)", rates);
    double mean = cell_of(answer, 0), work = answer->report.work;
    answer = ask("COUPONEXP(%s,\"sum\",40,,,10)", rates);
    CHECK_CLOSE(cell_of(answer, 0), mean / 10, 1e-12);
    CHECK(answer->report.work < 2 * work);
}

static void hopeless_sizes_are_refused_before_the_work(void) {
    static const char *const FORMULAS[] = {
        "COUPONINV(0.5,{0.5,0.5},,1E12)", "COUPONEXP({1,1},2,1E12,,,3)",
        "LOOTEXP({1,1,1},2,1E12,,,,{1,1,2})", "HYPERFRACTION(1E5,1E5,1E5,1E5)",
        "ODDSEXP(DROPMODEL(\"rate\",1,\"need\",1E9,\"min\",1,\"max\",2))"};
    for (size_t i = 0; i < sizeof FORMULAS / sizeof *FORMULAS; i++) {
        const formula_answer *answer = formula_ask(FORMULAS[i], SHEET_ENGLISH);
        CHECK(formula_result_has_error(&answer->result) && answer->report.work < 1e6);
    }
}

TEST_MAIN_ON_QUICKEST_PATH(
    TEST(drop_takes_any_rate_and_the_largest_counts), TEST(stacks_reach_100000_units),
    TEST(coupon_has_means_for_100000_rows), TEST(coupon_has_curves_for_10000_rows),
    TEST(coupon_has_rolls_and_columns_for_1000_rows), TEST(a_few_rows_take_a_billion_copies),
    TEST(a_table_over_any_and_rolls_takes_200_rows), TEST(orders_take_1000_rows),
    TEST(loot_takes_2000_rows_or_100_in_groups), TEST(sim_has_room_for_its_copies),
    TEST(decks_and_fractions_reach_their_sizes),
    TEST(a_huge_need_is_answered_where_its_search_is_cheap),
    TEST(a_search_refused_beforehand_would_not_fit),
    TEST(many_groups_of_equal_rows_take_large_needs), TEST(large_groups_take_tiny_rates),
    TEST(rolls_only_divide_a_vast_mean), TEST(hopeless_sizes_are_refused_before_the_work))
