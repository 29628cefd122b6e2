/* The characteristic function of a Poisson number, for Fourier sums over the rolls. For kernels. */
#ifndef LOOTODDS_CORE_DIST_POISSON_CF_H
#define LOOTODDS_CORE_DIST_POISSON_CF_H

#include "core/numeric/constants.h"
#include "core/numeric/vector_math.h"

typedef struct {
    odds_vector angle;
    vector_complex turn;  /* e^(i angle) - 1 */
    odds_vector sine_lag; /* sin angle - angle */
} poisson_angles;

static inline poisson_angles poisson_angles_at(odds_vector angle) {
    poisson_angles at = {angle, vector_turn(angle), angle};
    odds_vector square = angle * angle, series = odds_splat(0);
#pragma GCC unroll 9
    for (int power = 19; power >= 3; power -= 2) {
        series = (series + 1) * (square * (-1.0 / (power * (power - 1))));
    }
    at.sine_lag = vector_choose(angle < 1, angle * series, at.turn.im - angle);
    return at;
}

/* E e^(i angle (N - mean + lead)) = exp(mean (e^(i angle) - 1 - i angle) + i angle lead). */
static inline vector_complex poisson_cf(const poisson_angles *at, double mean, double lead) {
    vector_complex size = {vector_exp(mean * at->turn.re, -200), odds_splat(0)};
    return vector_times_1_plus(size, vector_turn(mean * at->sine_lag + lead * at->angle));
}

#endif
