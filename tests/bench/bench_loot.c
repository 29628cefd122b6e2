/* LOOT through the dispatcher: a dozen rows beside COUPONINV, and larger tables. */
#include "bench/harness.h"
#include "bench/timed_formula.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { DOZEN = 12, ROWS_IN_A_GROUP = 5 };

static double falling_rate(int index, int count) {
    (void)count;
    return 0.1 / (index + 1);
}

static double rate_down_to_a_billionth(int index, int count) {
    return 0.2 * pow(5e-9, (double)index / (count - 1));
}

static double group_of(int index, int count) {
    (void)count;
    int group = 1 + index / ROWS_IN_A_GROUP;
    return group;
}

static void time_a_dozen(const char *name, double (*rate)(int, int)) {
    static const struct {
        const char *name, *arguments;
    } GOALS[] = {
        {"", ""}, {", three copies", ",,3"}, {", twenty copies", ",,20"}, {", any six", ",,,,6"}};
    char *rates = bench_list(DOZEN, rate), work[100];
    for (size_t i = 0; i < sizeof GOALS / sizeof *GOALS; i++) {
        const char *goal = GOALS[i].arguments;
        double yardstick = bench_formula("COUPONINV(99%%,%s%s)", rates, goal).seconds;
        snprintf(work, sizeof work, "LOOTEXP, 12 %s%s", name, GOALS[i].name);
        bench_costs(work, "COUPONINV", bench_formula("LOOTEXP(%s%s)", rates, goal).seconds,
                    yardstick, 0);
        snprintf(work, sizeof work, "LOOTINV, 12 %s%s", name, GOALS[i].name);
        bench_costs(work, "COUPONINV", bench_formula("LOOTINV(99%%,%s%s)", rates, goal).seconds,
                    yardstick, 0);
    }
    free(rates);
}

static void print_growth(const char *work, const char *order, int rows, bench_timing timing) {
    bench_growth(work, order, rows, timing.seconds, timing.peak_bytes);
}

static void time_growth(void) {
    for (int rows = 20; rows <= 2000; rows *= 10) {
        char *rates = bench_list(rows, falling_rate), *groups = bench_list(rows, group_of);
        print_growth("LOOTEXP, by rows", "n log n", rows, bench_formula("LOOTEXP(%s)", rates));
        print_growth("LOOTINV, by rows", "n log n", rows, bench_formula("LOOTINV(99%%,%s)", rates));
        print_growth("LOOTEXP, any half, by rows", "n^2", rows,
                     bench_formula("LOOTEXP(%s,,,,%d)", rates, rows / 2));
        print_growth("LOOTEXP, groups of five, by rows", "n log n", rows,
                     bench_formula("LOOTEXP(%s,,,,,,%s)", rates, groups));
        free(rates);
        free(groups);
    }
}

int main(void) {
    time_a_dozen("rows", falling_rate);
    time_a_dozen("rows down to 1e-9", rate_down_to_a_billionth);
    time_growth();
    return 0;
}
