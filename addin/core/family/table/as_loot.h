/* Many tables are a LOOT set in disguise, which has no limit on combinations of counts. */
#ifndef LOOTODDS_CORE_FAMILY_TABLE_AS_LOOT_H
#define LOOTODDS_CORE_FAMILY_TABLE_AS_LOOT_H

#include "core/family/table/table.h"

/* They are where a try is a fixed number of rounds of the same rolls, each of which gives one unit
 * at most, and no item comes from two of them. `set` has been pruned, and has a table. */
odds_status table_prepare_as_loot(odds_job *job, const table_set *set, table_goal goal,
                                  bool *is_loot, odds_model *model);

#endif
