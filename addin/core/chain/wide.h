/* A double with an exponent that cannot run out. A chain multiplies hundreds of chances and then
 * divides by the product, so a fair answer can pass through 1e-400 or 1e400 on its way. */
#ifndef LOOTODDS_CORE_CHAIN_WIDE_H
#define LOOTODDS_CORE_CHAIN_WIDE_H

#include "core/numeric/double_double.h"

/* digits * 2^(512 * band), where digits is 0 or between 2^-256 and 2^256 in size. Everyday numbers
 * stay in band 0, and pay only for a branch that is never taken. */
typedef struct {
    double digits;
    int band;
} wide;

static inline wide wide_settle(double digits, int band) {
    double size = fabs(digits);
    if (size > 0x1p256) {
        return (wide){digits * 0x1p-512, band + 1};
    }
    if (size < 0x1p-256) {
        return (wide){digits * 0x1p512, size == 0 ? 0 : band - 1};
    }
    return (wide){digits, band};
}

static inline wide wide_of(double x) {
    wide once = wide_settle(x, 0);
    return wide_settle(once.digits, once.band);
}

/* x * 2^shift as a double: 0 or infinite where it does not fit. */
static inline double wide_shifted(wide x, int shift) {
    return ldexp(x.digits, 512 * x.band + shift);
}

static inline double wide_value(wide x) {
    return x.band == 0 ? x.digits : wide_shifted(x, 0);
}

static inline wide wide_times(wide a, wide b) {
    return wide_settle(a.digits * b.digits, a.band + b.band);
}

static inline wide wide_over(wide a, wide b) {
    return wide_settle(a.digits / b.digits, a.band - b.band);
}

static inline wide wide_plus(wide a, wide b) {
    if (a.band == b.band) {
        return wide_settle(a.digits + b.digits, a.band);
    }
    if (a.digits == 0 || b.digits == 0) {
        return a.digits == 0 ? b : a;
    }
    wide high = a.band > b.band ? a : b, low = a.band > b.band ? b : a;
    if (high.band - low.band > 1) {
        return high;
    }
    return wide_settle(high.digits + low.digits * 0x1p-512, high.band);
}

static inline wide wide_minus(wide a, wide b) {
    return wide_plus(a, (wide){-b.digits, b.band});
}

static inline double wide_root(wide x) {
    return ldexp(sqrt(x.digits), 256 * x.band);
}

/* The same in double-double, for numbers that are never negative. Along thousands of like states a
 * double rounds the same way at each, and its error adds up. */
typedef struct {
    odds_dd digits;
    int band;
} wide_dd;

static inline wide_dd wide_dd_settle(odds_dd digits, int band) {
    if (digits.hi > 0x1p256) {
        return (wide_dd){dd_scale(digits, 0x1p-512), band + 1};
    }
    if (digits.hi < 0x1p-256) {
        return (wide_dd){dd_scale(digits, 0x1p512), digits.hi == 0 ? 0 : band - 1};
    }
    return (wide_dd){digits, band};
}

static inline wide_dd wide_dd_of(double x) {
    wide settled = wide_of(x);
    return (wide_dd){dd_of(settled.digits), settled.band};
}

static inline wide wide_rounded(wide_dd x) {
    return (wide){x.digits.hi, x.band};
}

static inline odds_dd wide_dd_value(wide_dd x) {
    return (odds_dd){wide_value(wide_rounded(x)), wide_value((wide){x.digits.lo, x.band})};
}

static inline wide_dd wide_dd_times(wide_dd a, wide_dd b) {
    return wide_dd_settle(dd_mul(a.digits, b.digits), a.band + b.band);
}

static inline wide_dd wide_dd_over(wide_dd a, wide_dd b) {
    return wide_dd_settle(dd_div(a.digits, b.digits), a.band - b.band);
}

static inline wide_dd wide_dd_plus(wide_dd a, wide_dd b) {
    if (a.band == b.band) {
        return wide_dd_settle(dd_add_quickly(a.digits, b.digits), a.band);
    }
    if (a.digits.hi == 0 || b.digits.hi == 0) {
        return a.digits.hi == 0 ? b : a;
    }
    wide_dd high = a.band > b.band ? a : b, low = a.band > b.band ? b : a;
    if (high.band - low.band > 1) {
        return high;
    }
    return wide_dd_settle(dd_add_quickly(high.digits, dd_scale(low.digits, 0x1p-512)), high.band);
}

#endif
