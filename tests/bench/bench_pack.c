/* PACK through the dispatcher, as the album grows. */
#include "bench/harness.h"
#include "bench/timed_formula.h"

static void time_growth(const char *work, const char *order, const char *opening) {
    for (int kinds = 100; kinds <= 10000; kinds *= 10) {
        bench_timing timing = bench_formula("%s%d,5)", opening, kinds);
        bench_growth(work, order, kinds, timing.seconds, timing.peak_bytes);
    }
}

int main(void) {
    time_growth("PACKEXP, five to a pack, by kinds", "n", "PACKEXP(");
    time_growth("PACKINV at 1%, five to a pack, by kinds", "n^1.5", "PACKINV(1%,");
    return 0;
}
