/* `unit`: stochastic rounding. A cost (k + f) u is paid as k u, and then with chance f one more u.
 * That keeps every mean, and adds f (1 - f) u^2 to the variance at each payment. */
#ifndef LOOTODDS_CORE_CHAIN_ROUNDING_H
#define LOOTODDS_CORE_CHAIN_ROUNDING_H

#include "core/chain/graph.h"

/* The states keep their numbers. After them comes one for each that is rounded, in their order: it
 * costs u and has the same moves. `out` is `rules` where nothing is rounded. */
odds_status chain_round_costs(const chain_rules *rules, odds_job *job, chain_rules *out);

/* f, or 0 for a state that is not rounded. */
double chain_odd_share(const chain_rules *rules, size_t state);

#endif
