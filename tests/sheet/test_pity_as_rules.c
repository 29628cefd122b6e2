/* Each of PITYMODEL's own names against the same banner written as a table of rules. */
#include "sheet/formula.h"

#include <stdio.h>

enum { ROOM = 2000 };

/* `made` counts the pulls up to 25, and `owed` is 1 until a hit gives a copy. */
#define RULES                                                                                      \
    "RULESMODEL(\"rules\",{"                                                                       \
    "\"\",\"\",\"\",\"made=MIN(made+1,25); turn=MOD(turn+1,14)\";"                                 \
    "\"pull\",\"\",\"IF(AND(owed,made=sureat),1,%s)\",\"hit=1; pity=0\";"                          \
    "\"pull\",\"\",\"\",\"hit=0; pity=MIN(pity+1,12)\";"                                           \
    "\"coin\",\"AND(hit,owed,OR(made=sureat,made>sureafter))\",\"\",\"got=got+1; lost=0; "         \
    "owed=0\";"                                                                                    \
    "\"coin\",\"hit\",\"IF(lost,90%%,40%%)*share\",\"got=got+1; lost=0; owed=0\";"                 \
    "\"coin\",\"hit\",\"IF(lost,90%%,40%%)*(1-share)\",\"lost=0\";"                                \
    "\"coin\",\"hit\",\"\",\"lost=1\";"                                                            \
    "\"\",\"turn=0\",\"\",\"got=got+1\"},"                                                         \
    "\"values\",{\"made\",0;\"turn\",3;\"owed\",1;\"hit\",0;\"pity\",2;\"got\",0;\"lost\",1;"      \
    "\"share\",%g;\"sureat\",%d;\"sureafter\",%d},\"done\",\"got>=%d\")"

#define BANNER                                                                                     \
    "PITYMODEL(%s,\"featured\",{0.4,0.9},\"pity\",2,\"losses\",1,\"spark\",14,\"spent\",3,"        \
    "\"share\",%g,\"sure_at\",%d,\"sure_after\",%d,\"copies\",3)"

typedef struct {
    const char *names, *chance;
} curve;

static double ask(const char *question, const char *model) {
    char formula[2 * ROOM];
    snprintf(formula, sizeof formula, "%s%s)", question, model);
    return formula_number(formula);
}

static void compare(curve given, double share, int sure_at, int sure_after) {
    static const char *const QUESTIONS[] = {"ODDSEXP(",     "ODDSSD(",      "ODDSPROB(12,",
                                            "ODDSMISS(30,", "ODDSINV(0.7,", "ODDSINV(1,"};
    char banner[ROOM], rules[ROOM];
    int after = sure_after > 0 ? sure_after : 99;
    snprintf(banner, sizeof banner, BANNER, given.names, share, sure_at, sure_after);
    snprintf(rules, sizeof rules, RULES, given.chance, share, sure_at, after, 3);
    for (size_t i = 0; i < sizeof QUESTIONS / sizeof *QUESTIONS; i++) {
        CHECK_CLOSE(ask(QUESTIONS[i], banner), ask(QUESTIONS[i], rules), 1e-12);
    }
    char mean[2 * ROOM];
    snprintf(rules, sizeof rules, RULES, given.chance, share, sure_at, after, 25);
    snprintf(mean, sizeof mean, "RULESMEAN(\"got\",%s,20)", rules);
    CHECK_CLOSE(ask("ODDSCOUNT(20,", banner), formula_number(mean), 1e-12);
}

static const curve RAMP = {"\"base\",500,\"soft\",4,\"step\",1000,\"hard\",9,\"total\",10000",
                           "IF(pity>=8,1,5%+10%*MAX(0,pity-2))"};

static void share_and_guarantees_alone_and_together(void) {
    for (int names = 0; names < 8; names++) {
        compare(RAMP, names & 1 ? 0.25 : 1, names & 2 ? 15 : 0, names & 4 ? 8 : 0);
    }
}

static void capped_ramps_and_corners(void) {
    static const curve CURVES[] = {
        {"\"base\",5%,\"soft\",4,\"step\",10%,\"hard\",9,\"cap\",30%",
         "IF(pity>=8,1,MIN(30%,5%+10%*MAX(0,pity-2)))"},
        {"\"at\",{3,7,11},\"rates\",{10,130,10},\"total\",100,\"cap\",80",
         "MIN(80%,MAX(10%,130%-30%*ABS(pity-6)))"}};
    for (size_t i = 0; i < sizeof CURVES / sizeof *CURVES; i++) {
        compare(CURVES[i], 1, 0, 0);
        compare(CURVES[i], 0.5, 15, 8);
    }
}

TEST_MAIN(TEST(share_and_guarantees_alone_and_together), TEST(capped_ramps_and_corners))
