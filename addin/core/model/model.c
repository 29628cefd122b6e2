#include "core/model/model.h"

#include <math.h>

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    *out = (odds_moments){0, 0};
    if (model->may_never_finish) {
        return ODDS_NEVER;
    }
    if (model->least == model->worst) {
        out->mean = model->worst;
    } else {
        odds_status status = model->methods->moments(model, job, with_sd, out);
        if (status != ODDS_OK) {
            return status;
        }
    }
    return isfinite(out->mean) && (!with_sd || isfinite(out->sd)) ? ODDS_OK : ODDS_OUT_OF_RANGE;
}

odds_status odds_mean(odds_model *model, odds_job *job, double *mean) {
    odds_moments found;
    odds_status status = moments(model, job, false, &found);
    *mean = found.mean;
    return status;
}

odds_status odds_mean_and_sd(odds_model *model, odds_job *job, odds_moments *out) {
    return moments(model, job, true, out);
}

/* Rounding may carry a chance a hair outside 0..1. More than that is a fault, and an error. */
static bool settle_chance(double *chance) {
    static const double SLACK = 1e-9;
    if (!(*chance >= -SLACK && *chance <= 1 + SLACK)) {
        return false;
    }
    *chance = *chance <= 0 ? 0 : *chance > 1 ? 1 : *chance;
    return true;
}

odds_status odds_tails_at(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    if (tries < model->least || (model->may_never_finish && model->ever == 0)) {
        *out = (odds_tails){.done = 0, .pending = 1};
        return ODDS_OK;
    }
    if (tries >= model->worst) {
        *out = (odds_tails){.done = 1, .pending = 0};
        return ODDS_OK;
    }
    odds_status status = model->methods->tails(model, job, tries, out);
    if (status != ODDS_OK) {
        return status;
    }
    return settle_chance(&out->done) && settle_chance(&out->pending) ? ODDS_OK
                                                                     : ODDS_NO_CONVERGENCE;
}
