/* exp and log in double-double lanes, with just the digits that a chance within 1 ulp needs. */
#ifndef LOOTODDS_CORE_DIST_HYPER_EXP_LOG_H
#define LOOTODDS_CORE_DIST_HYPER_EXP_LOG_H

#include "core/dist/hyper/lanes.h"
#include "core/dist/hyper/tables.h"

typedef uint64_t lanes_word __attribute__((vector_size(sizeof(odds_vector))));

enum { MANTISSA_BITS = 52, EXPONENT_BIAS = 1023 };

/* scale * 2^(steps / 32), given steps + VECTOR_ROUNDER. `scale` is a power of two. */
LANES_INLINE dd_lanes lanes_power_of_steps(odds_vector rounded_steps, double scale) {
    lanes_word bits = (lanes_word)rounded_steps;
    odds_bits at = (odds_bits)(bits & (HYPER_STEPS - 1));
    lanes_word octaves = bits >> HYPER_STEP_BITS << MANTISSA_BITS;
    odds_vector factor = (odds_vector)((lanes_word)odds_splat(scale) + octaves);
    return (dd_lanes){lanes_look_up(hyper_step_hi, at) * factor,
                      lanes_look_up(hyper_step_lo, at) * factor};
}

/* scale * e^x to a relative 2^-63, for x.lo below 1e-6 and a result in the normal range. */
LANES_INLINE dd_lanes lanes_exp(dd_lanes x, double scale) {
    odds_vector rounded =
        odds_muladd(x.hi, odds_splat(1 / HYPER_LOG_STEP.hi), odds_splat(VECTOR_ROUNDER));
    dd_lanes taken = lanes_mul_vector(lanes_splat(HYPER_LOG_STEP), rounded - VECTOR_ROUNDER);
    dd_lanes left = lanes_exact_sum(x.hi - taken.hi, x.lo - taken.lo);

    /* e^r = 1 + r + rest, where r is at most 0.011 and so `rest` needs only a double. */
    odds_vector r = left.hi, square = r * r;
    odds_vector low = vector_line(r, 1.0 / 2, 1.0 / 6);
    odds_vector middle = vector_line(r, 1.0 / 24, 1.0 / 120);
    odds_vector high = vector_line(r, 1.0 / 720, 1.0 / 5040);
    odds_vector series = odds_muladd(odds_muladd(high, square, middle), square, low);
    odds_vector linear = 1 + r;
    odds_vector rest = odds_muladd(series, square, (r - (linear - 1)) + left.lo);
    return lanes_mul(lanes_power_of_steps(rounded, scale), (dd_lanes){linear, rest});
}

/* log2(x) to within 0.008, and exactly at powers of two: a parabola over each octave. */
LANES_INLINE odds_vector lanes_rough_log2(odds_vector x) {
    const double bulge = 0.346;
    lanes_word bits = (lanes_word)x, mantissa = bits & ((UINT64_C(1) << MANTISSA_BITS) - 1);
    odds_vector octave = (odds_vector)(bits >> MANTISSA_BITS | (lanes_word)odds_splat(0x1p52));
    odds_vector part = (odds_vector)(mantissa | (lanes_word)odds_splat(1)) - 1;
    return odds_muladd(part, vector_line(part, 1 + bulge, -bulge),
                       octave - (0x1p52 + EXPONENT_BIAS));
}

/* ln(x / y). The quotient is never formed, so a result near 0 keeps its relative accuracy. The
 * error is below 2^-72 of the result's square, plus 2^-102 of the result. */
LANES_INLINE dd_lanes lanes_log_ratio(dd_lanes x, dd_lanes y) {
    odds_vector rounded = odds_muladd(lanes_rough_log2(x.hi / y.hi), odds_splat(HYPER_STEPS),
                                      odds_splat(VECTOR_ROUNDER));
    dd_lanes near = lanes_mul(y, lanes_power_of_steps(rounded, 1));

    /* ln(x / near) = 2 (v + v^3/3 + v^5/5 + ...), where v = (x - near) / (x + near) < 0.009. */
    dd_lanes v = lanes_div(lanes_exact_sum(x.hi - near.hi, x.lo - near.lo), lanes_add(x, near));
    dd_lanes square = lanes_mul(v, v);
    odds_vector w = square.hi;
    odds_vector low = vector_line(w, 2.0 / 5, 2.0 / 7);
    odds_vector high = vector_line(w, 2.0 / 9, 2.0 / 11);
    dd_lanes series = lanes_splat(dd_scale(HYPER_THIRD, 2));
    series.lo = odds_muladd(odds_muladd(high, w * w, low), w, series.lo);

    dd_lanes steps = lanes_mul_vector(lanes_splat(HYPER_LOG_STEP), rounded - VECTOR_ROUNDER);
    dd_lanes linear = lanes_add(steps, (dd_lanes){v.hi + v.hi, v.lo + v.lo});
    return lanes_add(linear, lanes_mul(lanes_mul(v, square), series));
}

#endif
