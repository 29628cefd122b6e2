/* What every combination needs to know of a part. */
#ifndef LOOTODDS_CORE_MODEL_COMBINE_PART_H
#define LOOTODDS_CORE_MODEL_COMBINE_PART_H

#include "core/model/combine/combine.h"

/* A model of `size` bytes, which begin with the odds_model and are its state. */
void *odds_new_model(odds_builder *builder, const odds_methods *methods, size_t size);

/* Sets the step. ODDS_OUT_OF_RANGE if even the least T is past any number. */
odds_model *odds_finish_model(odds_builder *builder, odds_model *model, double step);

static inline bool odds_is_sure(const odds_model *model) {
    return model->least == model->worst;
}

/* The chance of being done in the end. */
static inline double odds_ever(const odds_model *model) {
    return model->may_never_finish ? model->ever : 1;
}

/* A whole number that divides every T. It is 0 for a sure 0, which leaves a gcd as it is. */
static inline double odds_step_of(const odds_model *model) {
    return odds_is_sure(model) ? model->worst : model->step > 0 ? model->step : 1;
}

/* These also take a part that is sure, or that lacks the method. A play may be INFINITY. */
odds_status odds_play_part(odds_model *part, odds_job *job, odds_random *random, double *tries);
odds_status odds_foresee_part(odds_model *part, odds_job *job, double tries);

/* For planning alone. False if the moments are infinite or dear. */
bool odds_rough_moments(odds_model *model, odds_job *job, odds_moments *out);

/* A method `guess`, from those. */
odds_status odds_guess_from_moments(odds_model *model, odds_job *job, double chance, double *tries);

/* What a model has found once. Without it, a part that stands twice at every level would be asked
 * 2^depth times. */
typedef struct {
    odds_moments moments;
    bool has_mean, has_sd;
    double foreseen_tries; /* the most that were found to be within the limits, plus 1 */
} odds_memo;

/* The moments of two parts, kept in `memo` by `join`. */
typedef odds_moments odds_join(odds_moments a, odds_moments b);
odds_status odds_join_moments(odds_memo *memo, odds_model *a, odds_model *b, odds_join *join,
                              odds_job *job, bool with_sd, odds_moments *out);

#endif
