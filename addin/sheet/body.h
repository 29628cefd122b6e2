/* All that a function's body needs. In a what-if table it runs once for each cell. */
#ifndef LOOTODDS_SHEET_BODY_H
#define LOOTODDS_SHEET_BODY_H

#include "sheet/answer.h"
#include "sheet/say/failure.h"
#include "sheet/say/say.h"

#endif
