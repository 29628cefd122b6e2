/* The hook by which a host stops a job. */
#include "support/check.h"

static int polls;
static double last_told;

static bool stop_past_three_polls(double work) {
    last_told = work;
    return ++polls > 3;
}

static void start(void) {
    polls = 0;
    check_job->should_stop = stop_past_three_polls;
}

static void light_work_asks_nothing(void) {
    start();
    CHECK(odds_spend(check_job, ODDS_WORK_PER_POLL) && polls == 0);
}

static void the_hook_hears_of_work_before_it_starts_and_through_loans(void) {
    start();
    CHECK(odds_spend(check_job, 1e8) && polls == 1 && last_told == 1e8);
    odds_loan loan = odds_lend(check_job, 1e9);
    CHECK(odds_spend(check_job, 5) && odds_spend(check_job, 2e8));
    odds_end_loan(check_job, loan);
    CHECK(polls == 2 && last_told == 3e8 + 5);
}

static void a_stopped_job_grants_nothing_and_asks_no_more(void) {
    start();
    int granted = 0;
    while (odds_spend(check_job, ODDS_WORK_PER_POLL + 1)) {
        granted++;
    }
    CHECK(granted == 3 && check_job->was_stopped);
    check_job->work_left = ODDS_WORK_LIMIT;
    CHECK(!odds_spend(check_job, 0) && !odds_spend(check_job, 1) && polls == 4);
}

TEST_MAIN(TEST(light_work_asks_nothing),
          TEST(the_hook_hears_of_work_before_it_starts_and_through_loans),
          TEST(a_stopped_job_grants_nothing_and_asks_no_more))
