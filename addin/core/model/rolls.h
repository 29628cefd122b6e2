/* From rolls to tries, where a try makes several rolls and the last try counts in full. */
#ifndef LOOTODDS_CORE_MODEL_ROLLS_H
#define LOOTODDS_CORE_MODEL_ROLLS_H

#include "core/base/job.h"
#include "core/dist/tails.h"
#include "core/numeric/constants.h"

#include <math.h>

/* The tries that hold `count` rolls. */
static inline double odds_tries_for(double count, double rolls) {
    if (rolls == 1 || count > ODDS_MAX_COUNT) {
        return ceil(count / rolls);
    }
    int64_t tries = ((int64_t)count + (int64_t)rolls - 1) / (int64_t)rolls;
    return (double)tries;
}

/* How far the last roll's place in its try is from uniform is the rolls' generating function at the
 * roots of unity. A geometric wait damps that by at least sqrt(1 + miss (2 sin(pi / rolls) /
 * chance)^2). This is the logarithm; once those of the waits sum to ODDS_FULL_DAMPING, the place is
 * uniform to the last digit. */
static inline double odds_damping_of_wait(double chance, double miss, double rolls) {
    double ratio = fmin(2 * sin(ODDS_PI / rolls) / chance, 1e100);
    return log1p(fmax(miss, 0) * ratio * ratio) / 2;
}
#define ODDS_FULL_DAMPING 38.0

/* From the moments of rolls / `rolls` to those of its ceiling, where the remainder is uniform
 * (Sheppard's correction, 1898). */
static inline odds_moments odds_sheppard_moments(odds_moments unrounded, double rolls) {
    double step = 1 / rolls;
    return (odds_moments){unrounded.mean + (1 - step) / 2,
                          hypot(unrounded.sd, sqrt((1 - step * step) / 12))};
}

#endif
