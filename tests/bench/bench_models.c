/* What a model costs beside its one-cell function, and what combinations cost. */
#include "bench/harness.h"
#include "bench/timed_formula.h"

#include <stdio.h>
#include <stdlib.h>

#define CURVE "PITYCURVE(0.6%%,90,74,6%%),,{0.5,1},"
#define BANNER                                                                                     \
    "PITYMODEL(\"base\",0.6%%,\"soft\",74,\"step\",6%%,\"hard\",90,\"featured\",{0.5,1},"          \
    "\"copies\","
#define WEAPON "PITYMODEL(\"base\",0.7%%,\"soft\",63,\"step\",7%%,\"featured\",{0.375,1})"
#define RATES "{1,2,3,4,5,6,7,8,9,10,11,12}"

static const double MOST_PARSING_SECONDS = 20e-6;

static double ladder_success(int level, int count) {
    return 0.9 - 0.5 * level / count;
}

static double ladder_down(int level, int count) {
    return 0.8 * (1 - ladder_success(level, count));
}

static double ladder_cost(int level, int count) {
    (void)count;
    return 1 + level;
}

/* A question on a model may cost 1.5 times its one-cell function, plus the parsing. The mean of no
 * copies costs nothing but reading the banner. */
static void compare_with_one_cell(void) {
    double parsing = bench_formula("ODDSEXP(" BANNER "0))").seconds;
    bench_costs("Reading a banner's model", "20 µs", parsing, MOST_PARSING_SECONDS, 1);
    const char *yardstick = "its one-cell function, plus two thirds of that reading";
    bench_costs("ODDSINV, 7 copies", yardstick, bench_formula("ODDSINV(0.9," BANNER "7))").seconds,
                bench_formula("PITYINV(0.9," CURVE "7)").seconds + parsing / 1.5, 1.5);
    bench_costs("ODDSEXP, 7 copies", yardstick, bench_formula("ODDSEXP(" BANNER "7))").seconds,
                bench_formula("PITYEXP(" CURVE "7)").seconds + parsing / 1.5, 1.5);
    bench_costs(
        "ODDSINV, a set of 12", yardstick,
        bench_formula("ODDSINV(0.9,COUPONMODEL(\"rates\"," RATES ",\"total\",100))").seconds,
        bench_formula("COUPONINV(0.9," RATES ",100)").seconds + parsing / 1.5, 1.5);
}

static void time_sums(void) {
    bench_costs("The 90% point of three copies and a weapon", "PITYINV of the three copies",
                bench_formula("ODDSINV(0.9,ODDSSUM(" BANNER "3)," WEAPON "))").seconds,
                bench_formula("PITYINV(0.9," CURVE "3)").seconds, 10);

    char *success = bench_list(25, ladder_success), *down = bench_list(25, ladder_down);
    char *cost = bench_list(25, ladder_cost), part[2000];
    snprintf(part, sizeof part, "UPGRADEMODEL(\"success\",%s,\"down\",%s,\"cost\",%s)", success,
             down, cost);
    for (int steps = 500; steps <= 50000; steps *= 10) {
        bench_timing timing = bench_formula("ODDSPROB(%d,ODDSSUM(%s,%s,%s,%s,%s,%s))", steps, part,
                                            part, part, part, part, part);
        bench_growth("ODDSPROB of six 25-level upgrades summed, by the budget", "n²", steps,
                     timing.seconds, timing.peak_bytes);
    }
    free(success);
    free(down);
    free(cost);
}

int main(void) {
    compare_with_one_cell();
    time_sums();
    return EXIT_SUCCESS;
}
