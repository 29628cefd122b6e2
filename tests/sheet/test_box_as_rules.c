/* A box against the same box written as a table of rules. */
#include "sheet/formula.h"

#include <stdio.h>

enum { TEXT_BYTES = 2000 };

static char box[TEXT_BYTES], rules[TEXT_BYTES];

/* a, b and c are the pieces taken from each row, and n the draws made. The first roll weighs them.
 */
#define RULES_TABLE                                                                                \
    "{\"\",\"\",\"\",\"x=INDEX(w,1)*(INDEX(s,1)-a)*(n+1>=INDEX(e,1)); "                            \
    "y=INDEX(w,2)*(INDEX(s,2)-b)*(n+1>=INDEX(e,2)); z=INDEX(w,3)*(INDEX(s,3)-c); n=n+1\";"         \
    "\"draw\",\"\",\"x/(x+y+z)\",\"a=a+1\";\"draw\",\"\",\"y/(x+y+z)\",\"b=b+1\";"                 \
    "\"draw\",\"z\",\"\",\"c=c+1\"}"

static void write_both(void) {
    char weights[40], stock[40], earliest[40], cost[40];
    int need[] = {check_between(1, 2), check_between(1, 3)}, any = check_between(1, 2);
    int unit = check_between(0, 1) * check_between(2, 9);
    snprintf(weights, sizeof weights, "%d,%d,%d", check_between(1, 2), check_between(1, 2),
             check_between(1, 2));
    snprintf(stock, sizeof stock, "%d,%d,%d", check_between(2, 4), check_between(3, 5),
             check_between(3, 9));
    snprintf(earliest, sizeof earliest, "%d,%d,1", check_between(0, 1) * check_between(2, 4),
             check_between(1, 2));
    snprintf(cost, sizeof cost, "%d,%d,%d", check_between(0, 9), check_between(1, 20),
             check_between(1, 30));
    snprintf(box, sizeof box,
             "BOXMODEL(\"weights\",{%s},\"stock\",{%s},\"earliest\",{%s},\"cost\",{%s},\"need\",{%"
             "d,%d,0},\"any\",%d,\"unit\",%d)",
             weights, stock, earliest, cost, need[0], need[1], any, unit);
    snprintf(rules, sizeof rules,
             "RULESMODEL(\"rules\"," RULES_TABLE
             ",\"values\",{\"w\",%s;\"s\",%s;\"e\",%s;\"price\",%s},"
             "\"values\",{\"a\",0;\"b\",0;\"c\",0;\"n\",0;\"x\",0;\"y\",0;\"z\",0},"
             "\"done\",\"(a>=%d)+(b>=%d)>=%d\",\"cost\",\"INDEX(price,n+1)\",\"unit\",%d)",
             weights, stock, earliest, cost, need[0], need[1], any, unit);
}

static double ask(const char *question, const char *model) {
    char formula[TEXT_BYTES + 40];
    snprintf(formula, sizeof formula, "%s%s)", question, model);
    return formula_number(formula);
}

static void every_question_has_one_answer(void) {
    static const char *const QUESTIONS[] = {"ODDSEXP(",     "ODDSSD(",      "ODDSPROB(60,",
                                            "ODDSMISS(40,", "ODDSINV(0.9,", "ODDSINV(1,"};
    for (int round = 0; round < check_rounds(40); round++) {
        write_both();
        for (size_t i = 0; i < sizeof QUESTIONS / sizeof *QUESTIONS; i++) {
            if (!CHECK_CLOSE(ask(QUESTIONS[i], box), ask(QUESTIONS[i], rules), 1e-12)) {
                printf("%s%s)\n%s\n", QUESTIONS[i], box, rules);
                return;
            }
        }
    }
}

TEST_MAIN(TEST(every_question_has_one_answer))
