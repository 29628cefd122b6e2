/* A cell's call, as each of the generated exports makes it. */
#ifndef LOOTODDS_XLL_CALL_H
#define LOOTODDS_XLL_CALL_H

#include "sheet/catalogue.h"
#include "xll/excel.h"

/* How many values it is registered and exported with. */
static inline size_t xll_values_of(const sheet_function *function) {
    return function->repeated ? SHEET_XLL_VALUES : function->arguments;
}

/* Takes that many. Excel hands the result to xlAutoFree12. */
xll_value *xll_call(const sheet_function *function, const xll_value *const *arguments);

/* Set when the add-in is opened, before any call. */
void xll_speak(sheet_language language);

#endif
