#include "support/check.h"

#include <CUnit/Basic.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static odds_job job;
static odds_random dice;
static bool portable;
odds_job *check_job = &job;
odds_random *check_random = &dice;

enum { MAX_RECORDS = 64, SEED = 20260101 };
static struct {
    const char *name;
    double worst, promise;
    long cases;
} records[MAX_RECORDS];

void check_restart_job(void) {
    odds_job_end(&job);
    odds_job_start(&job);
    job.avx2 = job.avx2 && !portable;
}

static void start_test(void) {
    portable = strcmp(CU_get_current_suite()->pName, "portable") == 0;
    check_restart_job();
    odds_random_seed(&dice, SEED);
}

static void add_suite(const char *name, const check_test *tests, size_t count, const char *filter) {
    CU_pSuite suite = CU_add_suite_with_setup_and_teardown(name, NULL, NULL, start_test, NULL);
    for (size_t i = 0; i < count; i++) {
        if (strstr(tests[i].name, filter)) {
            CU_add_test(suite, tests[i].name, tests[i].run);
        }
    }
}

static int run_suites(const check_test *tests, size_t count, const char *filter,
                      bool on_both_paths) {
    if (CU_initialize_registry() != CUE_SUCCESS) {
        return EXIT_FAILURE;
    }
    odds_job_start(&job);
    if (job.avx2) {
        add_suite("avx2", tests, count, filter);
    }
    if (!job.avx2 || on_both_paths) {
        add_suite("portable", tests, count, filter);
    }
    CU_basic_run_tests();
    odds_job_end(&job);
    for (size_t i = 0; i < MAX_RECORDS && records[i].name; i++) {
        printf("accuracy\t%s\t%.2g\t%.2g\t%ld\n", records[i].name, records[i].worst,
               records[i].promise, records[i].cases);
    }
    bool passed = CU_get_number_of_failures() == 0 && CU_get_number_of_asserts() > 0;
    CU_cleanup_registry();
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Both paths are built from one source, and the fuzzers take both under the sanitizers. So a
 * sanitized test takes the second only in the long sweep. */
int check_run(const check_test *tests, size_t count, const char *filter) {
#ifdef __SANITIZE_ADDRESS__
    return run_suites(tests, count, filter, check_rounds(1) > 1);
#else
    return run_suites(tests, count, filter, true);
#endif
}

int check_run_on_quickest_path(const check_test *tests, size_t count, const char *filter) {
    return run_suites(tests, count, filter, false);
}

bool check_true(bool held, const char *what, const char *file, unsigned line) {
    CU_assertImplementation(held, line, what, file, "", CU_FALSE);
    return held;
}

static void record(const char *name, double error, double promise) {
    size_t i = 0;
    while (i < MAX_RECORDS && records[i].name && strcmp(records[i].name, name) != 0) {
        i++;
    }
    if (CHECK(i < MAX_RECORDS)) {
        records[i].name = name;
        records[i].worst = fmax(records[i].worst, error);
        records[i].promise = fmax(records[i].promise, promise);
        records[i].cases++;
    }
}

bool check_error(const char *name, double error, double promise, const char *file, unsigned line) {
    char what[160];
    bool held = error <= promise;
    record(name, error, promise);
    if (!held) {
        snprintf(what, sizeof what, "%s: error %.3g, promised %.3g", name, error, promise);
    }
    return check_true(held, held ? "" : what, file, line);
}

bool check_close(const char *name, double got, double want, double bound, const char *file,
                 unsigned line) {
    char what[160];
    double error = got == want ? 0 : fabs(got - want) / fmax(fabs(want), 1e-300);
    bool held = error <= bound;
    if (name) {
        record(name, error, bound);
    }
    if (!held) {
        snprintf(what, sizeof what, "got %.17g, want %.17g (error %.3g)", got, want, error);
    }
    return check_true(held, held ? "" : what, file, line);
}

double check_sd_error(odds_moments got, odds_moments want) {
    /* The square is within 2e-10 of the variance plus 1e-14 of the squared mean. */
    double scale = fmax(want.mean, want.sd);
    if (got.sd == want.sd) {
        return 0;
    }
    double a = got.sd / scale, b = want.sd / scale, mean = want.mean / scale;
    return fabs(a * a - b * b) / (b * b + 1e-14 / 2e-10 * mean * mean);
}

bool check_sim_agrees(odds_model *model, double runs, double mean) {
    odds_sample sample;
    int64_t seed = (int64_t)(odds_random_bits(&dice) >> 20);
    if (odds_simulate(model, &job, runs, seed, &sample) != ODDS_OK) {
        return false;
    }
    /* An outcome rarer than one in `runs` moves the mean without showing in the sample's spread. */
    odds_moments exact;
    double error = sample.standard_error;
    if (odds_mean_and_sd(model, &job, &exact) == ODDS_OK) {
        error = fmax(error, exact.sd / sqrt(runs));
    }
    return fabs(sample.mean - mean) <= 5 * error + 1e-12 * mean;
}

int check_rounds(int quick) {
    const char *sweep = getenv("LOOTODDS_SWEEP");
    long times = sweep ? strtol(sweep, NULL, 10) : 1;
    return quick * (int)(times > 1 ? times : 1);
}

int check_between(int low, int high) {
    return low + (int)(odds_random_unit(&dice) * ((double)high - low + 1));
}

double check_log_uniform(double low, double high) {
    return exp(log(low) + odds_random_unit(&dice) * (log(high) - log(low)));
}

double check_corner_chance(void) {
    switch (check_between(0, 5)) {
    case 0:
        return check_log_uniform(1e-9, 1e-2);
    case 1:
        return 1 - check_log_uniform(1e-9, 1e-1);
    case 2:
        return check_between(1, 20) / 20.0;
    default:
        return 1 - odds_random_unit(&dice);
    }
}
