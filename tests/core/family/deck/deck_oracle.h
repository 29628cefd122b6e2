/* Hands counted the plain way: card by card in tiny decks, and in whole numbers in large ones. */
#ifndef LOOTODDS_TESTS_CORE_FAMILY_DECK_DECK_ORACLE_H
#define LOOTODDS_TESTS_CORE_FAMILY_DECK_DECK_ORACLE_H

#include "core/family/deck/deck.h"

/* These deal every subset of a deck of at most ORACLE_TINY_DECK cards, and play by the rules. */
enum { ORACLE_TINY_DECK = 12 };
odds_tails dealt_chance(const deck_list *deck, const deck_bounds *bounds, size_t combos, int seen);
double dealt_mulligans(const deck_list *deck, const deck_bounds *goal, const deck_mulligan *rules);

/* NaN if some hand tosses more cards than are undealt. */
double dealt_swap(const deck_list *deck, const deck_bounds *goal, int hand, int draws);

/* Counts hands with polynomials over GMP's integers, and combos by inclusion and exclusion. */
odds_tails counted_chance(const deck_list *deck, const deck_bounds *bounds, size_t combos,
                          int seen);

/* Lists every way to split the hand among at most 16 groups. */
odds_tails listed_chance(const deck_list *deck, const deck_bounds *bounds, size_t combos, int seen);

/* These list the splits of each stage's cards, for at most 16 groups. */
double listed_mulligans(const deck_list *deck, const deck_bounds *goal, const deck_mulligan *rules);
double listed_swap(const deck_list *deck, const deck_bounds *goal, int hand, int draws);

#endif
