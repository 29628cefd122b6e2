/* The integral of inversion.h on a bent path, for very many pulls. The path goes up from the saddle
 * to a corner, and then outward until z^-n is negligible, in adaptive Gauss-Legendre panels. The
 * rest of it is left out, once a sweep has shown that |g| there is no more than at the saddle: the
 * series for G then has no pole on the way, and is no larger either. */
#include "core/family/pity/inversion.h"
#include "core/numeric/constants.h"
#include "core/numeric/gauss_legendre.h"

#include <math.h>

static const double FEWEST_CURVES = 8;

/* Lengths in s are given times the pulls, so that 1 turns z^-n by a radian or shrinks it by e. */
static const double OUTWARD = 55;       /* leaves e^-55 = 1e-24 of the bound */
static const double LOWEST_CORNER = 80; /* passes the last rate's pole by more than OUTWARD */
static const double PANEL = 32, SHORTEST_SWEEP_STEP = 1;

/* A panel's two halves are then right to about the square of this share of the bound. */
static const double PANEL_TOLERANCE = 1e-11;

/* An answer may be this much smaller than the terms that it comes from: the bound, or the tail
 * that it is the rest of. */
static const double LEAST_SHARE = 1e-4, LEAST_REST = 1e-3;

/* Below this bound on its logarithm, a tail is 0 as a double. */
static const double LOG_NOTHING = -746;

enum { MAX_HALVINGS = 11 };

/* The integral from `from` over `span`, as a share of the bound. */
static pity_complex gauss_panel(pity_inversion *path, pity_complex from, pity_complex span) {
    static const double ROUNDING = 1e-15;
    pity_point point[ODDS_GAUSS_NODES];
    pity_complex sum = {0, 0};
    for (int i = 0; i < ODDS_GAUSS_NODES; i++) {
        double along = odds_gauss_place(i);
        point[i].s = (pity_complex){from.re + along * span.re, from.im + along * span.im};
    }
    pity_evaluate(path, 0, point, ODDS_GAUSS_NODES);
    for (int i = 0; i < ODDS_GAUSS_NODES && !path->failed; i++) {
        double size = odds_gauss_weight(i) * exp(point[i].log_scale - path->saddle.log_bound);
        sum = (pity_complex){sum.re + size * point[i].value.re, sum.im + size * point[i].value.im};
        path->failed = span.re > 0 && point[i].gap > path->saddle.gap * (1 + ROUNDING);
    }
    return (pity_complex){sum.re * span.re - sum.im * span.im, sum.re * span.im + sum.im * span.re};
}

/* Only the imaginary part is wanted, but its error alone now and then passes through 0, and would
 * seem to have converged. */
static double refine(pity_inversion *path, pity_complex from, pity_complex span, pity_complex whole,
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

static double along_line(pity_inversion *path, pity_complex from, pity_complex span) {
    static const double FEWEST_POINTS = 3 * ODDS_GAUSS_NODES;
    double panels = ceil((span.re + span.im) * path->function.pulls / PANEL);
    path->failed = path->failed || panels * FEWEST_POINTS * path->work > path->job->work_left;
    pity_complex step = {span.re / panels, span.im / panels};
    odds_sum sum = {0};
    for (size_t i = 0; (double)i < panels && !path->failed; i++) {
        pity_complex at = {from.re + (double)i * step.re, from.im + (double)i * step.im};
        odds_sum_add(&sum, refine(path, at, step, gauss_panel(path, at, step), 0));
    }
    return odds_sum_value(sum);
}

/* The tail as a share of its bound. The lower half of the path mirrors the upper. */
static double integrate(pity_inversion *path) {
    double inner = path->saddle.s, pulls = path->function.pulls;
    double width = OUTWARD / (pulls - (double)path->function.wins->banner->ages);
    double corner = pity_sweep(path, inner + width, path->saddle.gap, LOWEST_CORNER / pulls,
                               SHORTEST_SWEEP_STEP / pulls);
    double share = along_line(path, (pity_complex){inner, corner}, (pity_complex){width, 0});
    share += along_line(path, (pity_complex){inner, 0}, (pity_complex){0, corner});
    return share / (inner < 0 ? ODDS_PI : -ODDS_PI);
}

bool pity_contour_suits(const pity_banner *banner, double pulls) {
    return pulls > PITY_CLOSE_PULLS && pulls >= FEWEST_CURVES * (double)banner->ages;
}

bool pity_contour_tails(pity_inversion *path, odds_tails *out) {
    pity_saddle saddle = path->saddle;
    double share = saddle.log_bound < LOG_NOTHING ? 1 : integrate(path);
    double tail = exp(saddle.log_bound + log(share));
    *out = pity_tails_from_side(saddle.s, tail, path->outlook.in_the_end);
    return !path->failed && share >= LEAST_SHARE &&
           (saddle.s < 0 ? out->pending : out->done) >= LEAST_REST * tail;
}
