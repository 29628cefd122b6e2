/* The characteristic function (cf) less 1, E e^(i angle (drops - centre)) - 1, of the tail and the
 * bulk of a row's drops. For kernels. */
#ifndef LOOTODDS_CORE_FAMILY_COUPON_SPLIT_CF_H
#define LOOTODDS_CORE_FAMILY_COUPON_SPLIT_CF_H

#include "core/dist/poisson_cf.h"
#include "core/family/coupon/tilt.h"

enum { FRACTION_DEPTH = 12 };

static inline vector_complex blend(double a, vector_complex x, double b, vector_complex y) {
    return (vector_complex){a * x.re + b * y.re, a * x.im + b * y.im};
}

/* Both of these are centred on the edge. The sum is taken in blocks, so that its small last terms
 * are not each rounded away. */
static inline vector_complex tail_by_terms(const coupon_part *part, const poisson_angles *at) {
    bool upward = part->tail_is_finished;
    vector_complex step = {at->turn.re, upward ? at->turn.im : -at->turn.im};
    vector_complex zero = {odds_splat(0), odds_splat(0)}, power = zero, sum = zero, block = zero;
    double mean = part->mean.hi, low_share = (upward ? 1 : -1) * part->mean.lo / mean, term = 1;
    for (int64_t i = 1; i <= (int64_t)part->terms; i++) {
        double distance = (double)i;
        term *= upward ? mean / (part->edge + distance) : (part->edge + 1 - distance) / mean;
        power = vector_compound(power, step);
        block = vector_plus_scaled(block, term + term * (distance * low_share), power);
        if (i % VECTOR_BLOCK == 0) {
            sum = vector_plus(sum, block);
            block = zero;
        }
    }
    return blend(1 / part->tail_sum, sum, 1 / part->tail_sum, block);
}

/* The incomplete gamma function's continued fractions, at x = mean e^(i angle) and the need n:
 *
 *     upward    n / (n - x + x / (n + 1 - x + 2x / (n + 2 - x + ...)))
 *     downward  x / (x + 1 - n + (n - 1) / (x + 3 - n + 2 (n - 2) / (x + 5 - n + ...))) */
static inline vector_complex tail_by_fraction(const coupon_part *part, const poisson_angles *at) {
    bool upward = part->tail_is_finished;
    double mean = part->mean.hi, need = part->rows.need;
    vector_complex gap = {dd_add_double(part->mean, -need).hi + mean * at->turn.re,
                          mean * at->turn.im};
    vector_complex x = {gap.re + need, gap.im}, rest = {odds_splat(0), odds_splat(0)};
    for (int k = FRACTION_DEPTH; k >= 0; k--) {
        vector_complex bottom = blend(upward ? -1 : 1, gap, 1, rest);
        bottom.re += upward ? k : 2 * k + 1;
        vector_complex top = upward ? blend(k, x, 0, x) : blend(k == 0, x, 0, x);
        top.re += upward ? (k == 0) * need : k * (need - k);
        rest = vector_over(top, bottom);
    }
    return (vector_complex){rest.re / part->tail_sum - 1, rest.im / part->tail_sum};
}

/* The fraction is good to 1e-18 once x is 14 standard deviations from the need. It gives the
 * function and not that less 1, so it also waits until the two are well apart. */
static inline bool fraction_serves(const coupon_part *part, const poisson_angles *at) {
    double angle = at->angle[0];
    return part->terms > 200 && angle * angle * part->edge > 250 && angle * part->drift > 0.3;
}

static inline vector_complex tail_cf(const coupon_part *part, const poisson_angles *at) {
    vector_complex cf =
        fraction_serves(part, at) ? tail_by_fraction(part, at) : tail_by_terms(part, at);
    return vector_compound(cf, vector_turn(at->angle * (part->edge - part->centre)));
}

/* What the tail leaves of the whole Poisson. */
static inline vector_complex bulk_cf(const coupon_part *part, const poisson_angles *at,
                                     vector_complex tail) {
    double lead = dd_add_double(part->mean, -part->centre).hi;
    double scale = 1 / (1 - part->tail_chance);
    vector_complex size = {vector_expm1(part->mean.hi * at->turn.re), odds_splat(0)};
    vector_complex whole =
        vector_compound(size, vector_turn(part->mean.hi * at->sine_lag + lead * at->angle));
    return blend(scale, whole, -scale * part->tail_chance, tail);
}

static inline double split_cf_work(const coupon_part *part, const poisson_angles *at) {
    return 30 + (fraction_serves(part, at) ? 12 * FRACTION_DEPTH : 4 * part->terms);
}

#endif
