/* Combinations at their stated sizes. A sum of DROPs at one rate is a DROP of more copies, and a
 * DROP of DROPs is a DROP at the product of the rates, so another method has each answer. */
#include "sheet/formula.h"

#include <math.h>
#include <string.h>

static char formula[4000];
#define SPELL(...) (snprintf(formula, sizeof formula, __VA_ARGS__), formula)

#define RARE "DROPMODEL(\"rate\",0.000125)"
#define SIX RARE "," RARE "," RARE "," RARE "," RARE "," RARE

static void six_parts_reach_50000_steps(void) {
    double want = formula_number("DROPPROB(50000,0.000125,,6)");
    CHECK_CLOSE(formula_number("ODDSPROB(50000,ODDSSUM(" SIX "))"), want, 1e-10);
    CHECK_CLOSE(formula_number("ODDSPROB(8000000,ODDSEACH(6,ODDSEACH(" RARE ",160)))"), want,
                1e-10);
    CHECK_CLOSE(formula_number("ODDSPLAN(50000,ODDSEACH(3," RARE "),50000," RARE ",50000," RARE
                               ",50000," RARE ")"),
                want, 1e-10);
    CHECK(formula_number(SPELL("ODDSINV(%.17g,ODDSSUM(" SIX "))", want * (1 - 1e-9))) == 50000);
    CHECK_CLOSE(formula_number("ODDSPROB(50000,ODDSALL(" SIX "))"),
                pow(formula_number("DROPPROB(50000,0.000125)"), 6), 1e-10);
}

static void far_tails_keep_their_digits(void) {
    CHECK_CLOSE(formula_number("ODDSMISS(30000,ODDSEACH(5,DROPMODEL(\"rate\",0.02)))"),
                formula_number("ODDSMISS(30000,DROPMODEL(\"rate\",0.02,\"need\",5))"), 1e-10);
    CHECK_CLOSE(formula_number("ODDSPROB(200,ODDSEACH(140,DROPMODEL(\"rate\",0.004)))"),
                formula_number("DROPPROB(200,0.004,,140)"), 1e-10);
    CHECK_CLOSE(
        formula_number("ODDSMISS(5000,ODDSEACH(DROPMODEL(\"rate\",0.25),DROPMODEL(\"rate\",0.5)))"),
        pow(0.875, 5000), 1e-10);
}

static void each_of_two_models_reaches_5000_steps(void) {
    const char *each = "ODDSEACH(DROPMODEL(\"rate\",0.002),DROPMODEL(\"rate\",0.125))";
    CHECK_CLOSE(formula_number(SPELL("ODDSPROB(5000,%s)", each)),
                formula_number("DROPPROB(5000,0.00025)"), 1e-10);
    CHECK(formula_number(SPELL("ODDSINV(0.7,%s)", each)) == formula_number("DROPINV(0.7,0.00025)"));
}

static void a_merge_reaches_5000_steps_and_100_levels(void) {
    CHECK_CLOSE(formula_number("ODDSPROB(5000,MERGEMODEL(\"success\",{2,2,2,2,2,2,2,2,2,2,2,2},"
                               "\"total\",4,\"inputs\",1))"),
                formula_number("DROPPROB(5000,1/4096)"), 1e-10);
    char levels[400] = "1";
    for (int i = 1; i < 100; i++) {
        snprintf(levels + 2 * i - 1, 3, ",1");
    }
    CHECK_CLOSE(
        formula_number(SPELL(
            "ODDSEXP(MERGEMODEL(\"success\",{%s},\"total\",2,\"inputs\",3,\"kept\",1))", levels)),
        pow(5, 100), 1e-12);
    CHECK_CAUSE(SPELL("ODDSEXP(MERGEMODEL(\"success\",{%s,1},\"inputs\",3))", levels),
                "100 levels");
}

/* The least of two DROPs is a DROP. A flat banner is one too, but its tails are added one by one.
 */
static void extremes_have_their_means(void) {
#define FLAT "PITYMODEL(\"base\",0.0001)"
    CHECK_CLOSE(
        formula_number("ODDSEXP(ODDSALL(" FLAT "," FLAT "," FLAT "," FLAT "," FLAT "," FLAT "))"),
        formula_number("LOOTEXP({1,1,1,1,1,1},10000)"), 1e-12);
    CHECK_CLOSE(
        formula_number("ODDSEXP(ODDSALL(PITYMODEL(\"base\",0.00006),DROPMODEL(\"rate\",0.00006)))"),
        2 / 6e-5 - 1 / (12e-5 - 36e-10), 1e-12);
    CHECK_CLOSE(
        formula_number("ODDSEXP(ODDSALL(DROPMODEL(\"rate\",1e-9),LOOTMODEL(\"rates\",{1e-9})))"),
        2e9 - 1 / (2e-9 - 1e-18), 1e-12);
}

/* A part of 100 rows and five copies, whose every tail is dear, and so is fitted. Adding a part
 * that is 1 or 2 mixes two neighbouring tails, and the set's own functions give those. */
static void large_sets_keep_both_tails_as_parts(void) {
    char set[500] = "COUPONMODEL(\"total\",4000,\"need\",5,\"rates\",{1";
    for (int row = 1; row < 100; row++) {
        snprintf(set + strlen(set), sizeof set - strlen(set), row < 99 ? ",%d" : ",%d})",
                 1 + row % 37);
    }
    const char *question[] = {"PROB", "PROB", "PROB", "MISS"};
    const int tries[] = {4321, 9999, 50000, 200001};
    for (int i = 0; i < 4; i++) {
        double want = 0;
        for (int other = 1; other <= 2; other++) {
            want += formula_number(SPELL("ODDS%s(%d,%s)", question[i], tries[i] - other, set)) / 2;
        }
        CHECK_CLOSE(formula_number(SPELL("ODDS%s(%d,ODDSSUM(%s,PITYMODEL(\"rates\",{0.5,1})))",
                                         question[i], tries[i], set)),
                    want, 1e-11);
    }
}

/* Their own tails are out of reach. A DROP of DROPs is a DROP, and so has the same answers. */
static void the_greatest_of_long_tails_has_its_moments(void) {
    const char *each = "ODDSEACH(DROPMODEL(\"rate\",0.02),DROPMODEL(\"rate\",0.1))";
    CHECK_CLOSE(formula_number(SPELL("ODDSEXP(ODDSALL(%s,DROPMODEL(\"rate\",0.01)))", each)),
                formula_number("LOOTEXP({0.002,0.01})"), 1e-12);
    CHECK_CLOSE(formula_number(SPELL("ODDSSD(ODDSALL(%s,DROPMODEL(\"rate\",0.01)))", each)),
                formula_number("LOOTSD({0.002,0.01})"), 1e-10);
    CHECK_CLOSE(
        formula_number("ODDSEXP(ODDSALL(DROPMODEL(\"rate\",1e-7),PITYMODEL(\"base\",0.01)))"),
        1e7 + 100 - 1 / (1e-7 + 0.01 - 1e-9), 1e-12);
    CHECK_CLOSE(formula_number("ODDSEXP(ODDSALL(ODDSSUM(" RARE "," RARE ")," RARE "))"),
                formula_number("LOOTEXP({0.000125,0.000125},,{2,1})"), 1e-12);
}

TEST_MAIN_ON_QUICKEST_PATH(TEST(large_sets_keep_both_tails_as_parts),
                           TEST(the_greatest_of_long_tails_has_its_moments),
                           TEST(six_parts_reach_50000_steps), TEST(far_tails_keep_their_digits),
                           TEST(each_of_two_models_reaches_5000_steps),
                           TEST(a_merge_reaches_5000_steps_and_100_levels),
                           TEST(extremes_have_their_means))
