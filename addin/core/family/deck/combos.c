/* A state is the set of combos that the groups so far have not ruled out. One combo makes two
 * states. Twenty could make a million, so a combo is dropped from a set that holds another which
 * asks no more of the groups still to come. */
#include "core/family/deck/combos.h"

#include <assert.h>
#include <math.h>

typedef uint64_t combo_set;

static const double WORK_PER_PAIR = 3, WORK_PER_COMBO = 2;

/* How one combo compares with the others, over the groups still to come. */
typedef struct {
    combo_set covers;     /* any hand that suits one of these suits it */
    combo_set covered_by; /* the reverse */
} combo_rank;

typedef struct {
    size_t combos;
    combo_set all;
    combo_rank *rank;            /* by group and combo, over the groups after that one */
    const deck_bounds *bounds[]; /* by group that some combo binds */
} combo_rules;

static combo_set only(size_t combo) {
    return (combo_set)1 << combo;
}

/* Narrows the ranks over some groups to those over one more, of which `most` cards can be seen. */
static void narrow_ranks(combo_rank *rank, size_t combos, const deck_bounds *bounds, double most) {
    for (size_t i = 0; i < combos; i++) {
        for (size_t j = 0; j < combos; j++) {
            deck_bounds wide = bounds[i], narrow = bounds[j];
            if (wide.min > narrow.min || (wide.max < narrow.max && wide.max < most)) {
                rank[i].covers &= ~only(j);
                rank[j].covered_by &= ~only(i);
            }
        }
    }
}

static void rank_combos(const combo_rules *rules, const deck_list *bound, double seen) {
    size_t combos = rules->combos;
    for (size_t group = bound->groups; group-- > 0;) {
        combo_rank *rank = rules->rank + group * combos;
        bool is_last = group + 1 == bound->groups;
        for (size_t i = 0; i < combos; i++) {
            rank[i] = is_last ? (combo_rank){rules->all, rules->all} : rank[combos + i];
        }
        if (!is_last) {
            narrow_ranks(rank, combos, rules->bounds[group + 1],
                         fmin(bound->copies[group + 1], seen));
        }
    }
}

/* The combos that this count suits. */
static uint64_t effect(const void *source, size_t group, double count) {
    const combo_rules *rules = source;
    combo_set suits = 0;
    for (size_t combo = 0; combo < rules->combos; combo++) {
        suits |= deck_within(rules->bounds[group][combo], count) ? only(combo) : 0;
    }
    return suits;
}

/* Keeps the fewest combos that give the same chances. The first of equals stands for them all. */
static void step(const void *source, size_t group, uint64_t suits, uint64_t *state) {
    const combo_rules *rules = source;
    combo_set kept = 0, dropped = 0;
    for (combo_set alive = *state & suits; alive; alive &= alive - 1) {
        combo_rank r = rules->rank[group * rules->combos + (size_t)__builtin_ctzll(alive)];
        combo_set equals = r.covers & r.covered_by;
        kept |= equals & (0 - equals);
        dropped |= r.covers & ~equals;
    }
    *state = kept & ~dropped;
}

odds_status deck_test_combos(odds_job *job, const deck_list *deck, const deck_bounds *bounds,
                             size_t combos, double seen, deck_automaton *out) {
    assert(combos >= 1 && combos <= DECK_MAX_COMBOS);
    combo_rules *rules = odds_alloc(job, 1, sizeof *rules + deck->groups * sizeof(deck_bounds *));
    double *copies = odds_alloc(job, deck->groups, sizeof *copies);
    if (!rules || !copies) {
        return ODDS_NO_MEMORY;
    }
    deck_list bound = {deck->cards, copies, 0};
    for (size_t i = 0; i < deck->groups; i++, bounds += combos) {
        bool is_bound = false;
        for (size_t combo = 0; combo < combos; combo++) {
            is_bound = is_bound || deck_is_bound(bounds[combo], deck->copies[i], seen);
        }
        copies[bound.groups] = deck->copies[i];
        rules->bounds[bound.groups] = bounds;
        bound.groups += is_bound;
    }
    if (!odds_spend(job, WORK_PER_PAIR * (double)bound.groups * (double)(combos * combos))) {
        return ODDS_TOO_MUCH_WORK;
    }
    rules->combos = combos;
    rules->all = only(combos - 1) | (only(combos - 1) - 1);
    rules->rank = odds_alloc(job, bound.groups, combos * sizeof *rules->rank);
    if (!rules->rank) {
        return ODDS_NO_MEMORY;
    }
    rank_combos(rules, &bound, seen);
    /* Each combo starts a run and ends one. */
    *out = (deck_automaton){bound,
                            1,
                            &rules->all,
                            rules,
                            effect,
                            step,
                            .work = WORK_PER_COMBO * (double)combos,
                            .most_runs = 2 * combos + 1,
                            .most_states = (double)rules->all + 1};
    return ODDS_OK;
}
