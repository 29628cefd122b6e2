/* DROP through the dispatcher, beside the plainest call there is, and as the copies grow. */
#include "bench/harness.h"
#include "bench/timed_formula.h"

#include <stddef.h>

static void time_common_calls(void) {
    static const char *const FORMULAS[] = {
        "DROPEXP(35,10000,2)",        "DROPEXP(5%,,3,4)",   "DROPSD(5%,,3,4)",
        "DROPPROB(100,1%)",           "DROPPROB(10,1%,,2)", "DROPPROB(1000,100,10000,4)",
        "DROPPROB(1000,5%,,50)",      "DROPINV(90%,1%)",    "DROPINV(90%,1%,,3)",
        "DROPINV(99%,35,10000,20,5)", "DROPRATE(90%,90)",   "DROPRATE(90%,90,2)"};
    double plainest = bench_formula("DROPEXP(1%%)").seconds;
    for (size_t i = 0; i < sizeof FORMULAS / sizeof *FORMULAS; i++) {
        bench_costs(FORMULAS[i], "DROPEXP(1%)", bench_formula("%s", FORMULAS[i]).seconds, plainest,
                    0);
    }
}

static void time_growth(const char *work, const char *opening) {
    for (int copies = 10; copies <= 1000; copies *= 10) {
        bench_timing timing = bench_formula("%s1E-6,,%d,4)", opening, copies);
        bench_growth(work, "bounded", copies, timing.seconds, timing.peak_bytes);
    }
}

static void time_stacks(void) {
    double seconds[3];
    for (int i = 0, units = 1000; i < 3; i++, units *= 10) {
        bench_timing timing = bench_formula(
            "ODDSEXP(DROPMODEL(\"rate\",0.3,\"need\",%d,\"min\",2,\"max\",5))", units);
        bench_growth("ODDSEXP of stacks, by units", "units", units, seconds[i] = timing.seconds,
                     timing.peak_bytes);
    }
    bench_costs("ODDSEXP of stacks, 100,000 units", "1,000 units", seconds[2], seconds[0], 200);
}

int main(void) {
    time_common_calls();
    time_growth("DROPEXP, four rolls a try, by copies", "DROPEXP(");
    time_growth("DROPINV, four rolls a try, by copies", "DROPINV(99%,");
    time_stacks();
    return 0;
}
