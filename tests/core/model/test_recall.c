#include "core/model/recall.h"
#include "support/check.h"

#include <math.h>

/* A geometric wait at one half, which counts what it is asked and fails at 50. */
static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    (void)job;
    ++*(int *)model->state;
    *out = (odds_tails){1 - exp2(-tries), exp2(-tries)};
    return tries == 50 ? ODDS_NO_CONVERGENCE : ODDS_OK;
}

static odds_status guess(odds_model *model, odds_job *job, double chance, double *tries) {
    (void)model;
    (void)job;
    *tries = -log2(1 - chance);
    return ODDS_OK;
}

static const odds_methods METHODS = {.tails = tails, .guess = guess};

static void a_column_of_percentiles_pays_once_for_each_tail(void) {
    int asked = 0;
    odds_model model = {.methods = &METHODS, .state = &asked, .least = 1, .worst = INFINITY};
    odds_recall recall = {0};
    for (int percent = 1; percent < 100; percent++) {
        odds_model recalling = odds_recalling(&model, &recall);
        double tries = 0;
        CHECK_OK(odds_quantile(&recalling, check_job, percent / 100.0, &tries));
        CHECK(tries == ceil(-log2(1 - percent / 100.0)));
    }
    CHECK(asked == 7);
}

static void old_tails_make_way_and_failures_are_not_kept(void) {
    int asked = 0;
    odds_model model = {.methods = &METHODS, .state = &asked, .least = 1, .worst = INFINITY};
    odds_recall recall = {0};
    odds_model recalling = odds_recalling(&model, &recall);
    for (int round = 0; round < 1000; round++) {
        double tries = check_between(1, 50);
        odds_tails got;
        odds_status status = odds_tails_at(&recalling, check_job, tries, &got);
        CHECK(tries == 50 ? status == ODDS_NO_CONVERGENCE
                          : status == ODDS_OK && got.pending == exp2(-tries));
    }
}

TEST_MAIN(TEST(a_column_of_percentiles_pays_once_for_each_tail),
          TEST(old_tails_make_way_and_failures_are_not_kept))
