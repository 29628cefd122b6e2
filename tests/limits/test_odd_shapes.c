/* Large and odd calls that no stated limit names, but that a released version answered. Each needs
 * one method, order or layout to stay as thrifty as it is. */
#include "sheet/formula.h"

#include <math.h>
#include <stdio.h>

static char formula[1 << 17], list[90000];
#define ASK(...) (snprintf(formula, sizeof formula, __VA_ARGS__), answer())

static double work;

/* The first cell, or NaN. Leaves its work in `work`. */
static double answer(void) {
    const formula_answer *got = formula_ask(formula, SHEET_ENGLISH);
    sheet_cell cell = got->result.cells ? got->result.cells[0] : got->result.cell;
    work = got->report.work;
    return cell.kind == CELL_NUMBER ? cell.number : NAN;
}

/* Work and memory are counted alike on both paths, so the quicker is enough. */
static bool is_second_path(void) {
    odds_job fresh;
    odds_job_start(&fresh);
    return fresh.avx2 != check_job->avx2;
}

static const char *alike(int count, const char *entry) {
    static char column[30000];
    for (int i = 0, length = 0; i < count; i++) {
        length +=
            sprintf(column + length, "%c%s%s", i ? ';' : '{', entry, i + 1 < count ? "" : "}");
    }
    return column;
}

/* A win spares one spark's pulls, or half of them if it comes after the last spark but one. */
static void far_sparks_at_tiny_rates(void) {
    CHECK_CLOSE(ASK("PITYEXP({2E-15,1E-15},,0.5,500,,,1E8)"), 1e8 * (500 - 499.5 * 5e-8), 1e-12);
    if (!is_second_path()) {
        CHECK_CLOSE(ASK("PITYEXP({0,0,1E-15},,{0.5,1},250,,,1E8)"), 1e8 * (250 - 1.2475e-5), 1e-12);
    }
}

static void one_copy_of_a_long_table(void) {
    double listed = 0;
    for (int k = 0, length = 0; k < 10000; k++) {
        length += sprintf(list + length, "%c%dE-12", k ? ';' : '{', 1 + k % 7);
        listed += log1p(-1e-12 * (1 + k % 7));
    }
    double missed = listed + (1e11 - 10000) * log1p(-4e-12);
    CHECK_CLOSE(ASK("PITYPROB(1E11,%s})", list), -expm1(missed), 1e-12);
    CHECK(work < 1e7);
}

/* The Cauchy circle has millions of points here, and the contour a few thousand. One win spares 54
 * pulls, and they come as a Poisson count with a mean of 0.988: nine have a chance of 1.02e-6. */
static void few_wins_among_many_sparks(void) {
    CHECK(ASK("PITYINV(1E-6,{0.03,0.01},,6E-6,298927,,,54)") == 54 * (298927 - 9));
    CHECK(work < 1.2e8);
}

/* The hits come as by a clock, so the curve is level between them, and only the walk answers. */
static void a_search_does_not_leap_from_a_level_stretch(void) {
    double hits = ASK("DROPINV(0.99,0.25,,7)");
    CHECK(ASK("PITYINV(0.99,PITYCURVE(1.79E-11,10000),,0.25,7)") == 10000 * hits);
    CHECK(work < 6e7);
}

/* A list of chances by losses is a pity curve too, in hits of 4.1 / 1.1 pulls. */
static void a_featured_list_of_a_million(void) {
    if (!is_second_path()) {
        double hits = ASK("PITYEXP(PITYCURVE(1.3E-6,1000000))");
        CHECK_CLOSE(ASK("PITYEXP({0.1,0.33},,PITYCURVE(1.3E-6,1000000))"), hits * 4.1 / 1.1, 1e-13);
    }
}

/* Nearly every hit comes early in the table, so its end says little of how fast g(z) turns. */
static void many_copies_of_a_long_table_that_hits_early(void) {
    for (int k = 0, length = 0; k < 10000; k++) {
        length += sprintf(list + length, "%c%dE-6", k ? ';' : '{', check_between(300, 800));
    }
    double mean = ASK("PITYEXP(%s},,0.05,116)", list), sd = ASK("PITYSD(%s},,0.05,116)", list);
    CHECK_CLOSE(ASK("PITYPROB(%.0f,%s},,0.05,116)", mean + sd, list), 0.8413, 2e-3);
    CHECK(work < 1e8);
}

/* Drops of uneven depth leave no narrow band to be found from the arrows alone. */
static void a_tall_ladder_with_uneven_drops(void) {
    static const int DEPTH[] = {1, 2, 5};
    for (int level = 0, length = 0; level < 5000; level++) {
        int to = level - DEPTH[check_between(0, 2)];
        length += sprintf(list + length, "%c%d", level ? ';' : '{', to > 0 ? to : 0);
    }
    const char *levels = alike(5000, "0.7");
    double mean = ASK("UPGRADEEXP(%s,,0.1,1E-5,,,,%s},,,40)", levels, list);
    CHECK(work < 5e8);
    CHECK_CLOSE(mean, ASK("UPGRADEEXP(%s,,0.1,1E-5,,,,%s})", levels, list), 1e-12);
}

/* So long a mercy is never due, and takes nearly all the memory. */
static void a_long_mercy_beside_a_dear_replacement(void) {
    static const char *const LADDER =
        "{0.35,0.35,0.47,0.32,0.44,0.41,0.35,0.46,0.43,0.3,0.44,0.48,0.31,0.31,0.4,0.31,0.44,0.47,"
        "0.32,0.45,0.38,0.33,0.46,0.45,0.45},,0.1,0.0001,{2022,6254,2,2,2042,2,8930,61,1,8641,2058,"
        "3,468,5731,7282,1,3618,16449,88,10126,151,34183,939,6,1527},,,0,,799394";
    if (!is_second_path()) {
        CHECK_CLOSE(ASK("UPGRADEPROB(1449088,%s,2040)", LADDER),
                    ASK("UPGRADEPROB(1449088,%s)", LADDER), 1e-10);
    }
}

/* Its players spread over all 1,500 states, where the walk is quicker than the frontier. */
static void a_wide_walk_is_not_left_to_the_frontier(void) {
    for (int level = 0, length = 0; level < 1500; level++) {
        length += sprintf(list + length, "%c%d", level ? ';' : '{', check_between(1, 20));
    }
    const char *levels = alike(1500, "0.5");
    if (!is_second_path()) {
        double mean = ASK("UPGRADEEXP(%s,,0.4,,%s})", levels, list);
        CHECK_CLOSE(ASK("UPGRADEINV(0.5,%s,,0.4,,%s})", levels, list), mean, 0.01);
        CHECK(work < 6e8);
    }
}

/* The search for a unit that fits is made once, and leaves the later cells their allowance. */
static void refused_cells_cost_a_table_little(void) {
    static const char *const LADDER =
        "{0.1,0.1,0.1,0.1,0.1,0.1},,0.8,,{1,109,1003,10007,100003,1000003},,,,,,600";
    CHECK(isnan(ASK("UPGRADEPROB(1E8,%s)", LADDER)));
    double once = work;
    CHECK(isnan(ASK("UPGRADEPROB({1E8;2E8;3E8;4E8;5E8;6E8;7E8;8E8},%s)", LADDER)));
    CHECK(work < 3 * once);
}

/* Thirty prices that share no lattice: the gains are sparse, and fill the memory. */
static void many_prices_at_rare_drops(void) {
    static const char *const TABLE =
        "{1.65e-08,8.15e-08,7.3e-09,1.14e-08,9.42e-08,1.45e-08,1.66e-08,5.96e-09,4.44e-08,8.92e-08,"
        "6.35e-08,4.78e-09,1.69e-08,8.11e-08,6.16e-09,8.53e-08,1.08e-08,3.96e-08,1.93e-08,8.01e-09,"
        "1.07e-08,5.8e-09,8.5e-09,8.75e-08,7.78e-08,7.01e-09,1.28e-08,1.78e-08,1.35e-08,3.18e-08},,"
        "{0,400,0,900,400,1500,0,28800,200,0,100,0,0,12300,5600,100,7500,600,3700,0,11200,0,11200,"
        "400,5200,5600,0,3700,0,100},{57900,197100,6000,8800,197100,300,600,1000,6400,500,18300,"
        "35600,57900,140800,125400,18300,19100,11700,2200,9600,19900,1000,19900,197100,400,125400,"
        "200,2200,600,2300},,2";
    if (!is_second_path()) {
        CHECK(ASK("SHARDINV(0.5,%s)", TABLE) == 112811454); /* as release 1.0.0 has it */
    }
}

/* No two rates alike, so each row has its own bands. */
static void too_many_bands_are_refused_before_the_work(void) {
    for (int row = 0, length = 0; row < 2000; row++) {
        length += sprintf(list + length, "%c%d", row ? ';' : '{', 2000 + row);
    }
    CHECK(isnan(ASK("SHARDEXP(%s},\"sum\",1,100)", list)));
    CHECK(work < 2e7);
}

TEST_MAIN(TEST(too_many_bands_are_refused_before_the_work), TEST(far_sparks_at_tiny_rates),
          TEST(one_copy_of_a_long_table), TEST(a_featured_list_of_a_million),
          TEST(few_wins_among_many_sparks), TEST(a_search_does_not_leap_from_a_level_stretch),
          TEST(many_copies_of_a_long_table_that_hits_early), TEST(a_tall_ladder_with_uneven_drops),
          TEST(a_long_mercy_beside_a_dear_replacement),
          TEST(a_wide_walk_is_not_left_to_the_frontier), TEST(refused_cells_cost_a_table_little),
          TEST(many_prices_at_rare_drops))
