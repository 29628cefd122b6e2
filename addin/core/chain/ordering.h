/* Shortest paths, and the order in which the states of a strong component are eliminated. */
#ifndef LOOTODDS_CORE_CHAIN_ORDERING_H
#define LOOTODDS_CORE_CHAIN_ORDERING_H

#include "core/chain/components.h"

/* Gives each state of a component its least `distance`, from those of the states outside it. A step
 * has its `cost`, or 1 where that is NULL. */
odds_status chain_find_distances(const chain_layout *layout, size_t component, const double *cost,
                                 odds_job *job, double *distance);

/* Rearranges each component, so that elimination adds few moves. */
odds_status chain_order_components(chain_layout *layout, odds_job *job);

#endif
