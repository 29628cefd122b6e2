/* UPGRADE: a ladder of levels with drops, destruction, mercy, a rising chance and protection. T is
 * the total paid. */
#ifndef LOOTODDS_CORE_FAMILY_UPGRADE_UPGRADE_H
#define LOOTODDS_CORE_FAMILY_UPGRADE_UPGRADE_H

#include "core/chain/chain.h"
#include "core/family/upgrade/rules.h"

#define UPGRADE_NO_LEVEL SIZE_MAX

enum { UPGRADE_MAX_LEVELS = 5000 };

/* `level` must last as long as the model, which is a chain's. A state is a level with a count of
 * drops or stays that can occur there. `has_too_many` is set where there are more than the limit.
 */
odds_status upgrade_prepare(const upgrade_rules *rules, odds_job *job, odds_model *model,
                            bool *has_too_many);

/* Whether the player buys protection on arriving at a level below `to`, with nothing counted. */
bool upgrade_protects(const odds_model *model, size_t level);

/* The mean of the highest level that a whole budget reaches, up to `to`. */
odds_status upgrade_highest_level(odds_model *model, odds_job *job, double budget, double *level);

/* The mean number of attempts that mercy makes sure, for a model that surely finishes. */
odds_status upgrade_mercies(const odds_model *model, odds_job *job, double *mean);

/* What INFO tells of a prepared upgrade. Only levels that the player can reach count. */
typedef struct {
    upgrade_rules rules;
    size_t stuck;      /* a level that may never be passed, or UPGRADE_NO_LEVEL */
    size_t drops_up;   /* a level whose drop leads to a higher one, or UPGRADE_NO_LEVEL */
    size_t fractional; /* a level whose cost is not whole, `to` for `replace`, or the same */
    bool can_drop, can_destroy, can_rise, is_protected;
    chain_steps steps;
} upgrade_facts;

upgrade_facts upgrade_facts_of(const odds_model *model);

#endif
