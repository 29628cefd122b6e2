/* Telling the host about the functions, and taking that back. Only a command may do either. */
#ifndef LOOTODDS_XLL_REGISTER_H
#define LOOTODDS_XLL_REGISTER_H

#include "sheet/catalogue.h"

/* False if any was refused. */
bool xll_register_functions(sheet_language language);

void xll_unregister_functions(void);

#endif
