#include "core/model/combine/lattice.h"

#include "core/model/combine/part.h"
#include "core/model/combine/tail_fit.h"
#include "core/numeric/sum.h"

#include <assert.h>
#include <float.h>
#include <math.h>

static const double WORK_PER_POINT = 10, WORK_PER_TERM = 1.5;

/* Up to here it is quicker to fill a lattice than to look ahead for its end. */
static const double SHORT_LATTICE = 65536;

/* By Chebyshev, a part may well be unfinished this many SDs past its mean. */
static const double SDS_IN_BULK = 8;

/* A lattice that grows does so by this factor at least, since its model may start again each time.
 */
static const double GROWTH = 1.25;

/* A point costs about as much as this many points of a convolved curve. */
static const double POINTS_PER_QUESTION = 32;

/* Fitting pays where a tail costs several times a fitted one, and the rest would be felt. */
static const double DEAR_POINT = 4 * TAIL_FIT_WORK, DEAR_REST = 2e7;

/* Whether those who have yet to finish, and ever will, are too few to matter. */
static bool is_settled(const odds_model *model, const odds_job *job, odds_tails tails) {
    bool needs_pending = !job->ignores_far_tail && !job->is_searching;
    if (!model->may_never_finish) {
        return tails.pending < (needs_pending ? 1e-312 : 1e-30);
    }
    double smaller = needs_pending ? fmin(model->ever, tails.pending) : model->ever;
    return model->ever * (1 + DBL_EPSILON) - tails.done <= 1e-13 * smaller;
}

odds_lattice lattice_of(odds_model *model, double step) {
    assert(step >= 1);
    return (odds_lattice){.model = model, .origin = ceil(model->least / step) * step, .step = step};
}

double lattice_points_to(const odds_lattice *lattice, double tries) {
    double whole_steps = tries < ODDS_MAX_COUNT ? tries - fmod(tries, lattice->step) : tries;
    return tries < lattice->origin ? 0 : floor((whole_steps - lattice->origin) / lattice->step) + 1;
}

static double tries_at(const odds_lattice *lattice, double point) {
    return lattice->origin + point * lattice->step;
}

/* Doubles from past the bulk until the tails have settled. */
static double find_end(odds_lattice *lattice, odds_job *job, double points) {
    odds_moments rough = {0, 0};
    if (!lattice->model->may_never_finish && !odds_rough_moments(lattice->model, job, &rough)) {
        return points;
    }
    double end =
        fmax(lattice_points_to(lattice, rough.mean + SDS_IN_BULK * rough.sd), SHORT_LATTICE / 64);
    double furthest = job->furthest_tries, questions = job->questions;
    job->furthest_tries = job->questions = 0;
    odds_loan loan = odds_lend(job, ODDS_WORK_LIMIT / 16);
    odds_tails tails = {0, 1};
    while (end < fmin(points, LATTICE_MAX_POINTS) &&
           odds_tails_at(lattice->model, job, tries_at(lattice, end - 1), &tails) == ODDS_OK &&
           !is_settled(lattice->model, job, tails)) {
        end *= 2;
    }
    odds_end_loan(job, loan);
    job->furthest_tries = furthest;
    job->questions = questions;
    return end < points && is_settled(lattice->model, job, tails) ? end : points;
}

void lattice_look_for_end(odds_lattice *lattice, odds_job *job, double points) {
    if (!lattice->is_complete && lattice->end == 0 &&
        points > GROWTH * (double)lattice->mass.count) {
        double end = find_end(lattice, job, points);
        lattice->end = end < points ? end : 0;
    }
}

double lattice_span(odds_lattice *lattice, odds_job *job, double points) {
    if (lattice->is_complete) {
        return fmin(points, (double)lattice->mass.count);
    }
    points = fmin(points, lattice_points_to(lattice, lattice->model->worst));
    if (points > SHORT_LATTICE) {
        lattice_look_for_end(lattice, job, points);
    }
    return lattice->end > 0 ? fmin(points, lattice->end) : points;
}

static odds_status make_room(odds_lattice *lattice, odds_job *job, double points) {
    if (points > LATTICE_MAX_POINTS) {
        return ODDS_TOO_MUCH_WORK;
    }
    if (tries_at(lattice, points - 1) > ODDS_MAX_COUNT) {
        return ODDS_OUT_OF_RANGE;
    }
    if (points <= (double)lattice->mass.room) {
        return ODDS_OK;
    }
    odds_tails *tails = odds_resize(job, lattice->tails, (size_t)points, sizeof *tails);
    lattice->tails = tails ? tails : lattice->tails;
    double *weight =
        tails ? odds_resize(job, lattice->mass.weight, (size_t)points, sizeof *weight) : NULL;
    if (!weight) {
        return ODDS_NO_MEMORY;
    }
    lattice->mass.weight = weight;
    lattice->mass.room = (size_t)points;
    return ODDS_OK;
}

/* Rounding may not turn a tail back, or a mass would be negative. */
static odds_status add_point(odds_lattice *lattice, odds_job *job, odds_tails tails) {
    double point = (double)lattice->mass.count;
    odds_tails before = lattice_tails(lattice, point - 1);
    tails.done = tails.done > before.done ? tails.done : before.done;
    tails.pending = tails.pending < before.pending ? tails.pending : before.pending;
    lattice->is_complete = is_settled(lattice->model, job, tails) || point + 1 == lattice->end;
    if (lattice->is_complete && !lattice->model->may_never_finish) {
        tails = (odds_tails){1, 0};
    }
    double mass =
        tails.done <= tails.pending ? tails.done - before.done : before.pending - tails.pending;
    lattice->mass.weight[lattice->mass.count] = mass * PMF_ONE;
    lattice->tails[lattice->mass.count++] = tails;
    return odds_spend(job, WORK_PER_POINT) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

static bool falls_short(const odds_lattice *lattice, double points) {
    return (double)lattice->mass.count < points && !lattice->is_complete;
}

/* Fills up to `points` from a fit or, without one, from the model. */
static odds_status add_points(odds_lattice *lattice, odds_job *job, double points,
                              const tail_fit *fit) {
    double own_step = fmax(odds_step_of(lattice->model), lattice->step);
    odds_status status = ODDS_OK;
    while (status == ODDS_OK && falls_short(lattice, points)) {
        double point = (double)lattice->mass.count, tries = tries_at(lattice, point);
        odds_tails tails = lattice_tails(lattice, point - 1);
        if (own_step == lattice->step || fmod(tries, own_step) == 0) {
            status = fit ? tail_fit_at(fit, job, tries, &tails)
                         : odds_tails_at(lattice->model, job, tries, &tails);
        }
        status = status == ODDS_OK ? add_point(lattice, job, tails) : status;
    }
    return status;
}

/* Fits one stretch after another, each twice as long as the last, or a quarter after a misfit.
 * Stops where not even the shortest fits. */
static odds_status add_fitted_points(odds_lattice *lattice, odds_job *job, double points) {
    double length = TAIL_FIT_SHORTEST;
    odds_status status = ODDS_OK;
    while (status == ODDS_OK && falls_short(lattice, points)) {
        double first = (double)lattice->mass.count;
        length = fmin(length, points - first);
        if (length < TAIL_FIT_SHORTEST) {
            break;
        }
        tail_fit fit;
        bool fits = tail_fit_find(lattice->model, job, tries_at(lattice, first),
                                  tries_at(lattice, first + length - 1), &fit);
        status = fits ? add_points(lattice, job, first + length, &fit) : ODDS_OK;
        length = fits ? 2 * length : floor(length / 4);
    }
    return status;
}

/* A large set pays as much for each tail as for the first. A few points show if this is one. */
static odds_status add_smooth_points(odds_lattice *lattice, odds_job *job, double points) {
    odds_status status = ODDS_OK;
    while (status == ODDS_OK && falls_short(lattice, points)) {
        double end = fmin((double)lattice->mass.count + TAIL_FIT_SHORTEST, points);
        double work_left = job->work_left;
        status = add_points(lattice, job, end, NULL);
        double each = (work_left - job->work_left) / TAIL_FIT_SHORTEST;
        if (status == ODDS_OK && each > DEAR_POINT && each * (points - end) > DEAR_REST) {
            status = add_fitted_points(lattice, job, points);
        }
    }
    return status;
}

odds_status lattice_fill(odds_lattice *lattice, odds_job *job, double points) {
    double have = (double)lattice->mass.count;
    if (points <= have || lattice->is_complete) {
        return ODDS_OK;
    }
    points =
        lattice_span(lattice, job, fmax(points, fmin(floor(GROWTH * have), LATTICE_MAX_POINTS)));
    odds_status status = make_room(lattice, job, points);
    double furthest = job->furthest_tries, questions = job->questions;
    job->furthest_tries = tries_at(lattice, points - 1);
    job->questions = points;
    if (status == ODDS_OK) {
        status = lattice->model->progress_never_hurts ? add_smooth_points(lattice, job, points)
                                                      : add_points(lattice, job, points, NULL);
    }
    job->furthest_tries = furthest;
    job->questions = questions;
    return status;
}

odds_status lattice_lengthen(odds_lattice *lattice, odds_job *job, double points) {
    odds_status status = make_room(lattice, job, points);
    if (status == ODDS_OK &&
        !odds_spend(job, WORK_PER_POINT * (points - (double)lattice->mass.count))) {
        return ODDS_TOO_MUCH_WORK;
    }
    while (status == ODDS_OK && (double)lattice->mass.count < points) {
        lattice->mass.weight[lattice->mass.count++] = 0;
    }
    return status;
}

void lattice_add_up(odds_lattice *lattice, int64_t from, double last_pending) {
    const double *weight = lattice->mass.weight;
    odds_sum done = {lattice_tails(lattice, (double)from - 1).done * PMF_ONE, 0};
    odds_sum pending = {last_pending * PMF_ONE, 0};
    for (int64_t up = from, down = lattice->mass.count - 1; down >= from; up++, down--) {
        odds_sum_add(&done, weight[up]);
        lattice->tails[up].done = odds_sum_value(done) / PMF_ONE;
        lattice->tails[down].pending = odds_sum_value(pending) / PMF_ONE;
        odds_sum_add(&pending, weight[down]);
    }
}

odds_status lattice_mix_tails(const odds_lattice *lattice, odds_job *job, odds_pmf weights,
                              double point, odds_tails *out) {
    weights = pmf_part(weights, 0, (int64_t)fmin(point, LATTICE_MAX_POINTS));
    if (!odds_spend(job, WORK_PER_TERM * (double)weights.count)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_tails sum = {0, 0};
    point -= (double)weights.first;
    for (int64_t k = 0; k < weights.count; k++) {
        odds_tails tails = lattice_tails(lattice, point - (double)k);
        sum.done += weights.weight[k] * tails.done;
        sum.pending += weights.weight[k] * tails.pending;
    }
    *out = (odds_tails){sum.done / PMF_ONE, sum.pending / PMF_ONE};
    return ODDS_OK;
}

bool lattice_is_wanted(const odds_job *job, double tries, double points) {
    return job->furthest_tries >= tries && job->questions * POINTS_PER_QUESTION >= points;
}
