/* A double-double in each lane of a vector, for kernels.
 *
 * Unlike odds_dd, a result is not tidied unless the function says so: `lo` may grow to some ulps of
 * `hi`, which costs a few of the 106 bits and saves half the steps. */
#ifndef LOOTODDS_CORE_DIST_HYPER_LANES_H
#define LOOTODDS_CORE_DIST_HYPER_LANES_H

#include "core/numeric/double_double.h"
#include "core/numeric/vector_math.h"

/* Out of line, these would pass their vectors through memory. */
#define LANES_INLINE static inline __attribute__((always_inline))

typedef struct {
    odds_vector hi, lo;
} dd_lanes;

LANES_INLINE dd_lanes lanes_of(odds_vector x) {
    return (dd_lanes){x, odds_splat(0)};
}

LANES_INLINE dd_lanes lanes_splat(odds_dd x) {
    return (dd_lanes){odds_splat(x.hi), odds_splat(x.lo)};
}

LANES_INLINE dd_lanes lanes_load(const double *hi, const double *lo) {
    return (dd_lanes){odds_load(hi), odds_load(lo)};
}

#ifdef ODDS_AVX2

/* A vector's worth of four numbers, starting with number `first`. */
LANES_INLINE odds_vector lanes_from_four(int first, double w, double x, double y, double z) {
    (void)first;
    return (odds_vector){w, x, y, z};
}

LANES_INLINE odds_vector lanes_reverse(odds_vector x) {
    return _mm256_permute4x64_pd(x, 0x1b);
}

LANES_INLINE odds_vector lanes_look_up(const double *table, odds_bits at) {
    return (odds_vector){table[at[0]], table[at[1]], table[at[2]], table[at[3]]};
}

/* What rounding took from `product`, which is a * b. */
LANES_INLINE odds_vector lanes_product_error(odds_vector a, odds_vector b, odds_vector product) {
    return _mm256_fmsub_pd(a, b, product);
}

/* c - a * b, where the two nearly cancel. */
LANES_INLINE odds_vector lanes_remainder(odds_vector c, odds_vector a, odds_vector b) {
    return _mm256_fnmadd_pd(a, b, c);
}

#else

LANES_INLINE odds_vector lanes_from_four(int first, double w, double x, double y, double z) {
    return first == 0 ? (odds_vector){w, x} : (odds_vector){y, z};
}

LANES_INLINE odds_vector lanes_reverse(odds_vector x) {
    return (odds_vector){x[1], x[0]};
}

LANES_INLINE odds_vector lanes_look_up(const double *table, odds_bits at) {
    return (odds_vector){table[at[0]], table[at[1]]};
}

LANES_INLINE dd_lanes lanes_split(odds_vector x) {
    odds_vector spread = x * (0x1p27 + 1), top = spread - (spread - x);
    return (dd_lanes){top, x - top};
}

LANES_INLINE odds_vector lanes_product_error(odds_vector a, odds_vector b, odds_vector product) {
    dd_lanes x = lanes_split(a), y = lanes_split(b);
    return ((x.hi * y.hi - product) + x.hi * y.lo + x.lo * y.hi) + x.lo * y.lo;
}

LANES_INLINE odds_vector lanes_remainder(odds_vector c, odds_vector a, odds_vector b) {
    odds_vector product = a * b;
    return (c - product) - lanes_product_error(a, b, product);
}

#endif

LANES_INLINE dd_lanes lanes_exact_sum(odds_vector a, odds_vector b) {
    odds_vector sum = a + b, taken = sum - a;
    return (dd_lanes){sum, (a - (sum - taken)) + (b - taken)};
}

LANES_INLINE dd_lanes lanes_exact_product(odds_vector a, odds_vector b) {
    odds_vector product = a * b;
    return (dd_lanes){product, lanes_product_error(a, b, product)};
}

/* The error is 1e-31 of the larger operand, and a sum that cancels needs tidying. */
LANES_INLINE dd_lanes lanes_add(dd_lanes x, dd_lanes y) {
    dd_lanes sum = lanes_exact_sum(x.hi, y.hi);
    return (dd_lanes){sum.hi, x.lo + (y.lo + sum.lo)};
}

LANES_INLINE dd_lanes lanes_mul(dd_lanes x, dd_lanes y) {
    dd_lanes product = lanes_exact_product(x.hi, y.hi);
    return (dd_lanes){product.hi, odds_muladd(x.lo, y.hi, odds_muladd(x.hi, y.lo, product.lo))};
}

LANES_INLINE dd_lanes lanes_mul_vector(dd_lanes x, odds_vector y) {
    dd_lanes product = lanes_exact_product(x.hi, y);
    return (dd_lanes){product.hi, odds_muladd(x.lo, y, product.lo)};
}

LANES_INLINE dd_lanes lanes_div(dd_lanes x, dd_lanes y) {
    odds_vector inverse = 1 / y.hi, quotient = x.hi * inverse;
    odds_vector left = lanes_remainder(x.hi, quotient, y.hi) + odds_muladd(-quotient, y.lo, x.lo);
    return (dd_lanes){quotient, left * inverse};
}

/* Each lane's neighbour `distance` (1 or 2) away, within a pair or across pairs. */
LANES_INLINE dd_lanes lanes_swap(dd_lanes x, int distance) {
#ifdef ODDS_AVX2
    if (distance == 2) {
        return (dd_lanes){_mm256_permute2f128_pd(x.hi, x.hi, 1),
                          _mm256_permute2f128_pd(x.lo, x.lo, 1)};
    }
    return (dd_lanes){_mm256_permute_pd(x.hi, 5), _mm256_permute_pd(x.lo, 5)};
#else
    (void)distance;
    return (dd_lanes){lanes_reverse(x.hi), lanes_reverse(x.lo)};
#endif
}

/* Lane 0, tidied. */
LANES_INLINE odds_dd lanes_first(dd_lanes x) {
    return dd_ordered_sum(x.hi[0], x.lo[0]);
}

/* The sum of the lanes, in every lane. */
LANES_INLINE dd_lanes lanes_add_across(dd_lanes x) {
    x = lanes_add(x, lanes_swap(x, 1));
    return ODDS_LANES == 4 ? lanes_add(x, lanes_swap(x, 2)) : x;
}

LANES_INLINE dd_lanes lanes_mul_across(dd_lanes x) {
    x = lanes_mul(x, lanes_swap(x, 1));
    return ODDS_LANES == 4 ? lanes_mul(x, lanes_swap(x, 2)) : x;
}

#endif
