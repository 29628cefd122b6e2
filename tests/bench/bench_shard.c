/* SHARD through the dispatcher, a table beside its cells, and as the rows and the price grow. */
#include "bench/harness.h"
#include "bench/timed_formula.h"

#include <stdio.h>
#include <stdlib.h>

#define DOZEN "{1,2,3,4,5,6,7,8,9,10,11,12},100"

/* From common to legendary: 40%, 30%, 20% and 10% of the rows. */
static int rarity_of(int index, int count) {
    int tenths = 10 * index / count;
    return (tenths >= 4) + (tenths >= 7) + (tenths >= 9);
}

static double rate_of(int index, int count) {
    return (const double[]){60, 25, 7, 3}[rarity_of(index, count)] * (1 + (double)index / count);
}

static double refund_of(int index, int count) {
    return (const double[]){5, 20, 100, 400}[rarity_of(index, count)];
}

static double price_of(int index, int count) {
    return (const double[]){40, 100, 400, 1600}[rarity_of(index, count)];
}

static double held_of(int index, int count) {
    (void)count;
    return 20 * index;
}

static void time_rarities(void) {
    static const char *const QUESTIONS[] = {"SHARDEXP(", "SHARDINV(90%,"};
    char *rates = bench_list(30, rate_of), *refunds = bench_list(30, refund_of);
    char *prices = bench_list(30, price_of), *held = bench_list(21, held_of);
    for (int i = 0; i < 2; i++) {
        char work[80];
        snprintf(work, sizeof work, "%s30 rows of four rarities), 21 values of held", QUESTIONS[i]);
        bench_timing table =
            bench_formula("%s%s,\"sum\",%s,%s,,%s,1)", QUESTIONS[i], rates, refunds, prices, held);
        bench_timing cell =
            bench_formula("%s%s,\"sum\",%s,%s,,200,1)", QUESTIONS[i], rates, refunds, prices);
        bench_quicker(work, "21 single cells", table.seconds, 21 * cell.seconds, 0);
    }
    free(rates);
    free(refunds);
    free(prices);
    free(held);
}

static void time_growth(void) {
    for (int rows = 3; rows <= 300; rows *= 10) {
        char *rates = bench_list(rows, rate_of);
        bench_timing timing = bench_formula("SHARDEXP(%s,\"sum\",1,5)", rates);
        bench_growth("SHARDEXP, one refund and price, by rows", "n^3", rows, timing.seconds,
                     timing.peak_bytes);
        free(rates);
    }
    for (int price = 10; price <= 1000; price *= 10) {
        bench_timing timing = bench_formula("SHARDEXP(%s,1,%d)", DOZEN, price);
        bench_growth("SHARDEXP, 12 rows, by price", "n^1.5", price, timing.seconds,
                     timing.peak_bytes);
    }
}

int main(void) {
    time_rarities();
    time_growth();
    return 0;
}
