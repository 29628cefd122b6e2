#include "core/family/shard/shard.h"

#include "core/family/shard/plain_set.h"
#include "core/family/shard/play.h"
#include "core/family/shard/tails.h"
#include "core/model/moments_from_tails.h"

#include <math.h>

static const double WORK_PER_MEAN_GAIN = 20;

/* The rough mean is found to this ratio. It only tells the searches where to start. */
static const double ROUGH_RATIO = 1.05;

enum { REMEMBERED_TRIES = 1024 };

typedef struct {
    double tries; /* 0 for none */
    odds_tails tails;
} remembered;

typedef struct {
    shard_rules rules;
    shard_race race; /* with the income */
    odds_model set;  /* has methods where it answers in place of the curve */
    shard_curve curve;
    shard_player player;
    remembered *seen;     /* by tries, modulo REMEMBERED_TRIES */
    odds_moments moments; /* a mean of 0 until they are found */
    double rough_tries;   /* 0 until it is found */
} shard_state;

double shard_total_price(const shard_rules *rules) {
    double total = 0;
    for (size_t i = 0; i < rules->rows; i++) {
        total += rules->row[i].owned ? 0 : rules->row[i].price;
    }
    return total;
}

/* Where the mean gain comes within half a unit of the goal, which it may never pass. */
static odds_status find_rough_tries(const odds_model *model, odds_job *job) {
    shard_state *state = model->state;
    double early = model->least, late = fmin(model->worst, 1e308);
    while (state->rough_tries == 0 && late > ROUGH_RATIO * early) {
        if (!odds_spend(job, WORK_PER_MEAN_GAIN * (double)state->race.rows)) {
            return ODDS_TOO_MUCH_WORK;
        }
        double middle = sqrt(early) * sqrt(late);
        bool is_short = shard_race_mean_gain(&state->race, middle) < state->race.goal - 0.5;
        *(is_short ? &early : &late) = middle;
    }
    state->rough_tries = state->rough_tries > 0 ? state->rough_tries : early;
    return ODDS_OK;
}

static shard_curve *curve_of(const odds_model *model) {
    return &((shard_state *)model->state)->curve;
}

static odds_status hit_tails(odds_model *model, odds_job *job, double hits, odds_tails *out) {
    return shard_hit_tails(curve_of(model), job, hits, out);
}

/* Income makes the tails a staircase that few fits can follow, so the same tries come up again. */
static odds_status swept_tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    shard_state *state = model->state;
    remembered *seen = &state->seen[(size_t)fmod(tries, REMEMBERED_TRIES)];
    odds_status status = ODDS_OK;
    if (seen->tries != tries) {
        status = shard_coarse_tails(&state->curve, job, tries, true, &seen->tails);
        seen->tries = status == ODDS_OK ? tries : 0;
    }
    *out = seen->tails;
    return status;
}

static odds_status coarse_tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    return shard_coarse_tails(curve_of(model), job, tries, false, out);
}

static odds_status rough_guess(odds_model *model, odds_job *job, double chance, double *tries) {
    (void)chance;
    odds_status status = find_rough_tries(model, job);
    *tries = ((const shard_state *)model->state)->rough_tries;
    return status;
}

static const odds_methods COARSE = {.tails = coarse_tails, .guess = rough_guess};

static odds_status sum_tails(odds_model model, odds_job *job, const odds_methods *methods,
                             double rough, odds_moments *out) {
    model.methods = methods;
    return odds_moments_from_tails(&model, job, (odds_moments){rough, sqrt(rough) + rough / 8},
                                   out);
}

/* Without income only the hits count, and each ends a geometric run of tries. */
static odds_status find_moments(const odds_model *model, odds_job *job, odds_moments *out) {
    static const odds_methods BY_HITS = {.tails = hit_tails}, BY_TRIES = {.tails = swept_tails};
    shard_state *state = model->state;
    shard_hit_chance chance = state->curve.chance;
    if (state->rules.income > 0) {
        state->seen = odds_resize(job, state->seen, REMEMBERED_TRIES, sizeof *state->seen);
        return state->seen ? sum_tails(*model, job, &BY_TRIES, state->rough_tries, out)
                           : ODDS_NO_MEMORY;
    }
    if (chance.miss == 0) {
        return sum_tails(*model, job, &COARSE, state->rough_tries, out);
    }
    odds_model in_hits = *model;
    in_hits.worst = state->curve.paying_hits;
    odds_status status = sum_tails(in_hits, job, &BY_HITS, state->rough_tries * chance.hit, out);
    *out = (odds_moments){out->mean / chance.hit,
                          hypot(out->sd, sqrt(out->mean * chance.miss)) / chance.hit};
    return status;
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    shard_state *state = model->state;
    (void)with_sd;
    if (state->moments.mean > 0) {
        *out = state->moments;
        return ODDS_OK;
    }
    odds_status status = find_rough_tries(model, job);
    status = status == ODDS_OK ? find_moments(model, job, out) : status;
    state->moments = status == ODDS_OK ? *out : state->moments;
    return status;
}

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    return shard_tails(curve_of(model), job, tries, out);
}

/* A probe that strays into the far tail would build the finer ladders for nothing, so the coarse
 * one is searched first. */
static odds_status guess(odds_model *model, odds_job *job, double chance, double *tries) {
    odds_model coarse = *model;
    coarse.methods = &COARSE;
    odds_status status = odds_quantile(&coarse, job, fmax(chance, SHARD_COARSE_TAIL), tries);
    if (status == ODDS_OUT_OF_RANGE) {
        *tries = ODDS_MAX_COUNT;
        return ODDS_OK;
    }
    return status;
}

static odds_status foresee(odds_model *model, odds_job *job, double tries) {
    (void)job;
    const shard_state *state = model->state;
    double likely = fmin(tries, state->curve.paying_hits / state->curve.chance.hit);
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

static const odds_methods METHODS = {moments, tails, play, guess, foresee};
static const odds_methods SET_METHODS = {set_moments, set_tails, play, set_guess, NULL};

odds_status shard_model(const shard_rules *rules, odds_job *job, odds_model *model) {
    *model = (odds_model){.methods = &METHODS};
    double price = shard_total_price(rules), shortfall = price - rules->held;
    if (price >= ODDS_MAX_COUNT) {
        return ODDS_OUT_OF_RANGE;
    }
    if (shortfall <= 0) {
        return ODDS_OK;
    }
    shard_state *state = odds_alloc(job, 1, sizeof *state);
    if (!state) {
        return ODDS_NO_MEMORY;
    }
    state->rules = *rules;
    model->state = state;
    odds_status status = shard_race_build(&state->race, job, rules, shortfall, rules->income);
    if (status == ODDS_OK) {
        status = shard_race_span(&state->race, job, &model->least, &model->worst);
    }
    if (status == ODDS_OK && isinf(model->least)) {
        *model = (odds_model){&METHODS, state, .worst = INFINITY, .may_never_finish = true};
        return ODDS_OK;
    }
    status = status == ODDS_OK ? shard_plain_set(&state->race, job, &state->set) : status;
    if (state->set.methods) {
        model->methods = &SET_METHODS;
        return status;
    }
    return status == ODDS_OK ? shard_curve_start(&state->curve, job, rules, shortfall) : status;
}
