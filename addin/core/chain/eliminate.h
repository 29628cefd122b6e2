/* Gaussian elimination, as the removal of states: removing k turns p(i,j) into
 *
 *     p(i,j) + p(i,k) p(k,j) / sum of p(k,l) over l other than k.
 *
 * The divisor is the sum of the ways out, never 1 - p(k,k), so nothing is subtracted and every
 * result keeps its relative accuracy (Grassmann, Taksar and Heyman, 1985). */
#ifndef LOOTODDS_CORE_CHAIN_ELIMINATE_H
#define LOOTODDS_CORE_CHAIN_ELIMINATE_H

#include "core/chain/layout.h"
#include "core/chain/paid.h"

/* Each of these needs at least one live state. */

typedef struct {
    double done, stuck; /* the chances of the two ways that play can end */
    double mean;        /* paid until it ends, either way */
    double longest;     /* the largest such mean from any live state */
} chain_outlook;

/* `sd` may be NULL, and is for a chain that surely finishes. `each` may be NULL, and gets the mean
 * from each live state. */
odds_status chain_solve_sparse(const chain_layout *layout, odds_job *job, chain_outlook *outlook,
                               double *sd, odds_dd *each);

odds_status chain_remove_free_states(const chain_layout *layout, odds_job *job, chain_paid *out);

/* Rows for the first `count` states of `order` that lead only to later places, and the mean of
 * `gain` on the way. They are in new memory. ODDS_NEVER if some of those states are never left. */
typedef struct {
    size_t *first;
    chain_leg *leg;
    odds_scaled_dd *gain;
} chain_rows;

odds_status chain_remove_cycles(const chain_layout *layout, const size_t *order, size_t count,
                                const double *gain, odds_job *job, chain_rows *out);

#endif
