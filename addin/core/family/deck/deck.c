/* One look at the deck: its chance, and the cards or copies that a chance takes. */
#include "core/family/deck/deck.h"

#include "core/dist/hyper/hyper.h"
#include "core/family/deck/combos.h"
#include "core/numeric/search.h"
#include "core/numeric/sum.h"

#include <math.h>

static const double WORK_PER_BOUND = 6, SEARCH_LEEWAY = 2;

/* A difference of tails is trusted down to this share of the larger: it has then lost four bits. */
static const double LEAST_DIFFERENCE = 1.0 / 16;

/* A hand at either end of such a stretch weighs at least e^-100, which DECK_FINE has to spare. */
static const double SDS_AT_ONCE = 10, HANDS_AT_ONCE = 40;

typedef struct {
    double cards, copies, seen;
} one_group;

static hyper_table table_with(one_group g, double count) {
    double left = g.copies - count;
    return (hyper_table){count, g.seen - count, left, (g.cards - g.seen) - left};
}

static odds_status sum_counts(odds_job *job, one_group g, double low, double high, double *chance) {
    odds_sum sum = {0};
    odds_status status = ODDS_OK;
    for (int64_t count = (int64_t)low; status == ODDS_OK && count <= (int64_t)high; count++) {
        hyper_table table = table_with(g, (double)count);
        double term = 0;
        status = hyper_exactly(job, &table, &term);
        odds_sum_add(&sum, term);
    }
    *chance = odds_sum_value(sum);
    return status;
}

/* A single group is hypergeometric, which is quicker and takes a deck of any size. */
static odds_status chance_of_one_group(odds_job *job, one_group g, deck_bounds bounds,
                                       odds_tails *out) {
    double low = fmax(bounds.min, g.seen - (g.cards - g.copies));
    double high = fmin(bounds.max, fmin(g.copies, g.seen));
    if (low > high) {
        *out = (odds_tails){0, 1};
        return ODDS_OK;
    }
    hyper_table from = table_with(g, low), to = hyper_mirror(table_with(g, high));
    odds_tails at_least, at_most;
    odds_status status = hyper_tails(job, &from, &at_least);
    status = status == ODDS_OK ? hyper_tails(job, &to, &at_most) : status;
    if (status != ODDS_OK) {
        return status;
    }
    bool is_upper = at_least.done < at_most.done || at_most.pending == 0;
    double tail = is_upper ? at_least.done : at_most.done;
    double beyond = is_upper ? at_most.pending : at_least.pending;
    *out = (odds_tails){tail - beyond, at_least.pending + at_most.pending};
    bool must_sum = low == high ? beyond > 0 : out->done < LEAST_DIFFERENCE * tail;
    return must_sum ? sum_counts(job, g, low, high, &out->done) : ODDS_OK;
}

/* The one place that chooses a method. */
odds_status deck_chance(odds_job *job, const deck_list *deck, const deck_bounds *bounds,
                        size_t combos, double seen, odds_tails *out) {
    if (!odds_spend(job, WORK_PER_BOUND * (double)deck->groups * (double)combos)) {
        return ODDS_TOO_MUCH_WORK;
    }
    size_t bound_groups = 0, last = 0;
    for (size_t i = 0; combos == 1 && i < deck->groups; i++) {
        if (deck_is_bound(bounds[i], deck->copies[i], seen)) {
            bound_groups++;
            last = i;
        }
    }
    if (combos == 1 && bound_groups <= 1) {
        one_group g = {deck->cards, deck->copies[last], seen};
        return chance_of_one_group(job, g, bounds[last], out);
    }
    odds_mark mark = odds_take_mark(job);
    deck_automaton test;
    odds_status status = deck_test_combos(job, deck, bounds, combos, seen, &test);
    status = status == ODDS_OK ? deck_run_automaton(job, &test, seen, seen, out) : status;
    odds_release(job, mark);
    return status;
}

/* One set of weights serves the hands that are within a few SDs of its middle. */
odds_status deck_chances(odds_job *job, const deck_list *deck, const deck_bounds *bounds,
                         double most_seen, odds_tails *out) {
    odds_mark start = odds_take_mark(job);
    deck_automaton test;
    odds_status status = deck_test_combos(job, deck, bounds, 1, most_seen, &test);
    odds_mark mark = odds_take_mark(job);
    for (double least = 0, most = 0; status == ODDS_OK && least <= most_seen; least = most + 1) {
        double sd = sqrt(least * (1 - least / deck->cards));
        most = fmin(least + floor(SDS_AT_ONCE * sd) + HANDS_AT_ONCE, most_seen);
        status = deck_run_automaton(job, &test, least, most, out + (size_t)least);
        odds_release(job, mark);
    }
    odds_release(job, start);
    return status;
}

/* Fewer than `*least` cards cannot meet the bounds, and `*sure` cannot fail to. */
static bool find_extremes(const deck_list *deck, const deck_bounds *bounds, double *least,
                          double *sure) {
    *least = *sure = 0;
    for (size_t i = 0; i < deck->groups; i++) {
        if (bounds[i].min > deck->copies[i]) {
            return false;
        }
        if (bounds[i].min > 0) {
            *least += bounds[i].min;
            *sure = fmax(*sure, deck->cards - deck->copies[i] + bounds[i].min);
        }
    }
    return true;
}

odds_status deck_cards_to_see(odds_job *job, const deck_list *deck, const deck_bounds *bounds,
                              double chance, double *seen) {
    double least, enough;
    *seen = 0;
    if (chance == 0) {
        return ODDS_OK;
    }
    if (!find_extremes(deck, bounds, &least, &enough)) {
        return ODDS_UNREACHABLE;
    }
    /* Small hands are the cheap ones, so the search doubles before it halves. */
    odds_search search = {.fails = chance == 1 ? enough - 1 : least - 1, .holds = enough};
    while (odds_search_whole(&search)) {
        search.at = fmin(search.at, 2 * search.fails + 2);
        odds_tails tails;
        /* About log2(at) such hands are to come, so one that is too dear is refused at once. */
        odds_loan loan = odds_lend(job, SEARCH_LEEWAY * ODDS_WORK_LIMIT / log2(search.at + 2));
        odds_status status = deck_chance(job, deck, bounds, 1, search.at, &tails);
        odds_end_loan(job, loan);
        if (status != ODDS_OK) {
            return status;
        }
        odds_search_tell(&search, odds_reaches(tails, chance));
    }
    *seen = search.holds;
    return ODDS_OK;
}

/* Exchanging the copies and the cards seen leaves their overlap as it was. */
odds_status deck_copies_to_play(odds_job *job, double cards, double seen, double min, double chance,
                                double *copies) {
    return deck_cards_to_see(job, &(deck_list){cards, &seen, 1}, &(deck_bounds){min, INFINITY},
                             chance, copies);
}
