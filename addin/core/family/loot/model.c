/* LOOT's methods, in tries rather than rolls. */
#include "core/family/loot/state.h"

#include "core/family/drop/drop.h"
#include "core/family/loot/tally.h"
#include "core/family/loot/whole_set.h"
#include "core/model/rolls.h"
#include "core/model/small_exact.h"

#include <float.h>
#include <math.h>

/* Sums over tries can bear far larger errors than PROB can, which narrows every table and opens
 * quicker ways, unless the variance comes out too small to stand clear of those errors. */
static const loot_accuracy IN_FULL = {740, 4e-322 * TALLY_ONE, false};
static const loot_accuracy IN_SUMS = {60, 1e-26 * TALLY_ONE, true};
static const double LEAST_SD_OF_QUICK_SUMS = 0.03;

static drop_item deciding_item(const loot_state *state) {
    const loot_row *row = &state->deciding;
    return (drop_item){row->chance, 1 - row->chance, row->missing, state->rolls};
}

static odds_status tails_to(odds_model *model, odds_job *job, double tries,
                            const loot_accuracy *accuracy, odds_tails *out) {
    loot_state *state = model->state;
    double rolls = tries * state->rolls;
    odds_status status = loot_tails(state, job, fmin(rolls, DBL_MAX), accuracy, out);
    /* Rolls past the largest double matter only to rates near 1e-300. */
    return status == ODDS_OK && isinf(rolls) && out->pending > 0 ? ODDS_OUT_OF_RANGE : status;
}

static by_hand_set small_set(const loot_state *state) {
    by_hand_set set = {.rows_to_finish = state->rows_to_finish};
    for (const loot_row *row = state->row; row < state->row + state->lone_rows; row++) {
        set.row[set.rows++] = (by_hand_row){row->chance, row->missing, .shares_roll = false};
    }
    for (const loot_group *group = state->group; group < state->group + state->groups; group++) {
        for (size_t i = 0; i < group->rows; i++) {
            set.row[set.rows++] = (by_hand_row){group->row[i].chance, group->row[i].missing, i > 0};
        }
    }
    return set;
}

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    const loot_state *state = model->state;
    double rolls = tries * state->rolls;
    odds_status status = tails_to(model, job, tries, &IN_FULL, out);
    if (status != ODDS_OK || !by_hand_serves(job, (double)state->rows, rolls, *out)) {
        return status;
    }
    by_hand_set set = small_set(state);
    return by_hand_done(job, &set, rolls, &out->done);
}

static odds_status quick_tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    return tails_to(model, job, tries, &IN_SUMS, out);
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    static const odds_methods QUICK_METHODS = {.tails = quick_tails};
    odds_model quick = *model;
    quick.methods = &QUICK_METHODS;
    drop_item deciding = deciding_item(model->state);
    loot_whole_set whole;
    odds_batch batch = {loot_take_whole_set(model->state, &whole) ? loot_whole_set_batch : NULL,
                        &whole};
    odds_status status =
        odds_moments_from_batches(&quick, batch, job, drop_unrounded_moments(&deciding), out);
    if (status == ODDS_OK && with_sd && out->sd < LEAST_SD_OF_QUICK_SUMS) {
        return odds_moments_from_tails(model, job, *out, out);
    }
    return status;
}

static odds_status guess(odds_model *model, odds_job *job, double chance, double *tries) {
    (void)job;
    drop_item deciding = deciding_item(model->state);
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

const odds_methods loot_methods = {
    .moments = moments, .tails = tails, .play = play, .guess = guess};
