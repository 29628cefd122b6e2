/* An upgrade as a chain. */
#ifndef LOOTODDS_CORE_FAMILY_UPGRADE_COMPILE_H
#define LOOTODDS_CORE_FAMILY_UPGRADE_COMPILE_H

#include "core/chain/chain.h"
#include "core/family/upgrade/upgrade.h"

/* States 0 to `to` are the levels with no drops counted, and `to` is the goal. Next is the wreck,
 * and then the levels after one drop, after two, and so on up to `mercy`.
 *
 * A destroyed item passes through the wreck, which costs `replace`. So a step's cost depends on its
 * state alone, and a large `replace` is waited out in one queue, not in one for each level. */
typedef struct {
    size_t level; /* `to` for the goal and the wreck */
    bool is_sure; /* mercy is due */
} upgrade_state;

typedef struct {
    chain_rules chain;
    const upgrade_rules *rules;
    const upgrade_state *state;
} upgrade_chain;

/* `rules` and `out` must stay in place for as long as the chain is used. */
odds_status upgrade_compile(const upgrade_rules *rules, odds_job *job, upgrade_chain *out);

#endif
