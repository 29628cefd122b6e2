#include "core/family/pack/pack.h"

#include "core/dist/normal.h"
#include "core/family/pack/inclusion_exclusion.h"
#include "core/family/pack/moments.h"
#include "core/family/pack/play.h"
#include "core/family/pack/walk.h"

#include <math.h>

/* Most questions are answered by a walk that drops chances below SHALLOW_CUT. All that it drops
 * comes to less than 1e-31, so it serves down to SHALLOW_TAIL; the rest need the deep walk. */
static const double SHALLOW_CUT = 1e-44 * PMF_ONE, SHALLOW_TAIL = 1e-17;

/* A count of useful packs that weighs this little beside the sum so far ends the sum. */
static const double LAST_WEIGHT = 1e-18;

/* A binomial count is further than this many square roots below its mean with chance < 1e-340. */
static const double SURELY_WITHIN = 40;

/* The estimate of a walk's cost is rough, so only what is well past the limit is not attempted. */
static const double HOPELESS = 3;

static const double WORK_PER_COUNT = 6;

typedef struct {
    pack_rules rules;
    odds_moments moments; /* a mean of 0 until they are found */
    pack_series series;
    pack_walk shallow, deep;
    odds_pmf useful_packs;
} pack_state;

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    pack_state *state = model->state;
    (void)with_sd;
    odds_status status =
        state->moments.mean > 0 ? ODDS_OK : pack_moments(&state->rules, job, &state->moments);
    *out = state->moments;
    return status;
}

static double mean_useful_packs(const pack_walk *walk, double packs) {
    return packs * walk->useful.filled * walk->useful.share;
}

/* Averages the walk's tails over the binomial number of packs that are useful. */
static odds_status mix_over_useful_packs(pack_walk *walk, odds_job *job, const odds_pmf *counts,
                                         odds_tails *out) {
    if (!odds_spend(job, WORK_PER_COUNT * (double)counts->count)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_sum done = {0}, pending = {0};
    for (int64_t i = 0; i < counts->count; i++) {
        double weight = counts->weight[i];
        if (weight < LAST_WEIGHT * done.rounded) {
            break;
        }
        odds_tails tails;
        odds_status status = pack_walk_tails(walk, job, (double)(counts->first + i), &tails);
        if (status != ODDS_OK) {
            return status;
        }
        odds_sum_add(&done, weight * tails.done);
        odds_sum_add(&pending, weight * tails.pending);
    }
    *out = (odds_tails){odds_sum_value(done) / PMF_ONE, odds_sum_value(pending) / PMF_ONE};
    return ODDS_OK;
}

static odds_status walk_tails(pack_state *state, pack_walk *walk, odds_job *job, double packs,
                              odds_tails *out) {
    odds_status status = pack_walk_start(walk, job, &state->rules);
    if (status != ODDS_OK) {
        return status;
    }
    double mean = mean_useful_packs(walk, packs);
    if (mean > (double)walk->curve.count + PACK_BLOCK * PACK_BLOCK &&
        pack_walk_work(walk, &state->rules, mean) > HOPELESS * job->work_left) {
        return ODDS_TOO_MUCH_WORK;
    }
    status = pack_walk_tails(walk, job, floor(fmax(0, mean - SURELY_WITHIN * sqrt(mean))), out);
    if (status != ODDS_OK || out->pending == 0) {
        return status;
    }
    const double lift = 0x1p100; /* the chance of a useful pack might underflow by itself */
    pmf_rolls rolls = {packs, lift * walk->useful.filled * walk->useful.share,
                       lift * walk->useful.idle, 0, INFINITY};
    status = pmf_binomial(&state->useful_packs, job, rolls, walk->cut);
    return status == ODDS_OK ? mix_over_useful_packs(walk, job, &state->useful_packs, out) : status;
}

/* The one place that chooses a method. */
static odds_status tails(odds_model *model, odds_job *job, double packs, odds_tails *out) {
    pack_state *state = model->state;
    bool settled;
    odds_status status =
        pack_series_tails(&state->series, job, &state->rules, packs, out, &settled);
    if (status != ODDS_OK || settled) {
        return status;
    }
    status = walk_tails(state, &state->shallow, job, packs, out);
    bool wants_pending = !job->is_searching && !job->ignores_far_tail;
    if (status != ODDS_OK || fmin(out->done, wants_pending ? out->pending : 1) >= SHALLOW_TAIL) {
        return status;
    }
    return walk_tails(state, &state->deep, job, packs, out);
}

static odds_status foresee(odds_model *model, odds_job *job, double packs) {
    pack_state *state = model->state;
    odds_status status = pack_walk_start(&state->shallow, job, &state->rules);
    if (status != ODDS_OK) {
        return status;
    }
    double steps = mean_useful_packs(&state->shallow, packs);
    bool fits = pack_walk_work(&state->shallow, &state->rules, steps) <= ODDS_WORK_LIMIT;
    return fits ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

/* The pieces still missing are nearly Poisson, so the mean at which fewer than r are is a gamma
 * quantile (Wilson and Hilferty, 1931). Early on their spread is narrower, as in pack_walk_work. */
static odds_status guess(odds_model *model, odds_job *job, double chance, double *packs) {
    (void)job;
    const pack_rules *rules = &((const pack_state *)model->state)->rules;
    double missing = rules->kinds - rules->have, r = rules->kinds - rules->goal + 1,
           left = r / missing;
    double narrowing = sqrt(fmax(1 - (1 - rules->fill * log(left)) * left, 0));
    double root = 1 - 1 / (9 * r) - narrowing * rough_normal_score(chance) / (3 * sqrt(r));
    double mean =
        r == 1 ? -log(chance) : fmax(r * root * root * root, r * pow(1 - chance, 1 / r) / 3);
    *packs = fmax(log(mean / missing) / log1p(-pack_chance_of_piece(rules)), 0);
    return ODDS_OK;
}

static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *packs) {
    return pack_play(&((const pack_state *)model->state)->rules, job, random, packs);
}

static const odds_methods METHODS = {
    .moments = moments, .tails = tails, .play = play, .guess = guess, .foresee = foresee};

odds_status pack_model(const pack_rules *rules, odds_job *job, odds_model *model) {
    *model = (odds_model){.methods = &METHODS, .progress_never_hurts = true};
    if (rules->have >= rules->goal) {
        return ODDS_OK;
    }
    pack_state *state = odds_alloc(job, 1, sizeof *state);
    if (!state) {
        return ODDS_NO_MEMORY;
    }
    state->rules = *rules;
    state->shallow.cut = SHALLOW_CUT;
    state->deep.cut = PMF_DEEPEST;
    model->state = state;
    model->least = ceil((rules->goal - rules->have) / rules->size);
    /* Any other pack can hold nothing new, time after time. */
    model->worst = rules->fill == 1 && rules->size >= rules->goal ? 1 : INFINITY;
    model->may_never_finish = rules->fill == 0;
    return ODDS_OK;
}

double pack_mean_owned(const pack_rules *rules, double packs) {
    double found = packs > 0 ? -expm1(packs * log1p(-pack_chance_of_piece(rules))) : 0;
    return rules->have + (rules->kinds - rules->have) * found;
}
