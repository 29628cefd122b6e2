/* An opening hand and the cards after it, by convolution. */
#ifndef LOOTODDS_CORE_FAMILY_DECK_OPENING_H
#define LOOTODDS_CORE_FAMILY_DECK_OPENING_H

#include "core/family/deck/weights.h"

/* An opening hand, then from `least_later` to `most_later` of the undealt cards. The hand scores
 * by its count of each group, up to `top_score` in all. */
typedef struct {
    double hand, least_later, most_later;
    const deck_bounds *goal;    /* for the hand and the later cards together */
    const deck_bounds *scoring; /* where these bind nothing, the score is 0 */
    double (*score)(deck_bounds scoring, double count);
    size_t top_score;
} deck_opening;

/* Weights by the number of later cards: row 2 * score for meeting the goal with that score, and the
 * next row for missing it. They compare only at one number of cards. */
odds_status deck_convolve_opening(odds_job *job, const deck_list *deck, const deck_opening *opening,
                                  odds_pmf *first);

#endif
