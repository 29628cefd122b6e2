/* UPGRADE: a ladder of levels with drops, destruction and mercy. T is the total paid. */
#ifndef LOOTODDS_CORE_FAMILY_UPGRADE_UPGRADE_H
#define LOOTODDS_CORE_FAMILY_UPGRADE_UPGRADE_H

#include "core/chain/chain.h"

#define UPGRADE_NO_LEVEL SIZE_MAX

/* The variance is rounded at each state, and over many more than these it could miss its promise.
 */
enum { UPGRADE_MAX_LEVELS = 5000, UPGRADE_MAX_STATES = 100000 };

/* An attempt at one level. The four outcomes are weights of any scale. */
typedef struct {
    double success, down, destroy, stay;
    double cost;
    size_t down_to;
} upgrade_level;

/* `level` has an entry for each level below `to`. Any level from `to` up is done. */
typedef struct {
    const upgrade_level *level;
    size_t from, to, restart;
    double replace;
    double mercy; /* drops in a row that make the next attempt sure; 0 for none */
} upgrade_rules;

/* `level` must last as long as the model. ODDS_TOO_MUCH_WORK past either limit above, where a state
 * is a level with a count of drops that can occur there. */
odds_status upgrade_prepare(const upgrade_rules *rules, odds_job *job, odds_model *model);

/* What INFO tells of a prepared upgrade. Only levels that the player can reach count. */
typedef struct {
    upgrade_rules rules;
    size_t stuck;      /* a level that may never be passed, or UPGRADE_NO_LEVEL */
    size_t drops_up;   /* a level whose drop leads to a higher one, or UPGRADE_NO_LEVEL */
    size_t fractional; /* a level whose cost is not whole, `to` for `replace`, or the same */
    bool can_drop, can_destroy;
    chain_steps steps;
} upgrade_facts;

upgrade_facts upgrade_facts_of(const odds_model *model);

#endif
