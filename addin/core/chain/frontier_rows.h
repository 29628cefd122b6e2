/* A chain packed for frontier.h. Free states come first, and lead only to later places. */
#ifndef LOOTODDS_CORE_CHAIN_FRONTIER_ROWS_H
#define LOOTODDS_CORE_CHAIN_FRONTIER_ROWS_H

#include "core/chain/layout.h"

/* Its legs end where the next row's start. */
typedef struct {
    uint32_t first;
    unsigned lane : 31, can_end : 1;
} chain_frontier_row;

typedef struct {
    size_t places, free_places, start;
    size_t *order; /* the state at each place */
    chain_frontier_row *row;
    double *done, *stuck, *gain; /* by place; `gain` may be NULL */
    double *chance;              /* by leg */
    uint32_t *to;

    size_t lanes; /* one for each cost above 0 */
    double *steps;
} chain_frontier_rows;

/* ODDS_NEVER if some free states are never left. */
odds_status chain_frontier_rows_of(const chain_layout *layout, const double *gain, odds_job *job,
                                   chain_frontier_rows *out);

#endif
