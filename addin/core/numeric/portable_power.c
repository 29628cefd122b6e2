/* x^y = 2^k e^r, where y ln x = k ln 2 + r and |r| < 0.35. The logarithm and Taylor's series for
 * e^r are taken in double-double, so that only the last step rounds. */
#include "core/numeric/portable_power.h"

#include "core/numeric/logarithm.h"

/* e^800 is past any double, and 0.35^18 / 18! is below 1e-24. */
static const double PAST_RANGE = 800;
enum { TAYLOR_TERMS = 17 };

double odds_portable_power(double x, double y) {
    if (x == 1) {
        return 1;
    }
    odds_dd logarithm = dd_log_ratio(dd_of(x), dd_of(1));
    double roughly = logarithm.hi * y;
    if (fabs(roughly) > PAST_RANGE) {
        return roughly > 0 ? INFINITY : 0;
    }
    double k = floor(roughly / ODDS_LN_2 + 0.5);
    odds_dd r =
        dd_sub(dd_mul_double(logarithm, y), dd_mul_double((odds_dd){ODDS_LN_2, ODDS_LN_2_LO}, k));

    /* The series is taken times 17!, which makes its coefficients whole. */
    odds_dd series = dd_of(1);
    double coefficient = 1;
    for (int n = TAYLOR_TERMS; n > 0; n--) {
        coefficient *= n;
        series = dd_add_double(dd_mul(series, r), coefficient);
    }
    return ldexp(dd_div_double(series, coefficient).hi, (int)k);
}
