/* The tables and dear cells of everyday.tsv, which are what a designer waits for, beside the
 * plainest call there is. Each line there is a formula, a tab and its name. */
#include "bench/harness.h"
#include "bench/timed_formula.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char PLAINEST[] = "DROPEXP(1%)";

int main(void) {
    static char line[1 << 15];
    FILE *table = fopen(SOURCE_DIR "/tests/bench/everyday.tsv", "r");
    if (!table || !fgets(line, sizeof line, table)) {
        fputs("everyday.tsv cannot be read\n", stderr);
        return EXIT_FAILURE;
    }
    double plainest = bench_formula("%s", PLAINEST).seconds, logs = 0, rows = 0;
    while (fgets(line, sizeof line, table)) {
        const char *formula = strtok(line, "\t"), *work = strtok(NULL, "\r\n");
        double seconds = bench_formula("%s", formula).seconds;
        bench_costs(work ? work : formula, PLAINEST, seconds, plainest, 0);
        logs += log(seconds);
        rows++;
    }
    fclose(table);
    bench_costs("Everyday tables, geometric mean", PLAINEST, exp(logs / rows), plainest, 0);
    return 0;
}
