/* INV, the least whole n with P(T <= n) >= chance, in as few PROBs as can be: the secant method on
 * the log-odds from a model's guess, within a bracket that falls back on doubling and halving. */
#include "core/model/model.h"

#include <assert.h>
#include <float.h>
#include <math.h>

static const double TIE = 1e-12;

/* A cached curve costs as much as its furthest point, so the climb overshoots by little. */
static const double CREEP = 1.0 / 16;

/* Interpolated steps before the search falls back on doubling and halving alone. */
enum { MAX_INTERPOLATIONS = 12 };

bool odds_reaches(odds_tails tails, double chance) {
    if (chance <= 0.5) {
        return tails.done >= chance * (1 - TIE - DBL_EPSILON);
    }
    return tails.pending <= (1 - chance) * (1 + TIE) + DBL_EPSILON / 2;
}

typedef struct {
    double tries;
    double gap; /* log-odds of being done, less those of the target: smooth, and 0 at the answer */
} probe;

typedef struct {
    double short_of; /* the most tries known to fall short */
    double enough;   /* the fewest known to reach the chance, or INFINITY */
    probe last, before;
    int probes;
    bool has_fallen_short, has_reached;
} search;

static double target_log_odds(double chance) {
    if (chance <= 0.5) {
        return log(chance * (1 - TIE) / (1 - chance));
    }
    return log(chance / ((1 - chance) * (1 + TIE) + DBL_EPSILON / 2));
}

/* Where the line through the last two probes meets the target; NaN where it says nothing. */
static double interpolate(const search *s) {
    double slope = (s->last.gap - s->before.gap) / (s->last.tries - s->before.tries);
    if (s->probes < 2 || s->probes > MAX_INTERPOLATIONS || !(slope > 0) || isinf(slope)) {
        return NAN;
    }
    return ceil(s->last.tries - s->last.gap / slope);
}

static double halve(const search *s) {
    return s->short_of + floor((s->enough - s->short_of) / 2);
}

static double step_from_guess(const search *s) {
    /* The first stride is a neighbour, unless the answer is so large that neighbours' chances
     * differ by less than their rounding. */
    double stride = fmax(1, floor(s->last.tries * 1e-7));
    if (s->probes > 1) {
        stride = 4 * fabs(s->last.tries - s->before.tries);
    }
    double next = interpolate(s);
    if (next >= s->short_of && next <= s->enough + 1) {
        return fmin(next, 4 * s->last.tries + 16);
    }
    if (!s->has_reached) {
        return fmin(s->short_of + stride, halve(s));
    }
    return s->has_fallen_short ? halve(s) : fmax(s->enough - stride, halve(s));
}

static double step_along_curve(const search *s, double least) {
    return fmin(s->short_of + 1 + floor(fmax(s->short_of - least, 0) * CREEP), halve(s));
}

/* A rough tail settles the matter unless it is too close to the chance. */
static odds_status probe_at(odds_model *model, odds_job *job, double tries, double chance,
                            odds_tails *out) {
    double error = model->methods->rough_error + TIE;
    if (model->methods->rough_tails && fmin(chance, 1 - chance) > 100 * error) {
        odds_status status = model->methods->rough_tails(model, job, tries, out);
        if (status != ODDS_OK || fabs(out->done - chance) > 2 * error) {
            return status;
        }
    }
    return odds_tails_at(model, job, tries, out);
}

static odds_status find(odds_model *model, odds_job *job, double chance, double *tries) {
    search s = {.short_of = model->least - 1,
                .enough = model->worst <= ODDS_MAX_COUNT ? ceil(model->worst) : INFINITY};
    bool guessed = model->methods->guess != NULL;
    double next = model->least, target = target_log_odds(chance);
    odds_status status = guessed ? model->methods->guess(model, job, chance, &next) : ODDS_OK;
    while (status == ODDS_OK && s.enough - s.short_of > 1) {
        if (s.short_of >= ODDS_MAX_COUNT) {
            return ODDS_OUT_OF_RANGE;
        }
        next = fmin(fmax(ceil(next), s.short_of + 1), fmin(s.enough - 1, ODDS_MAX_COUNT));
        assert(next > s.short_of && next < s.enough);
        odds_tails tails;
        status = probe_at(model, job, next, chance, &tails);
        if (status != ODDS_OK) {
            break;
        }
        if (odds_reaches(tails, chance)) {
            s.enough = next;
            s.has_reached = true;
        } else {
            s.short_of = next;
            s.has_fallen_short = true;
        }
        if (s.enough - s.short_of <= 1) {
            break; /* planning a step costs as much as a simple PROB */
        }
        if (guessed) {
            s.before = s.last;
            s.last = (probe){next, log(tails.done / tails.pending) - target};
            s.probes++;
        }
        next = guessed ? step_from_guess(&s) : step_along_curve(&s, model->least);
    }
    *tries = s.enough;
    return status;
}

odds_status odds_quantile(odds_model *model, odds_job *job, double chance, double *tries) {
    *tries = 0;
    if (chance == 0) {
        return ODDS_OK;
    }
    if (model->may_never_finish &&
        (chance == 1 || !odds_reaches((odds_tails){model->ever, 1 - model->ever}, chance))) {
        return ODDS_UNREACHABLE;
    }
    if (chance == 1 || model->least == model->worst) {
        *tries = ceil(model->worst);
        if (isinf(model->worst)) {
            return ODDS_NO_WORST_CASE;
        }
        return model->worst <= ODDS_MAX_COUNT ? ODDS_OK : ODDS_OUT_OF_RANGE;
    }
    if (model->least > ODDS_MAX_COUNT) {
        return ODDS_OUT_OF_RANGE;
    }
    bool was_searching = job->is_searching;
    job->is_searching = true;
    odds_status status = find(model, job, chance, tries);
    job->is_searching = was_searching;
    return status;
}
