/* The sum of independent parts, two at a time, by convolution (Feller 1968, XI.2):
 *
 *     P(A + B <= n) = sum over k <= n of P(A = k) P(B <= n - k)
 *     P(A + B >  n) = sum over k <= n of P(A = k) P(B >  n - k)  +  P(A > n).
 *
 * One point costs O(n). A whole curve, which a larger sum needs, costs O(n^2). */
#include "core/model/combine/lattice.h"
#include "core/model/combine/linear.h"
#include "core/model/combine/part.h"
#include "core/numeric/whole.h"

typedef struct {
    odds_model model;
    odds_lattice *a, *b; /* the same, where a part is doubled */
    odds_lattice of_part[2], curve;
    odds_memo memo;
} sum;

static odds_moments add_moments(odds_moments a, odds_moments b) {
    return (odds_moments){a.mean + b.mean, hypot(a.sd, b.sd)};
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    sum *it = model->state;
    return odds_join_moments(&it->memo, it->a->model, it->b->model, add_moments, job, with_sd, out);
}

static odds_status fill_parts(sum *it, odds_job *job, double points) {
    odds_status status = lattice_fill(it->a, job, points);
    return status == ODDS_OK ? lattice_fill(it->b, job, points) : status;
}

static odds_status tails_at(const sum *it, odds_job *job, double point, odds_tails *out) {
    odds_status status = lattice_mix_tails(it->b, job, it->a->mass, point, out);
    out->pending += lattice_tails(it->a, point).pending;
    *out = lattice_settle(*out);
    return status;
}

static odds_pmf row_of(double first, double end) {
    return (odds_pmf){.first = (int64_t)first,
                      .count = (int64_t)fmin(end - first, LATTICE_MAX_POINTS)};
}

/* The convolution's work is set aside before the parts are asked, so that a nest of sums that
 * cannot be afforded is refused on the way down. */
static odds_status extend_curve(sum *it, odds_job *job, double points) {
    odds_lattice *curve = &it->curve;
    int64_t from = curve->mass.count;
    double of_a = lattice_span(it->a, job, points), of_b = lattice_span(it->b, job, points);
    double work = pmf_convolve_work(row_of((double)from, points), row_of(0, of_a), row_of(0, of_b));
    if (!(work <= job->work_left)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_loan loan = odds_lend(job, job->work_left - work);
    odds_status status = fill_parts(it, job, points);
    odds_end_loan(job, loan);

    double support = (double)(it->a->mass.count + it->b->mass.count - 1);
    bool is_complete = it->a->is_complete && it->b->is_complete && support <= points;
    points = is_complete ? fmax(support, (double)from) : points;
    odds_tails last = {0, 0};
    status = status == ODDS_OK ? tails_at(it, job, points - 1, &last) : status;
    status = status == ODDS_OK ? lattice_lengthen(curve, job, points) : status;
    odds_pmf added = pmf_part(curve->mass, from, INT64_MAX);
    if (status != ODDS_OK || !pmf_convolve(job, added, pmf_trim(it->a->mass, PMF_DEEPEST),
                                           pmf_trim(it->b->mass, PMF_DEEPEST))) {
        curve->mass.count = from;
        return status == ODDS_OK ? ODDS_TOO_MUCH_WORK : status;
    }
    pmf_lower(added, PMF_DEEPEST);
    lattice_add_up(curve, from, last.pending);
    curve->is_complete = is_complete;
    return ODDS_OK;
}

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    sum *it = model->state;
    odds_lattice *curve = &it->curve;
    if (model->is_fractional) {
        return ODDS_FRACTIONAL_COST;
    }
    double points = lattice_points_to(curve, tries);
    odds_status status = ODDS_OK;
    if (points > (double)curve->mass.count && !curve->is_complete) {
        double furthest = lattice_points_to(curve, job->furthest_tries);
        if (!lattice_is_wanted(job, tries, furthest)) {
            status = fill_parts(it, job, points);
            return status == ODDS_OK ? tails_at(it, job, points - 1, out) : status;
        }
        status = extend_curve(it, job, furthest);
    }
    *out = lattice_settle(lattice_tails(curve, status == ODDS_OK ? points - 1 : -1));
    return status;
}

static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *tries) {
    const sum *it = model->state;
    double second = 0;
    odds_status status = odds_play_part(it->a->model, job, random, tries);
    status = status == ODDS_OK ? odds_play_part(it->b->model, job, random, &second) : status;
    *tries += second;
    return status;
}

static odds_status foresee_parts(sum *it, odds_job *job, double tries) {
    double points = lattice_points_to(&it->curve, tries), questions = job->questions;
    double of_a = fmin(points, lattice_points_to(it->a, it->a->model->worst));
    double of_b = fmin(points, lattice_points_to(it->b, it->b->model->worst));
    double work =
        questions > 0 ? pmf_convolve_work(row_of(0, points), row_of(0, of_a), row_of(0, of_b)) : 0;
    if (fmax(of_a, of_b) > LATTICE_MAX_POINTS || !odds_spend(job, work)) {
        return ODDS_TOO_MUCH_WORK;
    }
    job->questions = points;
    odds_status status = odds_foresee_part(it->a->model, job, tries - it->b->origin);
    status =
        status == ODDS_OK ? odds_foresee_part(it->b->model, job, tries - it->a->origin) : status;
    job->questions = questions;
    job->work_left += work;
    return status;
}

static odds_status foresee(odds_model *model, odds_job *job, double tries) {
    sum *it = model->state;
    if (model->is_fractional) {
        return ODDS_FRACTIONAL_COST;
    }
    odds_status status = tries < it->memo.foreseen_tries ? ODDS_OK : foresee_parts(it, job, tries);
    it->memo.foreseen_tries = fmax(it->memo.foreseen_tries, status == ODDS_OK ? tries + 1 : 0);
    return status;
}

static odds_model *add(odds_builder *builder, odds_model *a, odds_model *b) {
    static const odds_methods METHODS = {.moments = moments,
                                         .tails = tails,
                                         .play = play,
                                         .guess = odds_guess_from_moments,
                                         .foresee = foresee};
    sum *it = odds_new_model(builder, &METHODS, sizeof *it);
    if (!it) {
        return NULL;
    }
    double step = odds_gcd(odds_step_of(a), odds_step_of(b));
    it->of_part[0] = lattice_of(a, step);
    it->of_part[1] = lattice_of(b, step);
    it->a = &it->of_part[0];
    it->b = &it->of_part[a != b];
    it->curve = (odds_lattice){.origin = it->a->origin + it->b->origin, .step = step};
    it->model.least = it->curve.origin;
    it->model.worst = a->worst + b->worst;
    it->model.is_fractional = a->is_fractional || b->is_fractional;
    it->model.progress_never_hurts = a->progress_never_hurts && b->progress_never_hurts;
    it->model.may_never_finish = a->may_never_finish || b->may_never_finish;
    it->model.ever = odds_ever(a) * odds_ever(b);
    return odds_finish_model(builder, &it->model, step);
}

/* In halves, so that the two at the top need no curve of their sum. NULL where all are amounts. */
static odds_model *add_halves(odds_builder *builder, odds_model *const *parts, size_t count,
                              double *amounts) {
    double amount = 0;
    if (count == 1) {
        bool is_amount = parts[0] && odds_is_amount(parts[0], &amount);
        *amounts += is_amount ? amount : 0;
        return is_amount ? NULL : parts[0];
    }
    odds_model *a = add_halves(builder, parts, count / 2, amounts);
    odds_model *b = add_halves(builder, parts + count / 2, count - count / 2, amounts);
    return a && b ? add(builder, a, b) : a ? a : b;
}

/* Amounts are added last, since they would spoil the others' common step. */
odds_model *odds_total(odds_builder *builder, odds_model *const *parts, size_t count) {
    double amounts = 0;
    odds_model *varying = add_halves(builder, parts, count, &amounts);
    return varying && builder->status == ODDS_OK ? odds_linear(builder, varying, 1, amounts)
                                                 : odds_sure(builder, amounts);
}
