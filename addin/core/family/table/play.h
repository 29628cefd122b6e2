/* SIM rolls the tables themselves, whichever method gives the exact answers. */
#ifndef LOOTODDS_CORE_FAMILY_TABLE_PLAY_H
#define LOOTODDS_CORE_FAMILY_TABLE_PLAY_H

#include "core/family/table/table.h"

/* Replaces the model's `play`. `set` has been pruned. */
odds_status table_give_play(odds_job *job, const table_set *set, table_goal goal,
                            odds_model *model);

#endif
