/* PITY at its stated sizes. */
#include "sheet/formula.h"

#include <math.h>
#include <stdio.h>

#define CURVE "PITYCURVE(0.6%%,90,74,6%%)"
#define BANNER "\"base\",0.6%%,\"soft\",74,\"step\",6%%,\"hard\",90,\"featured\",{0.5,1}"

/* Of one copy from that banner, by exact fractions. */
static const double MEAN = 93.44599805944645;

static char formula[1 << 18], list[sizeof formula - 200];
#define ASK(...) (snprintf(formula, sizeof formula, __VA_ARGS__), formula_number(formula))

/* No two neighbours alike, each from half of `rate` up to it, and then `last`. */
static const char *uneven(int pulls, double rate, double last) {
    int length = 0;
    for (int k = 0; k < pulls; k++) {
        length += sprintf(list + length, "%c%.4g", k ? ';' : '{',
                          k + 1 < pulls ? rate * (0.5 + k % 97 / 194.0) : last);
    }
    sprintf(list + length, "}");
    return list;
}

/* The 50/50 in disguise: the odd states are the guarantee. */
static const char *state_table(int states) {
    int length = 0, pairs = states / 2;
    for (int s = 0; s < states; s++) {
        length += sprintf(list + length, "%c%g,%d,%d", s ? ';' : '{', s % 2 ? 1 : 0.5,
                          2 * (s % 2 ? check_between(0, pairs - 1) : (s / 2 + 1) % pairs),
                          s % 2 ? 0 : s + 1);
    }
    sprintf(list + length, "}");
    return list;
}

static void moments_of_many_copies_states_and_batches(void) {
    CHECK_CLOSE(ASK("PITYEXP(" CURVE ",,{0.5,1},%.0f)", 0x1p53), MEAN * 0x1p53, 1e-12);
    CHECK_CLOSE(ASK("PITYEXP(PITYCURVE(1E-300,1048576),,,%.0f)", 0x1p53), 0x1p73, 1e-12);
    CHECK_CLOSE(ASK("PITYEXP(" CURVE ",,%s,%.0f)", state_table(100), 0x1p53), MEAN * 0x1p53, 1e-12);
    CHECK_CLOSE(ASK("PITYEXP(" CURVE ",,%s,100)", state_table(1000)), MEAN * 100, 1e-12);
    /* T is spread over so many batches that its remainder is uniform. */
    CHECK_CLOSE(ASK("PITYEXP(" CURVE ",,{0.5,1},1E12,,,,,2000)"), MEAN * 1e12 + 999.5, 1e-12);
}

static void check_against_sim(const char *rates, const char *rest) {
    double mean = ASK("PITYEXP(%s,,{0.5,1},%s)", rates, rest);
    snprintf(formula, sizeof formula, "PITYSIM(2000,1,%s,,{0.5,1},%s)", rates, rest);
    const sheet_cell *sample = formula_ask(formula, SHEET_ENGLISH)->result.cells;
    CHECK(sample && fabs(sample[0].number - mean) <= 5 * sample[1].number);
}

static void moments_with_sparks(void) {
    check_against_sim("PITYCURVE(0.6%,90,74,6%)", "1000,,,200");
    check_against_sim(uneven(100, 1e-6, 1e-6), "100,,,8000");
    check_against_sim(uneven(10000, 1e-6, 1e-6), "1,,,800000");
}

/* The listed pulls hardly matter beside the wait at the last rate. */
static void percentiles_at_tiny_rates(void) {
    double many = ASK("PITYINV(0.9,{1E-12,1E-12},,{0.5,1},100)");
    CHECK_CLOSE(ASK("PITYINV(0.9,%s,,{0.5,1},100)", uneven(100, 1e-12, 1e-12)), many, 1e-9);
    double one = ASK("PITYINV(0.9,{1E-12,1E-12},,{0.5,1})");
    CHECK_CLOSE(ASK("PITYINV(0.9,%s,,{0.5,1})", uneven(10000, 1e-12, 1e-12)), one, 1e-8);
}

/* The hits come as by a clock, so the pulls are a multiple of a DROP's tries. */
static void chances_under_a_hard_pity(void) {
    double by_hits = ASK("DROPPROB(8000,0.0125,,100)");
    CHECK_CLOSE(ASK("PITYPROB(800000,%s,,0.0125,100)", uneven(100, 1e-12, 1)), by_hits, 1e-6);
    CHECK(ASK("DROPINV(0.63,0.0125)") == 80);
    CHECK(ASK("PITYINV(0.63,%s,,0.0125)", uneven(10000, 1e-12, 1)) == 800000);
}

/* So many copies are normal, to within a few pulls. */
static void percentiles_of_30000_copies(void) {
    static const double Z_90 = 1.2815515655446004;
    static const char *const FEATURED[] = {"{0.5,1}",
                                           "{0.5,0,1;1,2,2;0.5,0,3;1,4,4;0.55,2,5;1,6,6;1,2,2}"};
    for (size_t i = 0; i < sizeof FEATURED / sizeof *FEATURED; i++) {
        double mean = ASK("PITYEXP(" CURVE ",,%s,30000)", FEATURED[i]);
        double sd = ASK("PITYSD(" CURVE ",,%s,30000)", FEATURED[i]);
        CHECK(fabs(ASK("PITYINV(0.9," CURVE ",,%s,30000)", FEATURED[i]) - (mean + Z_90 * sd)) < 5);
    }
}

static void sim_plays_60_million_hits(void) {
    const char *sim = "PITYSIM(400,1,PITYCURVE(0.6%,90,74,6%),,{0.5,1},100000)";
    const sheet_cell *sample = formula_ask(sim, SHEET_ENGLISH)->result.cells;
    CHECK(sample && fabs(sample[0].number - 1e5 * MEAN) <= 5 * sample[1].number);
}

/* Every win starts afresh, so half of them wanted doubles the mean. */
static void models_with_a_share(void) {
    CHECK_CLOSE(ASK("ODDSEXP(PITYMODEL(" BANNER ",\"share\",0.5,\"copies\",2777))"),
                2 * 2777 * MEAN, 1e-12);
    double each =
        ASK("ODDSINV(0.9,ODDSEACH(DROPMODEL(\"rate\",0.5,\"need\",30),PITYMODEL(" BANNER ")))");
    CHECK(ASK("ODDSINV(0.9,PITYMODEL(" BANNER ",\"share\",0.5,\"copies\",30))") == each);
    CHECK_CAUSE("ODDSEXP(PITYMODEL(\"base\",1%,\"hard\",90,\"sure_at\",100,\"copies\",1E9))",
                "500000 states");
}

/* In the long run the mean copies rise in a straight line. */
static void mean_copies_of_large_budgets(void) {
    double early = ASK("ODDSCOUNT(1E5,PITYMODEL(" BANNER "))");
    CHECK_CLOSE(ASK("ODDSCOUNT(1E6,PITYMODEL(" BANNER "))"), early + 9e5 / MEAN, 1e-12);
    CHECK_CLOSE(ASK("ODDSCOUNT(1E5,PITYMODEL(" BANNER ",\"share\",0.5))"), early / 2, 1e-10);
}

static void rates_and_curves(void) {
    CHECK_CLOSE(ASK("PITYRATE(" CURVE ",,%s)", state_table(1000)), 1 / MEAN, 1e-12);
    CHECK_CLOSE(ASK("ODDSEXP(PITYMODEL(\"base\",0,\"hard\",1048576))"), 1048576, 0);
    CHECK_CLOSE(ASK("PITYPRD(1E-153)"), 1.5707963267948966e-306, 1e-12);
    /* A list of chances by losses is a pity curve too. */
    double as_curve = ASK("PITYRATE(PITYCURVE(0,1000000,1,1E-12))");
    CHECK_CLOSE(ASK("PITYRATE({1,1},,PITYCURVE(0,1000000,1,1E-12))"), as_curve, 1e-12);
    CHECK_CLOSE(ASK("PITYBASE(1E-15,9E15,9E15,1E-11)"), 1e-15, 2e-4);

    /* A base b, rising by s, has a mean gap of (1 - s / b^2 + 3 s^2 / b^4...) / b. */
    CHECK_CLOSE(ASK("PITYBASE(1E-4,,1,1E-11)"), 1e-4 * (1 - 1e-3), 1e-5);
}

TEST_MAIN_ON_QUICKEST_PATH(TEST(moments_of_many_copies_states_and_batches),
                           TEST(moments_with_sparks), TEST(percentiles_at_tiny_rates),
                           TEST(chances_under_a_hard_pity), TEST(percentiles_of_30000_copies),
                           TEST(sim_plays_60_million_hits), TEST(models_with_a_share),
                           TEST(mean_copies_of_large_budgets), TEST(rates_and_curves))
