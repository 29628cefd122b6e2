/* SIM: the mean of many plays, and its standard error. */
#include "core/model/model.h"

#include <math.h>

static const double WORK_PER_RUN = 12;

/* The runs are paid for at the start, and a play may spend nothing, so the host is asked here. */
enum { RUNS_BETWEEN_POLLS = 1 << 20 };

/* From the first play past VAST on, squares are kept in a smaller unit, or they would overflow. */
static const double VAST = 0x1p450, SHRINK = 0x1p-550;

/* The first n runs may use twice the share of n + 16, so a hopeless request stops at once while one
 * unlucky run does not stop a fair one. */
static double allowance_after(double played, double runs, double allowance) {
    double share = 2 * (played + 16) / runs;
    return share < 1 ? share * allowance : allowance;
}

odds_status odds_simulate(odds_model *model, odds_job *job, double runs, int64_t seed,
                          odds_sample *out) {
    *out = (odds_sample){0, 0};
    if (model->may_never_finish) {
        return ODDS_NEVER;
    }
    if (model->worst == 0) {
        return ODDS_OK;
    }
    if (!odds_spend(job, runs * WORK_PER_RUN)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_random random;
    odds_random_seed(&random, seed);

    /* What a model builds for its first play is paid for from a share too, so keep that ample. */
    double allowance = job->work_left, least_share = allowance / 64;
    double total = 0, mean = 0, squares = 0, scale = 1;
    for (int64_t run = 0; run < (int64_t)runs; run++) {
        double share = allowance_after((double)run, runs, allowance);
        double held_back = allowance - (share > least_share ? share : least_share);
        double tries = 0;
        if (run % RUNS_BETWEEN_POLLS == RUNS_BETWEEN_POLLS - 1 && !odds_poll(job)) {
            return ODDS_TOO_MUCH_WORK;
        }
        odds_loan loan = odds_lend(job, job->work_left - held_back);
        odds_status status = model->methods->play(model, job, &random, &tries);
        odds_end_loan(job, loan);
        if (status != ODDS_OK) {
            return status;
        }
        if (tries > VAST && scale == 1) {
            scale = SHRINK;
            squares = squares * SHRINK * SHRINK;
        }
        /* Welford's update, which does not cancel when the spread is small beside the mean. */
        double surprise = tries - mean;
        mean += surprise / (double)(run + 1);
        squares += (surprise * scale) * ((tries - mean) * scale);
        total += tries;
    }
    out->mean = squares == 0 ? mean : total / runs;
    out->standard_error = runs > 1 ? sqrt(squares / (runs - 1) / runs) / scale : 0;
    return isfinite(out->mean) && isfinite(out->standard_error) ? ODDS_OK : ODDS_OUT_OF_RANGE;
}
