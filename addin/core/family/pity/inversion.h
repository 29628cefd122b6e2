/* The tails from the generating function, by Cauchy's integral on a path through the saddle point
 * (Daniels, 1954; Rice, 1980). With z = exp(s),
 *
 *     (1 / 2 pi i) integral of G(z) z^-n / (1 - z) ds, for Im s from -pi to pi,
 *
 * is P(T <= n) where Re s < 0, and -P(n < T < infinity) where Re s > 0. An inversion that cannot
 * vouch for its digits, or runs out of work, declines. */
#ifndef LOOTODDS_CORE_FAMILY_PITY_INVERSION_H
#define LOOTODDS_CORE_FAMILY_PITY_INVERSION_H

#include "core/family/pity/generating_function.h"

/* Up to here a PROB is promised 1e-12, and from here on 1e-10. */
#define PITY_CLOSE_PULLS 1e4

typedef struct {
    double s;
    double log_bound; /* Chernoff's, on the tail of this side: G(z) z^-n. INFINITY for none */
    double height;    /* the integrand's logarithm */
    double gap;
} pity_saddle;

typedef struct {
    pity_generating_function function;
    double gap_work, work; /* of a point's |g| alone, and of all of it */
    double widest;         /* the saddle's |s| is at most this, and no point's is past twice this */
    double least_pending;  /* a smaller tail may lack the rarest runs of misses */
    odds_job *job;
    pity_outlook outlook;
    pity_saddle saddle; /* on the side of the smaller bound */
    bool failed;
} pity_inversion;

/* Finds the saddle for `count` wins. Whatever the result, free `function.scratch` afterwards. */
bool pity_inversion_start(pity_inversion *inversion, pity_wins *wins, odds_job *job, double pulls,
                          double count);

/* Of a real point. */
pity_saddle pity_saddle_at(const pity_point *point);

/* pity_fill_points, paid for. False once the inversion has failed. */
bool pity_evaluate(pity_inversion *inversion, double least_gap, pity_point *point, size_t count);

/* An angle from which |g| stays at most `level` up to pi, at Re s = `re`. It is lowered to
 * `lowest`, or until the safe steps are below `shortest_step`, where integrating is cheaper. */
double pity_sweep(pity_inversion *inversion, double re, double level, double lowest,
                  double shortest_step);

/* Both tails, from that on the side of `s`. */
static inline odds_tails pity_tails_from_side(double s, double tail, odds_tails in_the_end) {
    return s < 0 ? (odds_tails){tail, 1 - tail}
                 : (odds_tails){in_the_end.done - tail, in_the_end.pending + tail};
}

/* The terms of a Cauchy sum, as shares of the bound at `pulls`. Start it at {0}. */
typedef struct {
    double count, pulls, reach;
    double s, spacing, log_bound;
    double limits, ulps, least_tail; /* what is taken off the sum, and what it can vouch for */
    odds_tails in_the_end;
    pity_complex *term;
    size_t terms;
} pity_circle;

bool pity_circle_draw(pity_circle *circle, pity_inversion *inversion);
bool pity_circle_tails(const pity_circle *circle, odds_job *job, double pulls, double count,
                       odds_tails *out);

/* Whether the pulls are far enough past the curve's length for pity_contour_tails. */
bool pity_contour_suits(const pity_banner *banner, double pulls);

bool pity_contour_tails(pity_inversion *inversion, odds_tails *out);

#endif
