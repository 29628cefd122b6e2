/* Drops that are stacks: the rolls needed are the first passage of what a roll gives. */
#include "core/family/drop/drop.h"

#include "core/model/first_passage.h"
#include "core/model/rolls.h"

#include <float.h>

/* A row of chances this long fills a sixth of the job's memory. */
static const double MOST_UNITS = 5e6;

typedef struct {
    drop_item item;
    double min, max;
    odds_pmf gain;       /* of one roll */
    odds_model in_rolls; /* its first passage */
} stacks;

/* Those of the first passage of what a whole try gives. */
static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    stacks *s = model->state;
    odds_mark mark = odds_take_mark(job);
    odds_pmf gain = {0};
    odds_model passage;
    double cut = fmax(1e-30 * PMF_ONE * s->item.chance, PMF_DEEPEST);
    odds_status status =
        odds_capped_sum(job, s->gain, s->item.rolls, (int64_t)s->item.need, cut, &gain);
    status = status == ODDS_OK ? odds_first_passage(job, gain, s->item.need, &passage) : status;
    if (status == ODDS_OK) {
        status =
            with_sd ? odds_mean_and_sd(&passage, job, out) : odds_mean(&passage, job, &out->mean);
    }
    odds_release(job, mark);
    return status;
}

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    stacks *s = model->state;
    double rolls = tries * s->item.rolls;
    odds_status status = odds_tails_at(&s->in_rolls, job, fmin(rolls, DBL_MAX), out);
    /* Rolls past the largest double matter only to rates near 1e-300. */
    return status == ODDS_OK && isinf(rolls) && out->pending > 0 ? ODDS_OUT_OF_RANGE : status;
}

static odds_status guess(odds_model *model, odds_job *job, double chance, double *tries) {
    stacks *s = model->state;
    odds_status status = s->in_rolls.methods->guess(&s->in_rolls, job, chance, tries);
    *tries /= s->item.rolls;
    return status;
}

static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *tries) {
    const stacks *s = model->state;
    odds_wait wait = odds_wait_for(s->item.chance, s->item.miss);
    double rolls = 0;
    for (double units = 0; units < s->item.need;) {
        if (!odds_spend(job, ODDS_WAIT_WORK + 5)) {
            return ODDS_TOO_MUCH_WORK;
        }
        rolls += odds_random_wait(random, wait);
        units += s->min + floor(odds_random_unit(random) * (s->max - s->min + 1));
    }
    *tries = odds_tries_for(rolls, s->item.rolls);
    return isfinite(rolls) ? ODDS_OK : ODDS_OUT_OF_RANGE;
}

/* What one roll gives, out of PMF_ONE, with stacks past the need counted as the need. */
static odds_status gain_of_roll(odds_job *job, const stacks *s, odds_pmf *gain) {
    double top = fmin(s->max, s->item.need),
           each = s->item.chance * PMF_ONE / (s->max - s->min + 1);
    odds_status status = pmf_zeros(gain, job, 0, (int64_t)top + 1);
    for (int64_t size = (int64_t)s->min; size <= (int64_t)top && status == ODDS_OK; size++) {
        gain->weight[size] = each * ((double)size < top ? 1 : s->max - top + 1);
    }
    if (status == ODDS_OK) {
        gain->weight[0] += s->item.miss * PMF_ONE;
    }
    return status;
}

odds_status drop_stacks(odds_job *job, drop_item item, double min, double max, odds_model *model) {
    static const odds_methods METHODS = {
        .moments = moments, .tails = tails, .play = play, .guess = guess};
    stacks *s = odds_alloc(job, 1, sizeof *s);
    if (!s) {
        return ODDS_NO_MEMORY;
    }
    *s = (stacks){.item = item, .min = min, .max = max};
    double fewest = odds_tries_for(item.need, fmax(max, 1));
    double most = min > 0 ? odds_tries_for(item.need, min) : INFINITY;
    if (fewest == most || max == 0 || item.chance == 0 || item.need == 0) {
        s->item =
            (drop_item){max > 0 ? item.chance : 0, max > 0 ? item.miss : 1, fewest, item.rolls};
        *model = drop_model(&s->item); /* the sizes do not matter */
        return ODDS_OK;
    }
    odds_status status =
        item.need <= MOST_UNITS ? gain_of_roll(job, s, &s->gain) : ODDS_TOO_MUCH_WORK;
    status = status == ODDS_OK ? odds_first_passage(job, s->gain, item.need, &s->in_rolls) : status;
    *model = (odds_model){.methods = &METHODS,
                          .state = s,
                          .least = odds_tries_for(fewest, item.rolls),
                          .worst = item.miss > 0 ? INFINITY : odds_tries_for(most, item.rolls),
                          .progress_never_hurts = true};
    return status;
}
