/* Budgets and `unit`, in the words that all families on the chain share. Such a family declares
 * `unit` as CHAIN does, and hands its number to chain_rules. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_BUDGET_WORDS_H
#define LOOTODDS_SHEET_FUNCTIONS_BUDGET_WORDS_H

#include "core/chain/chain.h"
#include "sheet/body.h"

/* As `explain` of sheet_family. Leaves the failure as it is unless it concerns the budget. */
void sheet_explain_budget(sheet_call *call, const odds_model *model, odds_status status,
                          size_t cost_slot, chain_steps steps);

/* For `describe`: says what a chain's `unit` does, and how much the SD grew. Nothing without one.
 */
void sheet_describe_unit(sheet_call *call, const odds_model *chain);

#endif
