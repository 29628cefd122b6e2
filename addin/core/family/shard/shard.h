/* SHARD: a set in which duplicates pay tokens, and tokens buy what is missing. */
#ifndef LOOTODDS_CORE_FAMILY_SHARD_SHARD_H
#define LOOTODDS_CORE_FAMILY_SHARD_SHARD_H

#include "core/family/shard/rules.h"
#include "core/model/model.h"

/* The model of the tries until the tokens cover the price of all that is missing.
 * ODDS_OUT_OF_RANGE if that price starts at 2^53 or more. */
odds_status shard_model(const shard_rules *rules, odds_job *job, odds_model *model);

/* Makes that model the one for other tokens held and income, keeping what serves both. */
odds_status shard_aim_again(odds_model *model, odds_job *job, double held, double income);

#endif
