/* A thin layer over CUnit: a main, numeric checks, and seeded input biased to corners. */
#ifndef LOOTODDS_TESTS_CHECK_H
#define LOOTODDS_TESTS_CHECK_H

#include "core/model/model.h"

#include <CUnit/CUnit.h>

/* Fresh for each test. Under TEST_MAIN a test runs on the AVX2 path, where the processor has it,
 * and again on the portable one, from the same seed. */
extern odds_job *check_job;
extern odds_random *check_random;

/* Frees the job's memory and restores its allowance, keeping its path: for loops over models. */
void check_restart_job(void);

typedef struct {
    const char *name;
    void (*run)(void);
} check_test;

#define TEST(function) ((check_test){#function, function})

/* TEST_MAIN(TEST(a), TEST(b)). The program's one optional argument picks tests by substring. */
#define TEST_MAIN(...) TEST_MAIN_BY(check_run, __VA_ARGS__)
int check_run(const check_test *tests, size_t count, const char *filter);

/* For tests of limits: work and memory are counted alike on both paths, so one is enough. */
#define TEST_MAIN_ON_QUICKEST_PATH(...) TEST_MAIN_BY(check_run_on_quickest_path, __VA_ARGS__)
int check_run_on_quickest_path(const check_test *tests, size_t count, const char *filter);

#define TEST_MAIN_BY(runner, ...)                                                                  \
    int main(int argc, char **argv) {                                                              \
        const check_test tests[] = {__VA_ARGS__};                                                  \
        return runner(tests, sizeof tests / sizeof *tests, argc > 1 ? argv[1] : "");               \
    }

/* Each check returns whether it held, so that a failing loop can print its input and stop. */
#define CHECK(condition) check_true((condition), #condition, __FILE__, __LINE__)
#define CHECK_OK(status) CHECK((status) == ODDS_OK)
bool check_true(bool held, const char *what, const char *file, unsigned line);

/* Relative error. Below 1e-300, where doubles thin out, it is taken relative to 1e-300. */
#define CHECK_CLOSE(got, want, bound) check_close(NULL, got, want, bound, __FILE__, __LINE__)

/* The same against an oracle, with the worst error recorded under a function's name and printed as
 * "accuracy <name> <worst> <promise> <cases>", from which docs/accuracy.md is made. */
#define CHECK_ACCURATE(name, got, want, promise)                                                   \
    check_close(name, got, want, promise, __FILE__, __LINE__)
bool check_close(const char *name, double got, double want, double bound, const char *file,
                 unsigned line);

/* For a promise in other terms: ulps, say, or SD's. */
#define CHECK_ERROR(name, error, promise) check_error(name, error, promise, __FILE__, __LINE__)
bool check_error(const char *name, double error, double promise, const char *file, unsigned line);

/* The error of an SD in the terms of its promise, which is 2e-10. */
double check_sd_error(odds_moments got, odds_moments want);

/* Whether SIM's mean is within five standard errors of `mean`. */
bool check_sim_agrees(odds_model *model, double runs, double mean);

/* `quick` rounds, times the environment's LOOTODDS_SWEEP for the long sweep. */
int check_rounds(int quick);

int check_between(int low, int high); /* both included */
double check_log_uniform(double low, double high);

/* Often tiny, near 1, or a round figure; never 0. */
double check_corner_chance(void);

#endif
