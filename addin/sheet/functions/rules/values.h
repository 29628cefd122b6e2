/* The names that `values` declares. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_RULES_VALUES_H
#define LOOTODDS_SHEET_FUNCTIONS_RULES_VALUES_H

#include "core/family/rules/liveness.h"
#include "sheet/functions/rules/grid.h"

enum { RULES_MAX_NAMES = 1000 };

typedef struct {
    sheet_span word;
    rules_list list; /* one entry for a constant, or for a counter's start */
    size_t counter;  /* RULES_NO_COUNTER until some `then` sets it */
    bool is_used;
} rules_name;

typedef struct {
    rules_grid grid;
    rules_name *name;
    size_t count;
} rules_values;

bool rules_read_values(sheet_call *call, const sheet_value *block, rules_values *out);

/* NULL for a word that is not declared. */
rules_name *rules_find_name(sheet_call *call, const rules_values *values, sheet_span word);

/* Says that a word is not declared, and what may have been meant. */
void rules_say_unknown_name(sheet_call *call, const rules_values *values, sheet_span word);

/* The block that `later` makes of `earlier`, in the job's memory; NULL on failure. */
const sheet_value *rules_merge_values(sheet_call *call, const sheet_value *earlier,
                                      const sheet_value *later);

/* How many units at the start of a text make a name; 0 if none does. */
size_t rules_name_length(sheet_span text);

static inline sheet_cell rules_cell_of(sheet_span text) {
    return sheet_text(text.at, text.length);
}

#endif
