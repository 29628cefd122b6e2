/* Hands from a shuffled deck that holds several groups of wanted cards. */
#ifndef LOOTODDS_CORE_FAMILY_DECK_DECK_H
#define LOOTODDS_CORE_FAMILY_DECK_DECK_H

#include "core/family/deck/list.h"
#include "core/model/model.h"

/* `done` is the chance that `seen` cards meet every bound of at least one combo, and `pending` that
 * they do not. A sure hand is exactly 1. Bounds are by group: bounds[group * combos + combo]. */
odds_status deck_chance(odds_job *job, const deck_list *deck, const deck_bounds *bounds,
                        size_t combos, double seen, odds_tails *out);

/* The same for one combo and every hand from 0 cards to `most_seen`, in that order. */
odds_status deck_chances(odds_job *job, const deck_list *deck, const deck_bounds *bounds,
                         double most_seen, odds_tails *out);

enum { DECK_MAX_COLOURS = 6, DECK_MAX_PIPS = 1000 };

/* At most DECK_MAX_COLOURS have any pips, and those sum to at most DECK_MAX_PIPS. */
typedef struct {
    size_t count;
    const double *pips;  /* by colour */
    const double *makes; /* above 0 where a group makes a colour: makes[group * count + colour] */
} deck_colours;

/* `done` is the chance that `seen` cards can pay all the pips, each card paying one. */
odds_status deck_chance_to_cast(odds_job *job, const deck_list *deck, const deck_colours *colours,
                                double seen, odds_tails *out);

/* The fewest cards to see for `chance`, where no bound has a max. ODDS_UNREACHABLE if a group has
 * fewer copies than its min. */
odds_status deck_cards_to_see(odds_job *job, const deck_list *deck, const deck_bounds *bounds,
                              double chance, double *seen);

/* The fewest copies with which `seen` cards hold `min` of them with this chance. */
odds_status deck_copies_to_play(odds_job *job, double cards, double seen, double min, double chance,
                                double *copies);

/* The rounding errors of more redraws than this could add up to 1e-12. */
enum { DECK_MAX_HANDS = 1000 };

/* Each hand is dealt from the whole deck, until one is within `keep` or is the last. Then come
 * `draws` more cards, for which every hand leaves room. */
typedef struct {
    const deck_bounds *keep; /* by group */
    const double *hands;
    size_t hand_count;
    double draws;
} deck_mulligan;

/* The chance that the kept hand and the draws together are within `goal`. */
odds_status deck_chance_with_mulligans(odds_job *job, const deck_list *deck,
                                       const deck_bounds *goal, const deck_mulligan *rules,
                                       double *chance);

/* Above any game's opening hand, and small enough for one set of weights to suit every number of
 * cards replaced. */
enum { DECK_MAX_SWAPPED_HAND = 100 };

/* The same where up to `min` of each group is kept and the rest of the hand is replaced, then
 * shuffled back before the draws. No bound has a max, and hand + draws is at most the deck.
 * ODDS_UNREACHABLE if the undealt cards may be too few to replace those tossed. */
odds_status deck_chance_with_swap(odds_job *job, const deck_list *deck, const deck_bounds *goal,
                                  double hand, double draws, double *chance);

#endif
