/* PITY, UPGRADE, COUPON and LOOT written as rules, against their own methods and SIM. */
#include "sheet/formula.h"
#include "support/rules_tables.h"

#include <math.h>
#include <stdio.h>

static char formula[2048];

#define ASK(...) (snprintf(formula, sizeof formula, __VA_ARGS__), formula_number(formula))

static void check_alike(const char *rules, const char *family) {
    double mean = ASK("ODDSEXP(%s)", family);
    CHECK_ACCURATE("RULESMODEL", ASK("ODDSEXP(%s)", rules), mean, 1e-12);
    CHECK_CLOSE(ASK("ODDSSD(%s)", rules), ASK("ODDSSD(%s)", family), 1e-10);
    CHECK(ASK("ODDSINV(0.9,%s)", rules) == ASK("ODDSINV(0.9,%s)", family));
    CHECK_ACCURATE("RULESMODEL", ASK("ODDSPROB(%.0f,%s)", mean / 2, rules),
                   ASK("ODDSPROB(%.0f,%s)", mean / 2, family), 1e-12);
    CHECK_ACCURATE("RULESMODEL", ASK("ODDSMISS(%.0f,%s)", 1.8 * mean, rules),
                   ASK("ODDSMISS(%.0f,%s)", 1.8 * mean, family), 1e-12);
    snprintf(formula, sizeof formula, "ODDSSIM(1000,1,%s)", rules);
    const sheet_cell *sample = formula_ask(formula, SHEET_ENGLISH)->result.cells;
    CHECK(sample && fabs(sample[0].number - mean) < 5 * sample[1].number);
}

static void a_banner_is_pity(void) {
    check_alike(RULES_BANNER ",\"done\",\"copies>=3\")", PITY_BANNER ",\"copies\",3)");
    CHECK_FORMULA("ODDSINV(1," RULES_BANNER ",\"done\",\"copies>=3\"))", "540");
    CHECK_ACCURATE("RULESRATE", formula_number("RULESRATE(\"copies\"," RULES_BANNER "))"),
                   1 / formula_number("ODDSEXP(" PITY_BANNER "))"), 1e-12);
    CHECK_ACCURATE("RULESMEAN", formula_number("RULESMEAN(\"copies\"," RULES_BANNER "),400)"),
                   formula_number("ODDSCOUNT(400," PITY_BANNER "))"), 1e-12);
}

static void a_constant_is_solved_for_as_in_pity(void) {
    CHECK_CLOSE(
        formula_number("ODDSSOLVE(" RULES_BANNER ",\"done\",\"copies\"),\"BASE\",0,0.05,70)"),
        formula_number("ODDSSOLVE(" PITY_BANNER "),\"base\",0,0.05,70)"), 1e-9);
}

#define LADDER                                                                                     \
    "RULESMODEL(\"rules\",{\"try\",\"\",\"INDEX(up,level+1)\",\"level=level+1\";"                  \
    "\"try\",\"\",\"INDEX(down,level+1)\",\"level=MAX(0,level-1)\";"                               \
    "\"try\",\"level=3\",0.05,\"level=0\"},"                                                       \
    "\"values\",{\"up\",0.9,0.6,0.4,0.3;\"down\",0,0.2,0.5,0.5;\"price\",10,25,40,95;"             \
    "\"level\",0,\"\",\"\",\"\"},\"done\",\"level=4\",\"cost\",\"INDEX(price,level+1)\""
#define UPGRADE                                                                                    \
    "UPGRADEMODEL(\"success\",{0.9,0.6,0.4,0.3},\"down\",{0,0.2,0.5,0.5},"                         \
    "\"destroy\",{0,0,0,0.05},\"cost\",{10,25,40,95}"

static void a_ladder_is_upgrade(void) {
    check_alike(LADDER ")", UPGRADE ")");
    check_alike(LADDER ",\"unit\",20)", UPGRADE ",\"unit\",20)");
}

static void a_set_is_coupon(void) {
    check_alike("RULESMODEL(\"rules\",{1,\"\",0.1,\"a=MIN(a+1,2)\";1,\"\",0.25,\"b=1\";"
                "1,\"\",0.05,\"c=1\"},\"values\",{\"a\",0;\"b\",0;\"c\",0},"
                "\"done\",\"(a=2)+b+c>=2\")",
                "COUPONMODEL(\"rates\",{0.1,0.25,0.05},\"need\",{2,1,1},\"any\",2)");
}

static void rolls_of_their_own_are_loot(void) {
    check_alike("RULESMODEL(\"rules\",{1,\"\",0.1,\"a=1\";2,\"\",0.2,\"b=1\";3,\"\",0.3,\"c=1\";"
                "4,\"\",0.4,\"d=1\";5,\"\",0.5,\"e=1\";6,\"\",0.6,\"f=1\";7,\"\",0.7,\"g=1\"},"
                "\"values\",{\"a\",0;\"b\",0;\"c\",0;\"d\",0;\"e\",0;\"f\",0;\"g\",0},"
                "\"done\",\"AND(a,b,c,d,e,f,g)\")",
                "LOOTMODEL(\"rates\",{0.1,0.2,0.3,0.4,0.5,0.6,0.7})");
}

TEST_MAIN(TEST(a_banner_is_pity), TEST(a_constant_is_solved_for_as_in_pity),
          TEST(a_ladder_is_upgrade), TEST(a_set_is_coupon), TEST(rolls_of_their_own_are_loot))
