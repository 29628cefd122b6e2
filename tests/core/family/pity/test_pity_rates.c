/* PITYRATE and the two solvers. */
#include "core/family/pity/pity_oracle.h"
#include "core/family/pity/pity_samples.h"
#include "support/check.h"

#include <math.h>
#include <stdio.h>

static void check_overall_rates(int rounds, pity_bounds most) {
    for (int round = 0; round < check_rounds(rounds); round++) {
        pity_sample sample;
        pity_sample_draw(&sample, most);
        sample.rules.pity = 0;
        double rate = 0;
        check_restart_job();
        if (!CHECK_OK(pity_overall_rate(&sample.rules, check_job, &rate)) ||
            !CHECK_ACCURATE("PITYRATE", rate, pity_oracle_rate(&sample.rules), 1e-12)) {
            pity_sample_print(&sample);
            return;
        }
    }
}

static void overall_rate_is_the_chance_of_a_late_pull(void) {
    check_overall_rates(25, (pity_bounds){4, 2, 1, 0, 1});
    check_overall_rates(40, (pity_bounds){1, PITY_SAMPLE_STATES, 1, 0, 1});
}

/* The overall rate of the ramp's own curve. */
static double rate_of(pity_ramp ramp) {
    static const pity_state ALL_WANTED = {1, 0, 0};
    size_t pulls = (size_t)pity_ramp_length(&ramp);
    double *rate = odds_alloc(check_job, 2 * pulls, sizeof *rate), *miss = rate + pulls;
    for (size_t k = 0; k < pulls; k++) {
        rate[k] = pity_ramp_rate(&ramp, (double)k + 1);
        miss[k] = 1 - rate[k];
    }
    pity_rules rules = {rate, miss, pulls, &ALL_WANTED, 1, .copies = 1, .batch = 1};
    double overall = 0;
    CHECK_OK(pity_overall_rate(&rules, check_job, &overall));
    return overall;
}

static pity_ramp random_ramp(void) {
    pity_ramp ramp = {.hard = floor(check_log_uniform(2, 500))};
    if (check_between(0, 3)) {
        ramp.soft = floor(check_log_uniform(1, 1.2 * ramp.hard));
        ramp.step = check_log_uniform(1e-3, 0.9);
        ramp.hard *= check_between(0, 1);
    }
    return ramp;
}

static void base_gives_the_overall_rate(void) {
    for (int round = 0; round < check_rounds(200); round++) {
        check_restart_job();
        pity_ramp ramp = random_ramp();
        double lowest = rate_of(ramp), base = 0;
        double overall = lowest + (1 - lowest) * check_corner_chance();
        if (!CHECK(pity_solve_base(&ramp, check_job, lowest * (1 - 1e-12), &base) ==
                   ODDS_UNREACHABLE) ||
            !CHECK_OK(pity_solve_base(&ramp, check_job, lowest, &base)) || !CHECK(base < 1e-13) ||
            !CHECK_OK(pity_solve_base(&ramp, check_job, overall, &ramp.base)) ||
            !CHECK_ERROR("PITYBASE", pity_oracle_root_error(ramp, false, overall), 1e-12) ||
            !CHECK_CLOSE(rate_of(ramp), overall, 1e-12)) {
            printf("%.17g,%g,%g,%.17g\n", overall, ramp.hard, ramp.soft, ramp.step);
            return;
        }
    }
}

/* The range spans the change from summing to the series. */
static void prd_constant_gives_the_overall_rate(void) {
    for (int round = 0; round < check_rounds(40); round++) {
        double overall =
            round % 2 ? fmax(check_corner_chance(), 0.01) : check_log_uniform(4e-4, 0.01);
        pity_ramp ramp = {.soft = 1};
        check_restart_job();
        if (!CHECK_OK(pity_solve_prd(check_job, overall, &ramp.step)) ||
            !CHECK_ERROR("PITYPRD", pity_oracle_root_error(ramp, true, overall), 1e-12)) {
            printf("overall %.17g\n", overall);
            return;
        }
    }
}

TEST_MAIN(TEST(overall_rate_is_the_chance_of_a_late_pull), TEST(base_gives_the_overall_rate),
          TEST(prd_constant_gives_the_overall_rate))
