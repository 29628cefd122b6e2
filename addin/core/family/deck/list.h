/* A deck's groups of cards, and what a hand must hold of each. */
#ifndef LOOTODDS_CORE_FAMILY_DECK_LIST_H
#define LOOTODDS_CORE_FAMILY_DECK_LIST_H

#include <stdbool.h>
#include <stddef.h>

/* Disjoint groups, whose copies sum to at most `cards`. Every count here is whole. */
typedef struct {
    double cards;
    const double *copies;
    size_t groups;
} deck_list;

/* How many cards of one group will do. `max` is at least `min`, and may be INFINITY. */
typedef struct {
    double min, max;
} deck_bounds;

enum { DECK_MAX_COMBOS = 64 };

static inline bool deck_within(deck_bounds bounds, double count) {
    return count >= bounds.min && count <= bounds.max;
}

/* Whether any count of `copies` among `seen` cards is out of bounds. A group for which none is
 * counts as other cards. */
static inline bool deck_is_bound(deck_bounds bounds, double copies, double seen) {
    return bounds.min > 0 || (bounds.max < copies && bounds.max < seen);
}

#endif
