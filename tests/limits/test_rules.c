/* RULES at its stated number of states. */
#include "sheet/formula.h"
#include "support/rules_tables.h"

#include <math.h>
#include <stdio.h>

static char formula[2048];

#define ASK(...) (snprintf(formula, sizeof formula, __VA_ARGS__), formula_number(formula))

/* 180 states for each copy. */
static void a_banner_reaches_the_limit(void) {
    double one = formula_number("ODDSEXP(" PITY_BANNER "))");
    CHECK_CLOSE(ASK("ODDSEXP(" RULES_BANNER ",\"done\",\"copies>=1388\"))"), 1388 * one, 1e-12);
    CHECK_CLOSE(ASK("ODDSSD(" RULES_BANNER ",\"done\",\"copies>=1388\"))"),
                ASK("ODDSSD(" PITY_BANNER ",\"copies\",1388))"), 1e-10);
    CHECK_CAUSE("ODDSEXP(" RULES_BANNER ",\"done\",\"copies>=1400\"))",
                "more than 250000 states, which is the limit. The counter \"copies\"");
}

/* The figures are PITY's, with sure_at 120 and spark 240. Twelve copies have over 200,000 states.
 */
static void endfield_has_percentiles(void) {
    CHECK_FORMULA("ODDSEXP(" RULES_ENDFIELD ",\"done\",\"copies>=6\"))", "459.7928212114875");
    CHECK_FORMULA("ODDSINV(0.9," RULES_ENDFIELD ",\"done\",\"copies>=6\"))", "601");
    CHECK(ASK("ODDSINV(0.9," RULES_ENDFIELD ",\"done\",\"copies>=12\"))") ==
          ASK("ODDSINV(0.9,PITYMODEL(\"base\",0.008,\"soft\",66,\"step\",0.05,\"hard\",80,"
              "\"featured\",0.5,\"sure_at\",120,\"spark\",240,\"copies\",12))"));
}

/* Long before 10,000 tries, the mean grows at the long-run rate. */
static void a_mean_reaches_a_million_tries(void) {
    double early = formula_number("RULESMEAN(\"copies\"," RULES_BANNER "),10000)");
    double rate = 1 / formula_number("ODDSEXP(" PITY_BANNER "))");
    CHECK_CLOSE(formula_number("RULESMEAN(\"copies\"," RULES_BANNER "),1000000)"),
                early + 990000 * rate, 1e-10);
    CHECK_CAUSE("RULESMEAN(\"copies\"," RULES_BANNER "),1E9)", "use RULESRATE");
}

/* A walk that gains 0.2 a try on average is 10 ahead after 50 tries, but has no lowest state. */
static void rules_past_the_limit_can_be_simulated(void) {
#define WALK                                                                                       \
    "RULESMODEL(\"rules\",{\"r\",\"\",0.6,\"a=a+1\";\"r\",\"\",\"\",\"a=a-1\"},\"values\",{\"a\"," \
    "0}"
    CHECK_CAUSE("ODDSEXP(" WALK ",\"done\",\"a=10\"))", "more than 250000 states");
    const sheet_result *sample =
        &formula_ask("ODDSSIM(10000,1," WALK ",\"done\",\"a=10\"))", SHEET_ENGLISH)->result;
    CHECK(sample->columns == 2 && fabs(sample->cells[0].number - 50) < 4 * sample->cells[1].number);
    CHECK_CAUSE("ODDSSIM(10000,1," WALK ",\"done\",\"a=-10\"))", "did not all end");
}

/* About 100,000 states for each trial. */
static void endfield_can_be_solved(void) {
    CHECK_CLOSE(ASK("ODDSSOLVE(" RULES_ENDFIELD
                    ",\"done\",\"copies>=6\"),\"base\",0.001,0.05,459.7928212114875)"),
                0.008, 1e-9);
}

TEST_MAIN_ON_QUICKEST_PATH(TEST(rules_past_the_limit_can_be_simulated),
                           TEST(endfield_can_be_solved), TEST(a_banner_reaches_the_limit),
                           TEST(a_mean_reaches_a_million_tries), TEST(endfield_has_percentiles))
