#include "core/family/deck/automaton.h"

#include <assert.h>
#include <math.h>

static const double WORK_PER_MOVE = 30;

/* Rows cut at 2e-28 are far shorter in a large deck, and serve for tails down to COARSE_TAIL. They
 * are tried first if they take less than COARSE_SHARE of the work. With few cards seen none do. */
static const deck_precision COARSE = {0x1p-92 * PMF_ONE, 64};
static const double COARSE_TAIL = 1e-6, COARSE_SHARE = 0.4, FEW_SEEN = 250;

/* A test may have far more states than this, but is not refused beforehand for them. */
static const double MOST_STATES_FORESEEN = 8;

#define NO_STATE UINT32_MAX

typedef struct {
    uint64_t *word;
    size_t count, room;
    odds_pmf rows;
} states;

typedef struct {
    odds_pmf weights;
    uint64_t effect;
} run;

typedef struct {
    odds_job *job;
    const deck_automaton *test;
    deck_draw draw;
    size_t group;
    double cards_so_far;
    states now, next;
    odds_pmf weights; /* of the group */
    run *run;
    size_t runs;
    uint32_t *slot; /* a hash table of 1 + the number of a next state */
    int slot_bits;
    uint32_t *target; /* the next state, by state and run */
} pass;

static odds_pmf row_of(const pass *p, size_t state) {
    return pmf_trim(deck_row_after(p->now.rows, state), p->draw.precision.cut);
}

/* The cards in no group come last, and have no effect. */
static void split_into_runs(pass *p) {
    const deck_automaton *test = p->test;
    p->runs = 0;
    for (int64_t cards = p->weights.first; cards <= pmf_last(p->weights); cards++) {
        uint64_t effect =
            p->group < test->deck.groups ? test->effect(test->rules, p->group, (double)cards) : 0;
        if (p->runs == 0 || p->run[p->runs - 1].effect != effect) {
            assert(p->runs < test->most_runs);
            p->run[p->runs++] =
                (run){{p->weights.weight + (cards - p->weights.first), cards, 0, 0}, effect};
        }
        p->run[p->runs - 1].weights.count++;
    }
}

/* Room for a copy of `state` after the last of `all`, which does not count it yet. */
static uint64_t *propose(const pass *p, states *all, const uint64_t *state) {
    size_t words = p->test->words;
    if (all->count == all->room) {
        uint64_t *word = odds_resize(p->job, all->word, 2 * all->room + 8, words * sizeof *word);
        if (!word) {
            return NULL;
        }
        all->word = word;
        all->room = 2 * all->room + 8;
    }
    return memcpy(all->word + all->count * words, state, words * sizeof *state);
}

/* The number of the state just proposed, which is kept if it is new. */
static uint32_t find_state(pass *p, const uint64_t *state) {
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    size_t words = p->test->words;
    uint64_t hash = 0;
    for (size_t i = 0; i < words; i++) {
        hash = (hash ^ hash >> 32 ^ state[i]) * golden_ratio;
    }
    size_t at = (size_t)(hash >> (64 - p->slot_bits));
    while (p->slot[at] &&
           memcmp(p->next.word + (p->slot[at] - 1) * words, state, words * sizeof *state) != 0) {
        at = (at + 1) & (((size_t)1 << p->slot_bits) - 1);
    }
    p->slot[at] = p->slot[at] ? p->slot[at] : (uint32_t)++p->next.count;
    return p->slot[at] - 1;
}

static odds_status make_moves(pass *p) {
    double moves = (double)p->now.count * (double)p->runs;
    double work = (moves + (double)p->weights.count) * p->test->work + moves * WORK_PER_MOVE;
    if (!odds_spend(p->job, work)) {
        return ODDS_TOO_MUCH_WORK;
    }
    double most = moves < p->test->most_states ? moves : p->test->most_states;
    for (p->slot_bits = 1; (double)((size_t)1 << p->slot_bits) < 2 * most;) {
        p->slot_bits++;
    }
    size_t slots = (size_t)1 << p->slot_bits;
    p->slot = odds_alloc(p->job, slots + (size_t)moves, sizeof *p->slot);
    p->target = p->slot ? p->slot + slots : NULL;
    p->next.count = 0;
    return p->slot ? ODDS_OK : ODDS_NO_MEMORY;
}

/* A move that takes more cards than are seen has no target. */
static odds_status find_targets(pass *p) {
    const deck_automaton *test = p->test;
    uint32_t *target = p->target;
    for (size_t state = 0; state < p->now.count; state++) {
        odds_pmf from = row_of(p, state);
        for (const run *r = p->run; r < p->run + p->runs; r++, target++) {
            *target = NO_STATE;
            if (from.count == 0 || from.first + r->weights.first > (int64_t)p->draw.most) {
                continue;
            }
            uint64_t *next = propose(p, &p->next, p->now.word + state * test->words);
            if (!next) {
                return ODDS_NO_MEMORY;
            }
            if (p->group < test->deck.groups && *next != 0) {
                test->step(test->rules, p->group, r->effect, next);
            }
            *target = find_state(p, next);
        }
    }
    return ODDS_OK;
}

static odds_status carry_weights(pass *p) {
    odds_pmf span = deck_fitting_span(&p->draw, p->cards_so_far), *rows = &p->next.rows;
    odds_status status = deck_make_rows(p->job, (double)p->next.count, span, rows);
    const uint32_t *target = p->target;
    for (size_t state = 0; status == ODDS_OK && state < p->now.count; state++) {
        odds_pmf from = row_of(p, state);
        for (const run *r = p->run; r < p->run + p->runs; r++, target++) {
            if (*target != NO_STATE &&
                !pmf_convolve(p->job, deck_row_after(*rows, *target), from, r->weights)) {
                return ODDS_TOO_MUCH_WORK;
            }
        }
    }
    if (status == ODDS_OK) {
        deck_lower(&p->draw, *rows, p->next.count);
    }
    return status;
}

static double copies_of(const deck_list *deck, size_t group, double cards_before) {
    return group < deck->groups ? deck->copies[group] : deck->cards - cards_before;
}

static odds_status add_group(pass *p) {
    double copies = copies_of(&p->test->deck, p->group, p->cards_so_far);
    odds_status status =
        deck_weigh(p->job, &p->draw, copies, deck_fitting_span(&p->draw, copies), &p->weights);
    if (status != ODDS_OK) {
        return status;
    }
    split_into_runs(p);
    p->cards_so_far += copies;
    status = make_moves(p);
    status = status == ODDS_OK ? find_targets(p) : status;
    status = status == ODDS_OK ? carry_weights(p) : status;
    if (status != ODDS_OK) {
        return status;
    }
    odds_free(p->job, p->slot);
    odds_free(p->job, p->now.rows.weight);
    states spent = p->now;
    p->now = p->next;
    p->next = spent;
    return ODDS_OK;
}

/* With the whole deck in, each row is down to the sizes of hand that were asked about. */
static odds_status add_groups(odds_job *job, const deck_automaton *test, deck_draw draw,
                              odds_tails *out) {
    pass p = {job, test, draw, .run = odds_alloc(job, test->most_runs, sizeof *p.run)};
    if (!p.run || !propose(&p, &p.now, test->start) ||
        pmf_zeros(&p.now.rows, job, 0, 1) != ODDS_OK) {
        return ODDS_NO_MEMORY;
    }
    p.now.count = 1;
    p.now.rows.weight[0] = PMF_ONE;
    odds_status status = ODDS_OK;
    for (; status == ODDS_OK && p.group <= test->deck.groups; p.group++) {
        status = add_group(&p);
    }
    assert(status != ODDS_OK || (double)p.now.rows.count == draw.most - draw.least + 1);
    for (int64_t i = 0; status == ODDS_OK && i < p.now.rows.count; i++) {
        double done = 0, pending = 0;
        for (size_t state = 0; state < p.now.count; state++) {
            *(p.now.word[state * test->words] ? &done : &pending) +=
                deck_row_after(p.now.rows, state).weight[i];
        }
        out[i] = pmf_shares(done, pending);
    }
    return status;
}

static double foreseen_work(const deck_automaton *test, deck_draw draw) {
    double work = 0, cards = 0;
    for (size_t group = 0; group <= test->deck.groups; group++) {
        double copies = copies_of(&test->deck, group, cards);
        work += deck_step_work(&draw, cards, copies);
        cards += copies;
    }
    return work * fmin(test->most_states, MOST_STATES_FORESEEN);
}

odds_status deck_run_automaton(odds_job *job, const deck_automaton *test, double least, double most,
                               odds_tails *out) {
    deck_draw fine = deck_draw_of(test->deck.cards, least, most, DECK_FINE), coarse = fine;
    coarse.precision = COARSE;
    double work = most > FEW_SEEN ? foreseen_work(test, fine) : 0;
    if (work > job->work_left) {
        return ODDS_TOO_MUCH_WORK;
    }
    if (work > 0 && least == most && foreseen_work(test, coarse) < COARSE_SHARE * work) {
        odds_status status = add_groups(job, test, coarse, out);
        if (status != ODDS_OK || fmin(out->done, out->pending) >= COARSE_TAIL) {
            return status;
        }
    }
    return add_groups(job, test, fine, out);
}
