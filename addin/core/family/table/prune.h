/* The tables as one goal sees them. */
#ifndef LOOTODDS_CORE_FAMILY_TABLE_PRUNE_H
#define LOOTODDS_CORE_FAMILY_TABLE_PRUNE_H

#include "core/family/table/table.h"

/* Keeps the rows that a try can come to, and that can give an item with units missing. The others'
 * chances join `nothing`. Items keep their numbers, and no table is left if nothing wanted drops.
 * A stack of an item that lacks one unit becomes a stack of one. */
odds_status table_prune(odds_job *job, const table_set *set, const double *missing, table_set *out);

#endif
