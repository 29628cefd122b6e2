/* The player's best choices, by policy iteration (Howard, 1960): find every state's mean, let each
 * choice take the option with the lower one, and repeat until none changes. */
#ifndef LOOTODDS_CORE_CHAIN_POLICY_H
#define LOOTODDS_CORE_CHAIN_POLICY_H

#include "core/chain/graph.h"

/* A state marked in `is_choice` is free, and its two moves are options. The mark is left only where
 * the second lowers the mean: not on a tie, nor where neither is sure to finish. It is quickest if
 * always taking the second finishes. ODDS_NO_CONVERGENCE where the means are too vast to compare.
 */
odds_status chain_choose(const chain_rules *rules, bool *is_choice, odds_job *job);

#endif
