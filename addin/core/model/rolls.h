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

/* How unevenly the last roll falls within its try is the rolls' generating function at the roots of
 * unity. A geometric wait divides that by at least sqrt(1 + miss (2 sin(pi / rolls) / chance)^2).
 * This is the logarithm; once those of the waits sum to ODDS_EVEN, no digit is uneven. */
static inline double odds_evening_of_wait(double chance, double miss, double rolls) {
    double ratio = fmin(2 * sin(ODDS_PI / rolls) / chance, 1e100);
    return log1p(fmax(miss, 0) * ratio * ratio) / 2;
}
#define ODDS_EVEN 38.0

/* From the moments of rolls / `rolls` to those of its ceiling, where the last roll falls evenly
 * (Sheppard's correction, 1898). */
static inline odds_moments odds_round_up_evenly(odds_moments unrounded, double rolls) {
    double step = 1 / rolls;
    return (odds_moments){unrounded.mean + (1 - step) / 2,
                          hypot(unrounded.sd, sqrt((1 - step * step) / 12))};
}

#endif
