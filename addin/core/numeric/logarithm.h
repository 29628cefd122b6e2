/* Logarithms to 1e-22, for exponents that are sums of large terms which nearly cancel. */
#ifndef LOOTODDS_CORE_NUMERIC_LOGARITHM_H
#define LOOTODDS_CORE_NUMERIC_LOGARITHM_H

#include "core/numeric/constants.h"
#include "core/numeric/double_double.h"

#include <stdbool.h>

static inline odds_dd dd_fraction(odds_dd x, int *power) {
    double high = frexp(x.hi, power);
    return (odds_dd){high, ldexp(x.lo, -*power)};
}

/* ln(top / bottom) = 2 (s + s^3/3 + s^5/5 + ...), with s = (top - bottom) / (top + bottom) brought
 * below 0.18 by doublings. */
static inline odds_dd dd_log_ratio(odds_dd top, odds_dd bottom) {
    static const odds_dd LN_2 = {ODDS_LN_2, ODDS_LN_2_LO};
    int top_power, bottom_power;
    top = dd_fraction(top, &top_power);
    bottom = dd_fraction(bottom, &bottom_power);
    int extra = (top.hi > 1.4142 * bottom.hi) - (top.hi < 0.7071 * bottom.hi);
    bottom = dd_scale(bottom, extra > 0 ? 2 : extra < 0 ? 0.5 : 1);
    odds_dd s = dd_div(dd_sub(top, bottom), dd_add_quickly(top, bottom)), square = dd_mul(s, s);

    /* The series is taken times 105, which makes its first four coefficients whole. */
    double rest = 0;
    for (int odd = 29; odd >= 9; odd -= 2) {
        rest = rest * square.hi + 105.0 / odd;
    }
    odds_dd series = dd_of(rest);
    for (int odd = 7; odd >= 1; odd -= 2) {
        series = dd_add_double(dd_mul(series, square), 105.0 / odd);
    }
    return dd_add_quickly(dd_mul_double(LN_2, top_power - bottom_power + extra),
                          dd_div_double(dd_mul(s, series), 52.5));
}

/* e^x for x up to 0, with the digits that exp rounds off put back where `fine`. */
static inline odds_dd dd_exp(odds_dd x, bool fine) {
    double rounded = x.hi > -740 ? exp(x.hi) : 0;
    if (!fine || rounded < 1e-6) {
        return dd_of(rounded + (rounded > 0 ? rounded * x.lo : 0));
    }
    return dd_ordered_sum(rounded, rounded * dd_sub(x, dd_log_ratio(dd_of(rounded), dd_of(1))).hi);
}

/* ln(1 + x), to an absolute 1e-22 where `fine`. */
static inline odds_dd dd_log1p(odds_dd x, bool fine) {
    return fine && fabs(x.hi) > 1e-6 ? dd_log_ratio(dd_add_double(x, 1), dd_of(1))
                                     : dd_of(log1p(x.hi));
}

#endif
