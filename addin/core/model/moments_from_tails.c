/* About any whole c,
 *
 *     E(T - c)   = sum over d >= 0 of  P(T > c + d) - P(T < c - d)
 *     E(T - c)^2 = sum over d >= 0 of (P(T > c + d) + P(T < c - d)) (2d + 1),
 *
 * and with c in the bulk of T the variance does not cancel. A long stretch of d is summed through
 * the polynomial that fits a few of its terms (Newton's form on Leja's points: Reichel, 1990), and
 * halved where none fits. Only whole numbers are asked for, and a jump (a sure row's last copy) is
 * closed in on, which no integral would do.
 *
 * Where a try is k rolls, P(T > t) is the rolls' tail at k t. Stretches and fits are laid out in
 * rolls, and every k-th term of them is summed. */
#include "core/model/moments_from_tails.h"

#include "core/numeric/sum.h"

#include <assert.h>
#include <math.h>

/* Leja's points: each is where the fit through those before it is least to be trusted. */
static const double PLACE[] = {0,      1,      0.5,    0.7887, 0.1706, 0.9196, 0.065,  0.3472,
                               0.6609, 0.9715, 0.0237, 0.2603, 0.8563, 0.578,  0.1126, 0.9897,
                               0.4194, 0.0083, 0.7307, 0.9459, 0.214,  0.0437, 0.8246, 0.4601,
                               0.6212, 0.1389, 0.9963, 0.3046, 0.891,  0.003,  0.6988, 0.0868};
enum { MOST_NODES = sizeof PLACE / sizeof *PLACE };

/* A fit is taken once it has foretold this many nodes in a row. Those nodes then refine it. */
enum { NODES_FORETOLD = 4 };

/* Up to here, adding every term is no dearer than a fit. */
enum { MOST_PLAIN_TERMS = 40 };

/* No two places are within 0.003, so past this none round to one offset. */
enum { LONGEST_CROWDED_STRETCH = 400 };

/* The error allowed a stretch, as a share of the bulk's width plus CENTRE_SHARE of the centre. That
 * share leaves room for the rounding of tries past 2^53. */
static const double TOLERANCE = 1e-13, CENTRE_SHARE = 1.0 / 64;

/* Far terms weigh more in the second moment. The error allowed there, as shares of that moment and
 * of the squared centre, is a tenth of SD's promise. */
static const double SQUARE_TOLERANCE = 2e-11, CENTRE_SQUARE_TOLERANCE = 1e-15;

/* What may be left unsummed, as shares of the mean and of the second moment. */
static const double MEAN_LEFT = 1e-15, SQUARE_LEFT = 1e-12;

/* A centre has at least this chance on either side, or is the try at which T jumps past both. */
static const double BULK = 0.2;

/* Toward the first try, a fit is checked at gaps that shrink by this factor, and a stretch that
 * fails is cut this far from its early end rather than in half. */
static const double PROBE_RATIO = 3, EARLY_SHARE = 1.0 / 8;

static const double WORK_PER_NODE = 40;

/* The terms on one side of the centre. Distances are in rolls. Sums are in tries, over `unit`, so
 * that no square overflows. */
typedef struct {
    odds_model *model;
    odds_job *job;
    double centre, width, rolls, unit;
    bool above;
    double phase;       /* the distance of the term with d = 0 */
    odds_status status; /* the first failure; every term after it is 0 */
    odds_sum first, second;
    double last_term; /* the furthest summed so far */
} half_sum;

/* The `count` distances from `start` on, and the terms that fall among them. */
typedef struct {
    double start, count;
    double first_term, terms;
} stretch;

static stretch stretch_of(const half_sum *s, double start, double count) {
    double first = ceil((start - s->phase) / s->rolls);
    double terms = s->rolls == 1 ? count : ceil((start + count - s->phase) / s->rolls) - first;
    return (stretch){start, count, first, terms};
}

static double rolls_at(const half_sum *s, double distance) {
    return s->above ? s->centre + distance : s->centre - 1 - distance;
}

static double term_at(half_sum *s, double distance) {
    double rolls = rolls_at(s, distance);
    odds_tails tails = {0, 0};
    if (s->status == ODDS_OK) {
        s->status = isinf(rolls) ? ODDS_OUT_OF_RANGE
                    : odds_spend(s->job, WORK_PER_NODE)
                        ? odds_tails_at(s->model, s->job, rolls, &tails)
                        : ODDS_TOO_MUCH_WORK;
    }
    return s->status != ODDS_OK ? 0 : s->above ? tails.pending : tails.done;
}

/* Adds `count` terms from d = `start` on, given their mean and that of term * (d - their middle).
 */
static void add_terms(half_sum *s, double start, double count, double mean, double lean) {
    double share = count / s->unit;
    odds_sum_add(&s->first, share * mean);
    odds_sum_add(&s->second,
                 share * ((2 * (start / s->unit) + share) * mean + 2 * (lean / s->unit)));
}

/* Newton's form, with the stretch laid over -2..2, where products of distances stay near 1. */
typedef struct {
    double offset[MOST_NODES], x[MOST_NODES], coefficient[MOST_NODES];
    int nodes;
} fit;

/* The whole offset nearest a place, moved toward the middle if it is taken. */
static void place_node(fit *f, int node, double count) {
    double offset = PLACE[node] * (count - 1);
    offset = offset < ODDS_MAX_COUNT / 2 ? (double)(int64_t)(offset + 0.5) : offset;
    for (int i = 0; i < node && count <= LONGEST_CROWDED_STRETCH; i++) {
        if (f->offset[i] == offset) {
            offset += PLACE[node] < 0.5 ? 1 : -1;
            i = -1;
        }
    }
    f->offset[node] = offset;
}

static double x_of(double offset, double count) {
    return offset / (count - 1) * 4 - 2;
}

/* How far `term` is from the fit at x. `product` becomes that of the distances to the nodes. */
static double surprise_at(const fit *f, double x, double term, double *product) {
    double distances = 1;
    for (int i = 0; i < f->nodes; i++) {
        term -= f->coefficient[i] * distances;
        distances *= x - f->x[i];
    }
    *product = distances;
    return term;
}

/* Returns how far the fit so far was from the new term. */
static double add_node(fit *f, double count, double term) {
    double x = x_of(f->offset[f->nodes], count), product,
           surprise = surprise_at(f, x, term, &product);
    f->x[f->nodes] = x;
    f->coefficient[f->nodes++] = surprise / product;
    return fabs(surprise);
}

/* Horner's rule rewrites the fit in Gram's polynomials, which are orthogonal over the terms' n even
 * steps: y P(k) = P(k+1) + b(k) P(k-1), where x = middle + scale y. All but P(0) sum to 0, and
 * against y all but P(1) do. */
static void add_fit(half_sum *s, const fit *f, stretch part) {
    double n = part.terms, scale = (n - 1) * s->rolls / (part.count - 1);
    double skipped = s->phase + part.first_term * s->rolls - part.start;
    double middle = x_of(skipped, part.count) + 2 * scale;
    double b[MOST_NODES + 1] = {0}, gram[MOST_NODES + 2] = {0};
    for (int k = 0; k <= f->nodes; k++) {
        b[k] = (n - k) / (n - 1) * ((n + k) / (n - 1)) * (4 * k * k / (4.0 * k * k - 1));
    }
    for (int i = f->nodes - 1; i >= 0; i--) {
        double below = f->coefficient[i];
        for (int k = 0; k < f->nodes - i && k <= i + 1; k++) {
            double here = gram[k];
            gram[k] = below + (middle - f->x[i]) * here + scale * b[k + 1] * gram[k + 1];
            below = scale * here;
        }
    }
    add_terms(s, part.first_term, n, gram[0], gram[1] * b[1] * ((n - 1) / 4));
}

/* The fewest rolls that a stretch below the centre covers. */
static double earliest_rolls(const half_sum *s, double start, double count) {
    return fmax(s->centre - start - count, 0);
}

/* A common row finishes in a sliver of a rare row's stretch. The chance of being done starts from 0
 * with or without it, so the nodes cannot tell: look at ever earlier tries, until too little is
 * left there to matter. */
static bool holds_at_early_rolls(half_sum *s, const fit *f, double start, double count,
                                 double allowed) {
    double gap = count, least_gap = fmax(earliest_rolls(s, start, count), PROBE_RATIO);
    for (int i = 0; i < f->nodes; i++) {
        gap = PLACE[i] == 1 ? gap : fmin(gap, count - 1 - f->offset[i]);
    }
    for (double term = 1, product; gap > least_gap && term * (gap / count) > allowed / 10;) {
        gap = floor(gap / PROBE_RATIO);
        term = term_at(s, start + (count - 1 - gap));
        if (fabs(surprise_at(f, x_of(count - 1 - gap, count), term, &product)) > allowed) {
            return false;
        }
    }
    return true;
}

static double error_allowed_a_term(const half_sum *s, double start, double count) {
    double width = s->unit * s->rolls, centre = s->centre / width;
    double allowed = TOLERANCE * (1 + CENTRE_SHARE * centre);
    if (start > 0) {
        double in_square =
            SQUARE_TOLERANCE * s->second.rounded + CENTRE_SQUARE_TOLERANCE * centre * centre;
        allowed = fmin(allowed, in_square / (2 * ((start + count) / width)));
    }
    return allowed * (width / count);
}

static bool try_fit(half_sum *s, stretch part) {
    double allowed = error_allowed_a_term(s, part.start, part.count);
    fit f = {.nodes = 0};
    for (int foretold = 0; foretold < NODES_FORETOLD;) {
        if (f.nodes == MOST_NODES) {
            return false;
        }
        place_node(&f, f.nodes, part.count);
        double term = term_at(s, part.start + f.offset[f.nodes]);
        s->last_term = PLACE[f.nodes] == 1 ? term : s->last_term;
        foretold = add_node(&f, part.count, term) <= allowed ? foretold + 1 : 0;
    }
    if (!s->above && !holds_at_early_rolls(s, &f, part.start, part.count, allowed)) {
        return false;
    }
    add_fit(s, &f, part);
    return true;
}

/* Since progress never hurts, the terms from `next_term` on sum to at most the last of them times
 * the mean of T, and the mean is not far past the tries reached. Below the centre that is plainer
 * still. */
static bool rest_is_negligible(const half_sum *s, double next_term) {
    double centre = fmax(s->centre / s->rolls, 1) / s->unit;
    double reach = centre + next_term / s->unit, rest = s->last_term * reach;
    return s->status != ODDS_OK ||
           (rest <= MEAN_LEFT * centre && rest * reach <= SQUARE_LEFT * s->second.rounded);
}

/* Returns whether anything beyond this stretch still matters. */
static bool add_stretch(half_sum *s, double start, double count) {
    stretch part = stretch_of(s, start, count);
    if (part.terms <= MOST_PLAIN_TERMS) {
        for (int i = 0; i < (int)part.terms; i++) {
            s->last_term = term_at(s, s->phase + (part.first_term + i) * s->rolls);
            add_terms(s, part.first_term + i, 1, s->last_term, 0);
            if (rest_is_negligible(s, part.first_term + i + 1)) {
                return false;
            }
        }
        return true;
    }
    if (try_fit(s, part)) {
        return !rest_is_negligible(s, part.first_term + part.terms);
    }
    bool is_early = !s->above && earliest_rolls(s, start, count) < EARLY_SHARE * count;
    double first = floor(count * (is_early ? 1 - EARLY_SHARE : 0.5));
    return add_stretch(s, start, first) && add_stretch(s, start + first, count - first);
}

/* The tails flatten as they fall, so each stretch is longer than all before it. */
static odds_status add_half(half_sum *s, double end) {
    double start = 0;
    while (start < end) {
        double count = fmin(2 * (start + s->width), end - start);
        if (isinf(start + count) || isinf(rolls_at(s, start + count))) {
            return ODDS_OUT_OF_RANGE;
        }
        if (!add_stretch(s, start, count) || count == end - start) {
            break;
        }
        start += count;
    }
    return s->status;
}

/* Strides out from the rough mean until the bulk is passed, then halves. The last stride is as good
 * a measure of the bulk's width as is needed. */
static odds_status find_bulk(half_sum *s, odds_moments rough) {
    double early = s->model->least - 1, late = s->model->worst;
    s->centre = fmin(fmax(floor(rough.mean), s->model->least), late);
    s->width = fmax(ceil(fmax(rough.sd, 1e-9 * s->centre)), 1);
    while (isfinite(s->centre) && isfinite(s->width)) {
        odds_tails tails;
        odds_status status = odds_tails_at(s->model, s->job, s->centre, &tails);
        if (status != ODDS_OK || (tails.done >= BULK && tails.pending >= BULK)) {
            return status;
        }
        *(tails.done < BULK ? &early : &late) = s->centre;
        s->width = fmin(2 * s->width, fmax(floor((late - early) / 2), 1));
        s->centre += tails.done < BULK ? s->width : -s->width;
        if (s->centre <= early || s->centre >= late) {
            s->centre = late;
            break;
        }
    }
    return isfinite(s->centre) && isfinite(s->width) ? ODDS_OK : ODDS_OUT_OF_RANGE;
}

odds_status odds_moments_from_tails(odds_model *model, odds_job *job, odds_moments rough,
                                    odds_moments *out) {
    return odds_moments_in_tries(model, job, 1, rough, out);
}

odds_status odds_moments_in_tries(odds_model *model, odds_job *job, double rolls,
                                  odds_moments rough, odds_moments *out) {
    assert(rolls >= 1 && model->least <= model->worst);
    half_sum below = {.model = model, .job = job, .rolls = rolls};
    odds_status status = find_bulk(&below, rough);
    if (status != ODDS_OK) {
        return status;
    }
    below.width = fmin(below.width, fmax(below.centre, 1)); /* no SD here exceeds the mean */
    below.unit = fmax(below.width / rolls, 1);
    half_sum above = below;
    above.above = true;
    below.phase = below.centre > 0 ? fmod(below.centre - 1, rolls) : rolls - 1;
    above.phase = rolls - 1 - below.phase;
    status = add_half(&above, model->worst - above.centre);
    if (status == ODDS_OK) {
        status = add_half(&below, below.centre - model->least);
    }
    double shift = odds_sum_value(above.first) - odds_sum_value(below.first);
    double square = odds_sum_value(above.second) + odds_sum_value(below.second);
    out->mean = round((above.centre + above.phase) / rolls) + above.unit * shift;
    out->sd = above.unit * sqrt(fmax(square - shift * shift, 0));
    return status;
}
