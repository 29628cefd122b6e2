/* Times one call through the dispatcher, as a host makes it: the formula is parsed beforehand. */
#ifndef LOOTODDS_TESTS_BENCH_TIMED_FORMULA_H
#define LOOTODDS_TESTS_BENCH_TIMED_FORMULA_H

typedef struct {
    double seconds, peak_bytes, work;
} bench_timing;

/* Takes printf's arguments. Inner calls are made beforehand, as if each stood in a cell. A formula
 * that cannot be parsed, or that gives an error, ends the program with a failure. */
__attribute__((format(printf, 1, 2))) bench_timing bench_formula(const char *format, ...);

/* An array constant of `entry(i, count)` for each i below `count`. The caller frees it. */
char *bench_list(int count, double (*entry)(int index, int count));

#endif
