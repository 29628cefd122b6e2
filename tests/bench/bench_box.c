/* BOX through the dispatcher, as its rows and its stock grow. */
#include "bench/harness.h"
#include "bench/timed_formula.h"

#include <stdlib.h>

static double weight_of(int index, int count) {
    (void)count;
    return index + 1;
}

int main(void) {
    for (int rows = 8; rows <= 16; rows += 4) {
        char *weights = bench_list(rows, weight_of);
        bench_timing timing =
            bench_formula("ODDSINV(90%%,BOXMODEL(\"weights\",%s,\"cost\",{10,30,90}))", weights);
        bench_growth("ODDSINV of a box, by unlike rows", "2^n", rows, timing.seconds,
                     timing.peak_bytes);
        free(weights);
    }
    for (int stock = 100; stock <= 10000; stock *= 10) {
        bench_timing timing =
            bench_formula("ODDSINV(90%%,BOXMODEL(\"stock\",{1,%d,%d,%d},\"need\",{1,2,5,0}))",
                          stock / 20, stock / 5, stock - stock / 4 - 1);
        bench_growth("ODDSINV of a box of equal weights, by stock", "n^1.5", stock, timing.seconds,
                     timing.peak_bytes);
    }
    return 0;
}
