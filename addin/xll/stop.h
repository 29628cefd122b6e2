/* When a long call should give up. */
#ifndef LOOTODDS_XLL_STOP_H
#define LOOTODDS_XLL_STOP_H

#include <stdbool.h>

/* An odds_stop_hook: true after Esc, or where the function wizard asks for a heavy preview. */
bool xll_should_stop(double work);

#endif
