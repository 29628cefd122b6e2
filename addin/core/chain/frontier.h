/* The forward equation, for the states that hold players and at the totals where they do:
 *
 *     x(j, t) = sum over i of x(i, t - cost(i)) p(i, j).
 *
 * A large chain has few players' states at a time, and one with rising prices has few totals. Every
 * term is positive and a plain double, so a move adds a relative error of about 1e-16. */
#ifndef LOOTODDS_CORE_CHAIN_FRONTIER_H
#define LOOTODDS_CORE_CHAIN_FRONTIER_H

#include "core/chain/layout.h"

typedef struct chain_frontier chain_frontier;

/* The most work that all its steps can take; INFINITY for a chain with cycles, or one that may
 * meet another limit. */
odds_status chain_frontier_bound(const chain_layout *layout, odds_job *job, double *work);

/* The fewer tails it keeps, the fewer states hold players. The upper may be 1e-20 of the lower too
 * small, and the lower keeps its digits only from CHAIN_BULK_CHANCE up. */
typedef enum { CHAIN_BOTH_TAILS, CHAIN_LOWER_TAIL, CHAIN_BULK } chain_keeping;
#define CHAIN_BULK_CHANCE 1e-12

/* For whole costs and a live start. `gain` is NULL, or not negative. */
odds_status chain_frontier_new(const chain_layout *layout, const double *gain, chain_keeping keeps,
                               odds_job *job, chain_frontier **out);

bool chain_frontier_has(const chain_frontier *frontier, double steps);

/* The work so far, and what is still needed for `steps` at the latest pace: INFINITY where the
 * rounding would show. Both are 0 for a `frontier` of NULL. */
double chain_frontier_spent(const chain_frontier *frontier);
double chain_frontier_work(const chain_frontier *frontier, double steps);

/* The totals at which players move. Rounding could add up to 1e-10 over many more. */
#define CHAIN_MOST_INSTANTS 1.1e6

/* A pace is not to be trusted until this much has been spent. */
#define CHAIN_FRONTIER_TRIAL 5e7

/* Goes toward `steps`, never past it, for a spell that is short beside the work so far. */
odds_status chain_frontier_advance(chain_frontier *frontier, odds_job *job, double steps);

/* At `steps` that it has. */
odds_tails chain_frontier_tails(chain_frontier *frontier, double steps);

/* The mean gain so far, plus the mean `worth` of the states where players are now. */
double chain_frontier_reward(const chain_frontier *frontier, const double *worth);

#endif
