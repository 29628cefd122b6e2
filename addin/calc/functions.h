/* The UNO service `_xll`, whose methods are our functions. */
#ifndef LOOTODDS_CALC_FUNCTIONS_H
#define LOOTODDS_CALC_FUNCTIONS_H

#include "calc/object.h"
#include "sheet/check/workbook.h"

/* NULL if there is no memory, or this process does not know the interface. */
calc_object *calc_new_functions(uno_Interface *services);

/* Until it stops, the listener hears each call to any instance. False if another is listening. */
bool calc_start_listening(check_listener *listener);
void calc_stop_listening(void);

#endif
