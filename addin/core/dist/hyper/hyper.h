/* The hypergeometric distribution, to the last digit and in bounded time, with no allocation.
 *
 * Correctly rounded for decks of up to 131 cards, and otherwise within 1 ulp down to 1e-300. */
#ifndef LOOTODDS_CORE_DIST_HYPER_HYPER_H
#define LOOTODDS_CORE_DIST_HYPER_HYPER_H

#include "core/base/job.h"
#include "core/dist/tails.h"

/* Whole numbers from 0 up, whose sum is the deck:
 *
 *                 wanted   other
 *         drawn      a       b
 *         left       c       d        */
typedef struct {
    double a, b, c, d;
} hyper_table;

/* Whether the deck is at most ODDS_MAX_COUNT, as the functions below require. */
static inline bool hyper_fits(hyper_table t) {
    return (int64_t)t.a + (int64_t)t.b + (int64_t)t.c + (int64_t)t.d <= (int64_t)ODDS_MAX_COUNT;
}

/* The same hand with the other cards wanted: its "at least" is this table's "at most". */
static inline hyper_table hyper_mirror(hyper_table t) {
    return (hyper_table){t.b, t.a, t.d, t.c};
}

/* Swapping the ends of either diagonal changes no chance, so the hand can be the least margin. */
static inline hyper_table hyper_with_least_hand(hyper_table t) {
    return (hyper_table){t.a < t.d ? t.a : t.d, t.b < t.c ? t.b : t.c, t.b > t.c ? t.b : t.c,
                         t.a > t.d ? t.a : t.d};
}

/* The chance of exactly `a` wanted cards. */
odds_status hyper_exactly(odds_job *job, const hyper_table *table, double *chance);

/* `done` is the chance of at least `a` wanted cards, and `pending` that of fewer. */
odds_status hyper_tails(odds_job *job, const hyper_table *table, odds_tails *out);

#endif
