/* The DECK functions: beside a listing of hands, and how their cost grows. */
#include "bench/harness.h"
#include "core/family/deck/deck.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_GROUPS = 12, COMBOS = 20, MAX_LISTED_DECK = 250 };

typedef struct {
    deck_list deck;
    double copies[MAX_GROUPS], seen;
    deck_bounds bounds[MAX_GROUPS * COMBOS];
    size_t combos;
    odds_job job;
} problem;

/* Equal groups that make up four fifths of the deck, with one card wanted from each. */
static void make_problem(problem *p, double cards, size_t groups, double seen) {
    p->deck = (deck_list){cards, p->copies, groups};
    p->seen = seen;
    p->combos = 1;
    for (size_t i = 0; i < groups; i++) {
        p->copies[i] = floor(0.8 * cards / (double)groups);
        p->bounds[i] = (deck_bounds){1, INFINITY};
    }
}

/* Each combo asks for one or two cards from about three groups. */
static void add_combos(problem *p) {
    odds_random random;
    odds_random_seed(&random, 1);
    p->combos = COMBOS;
    for (size_t i = 0; i < p->deck.groups * COMBOS; i++) {
        double roll = odds_random_unit(&random);
        p->bounds[i] = (deck_bounds){(roll < 0.4) + (roll < 0.15), INFINITY};
    }
}

static double finish(problem *p, odds_status status, const double *answer) {
    if (status != ODDS_OK) {
        fprintf(stderr, "no answer for a deck of %.0f\n", p->deck.cards);
        exit(EXIT_FAILURE);
    }
    odds_job_end(&p->job);
    return *answer;
}

static problem *start(void *input) {
    problem *p = input;
    odds_job_start(&p->job);
    return p;
}

static double run_chance(void *input) {
    problem *p = start(input);
    odds_tails tails;
    return finish(p, deck_chance(&p->job, &p->deck, p->bounds, p->combos, p->seen, &tails),
                  &tails.done);
}

static double run_inverse(void *input) {
    problem *p = start(input);
    double seen;
    return finish(p, deck_cards_to_see(&p->job, &p->deck, p->bounds, 0.9, &seen), &seen);
}

static double run_mulligans(void *input) {
    problem *p = start(input);
    deck_mulligan rules = {p->bounds, (double[]){7, 7, 7}, 3, p->seen - 7};
    double chance;
    return finish(p, deck_chance_with_mulligans(&p->job, &p->deck, p->bounds, &rules, &chance),
                  &chance);
}

static double run_swap(void *input) {
    problem *p = start(input);
    double chance;
    return finish(p, deck_chance_with_swap(&p->job, &p->deck, p->bounds, 4, p->seen - 4, &chance),
                  &chance);
}

/* Each colour has a kind of its own, and each pair of colours another. */
static double run_cast(void *input) {
    enum { COLOURS = 5, KINDS = 15 };
    problem *p = start(input);
    double makes[KINDS * COLOURS] = {0}, copies[KINDS];
    for (int first = 0, kind = 0; first < COLOURS; first++) {
        for (int second = first; second < COLOURS; second++, kind++) {
            makes[kind * COLOURS + first] = makes[kind * COLOURS + second] = 1;
            copies[kind] = p->deck.cards / 30;
        }
    }
    deck_colours colours = {COLOURS, (double[]){1, 1, 1, 1, 1}, makes};
    odds_tails tails;
    return finish(p,
                  deck_chance_to_cast(&p->job, &(deck_list){p->deck.cards, copies, KINDS}, &colours,
                                      p->seen, &tails),
                  &tails.done);
}

static double choose[MAX_LISTED_DECK + 1][MAX_LISTED_DECK + 1];

static void fill_choose(void) {
    for (int n = 0; n <= MAX_LISTED_DECK; n++) {
        choose[n][0] = 1;
        for (int k = 1; k <= n; k++) {
            choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
        }
    }
}

/* Visits only the splits that hold a card of every group. */
static double list_hands(const problem *p, size_t group, int cards, int pile) {
    if (group == p->deck.groups) {
        return choose[pile][cards];
    }
    int copies = (int)p->copies[group], later_groups = (int)(p->deck.groups - group - 1);
    double hands = 0;
    for (int k = 1; k <= copies && k <= cards - later_groups; k++) {
        hands += choose[copies][k] * list_hands(p, group + 1, cards - k, pile - copies);
    }
    return hands;
}

static double run_listing(void *input) {
    const problem *p = input;
    int seen = (int)p->seen, cards = (int)p->deck.cards;
    return list_hands(p, 0, seen, cards) / choose[cards][seen];
}

static void grow(const char *work, const char *order, bench_work *run, size_t groups,
                 bool has_combos) {
    for (int scale = 1; scale <= 100; scale *= 10) {
        problem p;
        make_problem(&p, 60 * scale, groups, 10 * scale);
        if (has_combos) {
            add_combos(&p);
        }
        double seconds = bench_seconds(run, &p);
        bench_growth(work, order, p.deck.cards, seconds, (double)p.job.bytes_peak);
    }
}

int main(void) {
    problem p;
    fill_choose();
    make_problem(&p, MAX_LISTED_DECK, MAX_GROUPS, 25);
    if (!(fabs(run_listing(&p) / run_chance(&p) - 1) < 1e-12)) {
        fprintf(stderr, "the listing of hands gives another answer\n");
        return EXIT_FAILURE;
    }
    bench_quicker("DECKPROB, 12 groups, 25 cards of 250", "listing the hands in C",
                  bench_seconds(run_chance, &p), bench_seconds(run_listing, &p), 0);

    grow("DECKPROB, 4 groups, a sixth seen, cards", "square", run_chance, 4, false);
    grow("DECKANY, 8 groups, 20 combos, cards", "square", run_chance, 8, true);
    grow("DECKCAST, 5 colours, 15 kinds, a sixth seen, cards", "square", run_cast, 1, false);
    grow("DECKINV, 4 groups, cards", "constant for a fixed answer", run_inverse, 4, false);
    grow("DECKMULL, 4 groups, a sixth seen, cards", "square", run_mulligans, 4, false);
    grow("DECKSWAP, 4 groups, a sixth seen, cards", "square", run_swap, 4, false);
    return 0;
}
