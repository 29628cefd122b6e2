/* A box as a step function for the state engine. */
#ifndef LOOTODDS_CORE_FAMILY_BOX_STATES_H
#define LOOTODDS_CORE_FAMILY_BOX_STATES_H

#include "core/chain/states.h"
#include "core/family/box/rules.h"

/* A state is what is left in the box, and each step gains the rows that it finishes. The player is
 * also done after `most_draws`, which may be INFINITY. */
odds_status box_find_states(const box_rules *rules, odds_job *job, double most_draws,
                            chain_states *out);

/* For a box of equal weights with no `earliest`, of which every row that can be finished must be.
 * A state is just the number of draws made, and DECK gives the chance that the next is the last. */
odds_status box_find_draws(const box_rules *rules, odds_job *job, chain_states *out);

#endif
