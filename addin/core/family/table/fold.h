/* From the tables to what they give. */
#ifndef LOOTODDS_CORE_FAMILY_TABLE_FOLD_H
#define LOOTODDS_CORE_FAMILY_TABLE_FOLD_H

#include "core/family/table/hauls.h"

/* The haul of one roll of the last table. `set` has been pruned. */
table_haul table_fold(table_algebra *algebra, const table_set *set);

#endif
