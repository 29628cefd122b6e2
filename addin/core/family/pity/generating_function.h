/* The generating function G(z) = E z^T of the pulls to C wins, at z = exp(s).
 *
 * Gaps are independent of wins and losses. With g the function of a gap, f the row of the first win
 * and W the matrix of each later one (wins.h),
 *
 *     G(z) = f(z) W(g(z))^(C - 1) 1,
 *
 * which is the first gap's function times a series in g with positive terms, none below g^(C - 1):
 * a compound distribution (Feller, 1968, chapter XII). */
#ifndef LOOTODDS_CORE_FAMILY_PITY_GENERATING_FUNCTION_H
#define LOOTODDS_CORE_FAMILY_PITY_GENERATING_FUNCTION_H

#include "core/base/kernel.h"
#include "core/family/pity/wins.h"

typedef struct {
    double re, im;
} pity_complex;

typedef struct {
    const pity_wins *wins;
    double count, pulls;   /* C, and the n below */
    pity_gap first, later; /* one that is listed short of the last rate ends there */
    size_t block;          /* about the root of the curve's length */
    char *scratch;         /* for `block` + 2 (stops + 1) stops + 1 complex vectors */
} pity_generating_function;

/* The chance of getting to the last rate. */
static inline double pity_reach(const pity_banner *banner, const pity_gap *gap) {
    return gap->rate + gap->listed == banner->rate + banner->ages - 1 ? gap->survive[gap->listed]
                                                                      : 0;
}

typedef struct {
    pity_complex s;
    pity_complex value; /* times exp(log_scale), it is G(z) z^-n / (1 - z) */
    double log_scale;
    double gap;     /* |g(z)| */
    bool converges; /* for a real s: the series does, and has kept its digits */
} pity_point;

/* Fills in each point from its `s`. Where |g| is at most `least_gap`, the value may be left 0. */
ODDS_DECLARE_KERNEL(void, pity_fill_points,
                    (const pity_generating_function *function, double least_gap, pity_point *point,
                     size_t count));

#endif
