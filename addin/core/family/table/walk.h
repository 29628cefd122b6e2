/* For a goal of single copies: the chain's walk, without storing its moves. */
#ifndef LOOTODDS_CORE_FAMILY_TABLE_WALK_H
#define LOOTODDS_CORE_FAMILY_TABLE_WALK_H

#include "core/family/table/kinds.h"
#include "core/model/standby.h"

/* It borrows `set` and `kinds`, and leaves to `chain` what it cannot reach. The model has no
 * `play`, and knows no worst case. */
odds_status table_prepare_walk(odds_job *job, const table_set *set, const table_kinds *kinds,
                               odds_standby chain, odds_model *model);

#endif
