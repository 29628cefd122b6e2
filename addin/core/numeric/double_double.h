/* Double-double arithmetic: a number held as hi + lo, good to about 1e-31.
 *
 * `hi` is the number rounded to a double. Exact products use FMA inside an AVX2 kernel, and
 * Dekker's splitting everywhere else. Either way, operands stay below 1e299 in size (the splitting
 * overflows), and digits of `lo` are lost in results below 1e-291. */
#ifndef LOOTODDS_CORE_NUMERIC_DOUBLE_DOUBLE_H
#define LOOTODDS_CORE_NUMERIC_DOUBLE_DOUBLE_H

#include <math.h>

typedef struct {
    double hi, lo;
} odds_dd;

static inline odds_dd dd_of(double x) {
    return (odds_dd){x, 0};
}

/* a + b with nothing lost (Knuth). */
static inline odds_dd dd_exact_sum(double a, double b) {
    double sum = a + b, taken = sum - a;
    return (odds_dd){sum, (a - (sum - taken)) + (b - taken)};
}

/* The same in half the steps, where `large` is 0 or no smaller in size than `small` (Dekker). */
static inline odds_dd dd_ordered_sum(double large, double small) {
    double sum = large + small;
    return (odds_dd){sum, small - (sum - large)};
}

#ifdef ODDS_AVX2

/* a * b with nothing lost. */
static inline odds_dd dd_exact_product(double a, double b) {
    double product = a * b;
    return (odds_dd){product, __builtin_fma(a, b, -product)};
}

/* a * b + c, rounded once or twice: for corrections, where either will do. */
static inline double dd_muladd(double a, double b, double c) {
    return __builtin_fma(a, b, c);
}

/* c - a * b, where the two nearly cancel: the remainder of a division or a square root. */
static inline double dd_remainder(double c, double a, double b) {
    return __builtin_fma(-a, b, c);
}

#else

/* Two halves of 26 bits, whose products are exact. */
static inline odds_dd dd_split(double x) {
    double spread = x * (0x1p27 + 1), top = spread - (spread - x);
    return (odds_dd){top, x - top};
}

static inline odds_dd dd_exact_product(double a, double b) {
    odds_dd x = dd_split(a), y = dd_split(b);
    double product = a * b;
    return (odds_dd){product, ((x.hi * y.hi - product) + x.hi * y.lo + x.lo * y.hi) + x.lo * y.lo};
}

static inline double dd_muladd(double a, double b, double c) {
    return a * b + c;
}

static inline double dd_remainder(double c, double a, double b) {
    odds_dd product = dd_exact_product(a, b);
    return (c - product.hi) - product.lo;
}

#endif

static inline odds_dd dd_negate(odds_dd x) {
    return (odds_dd){-x.hi, -x.lo};
}

/* `factor` is a power of two, so nothing is rounded. */
static inline odds_dd dd_scale(odds_dd x, double factor) {
    return (odds_dd){x.hi * factor, x.lo * factor};
}

static inline odds_dd dd_add_double(odds_dd x, double y) {
    odds_dd sum = dd_exact_sum(x.hi, y);
    return dd_ordered_sum(sum.hi, sum.lo + x.lo);
}

/* Keeps its relative accuracy however much cancels. */
static inline odds_dd dd_add(odds_dd x, odds_dd y) {
    odds_dd high = dd_exact_sum(x.hi, y.hi), low = dd_exact_sum(x.lo, y.lo);
    odds_dd sum = dd_ordered_sum(high.hi, high.lo + low.hi);
    return dd_ordered_sum(sum.hi, sum.lo + low.lo);
}

static inline odds_dd dd_sub(odds_dd x, odds_dd y) {
    return dd_add(x, dd_negate(y));
}

/* Quicker, but its error is 1e-31 of the larger operand rather than of the result. */
static inline odds_dd dd_add_quickly(odds_dd x, odds_dd y) {
    odds_dd sum = dd_exact_sum(x.hi, y.hi);
    return dd_ordered_sum(sum.hi, sum.lo + (x.lo + y.lo));
}

static inline odds_dd dd_mul_double(odds_dd x, double y) {
    odds_dd product = dd_exact_product(x.hi, y);
    return dd_ordered_sum(product.hi, dd_muladd(x.lo, y, product.lo));
}

static inline odds_dd dd_mul(odds_dd x, odds_dd y) {
    odds_dd product = dd_exact_product(x.hi, y.hi);
    return dd_ordered_sum(product.hi, dd_muladd(x.lo, y.hi, dd_muladd(x.hi, y.lo, product.lo)));
}

static inline odds_dd dd_div_double(odds_dd x, double y) {
    double quotient = x.hi / y;
    return dd_ordered_sum(quotient, (dd_remainder(x.hi, quotient, y) + x.lo) / y);
}

static inline odds_dd dd_div(odds_dd x, odds_dd y) {
    double quotient = x.hi / y.hi;
    double left = dd_remainder(x.hi, quotient, y.hi) + dd_muladd(-quotient, y.lo, x.lo);
    return dd_ordered_sum(quotient, left / y.hi);
}

/* For x above 0. */
static inline odds_dd dd_sqrt(odds_dd x) {
    double root = sqrt(x.hi);
    return dd_ordered_sum(root, (dd_remainder(x.hi, root, root) + x.lo) / (2 * root));
}

#endif
