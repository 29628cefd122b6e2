/* The distribution of the total paid, one unit of cost at a time. */
#ifndef LOOTODDS_CORE_CHAIN_WALK_H
#define LOOTODDS_CORE_CHAIN_WALK_H

#include "core/chain/eliminate.h"

typedef struct chain_walk chain_walk;

double chain_walk_step_work(const chain_paid *chain);

/* The steps that `walk` would take to get to `steps`: 0 if it is there already, and INFINITY if the
 * curve would not fit in memory. `walk` may be NULL. */
double chain_walk_steps_left(const chain_walk *walk, double steps);

/* Starts `*walk` if it is NULL, and keeps in it the curve so far. */
odds_status chain_walk_to(chain_walk **walk, const chain_paid *chain, odds_job *job, double steps,
                          odds_tails *out);

/* The steps that a walk takes before its queues and its curve fill the job's memory: to within a
 * few per cent, and at most ODDS_CURVE_LIMIT. */
odds_status chain_walk_reach(const chain_paid *chain, odds_job *job, double *steps);

#endif
