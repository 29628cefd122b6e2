/* T = shift + factor X, so P(T <= n) = P(X <= floor((n - shift) / factor)). With no X it is a sure
 * amount, and with a factor of 0 it still waits for X to finish. */
#include "core/model/combine/linear.h"

#include "core/model/combine/part.h"
#include "core/numeric/whole.h"

#include <float.h>

typedef struct {
    odds_model model;
    odds_model *part; /* or NULL */
    double factor, shift;
} linear;

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    const linear *it = model->state;
    odds_moments part = {0, 0};
    odds_status status = !it->part ? ODDS_OK
                         : with_sd ? odds_mean_and_sd(it->part, job, &part)
                                   : odds_mean(it->part, job, &part.mean);
    *out = (odds_moments){it->shift + it->factor * part.mean, it->factor * part.sd};
    return status;
}

static double tries_of_part(const linear *it, double tries) {
    double rest = fmax(tries - it->shift, 0);
    return floor((rest < ODDS_MAX_COUNT ? rest - fmod(rest, it->factor) : rest) / it->factor);
}

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    const linear *it = model->state;
    if (model->is_fractional) {
        return ODDS_FRACTIONAL_COST;
    }
    if (it->factor == 0) {
        *out = (odds_tails){model->ever, 1 - model->ever};
        return ODDS_OK;
    }
    double furthest = job->furthest_tries;
    job->furthest_tries = tries_of_part(it, furthest);
    odds_status status = odds_tails_at(it->part, job, tries_of_part(it, tries), out);
    job->furthest_tries = furthest;
    return status;
}

static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *tries) {
    const linear *it = model->state;
    *tries = 0;
    odds_status status = it->part ? odds_play_part(it->part, job, random, tries) : ODDS_OK;
    *tries = isinf(*tries) ? *tries : it->shift + it->factor * *tries;
    return status;
}

/* Searching the part itself lets it use its own guess, or creep along its curve. */
static odds_status guess(odds_model *model, odds_job *job, double chance, double *tries) {
    const linear *it = model->state;
    *tries = 0;
    odds_status status = model->is_fractional ? ODDS_FRACTIONAL_COST
                         : it->factor == 0    ? ODDS_OK
                                              : odds_quantile(it->part, job, chance, tries);
    *tries = it->shift + it->factor * *tries;
    return status;
}

static odds_status foresee(odds_model *model, odds_job *job, double tries) {
    const linear *it = model->state;
    if (model->is_fractional) {
        return ODDS_FRACTIONAL_COST;
    }
    return it->factor == 0 ? ODDS_OK : odds_foresee_part(it->part, job, tries_of_part(it, tries));
}

static const odds_methods METHODS = {
    .moments = moments, .tails = tails, .play = play, .guess = guess, .foresee = foresee};

static bool is_whole(double number) {
    return number == floor(number);
}

odds_model *odds_sure(odds_builder *builder, double amount) {
    linear *it = odds_new_model(builder, &METHODS, sizeof *it);
    if (it && isinf(amount)) {
        builder->status = ODDS_OUT_OF_RANGE;
    }
    if (builder->status != ODDS_OK || !it) {
        return NULL;
    }
    it->shift = odds_snap(amount);
    it->model.is_fractional = !is_whole(it->shift);
    it->model.least = floor(it->shift);
    it->model.worst = it->model.is_fractional ? INFINITY : it->shift;
    it->model.progress_never_hurts = true;
    return &it->model;
}

bool odds_is_amount(const odds_model *model, double *amount) {
    const linear *it = model->methods == &METHODS ? model->state : NULL;
    *amount = it && !it->part ? it->shift : model->worst;
    return (it && !it->part) || odds_is_sure(model);
}

odds_model *odds_linear(odds_builder *builder, odds_model *part, double factor, double shift) {
    double amount = 0;
    shift = odds_snap(shift);
    if (!part || (factor == 1 && shift == 0)) {
        return part;
    }
    if (odds_is_amount(part, &amount) || (factor == 0 && !part->may_never_finish)) {
        return odds_sure(builder, shift + (factor > 0 ? factor * amount : 0));
    }
    linear *it = odds_new_model(builder, &METHODS, sizeof *it);
    if (!it) {
        return NULL;
    }
    odds_model *model = &it->model;
    it->part = part;
    it->factor = factor;
    it->shift = shift;
    model->is_fractional =
        (part->is_fractional && factor > 0) || !is_whole(factor) || !is_whole(shift);
    model->least = floor(shift + factor * part->least);
    model->worst = model->is_fractional || factor == 0 ? INFINITY : shift + factor * part->worst;
    model->progress_never_hurts = part->progress_never_hurts && factor == 1;
    model->may_never_finish = part->may_never_finish;
    model->ever = part->ever;
    return odds_finish_model(
        builder, model,
        model->is_fractional
            ? 1
            : odds_gcd(fmin(factor * odds_step_of(part), DBL_MAX), fmin(shift, DBL_MAX)));
}
