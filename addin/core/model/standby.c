#include "core/model/standby.h"

typedef struct {
    odds_mark mark;
    bool was_ready;
} attempt;

static odds_status begin(odds_standby *standby, odds_job *job, attempt *out) {
    *out = (attempt){odds_take_mark(job), standby->is_ready};
    if (standby->is_ready || standby->is_too_large) {
        return standby->is_ready ? ODDS_OK : ODDS_NO_MEMORY;
    }
    odds_status status = standby->prepare(standby->source, job, &standby->model);
    standby->is_ready = status == ODDS_OK;
    standby->is_too_large = status == ODDS_NO_MEMORY;
    return status;
}

/* One that fails its first question gives its memory back, so that the first model can go on. */
static odds_status end(odds_standby *standby, odds_job *job, attempt tried, odds_status status) {
    if (status != ODDS_OK && !tried.was_ready) {
        odds_release(job, tried.mark);
        standby->is_ready = false;
    }
    return status;
}

/* It is asked for only a part of a curve, so it must not plan for the whole. */
odds_status odds_standby_tails(odds_standby *standby, odds_job *job, double tries,
                               odds_tails *out) {
    if (standby->too_many_tries > 0 && tries >= standby->too_many_tries) {
        return ODDS_NO_MEMORY;
    }
    attempt tried;
    double furthest = job->furthest_tries;
    job->furthest_tries = 0;
    odds_status status = begin(standby, job, &tried);
    status = status == ODDS_OK ? odds_tails_at(&standby->model, job, tries, out) : status;
    job->furthest_tries = furthest;
    standby->too_many_tries = status == ODDS_NO_MEMORY ? tries : standby->too_many_tries;
    return end(standby, job, tried, status);
}

odds_status odds_standby_moments(odds_standby *standby, odds_job *job, bool with_sd,
                                 odds_moments *out) {
    attempt tried;
    odds_status status = begin(standby, job, &tried);
    if (status == ODDS_OK) {
        status = with_sd ? odds_mean_and_sd(&standby->model, job, out)
                         : odds_mean(&standby->model, job, &out->mean);
    }
    return end(standby, job, tried, status);
}
