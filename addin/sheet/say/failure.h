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

/* Each of these returns false. The sentence names the argument, and the cell's place and content,
 * before `why`. `entry` indexes the argument's `entry`, or is SHEET_NONE. */
bool sheet_fail(sheet_call *call, int error, size_t slot, size_t entry, sheet_phrase why);
bool sheet_fail_status(sheet_call *call, odds_status status);
bool sheet_fail_at(sheet_call *call, int error, sheet_spot spot, sheet_phrase why);
bool sheet_pass_error(sheet_call *call, int error, sheet_spot spot);

/* The cause is what has been said since `from`, which is sheet_said_so_far. With a slot of
 * SHEET_NONE, nothing is put before it. */
bool sheet_fail_as_said(sheet_call *call, int error, sheet_spot spot, size_t from);

/* The same for one sentence of sheet_say_quoting. */
bool sheet_fail_quoting(sheet_call *call, int error, sheet_spot spot, sheet_phrase why,
                        const sheet_cell *cells);

/* True for ODDS_OK; otherwise sheet_fail_status. */
static inline bool sheet_check(sheet_call *call, odds_status status) {
    return status == ODDS_OK || sheet_fail_status(call, status);
}

/* Says the recorded failure: its cause alone, or its place and its cause. */
void sheet_say_why(sheet_call *call);
void sheet_say_failure(sheet_call *call);

/* The recorded failure as INFO's sentence, which the caller then owns. */
sheet_cell sheet_failure_sentence(sheet_call *call);

#endif
