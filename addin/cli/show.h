/* All that the command prints. Answers and help go to standard output, complaints to the other. */
#ifndef LOOTODDS_CLI_SHOW_H
#define LOOTODDS_CLI_SHOW_H

#include "generated/ids.h"
#include "sheet/formula/evaluate.h"

/* Prints the result and, if it holds an error, the cause. False if it does. `line` counts from 1
 * on standard input, and is 0 for an argument. */
bool show_answer(const formula_answer *answer, const char *formula, size_t line,
                 sheet_language language);

/* "lootodds: line 3: what detail". `detail` may be a user's text. */
void show_complaint(size_t line, sheet_message what, const char *detail, sheet_language language);

void show_usage(sheet_language language);

/* Help for the function of this name, or else for all whose names start so. False if none does. */
bool show_function_help(const char *name, sheet_language language);

#endif
