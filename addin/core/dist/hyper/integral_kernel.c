/* A wide tail in constant time. Near the mean of 1e12 cards two million terms matter, but they lie
 * on the smooth curve g(x) = P(a+x) / P(a), and by Euler and Maclaurin their sum is
 *
 *     integral of g from 0  +  1/2  -  g'(0)/12  +  g'''(0)/720  -  ...
 *
 * (Abramowitz and Stegun, 23.1.30). ln g is a short power series in x, and the integral is a
 * Gauss-Legendre sum. */
#include "core/dist/hyper/exp_log.h"
#include "core/dist/hyper/methods.h"
#include "core/numeric/gauss_legendre.h"

/* With every cell at 1e4 or more, x^13 in ln g moves the sum by less than 1e-19. */
enum { DEGREE = 12 };

/* The integral stops where the first two terms of ln g reach -45. The others give back 2 at most.
 */
static const double DEPTH = 45;

/* ln g(x), by power of x. The first two reach tens, and so need more than a double. */
typedef struct {
    odds_dd slope, bend;
    double power[DEGREE + 1];
} log_series;

/* With m = n + 1/2, ln n! = m ln m - m + constant - 1/(24 m) + 7/(2880 m^3) - ... Each cell moves
 * by x, up or down. In u = 1/m, the coefficient of x^k in -ln n! for a cell that moves down is
 *
 *     -u^(k-1) (1/(k (k-1)) - u^2/24 + 7 (k+1) (k+2) u^4/5760),
 *
 * with ln m for the first part when k is 1. This adds all but that first part for k = 1 and 2. */
LANES_INLINE void add_small_parts(log_series *series, odds_vector u, odds_vector direction) {
    odds_vector square = u * u, factor = direction;
#pragma GCC unroll 12
    for (int k = 1; k <= DEGREE; k++) {
        double leading = k > 2 ? 1.0 / (k * (k - 1)) : 0;
        odds_vector rest = square * (7.0 * (k + 1) * (k + 2) / 5760) - 1.0 / 24;
        series->power[k] += odds_add_lanes(factor * odds_muladd(rest, square, odds_splat(leading)));
        factor *= -direction * u;
    }
}

LANES_INLINE dd_lanes product_of_middles(double one, double other) {
    return lanes_splat(dd_mul(dd_exact_sum(one, 0.5), dd_exact_sum(other, 0.5)));
}

static void expand(const hyper_table *t, log_series *series) {
    dd_lanes inverses = {0};
    for (int i = 0; i < 4; i += ODDS_LANES) {
        dd_lanes m = lanes_exact_sum(lanes_from_four(i, t->a, t->b, t->c, t->d), odds_splat(0.5));
        dd_lanes u = lanes_div(lanes_splat(dd_of(1)), m);
        inverses = lanes_add(inverses, u);
        add_small_parts(series, u.hi, lanes_from_four(i, 1, -1, -1, 1));
    }
    odds_dd slope = lanes_first(
        lanes_log_ratio(product_of_middles(t->b, t->c), product_of_middles(t->a, t->d)));
    odds_dd bend = dd_scale(lanes_first(lanes_add_across(inverses)), -0.5);
    series->slope = dd_add_double(slope, series->power[1]);
    series->bend = dd_add_double(bend, series->power[2]);
    series->power[1] = series->slope.hi;
    series->power[2] = series->bend.hi;
}

LANES_INLINE dd_lanes curve_at(const log_series *series, dd_lanes x) {
    odds_vector high = odds_splat(series->power[DEGREE]);
#pragma GCC unroll 12
    for (int k = DEGREE - 1; k > 2; k--) {
        high = odds_muladd(high, x.hi, odds_splat(series->power[k]));
    }
    dd_lanes log = lanes_add(lanes_splat(series->bend), lanes_of(high * x.hi));
    log = lanes_add(lanes_splat(series->slope), lanes_mul(log, x));
    return lanes_exp(lanes_mul(log, x), 1);
}

static odds_dd integrate(const log_series *series) {
    double slope = series->slope.hi, bend = series->bend.hi;
    double half = DEPTH / (sqrt(slope * slope - 4 * DEPTH * bend) - slope);
    dd_lanes middle = lanes_splat(dd_of(half)), sum = {0};
    for (int i = 0; i < ODDS_GAUSS_PAIRS; i += ODDS_LANES) {
        dd_lanes node = lanes_load(&odds_gauss_node_hi[i], &odds_gauss_node_lo[i]);
        dd_lanes weight = lanes_load(&odds_gauss_weight_hi[i], &odds_gauss_weight_lo[i]);
        dd_lanes near = curve_at(series, lanes_add(middle, lanes_mul_vector(node, -middle.hi)));
        dd_lanes far = curve_at(series, lanes_add(middle, lanes_mul_vector(node, middle.hi)));
        sum = lanes_add(sum, lanes_mul(lanes_add(near, far), weight));
    }
    return dd_mul_double(lanes_first(lanes_add_across(sum)), half);
}

/* The terms in g's derivatives, from its own power series: g' = g (ln g)'. */
static double end_correction(const log_series *series) {
    enum { ORDER = 7 };
    double g[ORDER + 1] = {1};
#pragma GCC unroll 7
    for (int n = 1; n <= ORDER; n++) {
#pragma GCC unroll 7
        for (int k = n; k >= 1; k--) {
            g[n] += (double)k / n * series->power[k] * g[n - k];
        }
    }
    return g[7] / 240 - g[5] / 252 + g[3] / 120 - g[1] / 12;
}

odds_dd ODDS_KERNEL(hyper_tail_by_integral)(const hyper_table *table, odds_dd first) {
    log_series series = {0};
    expand(table, &series);
    return dd_mul(first, dd_add(integrate(&series), dd_ordered_sum(0.5, end_correction(&series))));
}
