/* The forward equation, at every total t and for all states at once:
 *
 *     x(j, t) = sum over i of x(i, t - cost(i)) p(i, j).
 *
 * Each state's x is kept in a delay line as long as its cost, so a run of totals is one vector. */
#ifndef LOOTODDS_CORE_CHAIN_WALK_H
#define LOOTODDS_CORE_CHAIN_WALK_H

#include "core/chain/paid.h"

typedef struct chain_walk chain_walk;

double chain_walk_step_work(const chain_paid *chain);

/* The steps that `walk` would take to get to `steps`: 0 if it is there already, and INFINITY if the
 * curve would not fit in memory. `walk` may be NULL. */
double chain_walk_steps_left(const chain_walk *walk, double steps);

/* Starts `*walk` if it is NULL, and keeps in it the curve so far. If `is_rough`, the upper tail may
 * be 1e-20 of the lower too small. */
odds_status chain_walk_to(chain_walk **walk, const chain_paid *chain, bool is_rough, odds_job *job,
                          double steps, odds_tails *out);

/* The steps that a walk takes before its queues and its curve fill the job's memory: to within a
 * few per cent, and at most ODDS_CURVE_LIMIT. */
odds_status chain_walk_reach(const chain_paid *chain, odds_job *job, double *steps);

#endif
