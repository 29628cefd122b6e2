/* The mean and variance of what is paid, as ways through a chain are joined. By the law of total
 * variance, in terms that are never negative. */
#ifndef LOOTODDS_CORE_CHAIN_OUTLAY_H
#define LOOTODDS_CORE_CHAIN_OUTLAY_H

#include "core/numeric/scaled.h"

/* What is paid along a leg, given that it is taken. The variance is carried as such, since the mean
 * square less the squared mean cancels when the outcome is nearly certain. */
typedef struct {
    odds_scaled mean, variance;
} outlay;

static inline outlay one_after_another(outlay a, outlay b) {
    return (outlay){scaled_plus(a.mean, b.mean), scaled_plus(a.variance, b.variance)};
}

/* `rare` with chance `share`, at most a half, and otherwise `usual`. */
static inline outlay one_or_the_other(outlay usual, outlay rare, odds_scaled share) {
    odds_scaled rest = {1 - scaled_value(share), 0}, gap = scaled_minus(rare.mean, usual.mean);
    odds_scaled spread = scaled_plus(rare.variance, scaled_times(rest, scaled_times(gap, gap)));
    return (outlay){scaled_plus(usual.mean, scaled_times(share, gap)),
                    scaled_plus(scaled_times(rest, usual.variance), scaled_times(share, spread))};
}

/* A loop taken a geometric number of times, with mean `laps` and so variance laps (1 + laps). */
static inline outlay over_and_over(outlay lap, odds_scaled laps) {
    odds_scaled spread =
        scaled_times(scaled_plus(scaled_of(1), laps), scaled_times(lap.mean, lap.mean));
    return (outlay){scaled_times(laps, lap.mean),
                    scaled_times(laps, scaled_plus(lap.variance, spread))};
}

#endif
