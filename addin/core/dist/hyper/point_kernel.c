/* One term of a large deck, in the saddle-point form (after Loader, 2000).
 *
 * Logs of factorials would cancel: at 1e12 cards each is 1e13, and their sum is wanted to 1e-17.
 * Write n! = (n/e)^n sqrt(2 pi h(n)) instead. Then
 *
 *     P(a) = e^-D sqrt(h(a+b) h(c+d) h(a+c) h(b+d) / (2 pi h(N) h(a) h(b) h(c) h(d))),
 *
 * where D is the sum over the four cells of n ln(n / expected), and expected = row * column / N. */
#include "core/dist/hyper/exp_log.h"
#include "core/dist/hyper/methods.h"

/* A whole tail is at most e^-D (Chernoff), and e^-750 rounds to 0. */
static const double UNDERFLOWING_DEVIANCE = 750;

/* h(n) - n - 1/6 from HYPER_STIRLING_TABLED up: Stirling's series, doubled and exponentiated. */
LANES_INLINE odds_vector stirling_series(odds_vector n) {
    odds_vector u = 1 / n, square = u * u;
    odds_vector first = vector_line(u, 1.0 / 72, -31.0 / 6480);
    odds_vector second = vector_line(u, -139.0 / 155520, 9871.0 / 6531840);
    odds_vector third = vector_line(u, 324179.0 / 1175731200, -8225671.0 / 7054387200);
    third = odds_muladd(square, odds_splat(-69685339.0 / 338610585600), third);
    return u * odds_muladd(odds_muladd(third, square, second), square, first);
}

LANES_INLINE dd_lanes stirling_h(odds_vector n) {
    const odds_dd sixth = dd_scale(HYPER_THIRD, 0.5);
    odds_bits tabled = n < HYPER_STIRLING_TABLED;
    odds_bits at = (odds_bits)(n + VECTOR_ROUNDER) & (HYPER_STIRLING_TABLED - 1);
    odds_vector rest = vector_choose(tabled, lanes_look_up(hyper_stirling_rest, at),
                                     stirling_series(vector_choose(tabled, odds_splat(1), n)));
    odds_vector part = sixth.hi + rest;
    dd_lanes h = lanes_exact_sum(n, part);
    return (dd_lanes){h.hi, h.lo + ((rest - (part - sixth.hi)) + sixth.lo)};
}

/* n ln(n / expected), which is 0 for an empty cell. */
LANES_INLINE dd_lanes cell_deviance(odds_vector n, odds_vector row, odds_vector column,
                                    double deck) {
    odds_vector filled = vector_choose(n == 0, odds_splat(1), n);
    return lanes_mul_vector(lanes_log_ratio(lanes_exact_product(filled, odds_splat(deck)),
                                            lanes_exact_product(row, column)),
                            n);
}

odds_dd ODDS_KERNEL(hyper_lifted_point)(const hyper_table *table) {
    double a = table->a, b = table->b, c = table->c, d = table->d;
    double drawn = a + b, left = c + d, wanted = a + c, other = b + d, deck = drawn + left;
    dd_lanes deviance = {0}, spread = {0};
    for (int i = 0; i < 4; i += ODDS_LANES) {
        /* Each cell's row and column, arranged so that `one` runs through all four margins. */
        odds_vector cell = lanes_from_four(i, a, b, c, d);
        odds_vector one = lanes_from_four(i, drawn, other, wanted, left);
        odds_vector across = lanes_from_four(i, wanted, drawn, left, other);
        dd_lanes term = cell_deviance(cell, one, across, deck);
        dd_lanes ratio = lanes_div(stirling_h(one), stirling_h(cell));
        deviance = i == 0 ? term : lanes_add(deviance, term);
        spread = i == 0 ? ratio : lanes_mul(spread, ratio);
    }
    dd_lanes whole = lanes_mul(stirling_h(odds_splat(deck)), lanes_splat(HYPER_TWO_PI));
    odds_dd root = dd_sqrt(lanes_first(lanes_div(lanes_mul_across(spread), whole)));

    deviance = lanes_add_across(deviance);
    deviance = lanes_exact_sum(-deviance.hi, -deviance.lo);
    if (deviance.hi[0] < -UNDERFLOWING_DEVIANCE) {
        return dd_of(0);
    }
    return dd_mul(lanes_first(lanes_exp(deviance, HYPER_LIFT)), root);
}
