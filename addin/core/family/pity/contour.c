#include "core/family/pity/contour.h"

#include "core/family/pity/transform.h"
#include "core/numeric/constants.h"

#include <math.h>

/* Up to here a PROB is promised more digits than the integral has. */
static const double FEWEST_PULLS = 1e4, FEWEST_CURVES = 8;

/* The square of 1 - z stays far from underflow. */
static const double MOST_PULLS = 1e100;

/* Lengths in s are given times the pulls, so that 1 turns z^-n by a radian or shrinks it by e. */
static const double CLEARANCE = 0.25;   /* between the path and a pole */
static const double OUTWARD = 55;       /* leaves e^-55 = 1e-24 of the bound */
static const double LOWEST_CORNER = 80; /* passes the last rate's pole by more than OUTWARD */
static const double PANEL = 16, SHORTEST_SWEEP_STEP = 1;

/* The exponents' rounding shows in the answer, so they are kept below this. */
static const double MOST_EXPONENT = 3e4;

/* Of z^L, for a curve of L pulls: far from overflow, even squared. */
static const double MOST_TILT = 100;

/* A panel's two halves are then right to about the square of this share of the bound. */
static const double PANEL_TOLERANCE = 1e-11;

/* An answer may be this much smaller than the terms that it comes from: the bound, or the tail
 * that it is the rest of. */
static const double LEAST_SHARE = 1e-4, LEAST_REST = 1e-3;

/* Below this bound on its logarithm, a tail is 0 as a double. */
static const double LOG_NOTHING = -746;

enum { SADDLE_STEPS = 20, MAX_HALVINGS = 10, GAUSS_PAIRS = 8 };

/* The 16-point Gauss-Legendre rule on -1..1. */
static const double NODE[GAUSS_PAIRS] = {
    0.9894009349916499, 0.9445750230732326,  0.8656312023878318, 0.755404408355003,
    0.6178762444026438, 0.45801677765722737, 0.2816035507792589, 0.09501250983763744};
static const double WEIGHT[GAUSS_PAIRS] = {
    0.027152459411754096, 0.062253523938647894, 0.09515851168249279, 0.12462897125553388,
    0.14959598881657674,  0.16915651939500254,  0.18260341504492358, 0.1894506104550685};

typedef struct {
    double s;
    double log_bound; /* Chernoff's, on the tail of this side: G(z) z^-n. INFINITY for none */
    double height;    /* the integrand's logarithm */
    double gap;
} saddle;

typedef struct {
    pity_transform transform;
    odds_job *job;
    double pulls;
    saddle start;
    bool failed;
} contour;

static pity_point point_at(contour *path, pity_complex s) {
    path->failed = path->failed || !odds_spend(path->job, path->transform.work);
    return path->failed ? (pity_point){0} : pity_transform_at(&path->transform, s);
}

static saddle try_saddle(contour *path, double s) {
    pity_point point = point_at(path, (pity_complex){s, 0});
    if (!point.converges ||
        (s > 0 && !point_at(path, (pity_complex){s + CLEARANCE / path->pulls, 0}).converges)) {
        return (saddle){s, INFINITY, INFINITY, 0};
    }
    double height = point.log.re - s * path->pulls;
    return (saddle){s, height + log(fabs(expm1(s))), height, point.gap};
}

/* The integrand is log-convex on each side of s = 0: a golden-section search in ln |s|. */
static saddle find_saddle(contour *path, double side) {
    static const double GOLDEN = 0.6180339887498949;
    double ages = (double)path->transform.wins->banner->ages;
    double low = log(CLEARANCE / path->pulls);
    double high = log(fmin(MOST_EXPONENT / path->pulls, fmin(MOST_TILT / ages, 1)));
    saddle near = try_saddle(path, side * exp(high - GOLDEN * (high - low)));
    saddle far = try_saddle(path, side * exp(low + GOLDEN * (high - low)));
    for (int step = 0; step < SADDLE_STEPS; step++) {
        if (near.height <= far.height) {
            high = log(fabs(far.s));
            far = near;
            near = try_saddle(path, side * exp(high - GOLDEN * (high - low)));
        } else {
            low = log(fabs(near.s));
            near = far;
            far = try_saddle(path, side * exp(low + GOLDEN * (high - low)));
        }
    }
    return near.height <= far.height ? near : far;
}

/* Of the listed pulls' terms in g, at Re s = `outer`: a bound on their derivative, and their total
 * variation, which bounds their sum times |1 - exp(i Im s)| (Abel's summation). */
typedef struct {
    double slope, variation;
} roughness;

static roughness listed_roughness(const pity_gap_terms *terms, double outer) {
    roughness found = {0, 0};
    double tilt = 1, growth = exp(outer), before = 0;
    for (size_t k = 0; k < terms->listed; k++) {
        tilt *= growth;
        double term = terms->survive[k] * terms->rate[k] * tilt;
        found.slope += term * ((double)k + 1);
        found.variation += fabs(term - before);
        before = term;
    }
    found.variation += before;
    return found;
}

/* Sweeps down from Im s = pi, in steps too short for |g| to pass its value at the saddle, until
 * they are so short that integrating is cheaper. */
static double find_corner(contour *path, double outer) {
    const pity_transform *transform = &path->transform;
    roughness listed = listed_roughness(&transform->later, outer);
    double angle = ODDS_PI, lowest = LOWEST_CORNER / path->pulls;
    while (angle > lowest && !path->failed) {
        double half = fmax(angle / 2, lowest), step = angle - half;
        pity_gap_tail tail = pity_gap_tail_at(transform, (pity_complex){outer, half});
        if (listed.variation / (2 * sin(half / 2)) + tail.size > path->start.gap) {
            path->failed = !odds_spend(path->job, transform->gap_work);
            double room = path->start.gap - pity_gap_at(transform, (pity_complex){outer, angle});
            double safe = room / (listed.slope + tail.slope);
            if (!(safe * path->pulls >= SHORTEST_SWEEP_STEP) || angle - safe == angle) {
                break;
            }
            step = fmin(step, safe);
        }
        angle = step == angle - half ? half : angle - step;
    }
    return angle;
}

/* The integral from `from` over `span`, as a share of the bound. */
static pity_complex gauss_panel(contour *path, pity_complex from, pity_complex span) {
    static const double ROUNDING = 1e-15;
    pity_complex sum = {0, 0};
    for (int i = 0; i < 2 * GAUSS_PAIRS; i++) {
        double along = (1 + (i % 2 ? NODE[i / 2] : -NODE[i / 2])) / 2;
        pity_complex s = {from.re + along * span.re, from.im + along * span.im};
        pity_point point = point_at(path, s);
        if (path->failed || (span.re > 0 && point.gap > path->start.gap * (1 + ROUNDING))) {
            path->failed = true;
            break;
        }
        double size =
            WEIGHT[i / 2] / 2 * exp(point.log.re - s.re * path->pulls - path->start.log_bound);
        double phase = point.log.im - s.im * path->pulls;
        sum = (pity_complex){sum.re + size * cos(phase), sum.im + size * sin(phase)};
    }
    return pity_times(sum, span);
}

/* Only the imaginary part is wanted, but its error alone now and then passes through 0, and would
 * seem to have converged. */
static double refine(contour *path, pity_complex from, pity_complex span, pity_complex whole,
                     int depth) {
    pity_complex half = {span.re / 2, span.im / 2}, middle = {from.re + half.re, from.im + half.im};
    pity_complex first = gauss_panel(path, from, half), second = gauss_panel(path, middle, half);
    if (hypot(first.re + second.re - whole.re, first.im + second.im - whole.im) <=
        PANEL_TOLERANCE) {
        return first.im + second.im;
    }
    path->failed = path->failed || depth == MAX_HALVINGS;
    return path->failed ? 0
                        : refine(path, from, half, first, depth + 1) +
                              refine(path, middle, half, second, depth + 1);
}

static double along_line(contour *path, pity_complex from, pity_complex span) {
    static const double FEWEST_POINTS = 6 * GAUSS_PAIRS;
    double panels = ceil((span.re + span.im) * path->pulls / PANEL);
    path->failed =
        path->failed || panels * FEWEST_POINTS * path->transform.work > path->job->work_left;
    pity_complex step = {span.re / panels, span.im / panels};
    odds_sum sum = {0};
    for (size_t i = 0; (double)i < panels && !path->failed; i++) {
        pity_complex at = {from.re + (double)i * step.re, from.im + (double)i * step.im};
        odds_sum_add(&sum, refine(path, at, step, gauss_panel(path, at, step), 0));
    }
    return odds_sum_value(sum);
}

/* The lower half of the path mirrors the upper. Outside z = 1 the path also holds the pole there,
 * and gives minus the chance of finishing later. */
static bool integrate(contour *path, double *tail) {
    *tail = 0;
    if (path->start.log_bound < LOG_NOTHING) {
        return true;
    }
    double inner = path->start.s;
    double width = OUTWARD / (path->pulls - (double)path->transform.wins->banner->ages);
    double corner = find_corner(path, inner + width);
    double share = along_line(path, (pity_complex){inner, corner}, (pity_complex){width, 0});
    share += along_line(path, (pity_complex){inner, 0}, (pity_complex){0, corner});
    share /= inner < 0 ? ODDS_PI : -ODDS_PI;
    if (path->failed || !(share >= LEAST_SHARE)) {
        return false;
    }
    *tail = exp(path->start.log_bound + log(share));
    return true;
}

static bool tails_from_side(contour *path, saddle start, odds_tails end, odds_tails *out) {
    double tail = 0;
    path->start = start;
    if (path->failed || isinf(start.log_bound) || !integrate(path, &tail)) {
        return false;
    }
    *out = start.s < 0 ? (odds_tails){tail, 1 - tail}
                       : (odds_tails){end.done - tail, end.pending + tail};
    return (start.s < 0 ? out->pending : out->done) >= LEAST_REST * tail;
}

bool pity_contour_suits(const pity_banner *banner, double pulls) {
    return pulls > FEWEST_PULLS && pulls <= MOST_PULLS &&
           pulls >= FEWEST_CURVES * (double)banner->ages;
}

bool pity_contour_tails(pity_wins *wins, odds_job *job, double pulls, double count,
                        odds_tails *out) {
    pity_outlook outlook;
    if (count > MOST_EXPONENT || pity_wins_outlook(wins, count, &outlook) != ODDS_OK) {
        return false;
    }
    odds_mark mark = odds_take_mark(job);
    contour path = {.job = job, .pulls = pulls};
    bool found = pity_transform_start(&path.transform, wins, job, count);
    if (found) {
        saddle early = find_saddle(&path, -1), late = find_saddle(&path, 1);
        found = tails_from_side(&path, early.log_bound <= late.log_bound ? early : late,
                                outlook.in_the_end, out);
    }
    odds_release(job, mark);
    return found;
}
