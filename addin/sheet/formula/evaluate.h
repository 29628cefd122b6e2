/* From a formula's text to its result, through the dispatcher that every host uses. */
#ifndef LOOTODDS_SHEET_FORMULA_EVALUATE_H
#define LOOTODDS_SHEET_FORMULA_EVALUATE_H

#include "sheet/dispatch.h"
#include "sheet/formula/syntax.h"

typedef struct {
    formula_fault fault; /* if there is one, nothing was calculated */
    sheet_result result;
    sheet_report report; /* of the first call that gave an error, else of the outermost */
} formula_answer;

/* `formula` is UTF-8 with a terminator at `length`. `options->report` is not used. */
void formula_evaluate(const char *formula, size_t length, const sheet_options *options,
                      formula_answer *answer);
void formula_answer_free(formula_answer *answer);

/* A term as an argument: its constant, or else its call's result, which is left in `answer`. Free
 * that in either case. */
sheet_value formula_value_of(const formula_term *term, const sheet_options *options,
                             formula_answer *answer);

bool formula_result_has_error(const sheet_result *result);

#endif
