/* A banner's chance on each pull: from a list, from its corners, or from a ramp. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_PITY_RATES_H
#define LOOTODDS_SHEET_FUNCTIONS_PITY_RATES_H

#include "sheet/read/scale.h"

/* The rows of a sheet. */
enum { PITY_LONGEST_CURVE = 1048576 };

/* In the job's memory. The last of the `pulls` entries repeats. */
bool pity_read_rates(sheet_call *call, sheet_chances *curve, size_t *pulls);

#endif
