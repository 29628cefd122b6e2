/* The methods behind deck.h. */
#ifndef LOOTODDS_CORE_FAMILY_DECK_METHODS_H
#define LOOTODDS_CORE_FAMILY_DECK_METHODS_H

#include "core/family/deck/weights.h"

/* Whether any count of `copies` among `seen` cards is out of bounds. A group for which none is
 * counts as other cards. */
static inline bool deck_is_bound(deck_bounds bounds, double copies, double seen) {
    return bounds.min > 0 || (bounds.max < copies && bounds.max < seen);
}

/* Two weights as chances. */
static inline odds_tails deck_shares(double done, double pending) {
    return (odds_tails){done / (done + pending), pending / (done + pending)};
}

/* deck_chance by convolution, a group at a time. Its scratch memory is left to the caller. */
odds_status deck_convolve_combos(odds_job *job, const deck_list *deck, const deck_bounds *bounds,
                                 size_t combos, double seen, odds_tails *out);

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
                                  deck_row *first);

#endif
