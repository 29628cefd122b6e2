/* CHAIN and UPGRADE at sizes too large for a row of tests/cases, and why they refuse. */
#include "core/dist/binomial.h"
#include "sheet/formula.h"
#include "support/star_force.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_BYTES = 30000 };

typedef struct {
    char text[TEXT_BYTES];
} spelling;

/* A column that goes up from `first` by `step`. */
static spelling column(int count, double first, double step) {
    spelling list;
    size_t length = 0;
    for (int i = 0; i < count; i++) {
        length += (size_t)snprintf(list.text + length, TEXT_BYTES - length, "%c%.9g", i ? ';' : '{',
                                   first + step * i);
    }
    snprintf(list.text + length, TEXT_BYTES - length, "}");
    return list;
}

static char formula[4 * TEXT_BYTES];
#define SPELL(...) (snprintf(formula, sizeof formula, __VA_ARGS__), formula)

static void refusals_name_the_argument_and_the_remedy(void) {
    CHECK_CAUSE("UPGRADEINV(50%,{0.01,0.01,0.01},,0.99,,{100003,99991,7})",
                "UPGRADEMODEL or CHAINMODEL with");
    CHECK_CAUSE("UPGRADEPROB(1E9,{0.01,0.01,0.01},,0.99,,{1000030,999910,70})", "steps of 10,");
    CHECK_CAUSE("UPGRADEINV(1,{1,1},,,,{1,2.5})", "cost, entry 2 (2.5)");
    CHECK_CAUSE("UPGRADEINV(60%,{0,0.25},,{0,0.25},,,1)", "50% finish");
    CHECK_CAUSE("UPGRADESIM(1E15,1,{0.5,0.5},,,,{2,3})", "runs");
    CHECK_CAUSE("CHAININV(1,{0,1;0,0},,1.5)", "whole costs");
    CHECK_CAUSE("CHAININV(31%,{0,0,0;0.7,0,0.3;0,0,0},,,1,2)", "30% finish");
    CHECK_CAUSE(SPELL("UPGRADEEXP(%s)", column(5001, 0.5, 0).text), "The limit is");
}

/* The total is near to exponential, whose 90% point is 2.3 means. */
static void the_unit_that_a_refusal_names_fits(void) {
    static const int GOALS[] = {17, 22, 25};
    for (size_t i = 0; i < sizeof GOALS / sizeof *GOALS; i++) {
        SPELL("ODDSINV(0.9," STAR_FORCE ",\"to\",%d))", GOALS[i]);
        const char *advice = strstr(formula_cause(formula, SHEET_ENGLISH), "\"unit\", ");
        double unit = advice ? strtod(advice + strlen("\"unit\", "), NULL) : NAN;
        double mean = formula_number(SPELL("ODDSEXP(" STAR_FORCE ",\"to\",%d))", GOALS[i]));
        SPELL("ODDSINV(0.9," STAR_FORCE ",\"to\",%d,\"unit\",%g))", GOALS[i], unit);
        double budget = formula_number(formula);
        CHECK(budget > 1.5 * mean && budget < 2.31 * mean && fmod(budget, unit) == 0);
    }
}

/* A try is one attempt. `safe` lists the levels where protection is bought, but for a sure one. */
#define AS_RULES                                                                                   \
    "RULESMODEL(\"rules\",{\"a\",\"\",\"IF(AND(sure>0,stays>=sure),1,MAX(INDEX(s,k+1),MIN(INDEX("  \
    "s,k+1)+stays*rise,cap)))\",\"k=k+1;stays=0\";"                                                \
    "\"a\",\"NOT(INDEX(safe,k+1))\",\"rest*0.25\",\"k=0;stays=0\";"                                \
    "\"a\",\"NOT(INDEX(safe,k+1))\",\"rest*0.5/0.75\",\"k=MAX(k-1,0);stays=0\";"                   \
    "\"a\",\"\",\"\",\"stays=MIN(stays+1,20)\"},\"done\",\"k=3\","                                 \
    "\"cost\",\"7+INDEX(safe,k+1)*(stays<IF(sure,sure,IF(cap=1,8,99)))\",\"values\",{\"s\",0.8,0." \
    "5,0.2;\"k\",0,\"\",\"\";\"stays\","                                                           \
    "0,\"\",\"\";"                                                                                 \
    "\"safe\",0,0,%d;\"rise\",%g,\"\",\"\";\"cap\",%g,\"\",\"\";\"sure\",%d,\"\",\"\"},\"unit\",%" \
    "d)"

#define AS_UPGRADE                                                                                 \
    "UPGRADEMODEL(\"success\",{0.8,0.5,0.2},\"fail_down\",0.5,\"fail_destroy\",0.25,\"cost\",7,"   \
    "\"protect\",{\"\",\"\",%s},\"step\",%g,\"cap\",%g,\"sure\",%d,\"unit\",%d)"

static void each_name_matches_its_rules(void) {
    static const char *const QUESTIONS[] = {"ODDSEXP(", "ODDSSD(", "ODDSMISS(300,", "ODDSINV(0.9,"};
    for (int names = 0; names < 32; names++) {
        double step = names & 2 ? 0.1 : 0, cap = names & 2 ? (names & 4 ? 0.65 : 1) : 0;
        int sure = names & 8 ? 3 : 0, unit = names & 16 ? 4 : 0;
        for (size_t q = 0; q < sizeof QUESTIONS / sizeof *QUESTIONS; q++) {
            SPELL("%s" AS_UPGRADE ")", QUESTIONS[q], names & 1 ? "1" : "\"\"", step, cap, sure,
                  unit);
            double got = formula_number(formula);
            SPELL("%s" AS_RULES ")", QUESTIONS[q], names & 1, step, cap, sure, unit);
            CHECK_CLOSE(got, formula_number(formula), 1e-12);
        }
    }
}

static void equal_costs_are_not_to_be_rounded(void) {
    CHECK_CAUSE(SPELL("UPGRADEPROB(1E9,%s,,0.5)", column(2000, 0.4, 0).text), "fewer states");
}

static void info_speaks_chinese(void) {
    CHECK(strstr(formula_text("UPGRADEINFO({0.5,0.5},,0.5,,,,,,,,2)", SHEET_CHINESE),
                 "连续掉级 2 次"));
    CHECK(strstr(formula_text("CHAININFO({0,1;1,0})", SHEET_CHINESE), "没有终点"));
}

/* Only the first level can fail, so the budget buys a count of attempts at it. */
static void a_million_steps_at_twenty_five_levels_are_exact(void) {
    spelling rest = column(24, 1, 0), costs = column(25, 1009, 1);
    double others = 24 * (1010 + 1033) / 2.0, attempts = ceil(log(0.1) / log1p(-0.002));
    SPELL("UPGRADEINV(90%%,{0.002;%s,,,,%s)", rest.text + 1, costs.text);
    CHECK(attempts * 1009 > 1e6 && formula_number(formula) == others + attempts * 1009);
}

static void two_hundred_levels_are_a_count_of_successes(void) {
    odds_tails want;
    CHECK_OK(binomial_tails(check_job, 200, 700, 0.25, 0.75, &want));
    SPELL("UPGRADEPROB(7005,%s,,,,10)", column(200, 0.25, 0).text);
    CHECK_ACCURATE("UPGRADEPROB", formula_number(formula), want.done, 1e-12);
}

static double work_for_budgets(const char *budgets) {
    SPELL("UPGRADEPROB(%s,%s,,0.3,0.01,%s,,,,,503,2)", budgets, column(25, 0.6, -0.01).text,
          column(25, 1, 37).text);
    const formula_answer *answer = formula_ask(formula, SHEET_ENGLISH);
    CHECK(!formula_result_has_error(&answer->result));
    return answer->report.work;
}

static void a_curve_is_walked_once_in_either_direction(void) {
    double last_point = work_for_budgets("100000");
    CHECK(work_for_budgets(column(1000, 100, 100).text) < 1.5 * last_point);
    CHECK(work_for_budgets(column(1000, 100000, -100).text) < 1.5 * last_point);
}

TEST_MAIN(TEST(refusals_name_the_argument_and_the_remedy), TEST(the_unit_that_a_refusal_names_fits),
          TEST(each_name_matches_its_rules), TEST(equal_costs_are_not_to_be_rounded),
          TEST(info_speaks_chinese), TEST(a_million_steps_at_twenty_five_levels_are_exact),
          TEST(two_hundred_levels_are_a_count_of_successes),
          TEST(a_curve_is_walked_once_in_either_direction))
