/* Settles the sure cases, and picks the tail and the method. */
#include "core/dist/hyper/methods.h"

#include <assert.h>

/* A sum of ratios takes from a tenth of TAIL_WORK to twice it. */
static const double SMALL_WORK = 20, POINT_WORK = 80, TAIL_WORK = 300;

static double deck_of(const hyper_table *t) {
    return (t->a + t->b) + (t->c + t->d);
}

static odds_dd lifted_point(const odds_job *job, const hyper_table *t) {
    hyper_table turned = hyper_with_least_hand(*t);
    return turned.a + turned.b <= HYPER_SMALL_HAND && deck_of(t) <= HYPER_SMALL_HAND_DECK
               ? ODDS_PICK(job, hyper_lifted_hand)(&turned)
               : ODDS_PICK(job, hyper_lifted_point)(t);
}

odds_status hyper_exactly(odds_job *job, const hyper_table *table, double *chance) {
    bool small = deck_of(table) <= HYPER_SMALL_DECK;
    if (!odds_spend(job, small ? SMALL_WORK : POINT_WORK)) {
        return ODDS_TOO_MUCH_WORK;
    }
    if (small) {
        *chance = ODDS_PICK(job, hyper_small_point)(table);
    } else if (table->a * table->d == 0 && table->b * table->c == 0) {
        *chance = 1; /* no other table has these margins */
    } else {
        *chance = lifted_point(job, table).hi / HYPER_LIFT;
    }
    return ODDS_OK;
}

static odds_dd large_tail(const odds_job *job, const hyper_table *table) {
    odds_dd first = lifted_point(job, table);
    if (first.hi == 0) {
        return first;
    }
    odds_dd tail = hyper_is_smooth(table) ? ODDS_PICK(job, hyper_tail_by_integral)(table, first)
                                          : ODDS_PICK(job, hyper_tail_by_ratios)(table, first);
    return dd_scale(tail, 1 / HYPER_LIFT);
}

odds_status hyper_tails(odds_job *job, const hyper_table *table, odds_tails *out) {
    assert(hyper_fits(*table));
    double a = table->a, b = table->b, c = table->c, d = table->d;
    if (a == 0 || d == 0) {
        *out = (odds_tails){1, 0};
        return ODDS_OK;
    }
    bool small = deck_of(table) <= HYPER_SMALL_DECK;
    if (!odds_spend(job, small ? SMALL_WORK : TAIL_WORK)) {
        return ODDS_TOO_MUCH_WORK;
    }
    if (small) {
        *out = ODDS_PICK(job, hyper_small_tails)(table);
        return ODDS_OK;
    }
    bool below_mean = (a - 0.5) * (d - 0.5) <= (b + 0.5) * (c + 0.5);
    const hyper_table starts[] = {{a, b, c, d}, {b + 1, a - 1, d - 1, c + 1}};
    *out = hyper_both_tails(large_tail(job, &starts[below_mean]), below_mean);
    return ODDS_OK;
}
