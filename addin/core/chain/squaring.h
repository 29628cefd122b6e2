/* The tails at a far budget, by powers of the matrix of one step. A state that costs c steps
 * becomes c states in a line, so that every move takes one. */
#ifndef LOOTODDS_CORE_CHAIN_SQUARING_H
#define LOOTODDS_CORE_CHAIN_SQUARING_H

#include "core/chain/paid.h"
#include "core/numeric/matrix_power.h"

/* The size of that matrix. */
double chain_matrix_size(const chain_paid *chain);

/* NULL means ODDS_NO_MEMORY. */
odds_powers *chain_powers(const chain_paid *chain, odds_job *job);

#endif
