/* An upgrade as a start and a step. */
#ifndef LOOTODDS_CORE_FAMILY_UPGRADE_LADDER_H
#define LOOTODDS_CORE_FAMILY_UPGRADE_LADDER_H

#include "core/chain/states.h"
#include "core/family/upgrade/rules.h"

/* The counters of a state: its level, and the drops or the stays in a row.
 *
 * A destroyed item passes through the wreck, at the level `to`, which costs `replace`. So that is a
 * payment by itself, and a large one is waited out in one state, not in one for each level. */
enum { AT_LEVEL, AT_DROPS, AT_STAYS, AT_COUNTERS };

typedef struct {
    int64_t at[AT_COUNTERS];
} upgrade_state;

/* The states in which protection is bought, in the order of upgrade_compare. */
typedef struct {
    upgrade_state *state;
    size_t count;
} upgrade_plan;

typedef struct upgrade_dice upgrade_dice;

/* The `source` of an upgrade's chain. */
typedef struct {
    upgrade_rules rules;
    upgrade_plan plan;
    chain_states states;
    upgrade_dice *dice;
} upgrade_ladder;

int upgrade_compare(const void *left, const void *right);

bool upgrade_is_planned(const upgrade_plan *plan, const int64_t *at);

/* Whether one more stay after `stays` changes an attempt at this level, now or later. */
bool upgrade_counts_stay(const upgrade_level *level, int64_t stays);

/* The attempt in a state below `to`, with its outcomes and cost as they then are. */
upgrade_level upgrade_attempt(const upgrade_rules *rules, const int64_t *at, bool is_protected);

/* Its moves, or those of the wreck. Each leads to a state's counters followed by a 0. */
void upgrade_moves(const upgrade_rules *rules, const int64_t *at, bool is_protected,
                   chain_finder *out);

/* Finds where protection pays, for every level. */
odds_status upgrade_find_plan(const upgrade_rules *rules, odds_job *job, upgrade_plan *plan,
                              bool *has_too_many);

/* As `play` of chain_rules. */
odds_status upgrade_play(void *ladder, odds_job *job, odds_random *random, double *paid);

#endif
