/* A chain packed for frontier.h. Free states come first, and lead only to later places. The others
 * follow in groups of one cost.
 *
 * Neighbouring states mostly move alike: one counter goes up, or all go to one reset. So where many
 * of a group's moves lie on a diagonal or a column of the matrix, they are stored as one vector. */
#ifndef LOOTODDS_CORE_CHAIN_FRONTIER_ROWS_H
#define LOOTODDS_CORE_CHAIN_FRONTIER_ROWS_H

#include "core/chain/layout.h"

enum { CHAIN_GROUP = 8 };

/* The group's place i leads to `to` in a column, and to `to` + i on a diagonal. */
typedef struct {
    double chance[CHAIN_GROUP];
    size_t to;
    bool is_column;
} chain_strip;

/* Its strips end where the next group's start. */
typedef struct {
    size_t first_strip, lane;
    bool can_end;
} chain_group;

/* The first and last groups are empty, so that a diagonal may overhang. */
typedef struct {
    size_t groups, free_groups, start;
    chain_group *group;
    chain_strip *strip;

    /* By place. `gain` may be NULL. The moves that are in no strip run from first[place] on. */
    size_t *state, *first;
    double *done, *stuck, *gain;
    double *chance;
    uint32_t *to;

    size_t lanes; /* one for each cost above 0 */
    double *steps;
} chain_frontier_rows;

/* ODDS_NEVER if some free states are never left. */
odds_status chain_frontier_rows_of(const chain_layout *layout, const double *gain, odds_job *job,
                                   chain_frontier_rows *out);

#endif
