/* The rules' messages, which speak of rows and counters as the user typed them. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_RULES_WORDS_H
#define LOOTODDS_SHEET_FUNCTIONS_RULES_WORDS_H

#include "core/family/rules/search.h"
#include "sheet/functions/rules/source.h"

/* Says which cell to check, and what it holds. */
void rules_say_spot(sheet_call *call, const rules_source *source, rules_spot spot);

/* Says a place in a cell's text, from 0, and the text that follows it. */
void rules_say_place(sheet_call *call, sheet_cell cell, size_t at);

/* Fails for a fault in the rules, or for too many states. True if the search met neither. */
bool rules_check_search(sheet_call *call, const rules_source *source, const rules_search *search);

/* Fails, naming a state from which the player is never done, and what may be the cause. */
void rules_fail_never(sheet_call *call, const rules_source *source, const rules_search *search,
                      const odds_model *model);

/* Fails, naming a state whose cost is not whole. */
void rules_fail_fractional(sheet_call *call, const rules_source *source, const rules_search *search,
                           size_t state);

/* INFO: the rolls, the states and the counters, and likely slips. */
void rules_describe(sheet_call *call, const rules_source *source, const rules_search *search);

#endif
