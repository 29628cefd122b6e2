/* DECKCAST against listing every hand, and seating its cards one at a time. */
#include "core/family/deck/deck.h"
#include "support/check.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_KINDS = 15, MOST_COLOURS = 7 };

static struct {
    deck_list deck;
    deck_colours colours;
    double copies[MOST_KINDS], pips[MOST_COLOURS], makes[MOST_KINDS * MOST_COLOURS];
    int held[MOST_KINDS], paying[MOST_KINDS][MOST_COLOURS];
} p;

/* Finds a card for one more pip, if need be by moving a card from another colour to it. */
static bool pay_pip(size_t colour, unsigned *tried) {
    for (size_t kind = 0; kind < p.deck.groups; kind++) {
        if (p.makes[kind * p.colours.count + colour] == 0 || *tried >> kind & 1) {
            continue;
        }
        *tried |= 1U << kind;
        int idle = p.held[kind];
        for (size_t other = 0; other < p.colours.count; other++) {
            idle -= p.paying[kind][other];
        }
        for (size_t other = 0; idle == 0 && other < p.colours.count; other++) {
            if (p.paying[kind][other] > 0 && pay_pip(other, tried)) {
                p.paying[kind][other]--;
                idle++;
            }
        }
        if (idle > 0) {
            p.paying[kind][colour]++;
            return true;
        }
    }
    return false;
}

static bool can_pay(void) {
    memset(p.paying, 0, sizeof p.paying);
    for (size_t colour = 0; colour < p.colours.count; colour++) {
        for (int pip = 0; pip < p.pips[colour]; pip++) {
            if (!pay_pip(colour, &(unsigned){0})) {
                return false;
            }
        }
    }
    return true;
}

static long double choose(double all, int chosen) {
    long double ways = 1;
    for (int i = 0; i < chosen; i++) {
        ways *= fmaxl(all - i, 0) / (i + 1);
    }
    return ways;
}

/* Adds the hands that cannot pay to ways[0], and those that can to ways[1]. */
static void list_hands(size_t kind, int cards, double pile, long double so_far, long double *ways) {
    if (kind == p.deck.groups) {
        ways[can_pay()] += so_far * choose(pile, cards);
        return;
    }
    for (int held = 0; held <= cards && held <= p.copies[kind]; held++) {
        p.held[kind] = held;
        list_hands(kind + 1, cards - held, pile - p.copies[kind],
                   so_far * choose(p.copies[kind], held), ways);
    }
}

static bool agrees(int seen) {
    long double ways[2] = {0, 0};
    list_hands(0, seen, p.deck.cards, 1, ways);
    odds_tails got;
    check_restart_job();
    return CHECK_OK(deck_chance_to_cast(check_job, &p.deck, &p.colours, seen, &got)) &&
           CHECK_ACCURATE("DECKCAST", got.done, (double)(ways[1] / (ways[0] + ways[1])), 1e-12) &&
           CHECK_CLOSE(got.pending, (double)(ways[0] / (ways[0] + ways[1])), 1e-12) &&
           CHECK(check_job->bytes_held == 0);
}

static void make_problem(int kinds, int colours, int most_copies, int pips) {
    p.deck = (deck_list){check_between(0, 2 * most_copies), p.copies, (size_t)kinds};
    p.colours = (deck_colours){(size_t)colours, p.pips, p.makes};
    for (int kind = 0; kind < kinds; kind++) {
        p.deck.cards += p.copies[kind] = check_between(0, most_copies);
        for (int colour = 0; colour < colours; colour++) {
            p.makes[kind * colours + colour] = check_between(0, colours) < 2;
        }
    }
    memset(p.pips, 0, sizeof p.pips);
    for (int pip = 0; pip < pips; pip++) {
        p.pips[check_between(colours > DECK_MAX_COLOURS, colours - 1)]++;
    }
}

static void small_decks_agree_with_every_hand_listed(void) {
    for (int round = 0; round < check_rounds(800); round++) {
        make_problem(check_between(1, 7), check_between(1, MOST_COLOURS), round % 8 ? 4 : 1000000,
                     check_between(0, 7));
        if (!agrees(check_between(0, (int)fmin(p.deck.cards, 10)))) {
            printf("round %d\n", round);
            return;
        }
    }
}

static void five_colours_and_fifteen_kinds_agree_with_every_hand_listed(void) {
    for (int round = 0; round < check_rounds(3); round++) {
        make_problem(MOST_KINDS, 5, 6, 5 + round % 2);
        agrees(7);
    }
}

TEST_MAIN(TEST(small_decks_agree_with_every_hand_listed),
          TEST(five_colours_and_fifteen_kinds_agree_with_every_hand_listed))
