/* The model of a set: which method answers each question, and tries made of several rolls. */
#include "core/family/coupon/coupon.h"

#include "core/family/coupon/clock.h"
#include "core/family/coupon/evenly.h"
#include "core/family/coupon/near.h"
#include "core/family/coupon/play.h"
#include "core/family/coupon/tilt.h"
#include "core/family/drop/drop.h"
#include "core/model/moments_from_tails.h"
#include "core/model/rolls.h"
#include "core/model/small_exact.h"
#include "core/numeric/sum.h"

/* The quick way's error is about 1e-15 of its terms' size, plus 1e-20. It serves for a tail that is
 * at least these. */
static const double LEAST_NEAR_SHARE = 1.0 / 150, LEAST_NEAR_TAIL = 1e-6;
static const double LEAST_CLOSE_NEAR_SHARE = 1.0 / 8, LEAST_CLOSE_NEAR_TAIL = 1e-5;

/* A sum of tails needs each to an absolute 1e-14 only. */
static const double MOST_SUMMED_MAGNITUDE = 12, LEAST_SUMMED_TAIL = 1e-32;

static const double LEAST_TAIL = 1e-322;

/* Such a sum costs at least as much as this many tails in the bulk: so many for each SD in tries,
 * until a fit takes the place of single terms. */
static const double TAILS_PER_SD = 8, FEWEST_FITTED_TAILS = 60;

/* A variance below this share of the mean is nearly certain, in sets up to these sizes. */
static const double NEARLY_CERTAIN = 1e-3, MOST_CERTAIN_ROLLS = 1e4;
enum { MOST_CERTAIN_GROUPS = 1000 };

typedef struct {
    coupon_rows rows;
    double rolls, fewest_rolls;
    bool summing, closely;
    drop_item single;
    coupon_circle circle;
    coupon_game game;
} coupon_state;

static bool near_tail_serves(const coupon_state *state, coupon_near_tail near) {
    if (state->summing) {
        return near.magnitude <= MOST_SUMMED_MAGNITUDE;
    }
    double smaller = fmin(near.pending, 1 - near.pending);
    if (state->closely) {
        return smaller >= LEAST_CLOSE_NEAR_TAIL &&
               smaller >= LEAST_CLOSE_NEAR_SHARE * near.magnitude;
    }
    return smaller >= LEAST_NEAR_TAIL && smaller >= LEAST_NEAR_SHARE * near.magnitude;
}

static odds_status find_tails(coupon_state *state, odds_job *job, double tries, odds_tails *out) {
    coupon_near_tail near;
    odds_status status = ODDS_PICK(job, coupon_find_near_tail)(
        job, &state->rows, tries * state->rolls, &state->circle, &near);
    if (status != ODDS_OK || near_tail_serves(state, near)) {
        *out = (odds_tails){1 - near.pending, near.pending};
        return status;
    }
    return coupon_tilted_tails(job, &state->rows, tries, state->rolls,
                               state->summing ? LEAST_SUMMED_TAIL : LEAST_TAIL, out);
}

static by_hand_set small_set(const coupon_rows *rows) {
    by_hand_set set = {.rows_to_finish = (size_t)rows->to_finish};
    for (const coupon_group *group = rows->group; group < rows->group + rows->groups; group++) {
        for (int row = 0; row < (int)group->count; row++) {
            set.row[set.rows++] = (by_hand_row){group->chance, group->need, .shares_roll = true};
        }
    }
    return set;
}

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    coupon_state *state = model->state;
    double rolls = tries * state->rolls;
    odds_status status = find_tails(state, job, tries, out);
    if (status != ODDS_OK || state->summing || state->closely ||
        !by_hand_serves(job, state->rows.count, rolls, *out)) {
        return status;
    }
    by_hand_set set = small_set(&state->rows);
    return by_hand_done(job, &set, rolls, &out->done);
}

static odds_status foresee(odds_model *model, odds_job *job, double tries) {
    const coupon_state *state = model->state;
    double work = coupon_least_tilted_work(&state->rows, tries * state->rolls);
    return work > job->work_left ? ODDS_TOO_MUCH_WORK : ODDS_OK;
}

/* The variance is the clock's less the mean, which leaves few digits when the outcome is nearly
 * certain. The tails then fall so fast that summing them is cheap. */
static bool is_nearly_certain(const coupon_rows *rows, odds_moments rolls) {
    return rolls.sd * rolls.sd < NEARLY_CERTAIN * rolls.mean && rolls.mean < MOST_CERTAIN_ROLLS &&
           rows->groups <= MOST_CERTAIN_GROUPS;
}

/* The cost of one tail in the bulk, foreseen and then measured, tells early of a sum that cannot be
 * finished. */
static odds_status sum_tails(odds_model *model, odds_job *job, odds_moments *moments) {
    const coupon_state *state = model->state;
    double before = job->work_left, fewest = fmin(TAILS_PER_SD * moments->sd, FEWEST_FITTED_TAILS);
    if (fewest * coupon_large_needs_work(&state->rows, moments->mean * state->rolls) > before) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_tails bulk;
    odds_status status = odds_tails_at(model, job, floor(moments->mean), &bulk);
    if (status == ODDS_OK && fewest * (before - job->work_left) > job->work_left) {
        return ODDS_TOO_MUCH_WORK;
    }
    return status == ODDS_OK ? odds_moments_from_tails(model, job, *moments, moments) : status;
}

static odds_status round_up_to_tries(odds_model *model, odds_job *job, odds_moments *moments) {
    coupon_state *state = model->state;
    /* Rounding up adds less than one try, which is lost in a spread of 2^53. */
    if (moments->sd > ODDS_MAX_COUNT) {
        return ODDS_OK;
    }
    bool evenly = false;
    odds_status status =
        coupon_ends_evenly(job, &state->rows, state->fewest_rolls, state->rolls, &evenly);
    if (status != ODDS_OK || evenly) {
        *moments = odds_round_up_evenly(*moments, state->rolls);
        return status;
    }
    state->summing = true;
    status = sum_tails(model, job, moments);
    state->summing = false;
    return status;
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    coupon_state *state = model->state;
    odds_status status = coupon_roll_moments(job, &state->rows, out);
    if (status != ODDS_OK) {
        return status;
    }
    if (state->rolls == 1) {
        odds_moments summed = *out;
        if (with_sd && is_nearly_certain(&state->rows, *out)) {
            status = odds_moments_from_tails(model, job, *out, &summed);
        }
        out->sd = summed.sd;
        return status;
    }
    *out = (odds_moments){out->mean / state->rolls, out->sd / state->rolls};
    return round_up_to_tries(model, job, out);
}

static odds_status guess(odds_model *model, odds_job *job, double chance, double *tries) {
    const coupon_state *state = model->state;
    coupon_crossing crossing = {0};
    odds_status status = coupon_find_crossing(job, &state->rows, chance, &crossing);
    *tries = crossing.rolls / state->rolls;
    if (status == ODDS_OUT_OF_RANGE) {
        *tries = ODDS_MAX_COUNT; /* a chance too small for the clock may yet be reached */
        return ODDS_OK;
    }
    /* The search must look on both sides of its answer. */
    if (status == ODDS_OK &&
        2 * coupon_large_needs_work(&state->rows, crossing.rolls) > job->work_left) {
        return ODDS_TOO_MUCH_WORK;
    }
    return status;
}

static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *tries) {
    coupon_state *state = model->state;
    double rolls = 0;
    odds_status status =
        coupon_play(job, &state->rows, state->fewest_rolls, &state->game, random, &rolls);
    *tries = odds_tries_for(rolls, state->rolls);
    return status;
}

/* One row, or the first copy of any row, is a single item. */
static odds_model single_item(coupon_state *state) {
    const coupon_rows *rows = &state->rows;
    odds_sum useful = {0};
    for (size_t i = 0; i < rows->groups; i++) {
        odds_sum_add(&useful, rows->group[i].chance * rows->group[i].count);
    }
    state->single = (drop_item){.chance = fmin(odds_sum_value(useful) / rows->total.hi, 1),
                                .miss = rows->nothing.hi / rows->total.hi,
                                .need = rows->most_need,
                                .rolls = state->rolls};
    return drop_model(&state->single);
}

static odds_status prepare(odds_job *job, const coupon_set *set, bool closely, odds_model *model) {
    static const odds_methods METHODS = {
        .moments = moments, .tails = tails, .play = play, .guess = guess, .foresee = foresee};
    *model = (odds_model){.methods = &METHODS};
    if (set->rows_to_finish == 0) {
        return ODDS_OK;
    }
    coupon_state *state = odds_alloc(job, 1, sizeof *state);
    odds_status status = state ? coupon_group_rows(job, set, &state->rows) : ODDS_NO_MEMORY;
    if (status != ODDS_OK) {
        return status;
    }
    const coupon_rows *rows = &state->rows;
    state->rolls = set->rolls;
    state->closely = closely;
    model->state = state;
    if (rows->to_finish > rows->count) {
        model->may_never_finish = true;
        model->worst = INFINITY;
    } else if (rows->count == 1 || (rows->to_finish == 1 && rows->most_need == 1)) {
        *model = single_item(state);
    } else {
        status = coupon_fewest_rolls(job, rows, &state->fewest_rolls);
        model->least = odds_tries_for(state->fewest_rolls, set->rolls);
        model->worst = odds_tries_for(coupon_most_rolls(rows), set->rolls);
    }
    return status;
}

odds_status coupon_prepare(odds_job *job, const coupon_set *set, odds_model *model) {
    return prepare(job, set, false, model);
}

odds_status coupon_prepare_closely(odds_job *job, const coupon_set *set, odds_model *model) {
    return prepare(job, set, true, model);
}

odds_status coupon_rows_finished(odds_job *job, const coupon_set *set, double tries, double *mean) {
    odds_mark mark = odds_take_mark(job);
    coupon_rows rows;
    odds_status status = coupon_group_rows(job, set, &rows);
    odds_sum finished = {0};
    for (size_t i = 0; status == ODDS_OK && i < rows.groups; i++) {
        const coupon_group *group = &rows.group[i];
        drop_item item = {.chance = fmin(group->chance / rows.total.hi, 1),
                          .miss = dd_add_double(rows.total, -group->chance).hi / rows.total.hi,
                          .need = group->need,
                          .rolls = set->rolls};
        odds_model row = drop_model(&item);
        odds_tails tails = {0, 1};
        status = odds_tails_at(&row, job, tries, &tails);
        odds_sum_add(&finished, group->count * tails.done);
    }
    odds_release(job, mark);
    *mean = odds_sum_value(finished);
    return status;
}
