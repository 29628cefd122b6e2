/* The least or the greatest of independent parts. For the greatest,
 *
 *     P(T <= n) = P(A <= n) P(B <= n),   P(T > n) = P(A > n) + P(A <= n) P(B > n),
 *
 * and for the least the two tails change places. The moments are sums of the tails. */
#include "core/model/combine/lattice.h"
#include "core/model/combine/part.h"
#include "core/model/moments_from_tails.h"
#include "core/numeric/sum.h"
#include "core/numeric/whole.h"

static const double WORK_PER_PART = 5;

/* The share of the mean that may be left unsummed. */
static const double MEAN_LEFT = 1e-14;

static const double FIRST_POINTS = 64;

/* A geometric wait's tails are added this many SDs past its mean. */
static const double SDS_IN_TAIL = 64;

/* The share of the work that a greatest may spend on tails that look dear. */
static const double PLAIN_SHARE = 1.0 / 16;

typedef struct {
    odds_model model;
    odds_model *const *parts;
    size_t count;
    bool is_greatest;
    odds_memo memo;
} extreme;

static odds_tails turned(const extreme *it, odds_tails tails) {
    return it->is_greatest ? tails : (odds_tails){tails.pending, tails.done};
}

static odds_tails join(const extreme *it, odds_tails a, odds_tails b) {
    a = turned(it, a);
    b = turned(it, b);
    return turned(it, (odds_tails){a.done * b.done, a.pending + a.done * b.pending});
}

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    const extreme *it = model->state;
    odds_status status =
        odds_spend(job, WORK_PER_PART * (double)it->count) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
    *out = turned(it, (odds_tails){1, 0});
    for (size_t i = 0; status == ODDS_OK && i < it->count; i++) {
        odds_tails part = {0, 1};
        status = odds_tails_at(it->parts[i], job, tries, &part);
        *out = join(it, *out, part);
    }
    return status;
}

/* The moments of one that T is much like, and a bound on the root of E(T^2). A part that may never
 * finish, or whose moments are too dear, bounds no least; any other does. */
static odds_status bound_by_parts(const extreme *it, odds_job *job, odds_moments *rough,
                                  double *bound) {
    odds_status failure = ODDS_OK;
    *rough = (odds_moments){it->is_greatest ? 0 : INFINITY, 0};
    *bound = it->is_greatest ? 0 : it->model.worst;
    for (size_t i = 0; i < it->count; i++) {
        odds_moments part;
        odds_status status = odds_mean_and_sd(it->parts[i], job, &part);
        failure =
            status == ODDS_OK || (status == ODDS_NEVER && failure != ODDS_OK) ? failure : status;
        if (status == ODDS_OK) {
            double root = hypot(part.mean, part.sd);
            *bound = it->is_greatest ? hypot(*bound, root) : fmin(*bound, root);
            *rough = (part.mean > rough->mean) == it->is_greatest ? part : *rough;
        }
    }
    return it->is_greatest || isinf(rough->mean) ? failure : ODDS_OK;
}

static odds_moments moments_of(const odds_lattice *lattice) {
    odds_sum mean = {0}, variance = {0};
    for (int64_t i = 0; i < lattice->mass.count; i++) {
        odds_sum_add(&mean, lattice->tails[i].pending);
    }
    double centre = odds_sum_value(mean);
    for (int64_t i = 0; i < lattice->mass.count; i++) {
        odds_sum_add(&variance,
                     lattice->mass.weight[i] * ((double)i - centre) * ((double)i - centre));
    }
    return (odds_moments){lattice->origin + lattice->step * centre,
                          lattice->step * sqrt(odds_sum_value(variance) / PMF_ONE)};
}

/* Every tail is added, since a part's rules may be as uneven as they like. By Cauchy and Schwarz,
 * the tails past n sum to at most the root of P(T > n) E(T^2). */
static odds_status add_tails(odds_model *model, odds_job *job, double bound, odds_moments *out) {
    odds_lattice lattice = lattice_of(model, odds_step_of(model));
    double points = FIRST_POINTS;
    odds_status status;
    while ((status = lattice_fill(&lattice, job, points)) == ODDS_OK) {
        *out = moments_of(&lattice);
        if (lattice.is_complete ||
            sqrt(lattice_tails(&lattice, points).pending) * bound <= MEAN_LEFT * out->mean) {
            break;
        }
        points =
            points == LATTICE_MAX_POINTS ? INFINITY : fmin(floor(1.5 * points), LATTICE_MAX_POINTS);
    }
    odds_free(job, lattice.tails);
    odds_free(job, lattice.mass.weight);
    return status;
}

/* The greatest of A and B is A + B less their least M, whose tail ends sooner than either's.
 * Squares add up likewise, so the variance is var A + var B - var M - 2 (E A - E M) (E B - E M). */
static odds_status subtract_least(const extreme *it, odds_job *job, odds_moments *out) {
    odds_builder builder = {job, ODDS_OK};
    size_t half = it->count / 2;
    odds_model *halves[] = {odds_maximum(&builder, it->parts, half),
                            odds_maximum(&builder, it->parts + half, it->count - half)};
    odds_model *least = halves[0] ? odds_minimum(&builder, halves, 2) : NULL;
    odds_moments a, b, m;
    odds_status status = builder.status;
    status = status == ODDS_OK ? odds_mean_and_sd(halves[0], job, &a) : status;
    status = status == ODDS_OK ? odds_mean_and_sd(halves[1], job, &b) : status;
    status = status == ODDS_OK ? odds_mean_and_sd(least, job, &m) : status;
    if (status == ODDS_OK) {
        double variance =
            a.sd * a.sd + b.sd * b.sd - m.sd * m.sd - 2 * (a.mean - m.mean) * (b.mean - m.mean);
        *out = (odds_moments){a.mean + (b.mean - m.mean), sqrt(fmax(variance, 0))};
    }
    return status;
}

/* Whether the parts' curves are long, or convolved at a cost that grows with their square. */
static bool tails_look_dear(odds_model *model, odds_job *job, odds_moments rough) {
    double last = fmin(rough.mean + SDS_IN_TAIL * rough.sd, model->worst);
    double questions = job->questions;
    job->questions = (last - model->least) / odds_step_of(model);
    odds_loan loan = odds_lend(job, job->work_left * PLAIN_SHARE);
    bool is_dear = job->questions > LATTICE_MAX_POINTS ||
                   odds_foresee_part(model, job, last) == ODDS_TOO_MUCH_WORK;
    odds_end_loan(job, loan);
    job->questions = questions;
    return is_dear;
}

/* Plain sums come first, since they cannot cancel. */
static odds_status find_moments(extreme *it, odds_job *job, odds_moments *out) {
    odds_moments rough;
    double bound = 0;
    odds_status status = bound_by_parts(it, job, &rough, &bound);
    if (status != ODDS_OK) {
        return status;
    }
    bool may_subtract = it->is_greatest && tails_look_dear(&it->model, job, rough);
    odds_loan loan = odds_lend(job, job->work_left * (may_subtract ? PLAIN_SHARE : 1));
    status = it->model.progress_never_hurts ? odds_moments_from_tails(&it->model, job, rough, out)
                                            : add_tails(&it->model, job, bound, out);
    odds_end_loan(job, loan);
    return may_subtract && status == ODDS_TOO_MUCH_WORK ? subtract_least(it, job, out) : status;
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    (void)with_sd;
    extreme *it = model->state;
    odds_status status = it->memo.has_sd ? ODDS_OK : find_moments(it, job, &it->memo.moments);
    it->memo.has_sd = status == ODDS_OK;
    *out = it->memo.moments;
    return status;
}

static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *tries) {
    const extreme *it = model->state;
    odds_status status = odds_play_part(it->parts[0], job, random, tries);
    for (size_t i = 1; status == ODDS_OK && i < it->count; i++) {
        double part = 0;
        status = odds_play_part(it->parts[i], job, random, &part);
        *tries = (part > *tries) == it->is_greatest ? part : *tries;
    }
    return status;
}

static odds_status foresee(odds_model *model, odds_job *job, double tries) {
    const extreme *it = model->state;
    odds_status status = ODDS_OK;
    for (size_t i = 0; status == ODDS_OK && i < it->count; i++) {
        status = odds_foresee_part(it->parts[i], job, tries);
    }
    return status;
}

static void take_in(extreme *it, const odds_model *part, odds_tails *ever) {
    odds_model *model = &it->model;
    double (*pick)(double, double) = it->is_greatest ? fmax : fmin;
    model->least = pick(model->least, part->least);
    model->worst = pick(model->worst, part->worst);
    model->step = odds_gcd(model->step, odds_step_of(part));
    model->is_fractional = model->is_fractional || part->is_fractional;
    model->progress_never_hurts =
        model->progress_never_hurts && (part->progress_never_hurts || odds_is_sure(part));
    model->may_never_finish = it->is_greatest ? model->may_never_finish || part->may_never_finish
                                              : model->may_never_finish && part->may_never_finish;
    *ever = join(it, *ever, (odds_tails){odds_ever(part), 1 - odds_ever(part)});
}

static odds_model *make(odds_builder *builder, odds_model *const *parts, size_t count,
                        bool is_greatest) {
    static const odds_methods METHODS = {
        .moments = moments, .tails = tails, .play = play, .foresee = foresee};
    if (count == 1) {
        return parts[0];
    }
    extreme *it = odds_new_model(builder, &METHODS, sizeof *it);
    if (!it) {
        return NULL;
    }
    it->parts = parts;
    it->count = count;
    it->is_greatest = is_greatest;
    it->model.least = parts[0]->least;
    it->model.worst = parts[0]->worst;
    it->model.progress_never_hurts = true;
    it->model.may_never_finish = !is_greatest;
    odds_tails ever = turned(it, (odds_tails){1, 0});
    for (size_t i = 0; i < count; i++) {
        take_in(it, parts[i], &ever);
    }
    it->model.ever = fmin(ever.done, 1);
    return &it->model;
}

odds_model *odds_minimum(odds_builder *builder, odds_model *const *parts, size_t count) {
    return make(builder, parts, count, false);
}

odds_model *odds_maximum(odds_builder *builder, odds_model *const *parts, size_t count) {
    return make(builder, parts, count, true);
}
