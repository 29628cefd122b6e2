/* Recording where a call went wrong, and putting that into words. */
#ifndef LOOTODDS_SHEET_SAY_FAILURE_H
#define LOOTODDS_SHEET_SAY_FAILURE_H

#include "sheet/call.h"

/* A cell of an argument, within the user's range. */
typedef struct {
    size_t slot, row, column;
} sheet_spot;

static inline sheet_spot sheet_whole_argument(size_t slot) {
    return (sheet_spot){slot, SHEET_NONE, SHEET_NONE};
}

/* Where an argument's `entry` came from. */
sheet_spot sheet_spot_of_entry(const sheet_call *call, size_t slot, size_t entry);

/* What the user has there. */
sheet_cell sheet_cell_of_spot(const sheet_call *call, sheet_spot spot);

/* Each returns false. */
bool sheet_fail_at(sheet_call *call, int error, sheet_spot spot, sheet_phrase why);
bool sheet_pass_error(sheet_call *call, int error, sheet_spot spot);

/* The recorded failure as INFO's sentence, which the caller then owns. */
sheet_cell sheet_failure_sentence(sheet_call *call);

#endif
