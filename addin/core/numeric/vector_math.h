/* exp, sine and cosine of ODDS_LANES numbers at once, each to about an ulp. For kernels. */
#ifndef LOOTODDS_CORE_NUMERIC_VECTOR_MATH_H
#define LOOTODDS_CORE_NUMERIC_VECTOR_MATH_H

#include "core/base/kernel.h"

#include <stdbool.h>

/* Adding this rounds to a whole number, and leaves that number in the sum's low bits. */
#define VECTOR_ROUNDER 0x1.8p52

/* Far too small to matter. Adding it keeps denormals, which are slow, out of a falling product. */
#define VECTOR_TRACE 1e-100

/* A long product or sum is taken in blocks of this many, so that tiny terms are not each lost. */
enum { VECTOR_BLOCK = 64 };

static inline odds_vector vector_counting_from(double first) {
    static const double STEPS[ODDS_MAX_LANES] = {0, 1, 2, 3};
    return first + odds_load(STEPS);
}

static inline odds_vector vector_choose(odds_bits mask, odds_vector yes, odds_vector no) {
    return (odds_vector)(((odds_bits)yes & mask) | ((odds_bits)no & ~mask));
}

static inline bool vector_any(odds_bits mask) {
#ifdef ODDS_AVX2
    return _mm256_movemask_pd((odds_vector)mask) != 0;
#else
    return (mask[0] | mask[1]) != 0;
#endif
}

static inline odds_vector vector_at_least(odds_vector x, double least) {
#ifdef ODDS_AVX2
    return _mm256_max_pd(x, odds_splat(least));
#else
    return vector_choose(x > least, x, odds_splat(least));
#endif
}

/* a + b x */
static inline odds_vector vector_line(odds_vector x, double a, double b) {
    return odds_muladd(x, odds_splat(b), odds_splat(a));
}

/* Moves each lane's low bits up by `places`, dropping what overflows. */
static inline odds_bits vector_raise_bits(odds_vector x, int places) {
    typedef uint64_t unsigned_bits __attribute__((vector_size(sizeof(odds_vector))));
    return (odds_bits)((unsigned_bits)x << places);
}

/* e^x = scale (1 + rest), where the scale is a power of two. */
typedef struct {
    odds_vector scale, rest;
} vector_growth;

/* For x from -708 to 709. */
static inline vector_growth vector_grow(odds_vector x) {
    static const double LN_2_HIGH = 0x1.62e42feep-1, LN_2_LOW = 0x1.a39ef35793c76p-33;
    odds_vector shifted = vector_line(x, VECTOR_ROUNDER + 1023, 1.4426950408889634);
    odds_vector doublings = shifted - (VECTOR_ROUNDER + 1023);
    odds_vector r = odds_muladd(doublings, odds_splat(-LN_2_HIGH), x);
    r = odds_muladd(doublings, odds_splat(-LN_2_LOW), r);

    /* Taylor's series to r^13, in pairs so that few steps wait on one another. */
    odds_vector r2 = r * r, r4 = r2 * r2;
    odds_vector low =
        odds_muladd(vector_line(r, 1.0 / 24, 1.0 / 120), r2, vector_line(r, 1.0 / 2, 1.0 / 6));
    odds_vector middle = odds_muladd(vector_line(r, 1.0 / 40320, 1.0 / 362880), r2,
                                     vector_line(r, 1.0 / 720, 1.0 / 5040));
    odds_vector high = odds_muladd(vector_line(r, 1.0 / 479001600, 1.0 / 6227020800), r2,
                                   vector_line(r, 1.0 / 3628800, 1.0 / 39916800));
    odds_vector series = odds_muladd(odds_muladd(high, r4, middle), r4, low);
    return (vector_growth){(odds_vector)vector_raise_bits(shifted, 52), odds_muladd(series, r2, r)};
}

/* e^x, with x taken as `least` where it is lower: a floor that keeps denormals out of what follows.
 * `least` is -708 or more. */
static inline odds_vector vector_exp(odds_vector x, double least) {
    vector_growth growth = vector_grow(vector_at_least(x, least));
    return odds_muladd(growth.scale, growth.rest, growth.scale);
}

/* e^x - 1, for any x up to 709. */
static inline odds_vector vector_expm1(odds_vector x) {
    vector_growth growth = vector_grow(vector_at_least(x, -50));
    return odds_muladd(growth.scale, growth.rest, growth.scale - 1);
}

typedef struct {
    odds_vector re, im;
} vector_complex;

static inline vector_complex vector_times(vector_complex a, vector_complex b) {
    return (vector_complex){odds_muladd(a.re, b.re, -(a.im * b.im)),
                            odds_muladd(a.re, b.im, a.im * b.re)};
}

static inline vector_complex vector_plus(vector_complex a, vector_complex b) {
    return (vector_complex){a.re + b.re, a.im + b.im};
}

/* a + factor b */
static inline vector_complex vector_plus_scaled(vector_complex a, double factor, vector_complex b) {
    return (vector_complex){odds_muladd(b.re, odds_splat(factor), a.re),
                            odds_muladd(b.im, odds_splat(factor), a.im)};
}

/* re^2 + im^2 */
static inline odds_vector vector_norm(vector_complex z) {
    return z.re * z.re + z.im * z.im;
}

static inline vector_complex vector_over(vector_complex a, vector_complex b) {
    odds_vector factor = 1 / vector_norm(b);
    return vector_times(a, (vector_complex){b.re * factor, -b.im * factor});
}

/* The real parts, then the imaginary ones. */
static inline vector_complex vector_load(const double *from) {
    return (vector_complex){odds_load(from), odds_load(from + ODDS_LANES)};
}

static inline void vector_store(double *to, vector_complex z) {
    odds_store(to, z.re);
    odds_store(to + ODDS_LANES, z.im);
}

static inline vector_complex vector_scale(vector_complex z, odds_vector factor) {
    return (vector_complex){z.re * factor, z.im * factor};
}

/* |re| + |im| */
static inline odds_vector vector_size_of(vector_complex z) {
    return (odds_vector)((odds_bits)z.re & INT64_MAX) + (odds_vector)((odds_bits)z.im & INT64_MAX);
}

/* a (1 + b) */
static inline vector_complex vector_times_1_plus(vector_complex a, vector_complex b) {
    return vector_plus(a, vector_times(a, b));
}

/* (1 + a)(1 + b) - 1: a product of factors near 1 that keeps the digits of their small parts. */
static inline vector_complex vector_compound(vector_complex a, vector_complex b) {
    return (vector_complex){a.re + odds_muladd(a.re, b.re, odds_muladd(-a.im, b.im, b.re)),
                            a.im + odds_muladd(a.im, b.re, odds_muladd(a.re, b.im, b.im))};
}

/* (1 + a)^times - 1, for `times` of 1 or more. */
static inline vector_complex vector_compound_times(vector_complex a, uint32_t times) {
    for (; times % 2 == 0; times /= 2) {
        a = vector_compound(a, a);
    }
    vector_complex result = a;
    while ((times /= 2) > 0) {
        a = vector_compound(a, a);
        if (times % 2) {
            result = vector_compound(result, a);
        }
    }
    return result;
}

/* e^(ix) - 1, from the sine and cosine of x / 2. Accurate for |x| up to 1e6, and bounded for any x,
 * since a huge angle comes with a factor of 0. */
static inline vector_complex vector_turn(odds_vector x) {
    static const double PI_PARTS[] = {0x1.921fb544p1, 0x1.0b4611a6p-33, 0x1.3198a2e037073p-68};
    static const double MOST_ANGLE = 1e14;
    x = -vector_at_least(-vector_at_least(x, -MOST_ANGLE), -MOST_ANGLE);
    odds_vector shifted = vector_line(x, VECTOR_ROUNDER, 0.3183098861837907);
    odds_vector half_turns = shifted - VECTOR_ROUNDER;
    for (int i = 0; i < 3; i++) {
        x = odds_muladd(half_turns, odds_splat(-PI_PARTS[i]), x);
    }
    odds_vector h = x * 0.5, h2 = h * h, h4 = h2 * h2, h8 = h4 * h4;
    odds_vector odd =
        odds_muladd(odds_muladd(vector_line(h2, -1.0 / 1307674368000, 1.0 / 355687428096000), h4,
                                vector_line(h2, -1.0 / 39916800, 1.0 / 6227020800)),
                    h8,
                    odds_muladd(vector_line(h2, -1.0 / 5040, 1.0 / 362880), h4,
                                vector_line(h2, -1.0 / 6, 1.0 / 120)));
    odds_vector even =
        odds_muladd(odds_muladd(vector_line(h2, -1.0 / 87178291200, 1.0 / 20922789888000), h4,
                                vector_line(h2, -1.0 / 3628800, 1.0 / 479001600)),
                    h8,
                    odds_muladd(vector_line(h2, -1.0 / 720, 1.0 / 40320), h4,
                                vector_line(h2, -1.0 / 2, 1.0 / 24)));
    odds_vector sine = odds_muladd(odd, h2 * h, h), cosine = odds_muladd(even, h2, odds_splat(1));

    /* An odd number of half turns negates e^(ix). */
    odds_bits flip = vector_raise_bits(shifted, 63);
    odds_vector twice_sine = (odds_vector)((odds_bits)(sine + sine) ^ flip);
    odds_vector base = (odds_vector)((odds_bits)odds_splat(1) ^ flip) - 1;
    return (vector_complex){odds_muladd(-twice_sine, sine, base), twice_sine * cosine};
}

#endif
