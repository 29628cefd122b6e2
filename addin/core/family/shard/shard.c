#include "core/family/shard/shard.h"

#include "core/family/coupon/coupon.h"
#include "core/family/shard/play.h"
#include "core/family/shard/tails.h"
#include "core/model/moments_from_tails.h"
#include "core/numeric/search.h"

#include <math.h>

static const double WORK_PER_MEAN_GAIN = 20;

/* The rough mean is found to this share. It only tells the searches where to start. */
static const double ROUGH_SHARE = 0.05;

enum { REMEMBERED_TRIES = 1024 };

typedef struct {
    double tries; /* 0 for none */
    odds_tails tails;
} remembered;

typedef struct {
    shard_rules rules;
    shard_gains gains; /* with the income */
    odds_model set;    /* has methods where it answers in place of the curve */
    shard_curve curve;
    shard_player player;
    remembered *seen;     /* while the moments are summed: by tries, modulo REMEMBERED_TRIES */
    odds_moments moments; /* a mean of 0 until they are found */
    double rough_tries;   /* 0 until it is found */
} shard_state;

/* Where the mean gain comes within half a unit of the goal, which it may never pass. */
static odds_status rough_guess(odds_model *model, odds_job *job, double chance, double *tries) {
    (void)chance;
    shard_state *state = model->state;
    const shard_gains *gains = &state->gains;
    odds_search search = {.fails = model->least, .holds = fmin(model->worst, 1e308)};
    while (state->rough_tries == 0 && odds_search_real(&search, ROUGH_SHARE)) {
        if (!odds_spend(job, WORK_PER_MEAN_GAIN * (double)gains->rows)) {
            return ODDS_TOO_MUCH_WORK;
        }
        odds_search_tell(&search, shard_mean_gain(gains, search.at) >= gains->goal - 0.5);
    }
    *tries = state->rough_tries = state->rough_tries > 0 ? state->rough_tries : search.fails;
    return ODDS_OK;
}

static shard_curve *curve_of(const odds_model *model) {
    return &((shard_state *)model->state)->curve;
}

static odds_status hit_tails(odds_model *model, odds_job *job, double hits, odds_tails *out) {
    return shard_hit_tails(curve_of(model), job, hits, out);
}

/* Income makes the tails a staircase that few fits can follow, so the same tries come up again. */
static odds_status moment_tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    shard_state *state = model->state;
    remembered *seen = &state->seen[(size_t)fmod(tries, REMEMBERED_TRIES)];
    odds_status status = ODDS_OK;
    if (seen->tries != tries) {
        status = shard_rough_tails(&state->curve, job, tries, SHARD_FOR_MOMENTS, &seen->tails);
        seen->tries = status == ODDS_OK ? tries : 0;
    }
    *out = seen->tails;
    return status;
}

/* Unless misses earn income, only the hits count, and each ends a geometric run of tries. */
static odds_status sum_tails(odds_model model, odds_job *job, double rough, odds_moments *out) {
    static const odds_methods BY_HITS = {.tails = hit_tails}, BY_TRIES = {.tails = moment_tails};
    shard_state *state = model.state;
    const shard_curve *curve = &state->curve;
    bool by_hits = curve->income == 0 || curve->miss == 0;
    double hit = by_hits ? curve->hit : 1, miss = by_hits ? curve->miss : 0;
    model.methods = by_hits ? &BY_HITS : &BY_TRIES;
    model.worst = miss > 0 ? curve->paying_hits : model.worst;
    rough *= hit;
    state->seen = by_hits ? NULL : odds_alloc(job, REMEMBERED_TRIES, sizeof *state->seen);
    if (!by_hits && !state->seen) {
        return ODDS_NO_MEMORY;
    }
    odds_status status =
        odds_moments_from_tails(&model, job, (odds_moments){rough, sqrt(rough) + rough / 8}, out);
    odds_free(job, state->seen);
    *out = (odds_moments){out->mean / hit, hypot(out->sd, sqrt(out->mean * miss)) / hit};
    return status;
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    shard_state *state = model->state;
    (void)with_sd;
    if (state->moments.mean > 0) {
        *out = state->moments;
        return ODDS_OK;
    }
    double rough;
    odds_status status = rough_guess(model, job, 0.5, &rough);
    status = status == ODDS_OK ? sum_tails(*model, job, rough, out) : status;
    state->moments = status == ODDS_OK ? *out : state->moments;
    return status;
}

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    return shard_tails(curve_of(model), job, tries, out);
}

static odds_status search_tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    return shard_rough_tails(curve_of(model), job, tries, SHARD_FOR_SEARCH, out);
}

/* A probe that strays into a far tail would build the finer convolutions for nothing, so the
 * roughest is searched first, as far out as it can see. */
static odds_status guess(odds_model *model, odds_job *job, double chance, double *tries) {
    static const odds_methods ROUGH = {.tails = search_tails, .guess = rough_guess};
    odds_model rough = *model;
    rough.methods = &ROUGH;
    chance = fmin(fmax(chance, SHARD_SEARCH_ERROR), 1 - SHARD_SEARCH_ERROR);
    odds_status status = odds_quantile(&rough, job, chance, tries);
    *tries = status == ODDS_OUT_OF_RANGE ? ODDS_MAX_COUNT : *tries;
    return status == ODDS_OUT_OF_RANGE ? ODDS_OK : status;
}

static odds_status foresee(odds_model *model, odds_job *job, double tries) {
    (void)job;
    const shard_state *state = model->state;
    double likely = fmin(tries, state->curve.paying_hits / state->curve.hit);
    return shard_tails_are_too_wide(&state->curve, likely) ? ODDS_TOO_MUCH_WORK : ODDS_OK;
}

static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *tries) {
    shard_state *state = model->state;
    return shard_play(&state->player, job, &state->rules, random, tries);
}

static odds_model *set_of(const odds_model *model) {
    return &((shard_state *)model->state)->set;
}

static odds_status set_moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    (void)with_sd;
    return odds_mean_and_sd(set_of(model), job, out);
}

static odds_status set_tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    return odds_tails_at(set_of(model), job, tries, out);
}

static odds_status set_guess(odds_model *model, odds_job *job, double chance, double *tries) {
    odds_model *set = set_of(model);
    *tries = set->least;
    return set->methods->guess ? set->methods->guess(set, job, chance, tries) : ODDS_OK;
}

static const odds_methods METHODS = {.moments = moments,
                                     .tails = tails,
                                     .play = play,
                                     .guess = guess,
                                     .foresee = foresee,
                                     .rough_tails = search_tails,
                                     .rough_error = SHARD_SEARCH_ERROR};
static const odds_methods SET_METHODS = {
    .moments = set_moments, .tails = set_tails, .play = play, .guess = set_guess};

/* Where no token is ever earned the rules are often a plain set, which COUPON answers at any size.
 */
static odds_status prepare_set(const shard_gains *gains, odds_job *job, size_t rows_to_finish,
                               odds_model *set) {
    double *chance = odds_alloc(job, gains->rows, 2 * sizeof *chance);
    if (!chance) {
        return ODDS_NO_MEMORY;
    }
    double *missing = chance + gains->rows;
    for (size_t i = 0; i < gains->rows; i++) {
        chance[i] = gains->row[i].chance;
        missing[i] = gains->row[i].first > 0;
    }
    coupon_set coupon = {.chance = chance,
                         .missing = missing,
                         .rows = gains->rows,
                         .rows_to_finish = rows_to_finish,
                         .rolls = 1};
    return coupon_prepare(job, &coupon, set);
}

/* The one place that chooses a method. */
static odds_status aim(shard_state *state, odds_job *job, const shard_rules *rules,
                       odds_model *model) {
    double price = shard_total_price(rules), shortfall = price - rules->held;
    *model = (odds_model){
        .methods = &METHODS, .state = state, .progress_never_hurts = rules->income == 0};
    if (price >= ODDS_MAX_COUNT || shortfall <= 0) {
        return price >= ODDS_MAX_COUNT ? ODDS_OUT_OF_RANGE : ODDS_OK;
    }
    odds_free(job, state->gains.row);
    *state = (shard_state){.rules = *rules, .curve = state->curve, .player = state->player};
    odds_status status = shard_gains_build(&state->gains, job, rules, shortfall, rules->income);
    status = status == ODDS_OK ? shard_gains_span(&state->gains, job, &model->least, &model->worst)
                               : status;
    if (status != ODDS_OK || isinf(model->least)) {
        *model = (odds_model){&METHODS, state, .worst = INFINITY, .may_never_finish = true};
        return status;
    }
    size_t rows_to_finish = shard_rows_to_finish(&state->gains);
    if (rows_to_finish > 0) {
        model->methods = &SET_METHODS;
        return prepare_set(&state->gains, job, rows_to_finish, &state->set);
    }
    return shard_curve_aim(&state->curve, shortfall, rules->income)
               ? ODDS_OK
               : shard_curve_start(&state->curve, job, rules, shortfall);
}

odds_status shard_model(const shard_rules *rules, odds_job *job, odds_model *model) {
    shard_state *state = odds_alloc(job, 1, sizeof *state);
    if (!state) {
        return ODDS_NO_MEMORY;
    }
    state->rules = *rules;
    return aim(state, job, rules, model);
}

odds_status shard_aim_again(odds_model *model, odds_job *job, double held, double income) {
    shard_rules rules = ((const shard_state *)model->state)->rules;
    rules.held = held;
    rules.income = income;
    return aim(model->state, job, &rules, model);
}
