/* Counts the hands that will do, and all hands: P(a) = C(a + c, a) C(b + d, b) / C(N, a + b). */
#include "core/exact/fraction.h"
#include "core/exact/ratio.h"

#include <math.h>

/* At most log2 C(n, k), which is past n H(k / n) - log2(8 k) / 2, with H the entropy. */
static double fewest_bits(double n, double k) {
    return k > 0 && k < n ? (k * log(n / k) - (n - k) * log1p(-k / n) - log(8 * k) / 2) / log(2)
                          : 0;
}

/* Multiplies `*ways` by C(n, k). Every step divides exactly. */
static void choose(big_context *c, big *ways, double n, double k) {
    uint64_t fewer = (uint64_t)fmin(k, n - k), more = (uint64_t)n - fewer;
    for (uint64_t i = 1; i <= fewer && big_ok(c); i++) {
        big_multiply(c, ways, BIG(more + i));
        big_divide(c, ways, BIG(i));
    }
}

/* Adds the hands with more than `a` wanted cards, given the `ways` to have just `a`. */
static void add_better_hands(big_context *c, big *hands, big *ways, hyper_table t) {
    uint64_t steps = (uint64_t)fmin(t.b, t.c);
    for (uint64_t k = 0; k < steps && big_ok(c); k++) {
        big_multiply(c, ways, BIG((uint64_t)t.c - k));
        big_divide(c, ways, BIG((uint64_t)t.a + k + 1));
        big_multiply(c, ways, BIG((uint64_t)t.b - k));
        big_divide(c, ways, BIG((uint64_t)t.d + k + 1));
        big_add(c, hands, *ways);
    }
}

odds_status fraction_of_hyper(odds_job *job, hyper_table table, bool or_more, const char **text) {
    hyper_table t = hyper_with_least_hand(table);
    if (or_more && t.a == 0) {
        *text = "1";
        return ODDS_OK;
    }
    if (fewest_bits((t.a + t.b) + (t.c + t.d), t.a + t.b) > RATIO_MOST_BITS) {
        return ODDS_OUT_OF_RANGE;
    }
    big_context c = {.job = job};
    big all = {0}, ways = {0}, hands = {0};
    big_set(&c, &all, BIG(1));
    choose(&c, &all, (t.a + t.b) + (t.c + t.d), t.a + t.b);
    big_set(&c, &ways, BIG(1));
    choose(&c, &ways, t.a + t.c, t.a);
    choose(&c, &ways, t.b + t.d, t.b);
    big_set(&c, &hands, ways);
    if (or_more) {
        add_better_hands(&c, &hands, &ways, t);
    }
    ratio chance = {0};
    ratio_set(&c, &chance, hands, all);
    return ratio_write(&c, &chance, text);
}
