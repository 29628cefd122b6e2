/* The generating function G(z) = E z^T of the pulls to some number of wins, at z = exp(s).
 *
 * Gaps are independent of wins and losses, so G is the first gap's function times a series with
 * positive terms in g(z), the function of every later gap. */
#ifndef LOOTODDS_CORE_FAMILY_PITY_TRANSFORM_H
#define LOOTODDS_CORE_FAMILY_PITY_TRANSFORM_H

#include "core/family/pity/wins.h"

typedef struct {
    double re, im;
} pity_complex;

static inline pity_complex pity_times(pity_complex a, pity_complex b) {
    return (pity_complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

typedef struct {
    const double *rate, *survive;
    size_t listed; /* pulls before the last rate */
    double reach;  /* the chance that they all miss */
} pity_gap_terms;

typedef struct {
    const pity_wins *wins;
    double count; /* of wins */
    pity_gap_terms first, later;
    size_t block;
    pity_complex *power, *matrix, *rows; /* scratch */
    double gap_work, work;               /* of pity_gap_at and of pity_transform_at */
} pity_transform;

/* False if memory is short, or a chance is so small that its products would lose digits. */
bool pity_transform_start(pity_transform *transform, const pity_wins *wins, odds_job *job,
                          double count);

/* |g(z)|. */
double pity_gap_at(const pity_transform *transform, pity_complex s);

/* The part of g that comes from the last rate, in modulus, and a bound on that of its derivative.
 * Both fall as Im s goes from 0 to pi. */
typedef struct {
    double size, slope;
} pity_gap_tail;
pity_gap_tail pity_gap_tail_at(const pity_transform *transform, pity_complex s);

typedef struct {
    pity_complex log; /* of G(z) / (1 - z) */
    double gap;       /* |g(z)| */
    bool converges;   /* for a real s: the series does, and has kept its digits */
} pity_point;

pity_point pity_transform_at(const pity_transform *transform, pity_complex s);

#endif
