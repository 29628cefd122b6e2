/* Two ways past a double's range. A table of chances is held times one fixed power of two. A lone
 * number carries an exponent that cannot run out: a chain multiplies hundreds of chances and then
 * divides by the product, so a fair answer can pass through 1e-400 or 1e400 on its way. */
#ifndef LOOTODDS_CORE_NUMERIC_SCALED_H
#define LOOTODDS_CORE_NUMERIC_SCALED_H

#include "core/numeric/double_double.h"

/* A chance of 1 in a table. Chances far below 1e-308 are then normal numbers, which are neither
 * rounded nor slow, and the product of two does not overflow. */
#define ODDS_ONE 0x1p480

/* digits * 2^(512 * band), where digits is 0 or between 2^-256 and 2^256 in size. Everyday numbers
 * stay in band 0, and pay only for a branch that is never taken. */
typedef struct {
    double digits;
    int band;
} odds_scaled;

static inline odds_scaled scaled_settle(double digits, int band) {
    double size = fabs(digits);
    if (size > 0x1p256) {
        return (odds_scaled){digits * 0x1p-512, band + 1};
    }
    if (size < 0x1p-256) {
        return (odds_scaled){digits * 0x1p512, size == 0 ? 0 : band - 1};
    }
    return (odds_scaled){digits, band};
}

static inline odds_scaled scaled_of(double x) {
    odds_scaled once = scaled_settle(x, 0);
    return scaled_settle(once.digits, once.band);
}

/* x * 2^shift as a double: 0 or infinite where it does not fit. */
static inline double scaled_shifted(odds_scaled x, int shift) {
    return ldexp(x.digits, 512 * x.band + shift);
}

static inline double scaled_value(odds_scaled x) {
    return x.band == 0 ? x.digits : scaled_shifted(x, 0);
}

static inline odds_scaled scaled_times(odds_scaled a, odds_scaled b) {
    return scaled_settle(a.digits * b.digits, a.band + b.band);
}

static inline odds_scaled scaled_over(odds_scaled a, odds_scaled b) {
    return scaled_settle(a.digits / b.digits, a.band - b.band);
}

static inline odds_scaled scaled_plus(odds_scaled a, odds_scaled b) {
    if (a.band == b.band) {
        return scaled_settle(a.digits + b.digits, a.band);
    }
    if (a.digits == 0 || b.digits == 0) {
        return a.digits == 0 ? b : a;
    }
    odds_scaled high = a.band > b.band ? a : b, low = a.band > b.band ? b : a;
    if (high.band - low.band > 1) {
        return high;
    }
    return scaled_settle(high.digits + low.digits * 0x1p-512, high.band);
}

static inline odds_scaled scaled_minus(odds_scaled a, odds_scaled b) {
    return scaled_plus(a, (odds_scaled){-b.digits, b.band});
}

static inline double scaled_root(odds_scaled x) {
    return ldexp(sqrt(x.digits), 256 * x.band);
}

/* The same in double-double, for numbers that are never negative. Along thousands of like states a
 * double rounds the same way at each, and its error adds up. */
typedef struct {
    odds_dd digits;
    int band;
} odds_scaled_dd;

static inline odds_scaled_dd scaled_dd_settle(odds_dd digits, int band) {
    if (digits.hi > 0x1p256) {
        return (odds_scaled_dd){dd_scale(digits, 0x1p-512), band + 1};
    }
    if (digits.hi < 0x1p-256) {
        return (odds_scaled_dd){dd_scale(digits, 0x1p512), digits.hi == 0 ? 0 : band - 1};
    }
    return (odds_scaled_dd){digits, band};
}

static inline odds_scaled_dd scaled_dd_of(double x) {
    odds_scaled settled = scaled_of(x);
    return (odds_scaled_dd){dd_of(settled.digits), settled.band};
}

static inline odds_scaled scaled_rounded(odds_scaled_dd x) {
    return (odds_scaled){x.digits.hi, x.band};
}

static inline odds_dd scaled_dd_value(odds_scaled_dd x) {
    return (odds_dd){scaled_value(scaled_rounded(x)),
                     scaled_value((odds_scaled){x.digits.lo, x.band})};
}

static inline odds_scaled_dd scaled_dd_times(odds_scaled_dd a, odds_scaled_dd b) {
    return scaled_dd_settle(dd_mul(a.digits, b.digits), a.band + b.band);
}

static inline odds_scaled_dd scaled_dd_over(odds_scaled_dd a, odds_scaled_dd b) {
    return scaled_dd_settle(dd_div(a.digits, b.digits), a.band - b.band);
}

static inline odds_scaled_dd scaled_dd_plus(odds_scaled_dd a, odds_scaled_dd b) {
    if (a.band == b.band) {
        return scaled_dd_settle(dd_add_quickly(a.digits, b.digits), a.band);
    }
    if (a.digits.hi == 0 || b.digits.hi == 0) {
        return a.digits.hi == 0 ? b : a;
    }
    odds_scaled_dd high = a.band > b.band ? a : b, low = a.band > b.band ? b : a;
    if (high.band - low.band > 1) {
        return high;
    }
    return scaled_dd_settle(dd_add_quickly(high.digits, dd_scale(low.digits, 0x1p-512)), high.band);
}

#endif
