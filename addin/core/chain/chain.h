/* The state engine: a chain as a model of T, the total paid on the way to its goal.
 *
 *     states.h, graph.h    a chain, from a step function or as arrays
 *     layout.h             its components, bounds and order of elimination
 *     solve.h              EXP and SD: by eliminate.h or dense.h
 *     budget.h             PROB and INV: by walk.h, squaring.h or frontier.h
 *     rewards.h, policy.h  other means, and the player's best choices */
#ifndef LOOTODDS_CORE_CHAIN_CHAIN_H
#define LOOTODDS_CORE_CHAIN_CHAIN_H

#include "core/chain/graph.h"

/* The arrays must last as long as the model. */
odds_status chain_prepare(const chain_rules *rules, odds_job *job, odds_model *model);

chain_facts chain_facts_of(const odds_model *model);

/* After PROB or INV has met a limit: the least power of ten that, as `unit`, lets it answer. 0 if
 * none up to the dearest cost is sure to. */
double chain_unit_that_fits(const odds_model *model, odds_job *job);

/* The SD of a model that has one, without its `unit`. */
odds_status chain_unrounded_sd(const odds_model *model, odds_job *job, double *sd);

#endif
