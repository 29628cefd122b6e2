/* An upgrade with a long mercy as a chain of three states a level, for the walk.
 *
 * Mercy is due exactly for those who entered a level afresh and then dropped `mercy` times running.
 * That takes a fixed cost and has a fixed chance, so drops need not be counted. Whoever enters a
 * level afresh also enters its echo, which waits out that cost and then moves that share of them
 * from an ordinary attempt to a sure one, by a leg with a negative chance.
 *
 * The subtraction can leave 2^-76 of a sure attempt behind as an ordinary one. That cannot show in
 * the lower tail, since a sure attempt is the better of the two where only success leads upward. In
 * the upper tail it is far below the ulp of 1 that PROB and INV can see. */
#ifndef LOOTODDS_CORE_FAMILY_UPGRADE_MERCY_H
#define LOOTODDS_CORE_FAMILY_UPGRADE_MERCY_H

#include "core/chain/paid.h"

/* The `abridge` of an upgrade that counts only drops, and buys no protection. It declines where an
 * attempt is free, a setback leads upward, a player can be stuck, or nothing would be saved. */
odds_status upgrade_abridge(const chain_facts *facts, odds_job *job, chain_paid *out);

#endif
