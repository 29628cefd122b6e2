/* RULES through the dispatcher: beside PITY, beside its own SIM, and growth. */
#include "bench/harness.h"
#include "bench/timed_formula.h"
#include "support/rules_tables.h"

/* A pity of up to 89, with the coin lost or not. */
enum { STATES_PER_COPY = 180 };

static void time_seven_copies(void) {
    bench_timing rules = bench_formula("ODDSINV(0.9," RULES_BANNER ",\"done\",\"copies>=7\"))");
    bench_timing pity = bench_formula("PITYINV(0.9,PITYCURVE(0.006,90,74,0.06),,{0.5,1},7)");
    bench_costs("The 90% point of seven copies, written as rules", "PITYINV", rules.seconds,
                pity.seconds, 100);
}

/* SIM finds the states too, to know that play ends. Its peer is the plays alone. */
static void time_endfield(void) {
#define SIX_COPIES RULES_ENDFIELD ",\"done\",\"copies>=6\")"
    double mean = bench_formula("ODDSEXP(" SIX_COPIES ")").seconds;
    double plays = bench_formula("ODDSSIM(10002,1," SIX_COPIES ")").seconds -
                   bench_formula("ODDSSIM(2,1," SIX_COPIES ")").seconds;
    bench_quicker("The mean of six Endfield copies, written as rules", "10,000 simulated runs",
                  mean, plays, 1);
}

static void time_growth(void) {
    for (int copies = 11; copies <= 1100; copies *= 10) {
        bench_timing timing =
            bench_formula("ODDSEXP(" RULES_BANNER ",\"done\",\"copies>=%d\"))", copies);
        bench_growth("ODDSEXP of a banner's rules, by states", "n", STATES_PER_COPY * copies,
                     timing.seconds, timing.peak_bytes);
    }
}

int main(void) {
    time_seven_copies();
    time_endfield();
    time_growth();
    return 0;
}
