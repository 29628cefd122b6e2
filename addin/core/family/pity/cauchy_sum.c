/* The integral of inversion.h by the trapezoid rule, at N points round the circle through the
 * saddle (Abate and Whitt, 1992). With F(n) the tail on the saddle's side, the rule gives exactly
 *
 *     the sum over all whole m of F(n + m N) exp(s m N),
 *
 * and N is chosen so that Chernoff's bound at a neighbouring s' leaves nothing of the terms m != 0.
 * Where s' is across 0, it bounds how far F is from its limit instead, and the limit is taken off.
 *
 * Many wins make G negligible on most of the circle, and the same points serve every n nearby. */
#include "core/family/pity/inversion.h"
#include "core/numeric/constants.h"

#include <float.h>
#include <math.h>

static const double WORK_PER_TERM = 3;

/* What is left out is below e^-37, an ulp, of the bound. */
static const double DEPTH = 37;

/* A circle serves the pulls within this share of its period: about half a standard deviation. */
static const double REACH = 1.0 / 16;

/* Half of the accuracy that is promised, up to and past PITY_CLOSE_PULLS. */
static const double CLOSE = 5e-13, LOOSE = 5e-11;

/* The period that the terms on one side need. Neighbours are tried at 0.6 to 25 over the SD. */
static double period_toward(pity_inversion *inversion, double side, bool *crosses) {
    enum { NEIGHBOURS = 8 };
    static const double NEAREST = 0.6, RATIO = 1.7;
    pity_point point[NEIGHBOURS];
    double s = inversion->saddle.s, apart = NEAREST / inversion->outlook.moments.sd;
    for (size_t i = 0; i < NEIGHBOURS; i++) {
        point[i].s = (pity_complex){side * fmin(side * s + apart, 2 * inversion->widest), 0};
        apart *= RATIO;
    }
    double best = INFINITY;
    bool is_found = pity_evaluate(inversion, 0, point, NEIGHBOURS);
    for (size_t i = 0; is_found && i < NEIGHBOURS; i++) {
        double rise = pity_saddle_at(&point[i]).log_bound - inversion->saddle.log_bound;
        double period = fmax(rise + DEPTH, DEPTH / 2) / fabs(point[i].s.re - s);
        if (period < best && isfinite(rise)) {
            best = period;
            *crosses = point[i].s.re * s < 0;
        }
    }
    return best;
}

/* Rounding moves a term by an ulp for each hit, and for each unit of its exponent. False as soon
 * as that would spoil even a tail as large as its bound. */
static bool fill_terms(pity_circle *circle, pity_inversion *inversion, double least_gap) {
    enum { BATCH = 32 };
    const pity_generating_function *function = &inversion->function;
    const pity_banner *banner = function->wins->banner;
    double hits = function->count * fmin(banner->most_hits, (double)banner->states);
    for (size_t first = 0; first < circle->terms; first += BATCH) {
        pity_point point[BATCH];
        size_t count = circle->terms - first < BATCH ? circle->terms - first : BATCH;
        for (size_t i = 0; i < count; i++) {
            point[i].s = (pity_complex){circle->s, (double)(first + i) * circle->spacing};
        }
        if (DBL_EPSILON * circle->ulps > LOOSE ||
            !pity_evaluate(inversion, least_gap, point, count)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            if (point[i].gap > least_gap) {
                double weight = exp(point[i].log_scale - circle->log_bound) * circle->spacing /
                                (first + i == 0 ? 2 * ODDS_PI : ODDS_PI);
                pity_complex term = {weight * point[i].value.re, weight * point[i].value.im};
                circle->term[first + i] = term;
                circle->ulps += (fabs(term.re) + fabs(term.im)) *
                                (hits + (fabs(circle->s) + point[i].s.im) * circle->pulls);
            }
        }
    }
    return true;
}

bool pity_circle_draw(pity_circle *circle, pity_inversion *inversion) {
    static const double ULPS_LEFT_OUT = 10;
    const pity_generating_function *function = &inversion->function;
    pity_saddle saddle = inversion->saddle;
    bool crosses_up = false, crosses_down = false;
    double needed =
        fmax(period_toward(inversion, 1, &crosses_up), period_toward(inversion, -1, &crosses_down));
    double period = 2 * ceil(needed * (1 + REACH) / 2) + 1, spacing = 2 * ODDS_PI / period;
    double least_gap = saddle.gap * exp(-DEPTH / (function->count - 1));
    if (!(period <= ODDS_MAX_COUNT)) {
        return false;
    }
    double angle = pity_sweep(inversion, saddle.s, least_gap, spacing, ODDS_MAX_LANES * spacing);
    double terms = fmin(floor(angle / spacing) + 1, ceil(period / 2));
    if (terms * inversion->work > inversion->job->work_left) {
        return false;
    }
    odds_tails end = inversion->outlook.in_the_end;
    odds_free(inversion->job, circle->term);
    *circle = (pity_circle){
        .pulls = function->pulls,
        .reach = needed * REACH,
        .s = saddle.s,
        .spacing = spacing,
        .log_bound = saddle.log_bound,
        .limits = crosses_up || crosses_down ? end.done / expm1(fabs(saddle.s) * period) : 0,
        .ulps = ULPS_LEFT_OUT,
        .least_tail = saddle.s > 0 ? inversion->least_pending : 0,
        .in_the_end = end,
        .term = odds_alloc(inversion->job, (size_t)terms, sizeof *circle->term),
        .terms = (size_t)terms};
    circle->count = circle->term && fill_terms(circle, inversion, least_gap) ? function->count : 0;
    if (circle->count == 0) {
        odds_free(inversion->job, circle->term);
        circle->term = NULL;
    }
    return circle->count > 0;
}

/* Moving n on by d turns term k by k d spacings: a polynomial, summed by Horner's rule. */
bool pity_circle_tails(const pity_circle *circle, odds_job *job, double pulls, double count,
                       odds_tails *out) {
    double moved = pulls - circle->pulls;
    if (count != circle->count || fabs(moved) > circle->reach ||
        !odds_spend(job, WORK_PER_TERM * (double)circle->terms)) {
        return false;
    }
    pity_complex turn = {cos(moved * circle->spacing), -sin(moved * circle->spacing)}, sum = {0, 0};
    for (size_t k = circle->terms; k-- > 0;) {
        sum = (pity_complex){sum.re * turn.re - sum.im * turn.im + circle->term[k].re,
                             sum.re * turn.im + sum.im * turn.re + circle->term[k].im};
    }
    double share = circle->s < 0 ? sum.re : -sum.re;
    double bound = exp(circle->log_bound - circle->s * moved);
    double tail = share * bound - circle->limits, error = DBL_EPSILON * circle->ulps;
    double allowed = pulls > PITY_CLOSE_PULLS ? LOOSE : CLOSE;
    *out = pity_tails_from_side(circle->s, tail, circle->in_the_end);
    return error <= allowed * share && error * bound <= allowed * fmin(out->done, out->pending) &&
           tail >= circle->least_tail;
}
