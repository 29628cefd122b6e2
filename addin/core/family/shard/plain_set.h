/* Where no token is ever earned, the race is often a plain set, which COUPON answers at any size.
 */
#ifndef LOOTODDS_CORE_FAMILY_SHARD_PLAIN_SET_H
#define LOOTODDS_CORE_FAMILY_SHARD_PLAIN_SET_H

#include "core/family/shard/race.h"

/* For a race that can be won. Leaves `set` without methods where it is no plain set. */
odds_status shard_plain_set(const shard_race *race, odds_job *job, odds_model *set);

#endif
