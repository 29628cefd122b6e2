/* From a cell's text to terms. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_RULES_PARSE_H
#define LOOTODDS_SHEET_FUNCTIONS_RULES_PARSE_H

#include "sheet/functions/rules/source.h"

/* Until every `then` has been read, no name is known to be a constant. So in an assignment, a
 * TERM_COUNTER or a TERM_INDEX, `counter` is the name's place in `values`. */
typedef struct {
    sheet_call *call;
    rules_source *source;
    rules_term *next_term;       /* a cell takes one, or at most one for each unit of its text */
    rules_assignment *next_then; /* at most one for every three units */
} rules_parser;

/* `*out` is NULL for a blank. */
bool rules_parse_expression(rules_parser *parser, rules_spot spot, const rules_term **out);

bool rules_parse_then(rules_parser *parser, size_t row, rules_row *out);

#endif
