/* A tail term by term: term k is term k-1 times
 *
 *     (b+1-k) (c+1-k) / ((a+k) (d+k)).
 *
 * Each lane takes a stretch of neighbouring terms and keeps their sum over a common denominator, so
 * the inner loops neither divide nor move anything between lanes. A ratio of 0 ends the support,
 * and makes every later term 0. */
#include "core/dist/hyper/lanes.h"
#include "core/dist/hyper/methods.h"

/* The ratios fall, so a term's share of the first also bounds its tail's share of the whole. */
static const double NEGLIGIBLE = 0x1p-60;

/* Its negative log, and terms to spare, since a skewed tail is longer than the normal curve's.
 * These only set the length first tried. */
static const double NEGLIGIBLE_DEPTH = 42, NEGLIGIBLE_SPARE = 10;

/* So few terms are quicker to add than to cut short. */
static const double SHORT_TAIL = 24;

/* Up to here the product of two cells, even some thousands of terms on, is below 2^53. */
static const double EXACT_PRODUCTS_DECK = 1.8e8;

/* The stretch of each further try. */
enum { EXTRA_STEPS = 2, LAST = ODDS_LANES - 1 };

/* Each lane's neighbour `distance` below it; `fill` where there is none. */
LANES_INLINE odds_vector shift_up(odds_vector x, int distance, double fill) {
#ifdef ODDS_AVX2
    return distance == 1 ? _mm256_blend_pd(_mm256_permute4x64_pd(x, 0x90), odds_splat(fill), 1)
                         : _mm256_permute2f128_pd(x, odds_splat(fill), 0x02);
#else
    (void)distance;
    return (odds_vector){fill, x[0]};
#endif
}

LANES_INLINE dd_lanes factors_below(dd_lanes x, int distance) {
    return (dd_lanes){shift_up(x.hi, distance, 1), shift_up(x.lo, distance, 0)};
}

/* Each lane times all the lanes below it. */
LANES_INLINE dd_lanes running_products(dd_lanes x) {
    x = lanes_mul(x, factors_below(x, 1));
    return ODDS_LANES == 4 ? lanes_mul(x, factors_below(x, 2)) : x;
}

/* The four factors of each lane's next ratio. `a` and `b` are in a `unit`, the power of two that
 * brings a * d near 1, so that products of some hundreds of them stay in range. */
typedef struct {
    odds_vector a, b, c, d, unit;
} factors;

LANES_INLINE factors factors_from(const hyper_table *t, int taken, int steps) {
    const int64_t exponent = INT64_C(0x7FF) << 52, twice_the_bias = INT64_C(0x7FE) << 52;
    odds_vector k = lanes_from_four(0, 0, 1, 2, 3) * (double)steps + (double)taken;
    odds_vector a = (t->a + 1) + k, d = (t->d + 1) + k;
    odds_vector unit = (odds_vector)(twice_the_bias - ((odds_bits)(a * d) & exponent));
    return (factors){a * unit, (t->b - k) * unit, t->c - k, d, unit};
}

LANES_INLINE factors advance(factors f) {
    return (factors){f.a + f.unit, f.b - f.unit, f.c - 1, f.d + 1, f.unit};
}

/* The terms taken so far, as multiples of P(a): their sum by lanes, and the last in every lane. */
typedef struct {
    dd_lanes sum, last;
    int taken;
} series;

/* In each lane, the last term is top / bottom and all of them are sum / bottom. */
typedef struct {
    dd_lanes top, bottom, sum;
} stretch;

/* x * one * other, where a product that `is_exact` in a double saves a third of the steps. */
LANES_INLINE dd_lanes times_both(dd_lanes x, odds_vector one, odds_vector other, bool is_exact) {
    return is_exact ? lanes_mul_vector(x, one * other)
                    : lanes_mul(x, lanes_exact_product(one, other));
}

LANES_INLINE stretch walk(factors f, int steps, bool is_exact) {
    dd_lanes top = is_exact ? lanes_of(f.b * f.c) : lanes_exact_product(f.b, f.c);
    stretch s = {top, is_exact ? lanes_of(f.a * f.d) : lanes_exact_product(f.a, f.d), top};
    for (int i = 1; i < steps; i++) {
        f = advance(f);
        s.top = times_both(s.top, f.b, f.c, is_exact);
        s.bottom = times_both(s.bottom, f.a, f.d, is_exact);
        s.sum = lanes_add(times_both(s.sum, f.a, f.d, is_exact), s.top);
    }
    return s;
}

/* The next `steps` terms for each lane, as multiples of the last term before them. */
LANES_INLINE series next_terms(const hyper_table *t, int taken, int steps) {
    factors f = factors_from(t, taken, steps);
    bool is_exact = (t->a + t->b) + (t->c + t->d) <= EXACT_PRODUCTS_DECK;
    stretch s = is_exact ? walk(f, steps, true) : walk(f, steps, false);
    dd_lanes ends = running_products(lanes_div(s.top, s.bottom));
    return (series){lanes_mul(lanes_div(s.sum, s.bottom), factors_below(ends, 1)),
                    lanes_splat((odds_dd){ends.hi[LAST], ends.lo[LAST]}), steps * ODDS_LANES};
}

LANES_INLINE series add_terms(series s, const hyper_table *t, int steps) {
    series more = next_terms(t, s.taken, steps);
    return (series){lanes_add(s.sum, lanes_mul(s.last, more.sum)), lanes_mul(s.last, more.last),
                    s.taken + more.taken};
}

static inline int steps_for(double terms) {
    return terms > ODDS_LANES ? ((int)terms + LAST) / ODDS_LANES : 1;
}

/* The log of term k is about -slope k - bend k^2 / 2. */
LANES_INLINE double terms_down_to(const hyper_table *t, double depth) {
    double top = t->b * t->c, bottom = (t->a + 1) * (t->d + 1);
    double slope = 2 * (bottom - top) / (bottom + top);
    double bend = (t->b + t->c) / top + (t->a + t->d + 2) / bottom;
    return 2 * depth / (slope + sqrt(slope * slope + 2 * depth * bend));
}

LANES_INLINE dd_lanes sum_long_tail(const hyper_table *t) {
    series s = next_terms(t, 0, steps_for(terms_down_to(t, NEGLIGIBLE_DEPTH) + NEGLIGIBLE_SPARE));
    while (s.last.hi[0] > NEGLIGIBLE) {
        s = add_terms(s, t, EXTRA_STEPS);
    }
    return s.sum;
}

odds_dd ODDS_KERNEL(hyper_tail_by_ratios)(const hyper_table *table, odds_dd first) {
    double terms = table->b < table->c ? table->b : table->c;
    dd_lanes later =
        terms <= SHORT_TAIL ? next_terms(table, 0, steps_for(terms)).sum : sum_long_tail(table);
    dd_lanes all = lanes_add(lanes_add_across(later), lanes_splat(dd_of(1)));
    return lanes_first(lanes_mul(all, lanes_splat(first)));
}
