/* From UPGRADE's arguments to its rules. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_UPGRADE_RULES_H
#define LOOTODDS_SHEET_FUNCTIONS_UPGRADE_RULES_H

#include "core/family/upgrade/upgrade.h"
#include "sheet/call.h"

/* The levels are in the job's memory. */
bool sheet_read_upgrade(sheet_call *call, upgrade_rules *rules);

#endif
