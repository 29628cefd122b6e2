/* The kernels behind hyper.h. With N the deck,
 *
 *     P(a) = (a+b)! (c+d)! (a+c)! (b+d)! / (N! a! b! c! d!),
 *
 * and one more wanted card in the hand makes the table (a+1, b-1, c-1, d+1). */
#ifndef LOOTODDS_CORE_DIST_HYPER_METHODS_H
#define LOOTODDS_CORE_DIST_HYPER_METHODS_H

#include "core/base/kernel.h"
#include "core/dist/hyper/hyper.h"
#include "core/numeric/double_double.h"

/* Up to here, factorials are looked up. A kernel reads up to three entries past the deck. */
#define HYPER_SMALL_DECK 252.0

/* The tail that leads away from the mean is summed: that from `a` up or, where `a` is below the
 * mean, that from a - 1 down, which is the upper tail of the table (b+1, a-1, d-1, c+1). It holds
 * less than two thirds, so the other can be found by subtraction; the reverse would turn 1e-20 into
 * 0. Choices are made without a branch, which would be mispredicted half the time. */
static inline odds_tails hyper_both_tails(odds_dd tail, bool below_mean) {
    odds_dd rest = dd_ordered_sum(1, -tail.hi);
    const double tails[] = {tail.hi, rest.hi + (rest.lo - tail.lo)};
    return (odds_tails){tails[below_mean], tails[!below_mean]};
}

/* For a small deck: hyper_tails where `a` and `d` are above 0, and P(a). */
ODDS_DECLARE_KERNEL(odds_tails, hyper_small_tails, (const hyper_table *table));
ODDS_DECLARE_KERNEL(double, hyper_small_point, (const hyper_table *table));

/* P(a) * HYPER_LIFT for any deck with no empty row or column. The lift keeps the low half of a
 * chance of 1e-300 from underflowing. 0 where even the tail from `a` outward is below 5e-324. */
#define HYPER_LIFT 0x1p512
ODDS_DECLARE_KERNEL(odds_dd, hyper_lifted_point, (const hyper_table *table));

/* The same, three times quicker, for a hand (a + b) and a deck within these bounds, which keep
 * the number of ways to draw it below 1e290. */
#define HYPER_SMALL_HAND 24.0
#define HYPER_SMALL_HAND_DECK 1e12
ODDS_DECLARE_KERNEL(odds_dd, hyper_lifted_hand, (const hyper_table *table));

/* P(a) + P(a+1) + ..., for `a` above the mean and on the scale on which P(a) is `first`: term by
 * term, or as an integral for a table that hyper_is_smooth. */
ODDS_DECLARE_KERNEL(odds_dd, hyper_tail_by_ratios, (const hyper_table *table, odds_dd first));
ODDS_DECLARE_KERNEL(odds_dd, hyper_tail_by_integral, (const hyper_table *table, odds_dd first));

/* The integral's series are cut to suit these bounds. Outside them the terms that matter number a
 * thousand at most, and adding them up is about as quick. */
static inline bool hyper_is_smooth(const hyper_table *t) {
    const double least_cell = 1e4, least_ratio = 0.95;
    return t->a >= least_cell && t->b >= least_cell && t->c >= least_cell && t->d >= least_cell &&
           t->b * t->c >= least_ratio * (t->a * t->d);
}

#endif
