/* Any of several combos, a group at a time.
 *
 * A state is the set of combos that the groups so far have not ruled out, and has a row of weights
 * by the cards that those groups gave. One combo makes two states: alive and ruled out. Twenty
 * could make a million, so a combo is dropped from a set that holds another which asks no more of
 * the groups still to come. */
#include "core/family/deck/methods.h"

#include <math.h>

typedef uint64_t combo_set;

static const double WORK_PER_PAIR = 3, WORK_PER_BOUND = 2, WORK_PER_MOVE = 40;
static const double WORK_PER_MOVE_AND_COMBO = 1.5;

/* More states than this would not leave each a row of useful length. */
static const double MAX_STATES = 1 << 21;

#define NO_STATE UINT32_MAX

/* How one combo compares with the others, over the groups still to come. */
typedef struct {
    combo_set covers;     /* any hand that suits one of these suits it */
    combo_set covered_by; /* the reverse */
} combo_rank;

typedef struct {
    double copies;
    const deck_bounds *bounds; /* by combo; NULL for the other cards */
    const combo_rank *rank;    /* by combo, over the groups after this one */
} group;

typedef struct {
    combo_set *alive;
    size_t count;
    deck_row rows;
} states;

/* Neighbouring counts of a group that suit the same combos. */
typedef struct {
    deck_row weights;
    combo_set suits;
} run;

typedef struct {
    odds_job *job;
    deck_draw draw;
    size_t combos;
    double cards_so_far;
    states now;
} pass;

static combo_set only(size_t combo) {
    return (combo_set)1 << combo;
}

static combo_set all_of(size_t combos) {
    return only(combos - 1) | (only(combos - 1) - 1);
}

/* Narrows the ranks over the later groups to those over `g` too. */
static void rank_with(const group *g, size_t combos, double seen, combo_rank *rank) {
    double most = g->copies < seen ? g->copies : seen;
    for (size_t i = 0; i < combos; i++) {
        rank[i] = g->rank[i];
    }
    for (size_t i = 0; i < combos; i++) {
        for (size_t j = 0; j < combos; j++) {
            deck_bounds wide = g->bounds[i], narrow = g->bounds[j];
            if (wide.min > narrow.min || (wide.max < narrow.max && wide.max < most)) {
                rank[i].covers &= ~only(j);
                rank[j].covered_by &= ~only(i);
            }
        }
    }
}

static odds_status rank_combos(pass *p, group *groups, size_t count) {
    size_t combos = p->combos;
    if (!odds_spend(p->job, WORK_PER_PAIR * (double)count * (double)(combos * combos))) {
        return ODDS_TOO_MUCH_WORK;
    }
    combo_rank *rank = odds_alloc(p->job, count, combos * sizeof *rank);
    if (!rank) {
        return ODDS_NO_MEMORY;
    }
    for (size_t i = 0; i < combos; i++) {
        rank[i] = (combo_rank){all_of(combos), all_of(combos)};
    }
    for (size_t i = count; i-- > 0;) {
        groups[i].rank = rank;
        if (i > 0 && groups[i].bounds) {
            rank += combos;
            rank_with(&groups[i], combos, p->draw.most, rank);
        }
    }
    return ODDS_OK;
}

/* The same chances from the fewest combos, with the first of equals standing for them all. */
static combo_set simplify(combo_set alive, const combo_rank *rank) {
    combo_set kept = 0, dropped = 0;
    for (; alive; alive &= alive - 1) {
        combo_rank r = rank[__builtin_ctzll(alive)];
        combo_set equals = r.covers & r.covered_by;
        kept |= equals & (0 - equals);
        dropped |= r.covers & ~equals;
    }
    return kept & ~dropped;
}

/* Each combo starts a run and ends one, so there are at most 2 * combos + 1. */
static size_t split_into_runs(const group *g, size_t combos, deck_row weights, run *runs) {
    if (!g->bounds) {
        runs[0] = (run){weights, all_of(combos)};
        return 1;
    }
    size_t count = 0;
    for (int64_t i = 0; i < weights.span.count; i++) {
        int64_t cards = weights.span.first + i;
        combo_set suits = 0;
        for (size_t combo = 0; combo < combos; combo++) {
            suits |= deck_within(g->bounds[combo], (double)cards) ? only(combo) : 0;
        }
        if (count == 0 || runs[count - 1].suits != suits) {
            runs[count++] = (run){{weights.weight + i, {cards, 0}}, suits};
        }
        runs[count - 1].weights.span.count++;
    }
    return count;
}

/* The states after a group, and the one that each state before it reaches by each run. */
typedef struct {
    states next;
    size_t room;
    uint32_t *slot; /* a hash table of 1 + the state's number */
    int slot_bits;
    uint32_t *target;
} moves;

static odds_status make_moves(pass *p, size_t runs, moves *m) {
    double count = (double)p->now.count * (double)runs;
    if (!odds_spend(p->job,
                    count * (WORK_PER_MOVE + WORK_PER_MOVE_AND_COMBO * (double)p->combos))) {
        return ODDS_TOO_MUCH_WORK;
    }
    *m = (moves){.slot_bits = 1,
                 .room = (size_t)fmin(count, fmin(MAX_STATES, (double)all_of(p->combos) + 1))};
    while ((size_t)1 << m->slot_bits < 2 * m->room) {
        m->slot_bits++;
    }
    size_t slots = (size_t)1 << m->slot_bits;
    m->next.alive = odds_alloc(p->job, m->room, sizeof *m->next.alive);
    m->slot = odds_alloc(p->job, slots + (size_t)count, sizeof *m->slot);
    if (!m->next.alive || !m->slot) {
        return ODDS_NO_MEMORY;
    }
    m->target = m->slot + slots;
    return ODDS_OK;
}

/* Adds the state if it is new; NO_STATE if there is no room for it. */
static uint32_t find_state(moves *m, combo_set alive) {
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    size_t at = (size_t)(alive * golden_ratio >> (64 - m->slot_bits));
    while (m->slot[at] && m->next.alive[m->slot[at] - 1] != alive) {
        at = (at + 1) & (((size_t)1 << m->slot_bits) - 1);
    }
    if (!m->slot[at]) {
        if (m->next.count == m->room) {
            return NO_STATE;
        }
        m->next.alive[m->next.count++] = alive;
        m->slot[at] = (uint32_t)m->next.count;
    }
    return m->slot[at] - 1;
}

/* A move that takes more cards than are seen has no target. */
static odds_status find_targets(const pass *p, const group *g, const run *runs, size_t run_count,
                                moves *m) {
    uint32_t *target = m->target;
    for (size_t state = 0; state < p->now.count; state++) {
        deck_span from = deck_trim(deck_row_after(p->now.rows, state)).span;
        for (const run *r = runs; r < runs + run_count; r++, target++) {
            *target = NO_STATE;
            if (from.count > 0 && from.first + r->weights.span.first <= (int64_t)p->draw.most) {
                *target = find_state(m, simplify(p->now.alive[state] & r->suits, g->rank));
                if (*target == NO_STATE) {
                    return ODDS_NO_MEMORY;
                }
            }
        }
    }
    return ODDS_OK;
}

static odds_status carry_weights(pass *p, const run *runs, size_t run_count, moves *m) {
    odds_status status = deck_make_rows(
        p->job, (double)m->next.count, deck_fitting_span(&p->draw, p->cards_so_far), &m->next.rows);
    if (status != ODDS_OK) {
        return status;
    }
    for (size_t state = 0; state < p->now.count; state++) {
        deck_row from = deck_trim(deck_row_after(p->now.rows, state));
        const uint32_t *target = m->target + state * run_count;
        for (size_t i = 0; i < run_count; i++) {
            if (target[i] != NO_STATE &&
                !deck_add_product(p->job, deck_row_after(m->next.rows, target[i]), from,
                                  runs[i].weights)) {
                return ODDS_TOO_MUCH_WORK;
            }
        }
    }
    deck_lower(m->next.rows, m->next.count);
    return ODDS_OK;
}

static odds_status add_group(pass *p, const group *g) {
    deck_span span = deck_fitting_span(&p->draw, g->copies);
    deck_row weights;
    odds_status status = odds_spend(p->job, WORK_PER_BOUND * (double)span.count * (double)p->combos)
                             ? deck_weigh(p->job, &p->draw, g->copies, span, &weights)
                             : ODDS_TOO_MUCH_WORK;
    if (status != ODDS_OK) {
        return status;
    }
    run runs[2 * DECK_MAX_COMBOS + 1];
    size_t run_count = split_into_runs(g, p->combos, deck_trim(weights), runs);
    p->cards_so_far += g->copies;
    moves m;
    status = make_moves(p, run_count, &m);
    status = status == ODDS_OK ? find_targets(p, g, runs, run_count, &m) : status;
    status = status == ODDS_OK ? carry_weights(p, runs, run_count, &m) : status;
    if (status == ODDS_OK) {
        odds_free(p->job, weights.weight);
        odds_free(p->job, m.slot);
        odds_free(p->job, p->now.alive);
        odds_free(p->job, p->now.rows.weight);
        p->now = m.next;
    }
    return status;
}

/* The groups that some combo binds, then all other cards as one. Returns their number. */
static size_t list_groups(const pass *p, const deck_list *deck, const deck_bounds *bounds,
                          group *groups) {
    size_t count = 0;
    double others = deck->cards;
    for (size_t i = 0; i < deck->groups; i++, bounds += p->combos) {
        bool is_bound = false;
        for (size_t combo = 0; combo < p->combos; combo++) {
            is_bound = is_bound || deck_is_bound(bounds[combo], deck->copies[i], p->draw.most);
        }
        if (is_bound) {
            groups[count++] = (group){.copies = deck->copies[i], .bounds = bounds};
            others -= deck->copies[i];
        }
    }
    groups[count] = (group){.copies = others};
    return count + 1;
}

/* Before any group: every combo is alive, with no cards. */
static odds_status start(pass *p) {
    p->now = (states){.alive = odds_alloc(p->job, 1, sizeof *p->now.alive), .count = 1};
    odds_status status =
        p->now.alive ? deck_make_rows(p->job, 1, (deck_span){0, 1}, &p->now.rows) : ODDS_NO_MEMORY;
    if (status == ODDS_OK) {
        p->now.alive[0] = all_of(p->combos);
        p->now.rows.weight[0] = DECK_LIFT;
    }
    return status;
}

odds_status deck_convolve_combos(odds_job *job, const deck_list *deck, const deck_bounds *bounds,
                                 size_t combos, double seen, odds_tails *out) {
    pass p = {.job = job, .draw = deck_draw_of(deck->cards, seen, seen), .combos = combos};
    group *groups = odds_alloc(job, deck->groups + 1, sizeof *groups);
    if (!groups) {
        return ODDS_NO_MEMORY;
    }
    size_t count = list_groups(&p, deck, bounds, groups);
    odds_status status = rank_combos(&p, groups, count);
    status = status == ODDS_OK ? start(&p) : status;
    for (size_t i = 0; status == ODDS_OK && i < count; i++) {
        status = add_group(&p, &groups[i]);
    }
    if (status != ODDS_OK) {
        return status;
    }
    /* With the whole deck in, each row is down to the one weight of `seen` cards. */
    double done = 0, pending = 0;
    for (size_t state = 0; state < p.now.count; state++) {
        *(p.now.alive[state] ? &done : &pending) += p.now.rows.weight[state];
    }
    *out = deck_shares(done, pending);
    return ODDS_OK;
}
