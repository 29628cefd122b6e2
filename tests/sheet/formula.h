/* Formulas in tests, on the kernels' path of the running suite. One that cannot be parsed fails the
 * test. Whatever is returned lasts until the next formula. */
#ifndef LOOTODDS_TESTS_FORMULA_H
#define LOOTODDS_TESTS_FORMULA_H

#include "sheet/formula/evaluate.h"
#include "support/check.h"

/* `expected` is spelled as in tests/cases: "0.25", "#NUM!", "{1;2}", "~\"entry 2\"". */
#define CHECK_FORMULA(formula, expected) check_formula(formula, expected, __FILE__, __LINE__)
bool check_formula(const char *formula, const char *expected, const char *file, unsigned line);

/* The formula gives an error, and the English sentence for it contains `part`. */
#define CHECK_CAUSE(formula, part) check_cause(formula, part, __FILE__, __LINE__)
bool check_cause(const char *formula, const char *part, const char *file, unsigned line);

const formula_answer *formula_ask(const char *formula, sheet_language language);

/* NaN unless the result is one number. */
double formula_number(const char *formula);

/* The result's text, and the sentence for its error, as UTF-8; "" where there is none. */
const char *formula_text(const char *formula, sheet_language language);
const char *formula_cause(const char *formula, sheet_language language);

#endif
