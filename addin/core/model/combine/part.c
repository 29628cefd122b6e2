#include "core/model/combine/part.h"

#include "core/dist/normal.h"

#include <math.h>

static const double WORK_PER_PART = 25, MOST_PLANNING_WORK = ODDS_WORK_LIMIT / 40;

void *odds_new_model(odds_builder *builder, const odds_methods *methods, size_t size) {
    odds_model *model = builder->status == ODDS_OK ? odds_alloc(builder->job, 1, size) : NULL;
    if (model) {
        model->methods = methods;
        model->state = model;
    } else if (builder->status == ODDS_OK) {
        builder->status = ODDS_NO_MEMORY;
    }
    return model;
}

odds_model *odds_finish_model(odds_builder *builder, odds_model *model, double step) {
    model->step = step;
    if (!isfinite(model->least)) {
        builder->status = ODDS_OUT_OF_RANGE;
    }
    /* Rounding may have joined the two, and the model must not pass for a sure one. */
    if (model->worst > ODDS_MAX_COUNT && model->worst == model->least) {
        model->worst = INFINITY;
    }
    return builder->status == ODDS_OK ? model : NULL;
}

odds_status odds_play_part(odds_model *part, odds_job *job, odds_random *random, double *tries) {
    if (!odds_spend(job, WORK_PER_PART)) {
        return ODDS_TOO_MUCH_WORK;
    }
    if (odds_is_sure(part) || odds_ever(part) == 0) {
        *tries = odds_ever(part) == 0 ? INFINITY : part->worst;
        return ODDS_OK;
    }
    return part->methods->play(part, job, random, tries);
}

odds_status odds_foresee_part(odds_model *part, odds_job *job, double tries) {
    tries = fmin(floor(tries), ceil(part->worst) - 1);
    bool is_trivial = tries < part->least || odds_ever(part) == 0;
    return is_trivial || !part->methods->foresee ? ODDS_OK
                                                 : part->methods->foresee(part, job, tries);
}

bool odds_rough_moments(odds_model *model, odds_job *job, odds_moments *out) {
    bool was_searching = job->is_searching, ignored = job->ignores_far_tail;
    job->is_searching = job->ignores_far_tail = false;
    odds_loan loan = odds_lend(job, MOST_PLANNING_WORK);
    odds_status status = odds_mean_and_sd(model, job, out);
    odds_end_loan(job, loan);
    job->is_searching = was_searching;
    job->ignores_far_tail = ignored;
    return status == ODDS_OK;
}

/* The gamma distribution with these moments, by Wilson and Hilferty's cube (1931). */
odds_status odds_guess_from_moments(odds_model *model, odds_job *job, double chance,
                                    double *tries) {
    odds_moments rough;
    *tries = model->least;
    if (odds_rough_moments(model, job, &rough) && rough.mean > model->least) {
        double excess = rough.mean - model->least, spread = fmin(rough.sd / excess, 1) / 3;
        double root = fmax(1 - spread * spread + rough_normal_score(chance) * spread, 0);
        *tries += excess * root * root * root;
    }
    return ODDS_OK;
}

static odds_status find_moments(odds_model *part, odds_job *job, bool with_sd, odds_moments *out) {
    *out = (odds_moments){0, 0};
    return with_sd ? odds_mean_and_sd(part, job, out) : odds_mean(part, job, &out->mean);
}

odds_status odds_join_moments(odds_memo *memo, odds_model *a, odds_model *b, odds_join *join,
                              odds_job *job, bool with_sd, odds_moments *out) {
    if (!(with_sd ? memo->has_sd : memo->has_mean)) {
        odds_moments of_a, of_b;
        odds_status status = find_moments(a, job, with_sd, &of_a);
        of_b = of_a;
        if (status == ODDS_OK && b != a) {
            status = find_moments(b, job, with_sd, &of_b);
        }
        if (status != ODDS_OK) {
            return status;
        }
        memo->moments = join(of_a, of_b);
        memo->has_mean = true;
        memo->has_sd = with_sd;
    }
    *out = memo->moments;
    return ODDS_OK;
}
