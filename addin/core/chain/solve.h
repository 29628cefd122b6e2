/* EXP and SD: the one place that chooses between eliminate.h and dense.h. */
#ifndef LOOTODDS_CORE_CHAIN_SOLVE_H
#define LOOTODDS_CORE_CHAIN_SOLVE_H

#include "core/chain/eliminate.h"

/* As chain_solve_sparse. */
odds_status chain_solve(const chain_layout *layout, odds_job *job, chain_outlook *outlook,
                        double *sd);

#endif
