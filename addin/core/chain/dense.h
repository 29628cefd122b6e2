/* The same removal of states as in eliminate.h, on a full matrix of plain doubles. Where most
 * states come to lead to most others it is some fifty times quicker, but it drops chances below
 * 1e-150 and finds the variance as a difference. So it checks its answer, and may decline to give
 * it. */
#ifndef LOOTODDS_CORE_CHAIN_DENSE_H
#define LOOTODDS_CORE_CHAIN_DENSE_H

#include "core/base/kernel.h"
#include "core/chain/eliminate.h"

/* INFINITY if the chain is too large for it. */
double chain_dense_work(const chain_layout *layout);

/* `sd` may be NULL, and is for a chain that surely finishes. ODDS_NO_CONVERGENCE if it declines. */
odds_status chain_solve_dense(const chain_layout *layout, odds_job *job, chain_outlook *outlook,
                              double *sd);

/* For each column k below `removed`, in order, adds to `row` its own entry k times what row k of
 * `matrix` has past column k. An entry below `least` is taken as 0. */
ODDS_DECLARE_KERNEL(void, chain_pass_through,
                    (double *row, const double *matrix, size_t removed, size_t width,
                     double least));

#endif
