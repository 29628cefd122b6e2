/* The distribution after very many pulls, where the places are too many to leap.
 *
 * P(T <= n) is the integral of G(z) z^-n / (1 - z) ds / (2 pi i) round z = exp(s) = 0. The path
 * leaves the real axis at the saddle point, goes up to a corner, and then outward until z^-n is
 * negligible. The rest of it is left out, once a sweep has shown that |g| there is no more than at
 * the saddle: the series for G then has no pole on the way, and is no larger either. */
#ifndef LOOTODDS_CORE_FAMILY_PITY_CONTOUR_H
#define LOOTODDS_CORE_FAMILY_PITY_CONTOUR_H

#include "core/family/pity/wins.h"

/* Whether the pulls are far enough past the curve's length. */
bool pity_contour_suits(const pity_banner *banner, double pulls);

/* The chances of `count` wins, and of fewer. False where that would take more work than the job has
 * left, or where the integral cannot vouch for its digits. */
bool pity_contour_tails(pity_wins *wins, odds_job *job, double pulls, double count,
                        odds_tails *out);

#endif
