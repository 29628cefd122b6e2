/* Why PROB or INV refused, in the words that CHAIN and UPGRADE share. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_BUDGET_WORDS_H
#define LOOTODDS_SHEET_FUNCTIONS_BUDGET_WORDS_H

#include "core/chain/chain.h"
#include "sheet/body.h"

/* As `explain` of sheet_family. Leaves the failure as it is unless it concerns the budget. */
void sheet_explain_budget(sheet_call *call, const odds_model *model, odds_status status,
                          size_t cost_slot, chain_steps steps);

#endif
