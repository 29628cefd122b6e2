/* The pieces of Loader's saddle-point form, which gives one term of a binomial or Poisson
 * distribution without forming a factorial or a power. */
#ifndef LOOTODDS_CORE_NUMERIC_STIRLING_H
#define LOOTODDS_CORE_NUMERIC_STIRLING_H

#include "core/numeric/logarithm.h"

/* ln((1 + s) / (1 - s)) - 2s = 2 (s^3/3 + s^5/5 + ...), for |s| < 0.18. */
static inline double log_ratio_rest(double s) {
    double x = s * s, xx = x * x;
    double even =
        1.0 / 3 +
        xx * (1.0 / 7 + xx * (1.0 / 11 + xx * (1.0 / 15 + xx * (1.0 / 19 + xx * (1.0 / 23)))));
    double odd = 1.0 / 5 + xx * (1.0 / 9 + xx * (1.0 / 13 + xx * (1.0 / 17 + xx * (1.0 / 21))));
    return 2 * s * x * (even + x * odd);
}

/* count ln(count / mean) - excess. It is an exponent of up to 700, where one ulp of a double is
 * already 1e-13, so all but the small rest of the logarithm's series is in double-double. */
static inline odds_dd deviance(odds_dd count, odds_dd mean, odds_dd excess) {
    if (count.hi == 0) {
        return mean;
    }
    if (fabs(excess.hi) < 0.175 * (count.hi + mean.hi)) {
        odds_dd s = dd_div(excess, dd_add_quickly(count, mean));
        return dd_add_double(dd_mul(excess, s), count.hi * log_ratio_rest(s.hi));
    }
    return dd_sub(dd_mul(count, dd_log_ratio(count, mean)), excess);
}

/* ln n! less Stirling's ln(sqrt(2 pi n) (n/e)^n), for a whole n above 0. */
static inline double stirling_error(double n) {
    static const double FIRST[] = {
        0.08106146679532726,  0.0413406959554093,    0.02767792568499834,  0.020790672103765093,
        0.016644691189821193, 0.013876128823070748,  0.01189670994589177,  0.010411265261972096,
        0.009255462182712733, 0.00833056343336287,   0.007573675487951841, 0.00694284010720953,
        0.006408994188004207, 0.0059513701127588475, 0.005554733551962801};
    if (n <= 15) {
        return FIRST[(int)n - 1];
    }
    double inverse = 1 / n, x = inverse * inverse;
    return inverse *
           (1.0 / 12 - x * (1.0 / 360 - x * (1.0 / 1260 - x * (1.0 / 1680 - x * (1.0 / 1188)))));
}

#endif
