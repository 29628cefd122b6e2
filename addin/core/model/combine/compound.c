/* A random sum S = X1 + ... + XN (Feller 1968, XII.1). With x the masses of X, and x^j its j-fold
 * convolution,
 *
 *     the masses of S = sum over j of P(N = j) x^j
 *     P(S > n)        = sum over k <= n of u(k) P(X > n - k),   u = sum over j of P(N > j) x^j,
 *
 * where u counts the partial sums that stand at k with a term still to come. Both polynomials in x
 * are evaluated in O(sqrt J) convolutions, by Paterson and Stockmeyer's method (1973). Nothing is
 * subtracted. The moments are Wald's (1944). */
#include "core/model/combine/lattice.h"
#include "core/model/combine/linear.h"
#include "core/model/combine/part.h"

#include <math.h>

/* Past this, the rounding of a mass near 1 would show in its power. */
static const double MOST_TERMS = 1 << 18;

/* e^-DEPTH is past any chance that a cell can hold. */
static const double DEPTH = 720;

/* The curve is worked out afresh each time, so it grows in large strides. */
static const double GROWTH = 1.5, FIRST_SEARCH_MARGIN = 1.125;

static const double WORK_PER_MIXED_VALUE = 0.3;

typedef struct {
    odds_model model;
    odds_lattice outer, inner, curve; /* the curve starts at 0, and has the inner step */
    odds_memo memo;
} compound;

static odds_moments wald_moments(odds_moments outer, odds_moments inner) {
    return (odds_moments){outer.mean * inner.mean,
                          hypot(sqrt(outer.mean) * inner.sd, outer.sd * inner.mean)};
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    compound *it = model->state;
    return odds_join_moments(&it->memo, it->outer.model, it->inner.model, wald_moments, job,
                             with_sd, out);
}

/* The polynomials, up to the power `terms` - 1, and the curve's first `points`. */
typedef struct {
    double points, terms;
    double least, most; /* of X, in steps, as far as it matters */
    double stride;      /* the powers of x that are kept: Horner's rule goes by x^stride */
} plan;

/* With a chance `above_zero` that a term is not 0, more terms than this hardly fit in `points`: by
 * Chernoff, a binomial of mean m is below m / 2 with a chance under e^(-m / 8). */
static double most_terms(double points, double least, double above_zero) {
    return least > 0 ? floor((points - 1) / least) + 1
                     : ceil(fmax(2 * points, 8 * DEPTH) / above_zero);
}

static void set_terms(plan *it, double terms) {
    it->terms = terms;
    it->points = fmin(it->points, (terms - 1) * it->most + 1);
    it->stride = fmin(ceil(sqrt(2 * terms)), terms);
}

/* A stride's products are cut short by the powers of x that still follow: to a third, on average.
 */
static double work_of(plan it) {
    odds_pmf row = {.count = (int64_t)fmin(it.points, LATTICE_MAX_POINTS)}, power = row;
    power.count = (int64_t)fmin((double)row.count, it.stride * (it.most - it.least) + 1);
    return (2 * (it.terms / it.stride - 1) * pmf_convolve_work(row, row, power) +
            2 * WORK_PER_MIXED_VALUE * it.terms * (double)power.count) /
           3;
}

static bool is_affordable(plan it, const odds_job *job) {
    return it.points <= LATTICE_MAX_POINTS && it.terms <= MOST_TERMS &&
           work_of(it) <= job->work_left;
}

/* From the parts' bounds, before either is filled. Without `job` it looks for no end of a tail. */
static plan plan_ahead(compound *it, odds_job *job, double points) {
    double first = it->inner.origin / it->inner.step;
    double of_inner = fmin(points - first, lattice_points_to(&it->inner, it->inner.model->worst));
    double of_outer = fmin(most_terms(points, fmax(first, 1), 1) - it->outer.origin,
                           lattice_points_to(&it->outer, it->outer.model->worst));
    plan ahead = {.points = points, .least = first};
    ahead.most = first + fmax(job ? lattice_span(&it->inner, job, of_inner) : of_inner, 1) - 1;
    set_terms(&ahead,
              it->outer.origin + fmax(job ? lattice_span(&it->outer, job, of_outer) : of_outer, 1));
    return ahead;
}

static odds_pmf inner_masses(const compound *it) {
    odds_pmf x = it->inner.mass;
    x.first += (int64_t)(it->inner.origin / it->inner.step);
    return pmf_trim(x, PMF_DEEPEST);
}

/* Fills both parts, and plans from what they hold. */
static odds_status fill_parts(compound *it, odds_job *job, double points, plan *out) {
    odds_status status =
        lattice_fill(&it->inner, job, fmax(points - it->inner.origin / it->inner.step, 1));
    if (status != ODDS_OK) {
        return status;
    }
    odds_pmf x = inner_masses(it);
    *out =
        (plan){.points = points, .least = x.count > 0 ? (double)x.first : points, .most = INFINITY};
    double terms = most_terms(points, out->least, lattice_tails(&it->inner, 0).pending);
    if (terms > points) { /* X is often 0, so that is a far looser bound than N's own tail */
        lattice_look_for_end(&it->outer, job, terms);
    }
    status = lattice_fill(&it->outer, job, fmax(terms - it->outer.origin, 1));
    if (it->outer.is_complete && it->outer.origin + (double)it->outer.mass.count <= terms) {
        terms = it->outer.origin + (double)it->outer.mass.count;
        out->most = it->inner.is_complete && x.count > 0 ? (double)pmf_last(x) : INFINITY;
    }
    double most = out->most;
    out->most = fmin(most, points);
    set_terms(out, terms);
    out->points = isinf(most) ? points : out->points;
    return status;
}

/* `product` becomes a * b, as far as `last`. */
static odds_status multiply(odds_job *job, odds_pmf *product, odds_pmf a, odds_pmf b,
                            int64_t last) {
    int64_t first = a.first + b.first, end = pmf_last(a) + pmf_last(b);
    int64_t count = a.count > 0 && b.count > 0 ? (end < last ? end : last) - first + 1 : 0;
    odds_status status = pmf_zeros(product, job, first, count > 0 ? count : 0);
    if (status != ODDS_OK || count <= 0) {
        return status;
    }
    bool is_paid = pmf_convolve(job, *product, a, b);
    pmf_lower(*product, PMF_DEEPEST);
    return is_paid ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

/* x^0 to x^stride, in the job's memory. */
static odds_status find_powers(const compound *it, odds_job *job, plan by, odds_pmf **out) {
    odds_pmf *power = *out = odds_alloc(job, (size_t)by.stride + 1, sizeof *power);
    odds_status status = power ? pmf_zeros(&power[0], job, 0, 1) : ODDS_NO_MEMORY;
    if (status == ODDS_OK) {
        power[0].weight[0] = PMF_ONE;
    }
    odds_pmf x = inner_masses(it);
    size_t highest = (size_t)fmin(by.stride, by.terms - 1);
    for (size_t j = 1; status == ODDS_OK && j <= highest; j++) {
        status = multiply(job, &power[j], power[j - 1], x, (int64_t)by.points - 1);
        power[j] = pmf_trim(power[j], PMF_DEEPEST);
    }
    return status;
}

static double mass_of_outer(const compound *it, double j) {
    double point = j - it->outer.origin;
    return point >= 0 && point < (double)it->outer.mass.count
               ? it->outer.mass.weight[(size_t)point] / PMF_ONE
               : 0;
}

/* Those whose N is infinite have no last term, and are counted apart. */
static double endless_share(const compound *it) {
    return it->outer.is_complete ? lattice_tails(&it->outer, INFINITY).pending : 0;
}

static double pending_of_outer(const compound *it, double j) {
    return lattice_tails(&it->outer, j - it->outer.origin).pending - endless_share(it);
}

/* `value` becomes the sum of coefficient(j) x^j. */
static odds_status evaluate(const compound *it, odds_job *job, plan by, const odds_pmf *power,
                            double (*coefficient)(const compound *, double), odds_pmf *value) {
    int64_t stride = (int64_t)by.stride, terms = (int64_t)by.terms;
    odds_pmf carried = {0};
    odds_status status = ODDS_OK;
    for (int64_t base = (terms - 1) / stride * stride; status == ODDS_OK && base >= 0;
         base -= stride) {
        int64_t count = (int64_t)fmax(by.points - (double)base * by.least, 0);
        status = multiply(job, &carried, pmf_trim(*value, PMF_DEEPEST), power[stride], count - 1);
        status = status == ODDS_OK ? pmf_zeros(value, job, 0, count) : status;
        bool is_paid = status != ODDS_OK || pmf_mix(job, *value, 1, carried);
        for (int64_t j = 0; status == ODDS_OK && is_paid && j < stride && base + j < terms; j++) {
            double weight = coefficient(it, (double)(base + j));
            is_paid = weight == 0 || pmf_mix(job, *value, weight, power[j]);
        }
        status = is_paid ? status : ODDS_TOO_MUCH_WORK;
    }
    return status;
}

/* Fills the curve, which has room for the plan's points and holds zeros. */
static odds_status compose(compound *it, odds_job *job, plan by) {
    odds_pmf *power = NULL, masses = {0}, partial_sums = {0};
    odds_tails last = {0, 0};
    odds_status status = find_powers(it, job, by, &power);
    status = status == ODDS_OK ? evaluate(it, job, by, power, mass_of_outer, &masses) : status;
    status =
        status == ODDS_OK ? evaluate(it, job, by, power, pending_of_outer, &partial_sums) : status;
    if (status != ODDS_OK || !pmf_mix(job, it->curve.mass, 1, masses)) {
        return status == ODDS_OK ? ODDS_TOO_MUCH_WORK : status;
    }
    /* Where the next term cannot fit, it is pending for sure. */
    double room = by.points - 1 - it->inner.origin / it->inner.step;
    status = lattice_mix_tails(&it->inner, job, partial_sums, room, &last);
    last.pending += pmf_tails(partial_sums, (int64_t)fmax(room, -1)).pending / PMF_ONE;
    lattice_add_up(&it->curve, 0, last.pending + endless_share(it));
    return status;
}

/* The work is set aside before the parts are asked, so that a nest that cannot be afforded is
 * refused on the way down. */
static odds_status make_curve(compound *it, odds_job *job, double points) {
    plan by = plan_ahead(it, job, points);
    if (!is_affordable(by, job)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_loan loan = odds_lend(job, job->work_left - work_of(by));
    odds_status status = fill_parts(it, job, points, &by);
    odds_end_loan(job, loan);
    if (status != ODDS_OK || !is_affordable(by, job)) {
        return status == ODDS_OK ? ODDS_TOO_MUCH_WORK : status;
    }
    it->curve.mass.count = 0;
    status = lattice_lengthen(&it->curve, job, by.points);
    odds_mark scratch = odds_take_mark(job);
    status = status == ODDS_OK ? compose(it, job, by) : status;
    odds_release(job, scratch);
    it->curve.mass.count = status == ODDS_OK ? it->curve.mass.count : 0;
    it->curve.is_complete = status == ODDS_OK && by.points < points;
    return status;
}

/* More than is asked for, if later questions will want it, or are likely to and it is affordable.
 */
static double points_to_make(compound *it, odds_job *job, double tries, double points) {
    double furthest = lattice_points_to(&it->curve, job->furthest_tries);
    if (lattice_is_wanted(job, tries, furthest)) {
        return furthest;
    }
    double wanted = floor(fmax(GROWTH * (double)it->curve.mass.count,
                               job->is_searching ? FIRST_SEARCH_MARGIN * points : 0));
    wanted = job->furthest_tries >= tries ? fmin(wanted, furthest) : wanted;
    return wanted > points && 2 * work_of(plan_ahead(it, NULL, wanted)) < job->work_left ? wanted
                                                                                         : points;
}

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    compound *it = model->state;
    if (model->is_fractional) {
        return ODDS_FRACTIONAL_COST;
    }
    double points = lattice_points_to(&it->curve, tries);
    odds_status status = ODDS_OK;
    if (points > (double)it->curve.mass.count && !it->curve.is_complete) {
        status = make_curve(it, job, points_to_make(it, job, tries, points));
    }
    *out = lattice_settle(lattice_tails(&it->curve, status == ODDS_OK ? points - 1 : -1));
    return status;
}

static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *tries) {
    const compound *it = model->state;
    double terms = 0, term = 0;
    odds_status status = odds_play_part(it->outer.model, job, random, &terms);
    *tries = isinf(terms) ? terms : 0;
    for (int64_t played = 0; status == ODDS_OK && (double)played < terms && !isinf(*tries);
         played++) {
        status = odds_play_part(it->inner.model, job, random, &term);
        *tries += term;
    }
    return status;
}

static odds_status foresee(odds_model *model, odds_job *job, double tries) {
    compound *it = model->state;
    if (model->is_fractional || tries < it->memo.foreseen_tries) {
        return model->is_fractional ? ODDS_FRACTIONAL_COST : ODDS_OK;
    }
    plan by = plan_ahead(it, NULL, lattice_points_to(&it->curve, tries));
    if (!is_affordable(by, job)) {
        return ODDS_TOO_MUCH_WORK;
    }
    double questions = job->questions;
    job->questions = by.points;
    odds_loan loan = odds_lend(job, job->work_left - work_of(by));
    odds_status status = odds_foresee_part(it->outer.model, job, by.terms - 1);
    status = status == ODDS_OK ? odds_foresee_part(it->inner.model, job, tries) : status;
    odds_end_loan(job, loan);
    job->questions = questions;
    it->memo.foreseen_tries = status == ODDS_OK ? tries + 1 : it->memo.foreseen_tries;
    return status;
}

/* E(ever^N), since every term must finish. */
static odds_status find_ever(compound *it, odds_job *job) {
    double each = odds_ever(it->inner.model), *ever = &it->model.ever;
    *ever = odds_ever(it->outer.model);
    if (each == 1) {
        return ODDS_OK;
    }
    odds_status status = lattice_fill(&it->outer, job, floor(DEPTH / -log(each)) + 1);
    *ever = 0;
    for (int64_t point = it->outer.mass.count; point-- > 0;) {
        *ever = *ever * each + it->outer.mass.weight[point] / PMF_ONE;
    }
    *ever = fmin(*ever * pow(each, it->outer.origin), 1);
    return status;
}

/* By doubling, from the highest bit of `times` down. */
static odds_model *repeat(odds_builder *builder, odds_model *part, double times) {
    if (times < 2) {
        return times == 1 ? part : odds_sure(builder, 0);
    }
    odds_model *half = repeat(builder, part, floor(times / 2));
    odds_model *even = odds_total(builder, (odds_model *[]){half, half}, 2);
    return fmod(times, 2) == 0 ? even : odds_total(builder, (odds_model *[]){even, part}, 2);
}

odds_model *odds_compound(odds_builder *builder, odds_model *outer, odds_model *inner) {
    static const odds_methods METHODS = {.moments = moments,
                                         .tails = tails,
                                         .play = play,
                                         .guess = odds_guess_from_moments,
                                         .foresee = foresee};
    double amount = 0;
    if (!outer || !inner) {
        return NULL;
    }
    if (outer->is_fractional || (odds_is_sure(outer) && outer->worst > ODDS_MAX_COUNT)) {
        builder->status = outer->is_fractional ? ODDS_FRACTIONAL_COST : ODDS_OUT_OF_RANGE;
        return NULL;
    }
    if (odds_is_amount(inner, &amount)) {
        return odds_linear(builder, outer, amount, 0);
    }
    if (odds_is_sure(outer)) {
        return repeat(builder, inner, outer->worst);
    }
    compound *it = odds_new_model(builder, &METHODS, sizeof *it);
    if (!it) {
        return NULL;
    }
    it->outer = lattice_of(outer, 1);
    it->inner = lattice_of(inner, odds_step_of(inner));
    it->curve = (odds_lattice){.step = it->inner.step};
    it->model.least = outer->least * it->inner.origin;
    it->model.worst = outer->worst * inner->worst;
    it->model.is_fractional = inner->is_fractional;
    it->model.may_never_finish = outer->may_never_finish || inner->may_never_finish;
    builder->status = find_ever(it, builder->job);
    return odds_finish_model(builder, &it->model, it->inner.step);
}
