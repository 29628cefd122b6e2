/* LOOT's methods, in tries rather than rolls, and the choice between rough tails and full ones. */
#include "core/family/loot/state.h"

#include "core/family/coupon/rows.h"
#include "core/family/drop/drop.h"
#include "core/model/moments_from_tails.h"
#include "core/model/rolls.h"
#include "core/model/small_exact.h"

#include <float.h>
#include <math.h>

/* Sums over tries bear rough tails, unless the SD comes out too small to stand clear of their
 * errors. */
static const double LEAST_SD_OF_ROUGH_SUMS = 0.03;

/* With groups a rough tail is far quicker, and if both tails are this large it has every digit. */
static const double LEAST_BULK_TAIL = 0.05;

static drop_item deciding_item(const loot_state *state, double rolls) {
    const loot_row *row = &state->deciding;
    return (drop_item){row->chance, 1 - row->chance, row->missing, rolls};
}

static odds_status tails_after(loot_state *state, odds_job *job, double tries, bool roughly,
                               odds_tails *out) {
    double rolls = tries * state->rolls;
    odds_status status = loot_tails(state, job, fmin(rolls, DBL_MAX), roughly, out);
    /* Rolls past the largest double matter only to rates near 1e-300. */
    return status == ODDS_OK && isinf(rolls) && out->pending > 0 ? ODDS_OUT_OF_RANGE : status;
}

static odds_status rough_tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    return tails_after(model->state, job, tries, true, out);
}

static odds_status tails_in_rolls(odds_model *model, odds_job *job, double rolls, odds_tails *out) {
    return loot_tails(model->state, job, rolls, true, out);
}

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    loot_state *state = model->state;
    double rolls = tries * state->rolls;
    *out = (odds_tails){0, 0};
    odds_status status = state->groups > 0 ? tails_after(state, job, tries, true, out) : ODDS_OK;
    if (status == ODDS_OK &&
        fmin(out->done, job->ignores_far_tail ? 1 : out->pending) < LEAST_BULK_TAIL) {
        status = tails_after(state, job, tries, false, out);
    }
    if (status != ODDS_OK || !small_exact_serves(job, (double)state->rows, rolls, *out)) {
        return status;
    }
    small_exact_row row[SMALL_EXACT_MOST_ROWS];
    for (size_t i = 0; i < state->rows; i++) {
        const loot_row *it = &state->row[i];
        row[i] = (small_exact_row){it->chance, it->missing,
                                   i > 0 && it->group && it->group == it[-1].group};
    }
    return small_exact_done(job, row, state->rows, state->rows_to_finish, rolls, &out->done);
}

/* A low estimate of the work of a sum of tails, given the rough moments of the rolls. */
static double least_sum_work(const loot_state *state, odds_moments rough) {
    static const double FEWEST_FITTED_TAILS = 30;
    double work = 0;
    for (const loot_group *group = state->group; group < state->group + state->groups; group++) {
        work += coupon_large_needs_work(group->cauchy.kind, group->cauchy.kinds, rough.mean);
    }
    return work * fmin(rough.sd / state->rolls / 2, FEWEST_FITTED_TAILS);
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    static const odds_methods METHODS = {.tails = tails_in_rolls};
    loot_state *state = model->state;
    odds_model in_rolls = {.methods = &METHODS,
                           .state = state,
                           .least = state->fewest_rolls,
                           .worst = state->most_rolls};
    drop_item deciding = deciding_item(state, 1);
    odds_moments rough = drop_unrounded_moments(&deciding);
    odds_status status = least_sum_work(state, rough) > job->work_left
                             ? ODDS_TOO_MUCH_WORK
                             : odds_moments_in_tries(&in_rolls, job, state->rolls, rough, out);
    if (status == ODDS_OK && with_sd && out->sd < LEAST_SD_OF_ROUGH_SUMS) {
        return odds_moments_from_tails(model, job, *out, out);
    }
    return status;
}

static odds_status guess(odds_model *model, odds_job *job, double chance, double *tries) {
    (void)job;
    const loot_state *state = model->state;
    drop_item deciding = deciding_item(state, state->rolls);
    *tries = drop_rough_quantile(&deciding, chance);
    return ODDS_OK;
}

static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *tries) {
    loot_state *state = model->state;
    double rolls = 0;
    odds_status status = loot_play(state, job, random, &rolls);
    *tries = odds_tries_for(rolls, state->rolls);
    return status;
}

const odds_methods loot_methods = {.moments = moments,
                                   .tails = tails,
                                   .play = play,
                                   .guess = guess,
                                   .rough_tails = rough_tails,
                                   .rough_error = CAUCHY_MOST_ERROR};
