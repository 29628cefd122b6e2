/* With S(n) = P(T > n), and any n by which next to nobody is done,
 *
 *     E[T - n]     = the sum of weight miss^n / hit,
 *     E[(T - n)^2] = the sum of weight miss^n (1 + miss) / hit^2.
 *
 * The later that n, the less these cancel. Where they still do, n is later yet, and each k below it
 * takes P(T <= k) from the first and adds (2 (n - k) - 1) P(T <= k) to the second. */
#include "core/model/inclusion_exclusion.h"

#include "core/numeric/search.h"

#include <float.h>
#include <math.h>

static const double WORK_PER_TERM = 4, WORK_PER_SUMMAND = 40, WORK_PER_MOMENT = 120;

/* One double-double operation, and how far within the promised accuracy an answer must be. */
static const double ROUNDING = 0x1p-104, TOLERANCE = 2e-13, VARIANCE_TOLERANCE = 2e-11;

/* A term this many e-foldings below the slowest one is lost in that one's rounding. */
static const double NEGLIGIBLE = 90;

/* Within these, no product leaves the range in which double-double keeps its digits. */
static const double LEAST_HIT = 1e-30, MOST_WEIGHT = 1e200, LEAST_TAIL = 1e-270;

/* Neither PROB nor INV can show this much in the upper tail. */
static const double UNSEEN_TAIL = 1e-20;

#define ROUGH_ERROR 1e-12

/* For the moments, the other model is asked about no more tries than this, one by one. Its
 * answers have this relative error. */
static const double MOST_EARLY_TRIES = 500, EARLY_ERROR = 1e-13;

typedef struct {
    double log_weight, log_miss;
    odds_dd power; /* miss^tries, unless the term is negligible there */
} term_note;

typedef struct {
    odds_signed_sum sum;
    term_note *note;
    double slowest; /* the largest log_miss */

    double tries, steps; /* of the powers, and the roundings that they have gathered */

    bool has_looked;
    double start; /* tries by which next to nobody is done, or -1 if the sum cannot show any */
} signed_model;

odds_trial odds_trial_both(odds_trial a, odds_trial b) {
    if (a.hit.hi + b.hit.hi > 0.5) {
        odds_dd miss = dd_mul(a.miss, b.miss);
        return (odds_trial){dd_add_double(dd_negate(miss), 1), miss};
    }
    odds_dd hit = dd_add_quickly(a.hit, dd_mul(a.miss, b.hit));
    return (odds_trial){hit, dd_add_double(dd_negate(hit), 1)};
}

odds_trial odds_trial_times(odds_trial once, double times) {
    odds_trial all = {dd_of(0), dd_of(1)};
    for (uint64_t rest = (uint64_t)times; rest > 0; rest /= 2) {
        all = rest % 2 ? odds_trial_both(all, once) : all;
        once = rest > 1 ? odds_trial_both(once, once) : once;
    }
    return all;
}

static bool matters(const signed_model *self, const term_note *note, double tries) {
    return tries == 0 || note->log_weight + tries * (note->log_miss - self->slowest) > -NEGLIGIBLE;
}

/* A curve goes on from its last point. */
static odds_status raise_to(signed_model *self, odds_job *job, double tries) {
    bool goes_on = tries >= self->tries && tries - self->tries < self->tries / 16;
    double stride = goes_on ? tries - self->tries : tries, terms = 0;
    for (size_t i = 0; i < self->sum.terms; i++) {
        terms += matters(self, &self->note[i], tries);
    }
    double products = 1 + 1.5 * log2(stride + 1);
    if (!odds_spend(job, WORK_PER_TERM * (double)self->sum.terms +
                             terms * (WORK_PER_SUMMAND + ODDS_WORK_PER_BOTH * products))) {
        return ODDS_TOO_MUCH_WORK;
    }
    for (size_t i = 0; i < self->sum.terms; i++) {
        term_note *note = &self->note[i];
        if (matters(self, note, tries)) {
            odds_dd more = odds_trial_times(self->sum.term[i].trial, stride).miss;
            note->power = goes_on ? dd_mul(note->power, more) : more;
        }
    }
    self->steps = (goes_on ? self->steps : 0) + products;
    self->tries = tries;
    return ODDS_OK;
}

typedef struct {
    odds_dd value;
    double error;
} bounded;

/* A chance's relative error grows in its power by the power's logarithm. */
static void add_term(const signed_model *self, const term_note *note, odds_dd term, bounded *sum) {
    double growth = self->tries > 0 && term.hi != 0 ? 1 - self->tries * note->log_miss : 1;
    sum->value = dd_add_quickly(sum->value, term);
    sum->error += ROUNDING * (fabs(term.hi) * (growth * self->sum.roundings + self->steps) +
                              fabs(sum->value.hi) / 4);
}

static odds_status sum_tails(signed_model *self, odds_job *job, double tries, odds_tails *out,
                             double *error) {
    *out = (odds_tails){0, 1};
    *error = INFINITY;
    odds_status status = tries > 0x1p63 ? ODDS_OK : raise_to(self, job, tries);
    if (status != ODDS_OK || tries > 0x1p63) {
        return status;
    }
    bounded pending = {dd_of(0), 0};
    for (size_t i = 0; i < self->sum.terms; i++) {
        const term_note *note = &self->note[i];
        if (matters(self, note, tries)) {
            add_term(self, note, dd_mul(self->sum.term[i].weight, note->power), &pending);
        }
    }
    *out = (odds_tails){dd_add_double(dd_negate(pending.value), 1).hi, pending.value.hi};
    *error = pending.error;
    return ODDS_OK;
}

/* So far out, double-double would underflow. Plain doubles do, unless the slowest terms cancel. */
static odds_status sum_far_tails(const signed_model *self, odds_job *job, double tries,
                                 odds_tails *out, double *error) {
    if (!odds_spend(job, WORK_PER_SUMMAND * (double)self->sum.terms)) {
        return ODDS_TOO_MUCH_WORK;
    }
    double pending = 0, size = 0;
    for (size_t i = 0; i < self->sum.terms; i++) {
        double term = exp(self->note[i].log_weight + tries * self->note[i].log_miss);
        pending += copysign(term, self->sum.term[i].weight.hi);
        size += term;
    }
    *out = (odds_tails){1, fmax(pending, 0)};
    *error = size - out->pending;
    return ODDS_OK;
}

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    signed_model *self = model->state;
    double error = 0;
    odds_status status = tries * self->slowest < log(LEAST_TAIL)
                             ? sum_far_tails(self, job, tries, out, &error)
                             : sum_tails(self, job, tries, out, &error);
    double unseen = job->ignores_far_tail || job->is_searching ? UNSEEN_TAIL : DBL_MIN;
    if (status != ODDS_OK || error <= TOLERANCE * fmin(out->done, out->pending) ||
        (error <= unseen && out->done > 0.5)) {
        return status;
    }
    return odds_standby_tails(&self->sum.other, job, tries, out);
}

/* Looks between the tries that are too few for the sum and those by which some are done. */
static odds_status find_start(signed_model *self, odds_job *job, double least) {
    odds_search search = {.fails = least - 2, .holds = ceil(-NEGLIGIBLE / self->slowest) + least};
    double start = -1;
    bool goes_on = !self->has_looked && odds_search_try(&search, least - 1);
    for (; goes_on; goes_on = start < 0 && odds_search_whole(&search)) {
        odds_tails at;
        double error = 0;
        odds_status status = sum_tails(self, job, search.at, &at, &error);
        if (status != ODDS_OK) {
            return status;
        }
        bool some_are_done = at.done - error > TOLERANCE / 2;
        start = !some_are_done && error < TOLERANCE / 4 ? search.at : -1;
        odds_search_tell(&search, some_are_done);
    }
    self->start = self->has_looked ? self->start : start;
    self->has_looked = true;
    return ODDS_OK;
}

static odds_status rough_tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    signed_model *self = model->state;
    double error = 0;
    odds_status status = sum_tails(self, job, tries, out, &error);
    if (status != ODDS_OK || error <= ROUGH_ERROR) {
        *out = (odds_tails){fmin(fmax(out->done, 0), 1), fmin(fmax(out->pending, 0), 1)};
        return status;
    }
    *out = (odds_tails){0, 1};
    status = find_start(self, job, model->least);
    return status != ODDS_OK || tries <= self->start ? status
                                                     : odds_tails_at(model, job, tries, out);
}

/* What the players who are done within `tries` add to the moments about it. */
typedef struct {
    double tries, first, second;
    bool is_known; /* else they are taken to be none */
} early_part;

/* From the first tries at which the sum holds. Unknown if those are too many. */
static odds_status find_early_part(odds_model *model, odds_job *job, early_part *out) {
    signed_model *self = model->state;
    odds_search search = {.fails = model->least - 1, .holds = model->least + MOST_EARLY_TRIES};
    odds_status status = ODDS_OK;
    odds_tails at = {0, 1};
    *out = (early_part){.is_known = false};
    while (status == ODDS_OK && odds_search_whole(&search)) {
        double error = 0;
        status = sum_tails(self, job, search.at, &at, &error);
        odds_search_tell(&search, error < TOLERANCE / 4);
        out->is_known = out->is_known || error < TOLERANCE / 4;
    }
    out->tries = search.holds;
    int early = out->is_known ? (int)(out->tries - model->least) : 0;
    for (int ago = 1; status == ODDS_OK && ago <= early; ago++) {
        status = odds_standby_tails(&self->sum.other, job, out->tries - ago, &at);
        out->first -= at.done;
        out->second += (2 * ago - 1) * at.done;
    }
    return status;
}

/* False in `is_sure` if they cannot be vouched for. */
static odds_status sum_moments(signed_model *self, odds_job *job, early_part part, bool with_sd,
                               odds_moments *out, bool *is_sure) {
    odds_status status = raise_to(self, job, part.tries);
    if (status != ODDS_OK || !odds_spend(job, WORK_PER_MOMENT * (double)self->sum.terms)) {
        return ODDS_TOO_MUCH_WORK;
    }
    bounded first = {dd_of(part.first), -EARLY_ERROR * part.first};
    bounded second = {dd_of(part.second), EARLY_ERROR * part.second}, pending = {dd_of(0), 0};
    for (size_t i = 0; i < self->sum.terms; i++) {
        const odds_term *term = &self->sum.term[i];
        const term_note *note = &self->note[i];
        if (matters(self, note, part.tries)) {
            odds_dd now = dd_mul(term->weight, note->power), wait = dd_div(now, term->trial.hit);
            odds_dd square = dd_mul(wait, dd_add_double(term->trial.miss, 1));
            add_term(self, note, now, &pending);
            add_term(self, note, wait, &first);
            add_term(self, note, dd_div(square, term->trial.hit), &second);
        }
    }
    double early = part.is_known ? 0 : fabs(dd_add_double(pending.value, -1).hi) + pending.error;
    double mean = part.tries + first.value.hi;
    double variance = dd_sub(second.value, dd_mul(first.value, first.value)).hi;
    double mean_error = first.error + early * part.tries;
    double variance_error =
        second.error + 2 * fabs(first.value.hi) * mean_error + early * part.tries * part.tries;
    *out = (odds_moments){mean, sqrt(fmax(variance, 0))};
    *is_sure = mean_error <= TOLERANCE * mean &&
               (!with_sd || variance_error <= VARIANCE_TOLERANCE * variance);
    return ODDS_OK;
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    signed_model *self = model->state;
    bool is_sure = false;
    odds_status status = find_start(self, job, model->least);
    if (status == ODDS_OK && self->start >= 0) {
        status = sum_moments(self, job, (early_part){.tries = self->start}, with_sd, out, &is_sure);
    }
    early_part part = {.is_known = false};
    status = status == ODDS_OK && !is_sure ? find_early_part(model, job, &part) : status;
    if (status == ODDS_OK && part.is_known) {
        status = sum_moments(self, job, part, with_sd, out, &is_sure);
    }
    return status != ODDS_OK || is_sure ? status
                                        : odds_standby_moments(&self->sum.other, job, with_sd, out);
}

/* Where the slowest terms alone would leave 1 - chance, were they independent of one another. */
static odds_status guess(odds_model *model, odds_job *job, double chance, double *tries) {
    (void)job;
    const signed_model *self = model->state;
    double weight = 0;
    for (size_t i = 0; i < self->sum.terms; i++) {
        weight += self->note[i].log_miss > 1.5 * self->slowest ? self->sum.term[i].weight.hi : 0;
    }
    *tries = log1p(-pow(chance, 1 / fmin(fmax(weight, 1), 1000))) / self->slowest;
    *tries = isfinite(*tries) ? *tries : -NEGLIGIBLE / self->slowest;
    return ODDS_OK;
}

static const odds_methods METHODS = {.moments = moments,
                                     .tails = tails,
                                     .guess = guess,
                                     .rough_tails = rough_tails,
                                     .rough_error = ROUGH_ERROR};

/* False if a term is out of range, or if every try is sure to finish. */
static bool take_notes(signed_model *self) {
    self->slowest = -INFINITY;
    for (size_t i = 0; i < self->sum.terms; i++) {
        const odds_term *term = &self->sum.term[i];
        double hit = term->trial.hit.hi, weight = fabs(term->weight.hi);
        if (!(hit >= LEAST_HIT && weight <= MOST_WEIGHT)) {
            return false;
        }
        self->note[i].log_weight = log(weight);
        self->note[i].log_miss = hit < 0.5 ? log1p(-hit) : log(term->trial.miss.hi);
        self->slowest = fmax(self->slowest, self->note[i].log_miss);
    }
    return self->slowest > log(LEAST_HIT);
}

odds_status odds_inclusion_exclusion(odds_job *job, odds_signed_sum sum, double least,
                                     odds_model *model) {
    signed_model *self = odds_alloc(job, 1, sizeof *self);
    term_note *note = odds_alloc(job, sum.terms, sizeof *note);
    if (!self || !note) {
        return ODDS_NO_MEMORY;
    }
    if (!odds_spend(job, WORK_PER_SUMMAND * (double)sum.terms)) {
        return ODDS_TOO_MUCH_WORK;
    }
    *self = (signed_model){.sum = sum, .note = note};
    if (!take_notes(self)) {
        return ODDS_OUT_OF_RANGE;
    }
    *model = (odds_model){.methods = &METHODS, .state = self, .least = least, .worst = INFINITY};
    return ODDS_OK;
}
