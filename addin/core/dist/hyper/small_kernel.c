/* Small decks, and small hands. With w(n) = 64^n / n! from a table,
 *
 *     P(a) = w(a) w(b) w(c) w(d) * w(N) / (w(a+b) w(c+d) w(a+c) w(b+d)),
 *
 * and along a tail only the first four change, each to its neighbour in the table. */
#include "core/dist/hyper/lanes.h"
#include "core/dist/hyper/methods.h"
#include "core/dist/hyper/tables.h"

/* Places in the table. */
typedef struct {
    int a, b, c, d;
} places;

LANES_INLINE places places_of(const hyper_table *t) {
    return (places){(int)t->a, (int)t->b, (int)t->c, (int)t->d};
}

LANES_INLINE dd_lanes weight(int n) {
    return lanes_splat(
        (odds_dd){hyper_weight_hi[HYPER_WEIGHT_PAD + n], hyper_weight_lo[HYPER_WEIGHT_PAD + n]});
}

/* w(n), w(n+1), ... */
LANES_INLINE dd_lanes weights_up_from(int n) {
    return lanes_load(&hyper_weight_hi[HYPER_WEIGHT_PAD + n],
                      &hyper_weight_lo[HYPER_WEIGHT_PAD + n]);
}

/* w(w) w(x) w(y) w(z), in every lane. */
LANES_INLINE dd_lanes product_of_weights(int w, int x, int y, int z) {
    return lanes_mul(lanes_mul(weight(w), weight(x)), lanes_mul(weight(y), weight(z)));
}

LANES_INLINE dd_lanes margin_factor(places p) {
    return lanes_div(weight(p.a + p.b + p.c + p.d),
                     product_of_weights(p.a + p.b, p.c + p.d, p.a + p.c, p.b + p.d));
}

/* The cells' weights for a + k, a + k + 1, ... wanted cards; 0 once b or c is used up. */
LANES_INLINE dd_lanes terms_from(places p, int k) {
    int last = k + ODDS_LANES - 1;
    dd_lanes rising = lanes_mul(weights_up_from(p.a + k), weights_up_from(p.d + k));
    dd_lanes falling = lanes_mul(weights_up_from(p.b - last), weights_up_from(p.c - last));
    return lanes_mul(rising, (dd_lanes){lanes_reverse(falling.hi), lanes_reverse(falling.lo)});
}

double ODDS_KERNEL(hyper_small_point)(const hyper_table *table) {
    places p = places_of(table);
    return lanes_first(lanes_mul(product_of_weights(p.a, p.b, p.c, p.d), margin_factor(p))).hi;
}

/* `yes` where `mask` is all ones, and `no` where it is 0. */
LANES_INLINE int choose(int mask, int yes, int no) {
    return no ^ ((yes ^ no) & mask);
}

odds_tails ODDS_KERNEL(hyper_small_tails)(const hyper_table *table) {
    places given = places_of(table);
    dd_lanes factor = margin_factor(given);
    bool below_mean =
        (2 * given.a - 1) * (2 * given.d - 1) <= (2 * given.b + 1) * (2 * given.c + 1);
    int turn = -(int)below_mean;
    places p = {choose(turn, given.b + 1, given.a), choose(turn, given.a - 1, given.b),
                choose(turn, given.d - 1, given.c), choose(turn, given.c + 1, given.d)};
    int last = p.b < p.c ? p.b : p.c;
    dd_lanes sum = terms_from(p, 0);
    for (int k = ODDS_LANES; k <= last; k += ODDS_LANES) {
        sum = lanes_add(sum, terms_from(p, k));
    }
    return hyper_both_tails(lanes_first(lanes_mul(lanes_add_across(sum), factor)), below_mean);
}

/* With K wanted and M other cards, and K_a for the falling product K (K-1) ... (K-a+1),
 *
 *     P(a) = C(a+b, a) K_a M_b / N_(a+b). */
odds_dd ODDS_KERNEL(hyper_lifted_hand)(const hyper_table *table) {
    double a = table->a, drawn = a + table->b, wanted = a + table->c, other = table->b + table->d;
    dd_lanes ways = lanes_splat(dd_of(1)), all_ways = ways;
    odds_vector card = lanes_from_four(0, 0, 1, 2, 3), one = odds_splat(1);
    for (int i = 0; i < (int)drawn; i += ODDS_LANES) {
        odds_vector choices = vector_choose(card < a, wanted - card, other - (card - a));
        ways = lanes_mul_vector(ways, vector_choose(card < drawn, choices, one));
        all_ways =
            lanes_mul_vector(all_ways, vector_choose(card < drawn, wanted + other - card, one));
        card += ODDS_LANES;
    }
    dd_lanes orders =
        lanes_div(lanes_mul(weight((int)a), weight((int)table->b)), weight((int)drawn));
    dd_lanes chance = lanes_mul(lanes_mul_across(lanes_div(ways, all_ways)), orders);
    return dd_scale(lanes_first(chance), HYPER_LIFT);
}
