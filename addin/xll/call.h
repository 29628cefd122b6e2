/* A cell's call, as each of the generated exports makes it. */
#ifndef LOOTODDS_XLL_CALL_H
#define LOOTODDS_XLL_CALL_H

#include "sheet/catalogue.h"
#include "xll/excel.h"

/* Takes sheet_most_values_in_cell values. Excel hands the result to xlAutoFree12. */
xll_value *xll_call(const sheet_function *function, const xll_value *const *arguments);

/* Set when the add-in is opened, before any call. */
void xll_speak(sheet_language language);

#endif
