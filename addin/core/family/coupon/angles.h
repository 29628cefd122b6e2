/* What the Fourier sums over the number of rolls share. For kernels. */
#ifndef LOOTODDS_CORE_FAMILY_COUPON_ANGLES_H
#define LOOTODDS_CORE_FAMILY_COUPON_ANGLES_H

#include "core/family/coupon/vector_chances.h"
#include "core/numeric/constants.h"

typedef struct {
    odds_vector angle;
    vector_complex turn;  /* e^(i angle) - 1 */
    odds_vector sine_lag; /* sin angle - angle */
} roll_angles;

static inline roll_angles roll_angles_at(odds_vector angle) {
    roll_angles at = {angle, vector_turn(angle), angle};
    odds_vector square = angle * angle, series = odds_splat(0);
    for (int power = 19; power >= 3; power -= 2) {
        series = (series + 1) * (square * (-1.0 / (power * (power - 1))));
    }
    at.sine_lag = vector_choose(angle < 1, angle * series, at.turn.im - angle);
    return at;
}

/* E e^(i angle (N - mean + lead)), for a Poisson number N. */
static inline vector_complex poisson_wave(const roll_angles *at, double mean, double lead) {
    odds_vector size = vector_exp(mean * at->turn.re, -200);
    vector_complex turn = vector_turn(mean * at->sine_lag + lead * at->angle);
    return (vector_complex){odds_muladd(size, turn.re, size), size * turn.im};
}

/* |re| + |im| */
static inline odds_vector size_of(vector_complex z) {
    return (odds_vector)((odds_bits)z.re & INT64_MAX) + (odds_vector)((odds_bits)z.im & INT64_MAX);
}

#endif
