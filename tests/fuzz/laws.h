/* What must hold of any call, whatever its arguments. The fuzzers and the sweep of extreme values
 * share these. */
#ifndef LOOTODDS_TESTS_LAWS_H
#define LOOTODDS_TESTS_LAWS_H

#include "sheet/dispatch.h"

#include <stdio.h>

typedef struct {
    const sheet_function *function;
    sheet_value argument[SHEET_XLL_VALUES];
    size_t count;
} law_call;

/* The laws of one result and its cost. Each of these returns the first law broken, or NULL. */
const char *law_of_result(const law_call *call, const sheet_result *result,
                          const sheet_report *report);

/* Makes the call, and checks it against the other path and the family's other questions too. */
const char *law_broken_by(const law_call *call);

/* As a formula for tests/cases. */
void law_print_call(FILE *to, const law_call *call);

/* For a fuzzer: prints the law and the call, and aborts. */
void law_enforce(const law_call *call);

#endif
