/* What `need`, `have` and `any` ask of a set's rows: COUPON and LOOT read them alike. */
#ifndef LOOTODDS_SHEET_FUNCTIONS_SET_GOAL_H
#define LOOTODDS_SHEET_FUNCTIONS_SET_GOAL_H

#include "sheet/body.h"

typedef struct {
    size_t rates, need, have, any;
} set_slots;

typedef struct {
    double *missing;       /* copies still to find, by row; 0 if unwanted or finished */
    size_t wanted;         /* rows with a need above 0 */
    size_t finished;       /* wanted rows that `have` already finishes */
    size_t goal;           /* wanted rows to finish in all: `any`, or every one */
    size_t rows_to_finish; /* what is left of the goal; 0 when already done */
} set_goal;

/* In the job's memory. #NUM! where no row is wanted, or fewer than `any`. */
bool set_goal_read(sheet_call *call, set_slots slots, set_goal *out);

/* INFO's sentences on the goal, and on the rarest row that it still waits for. */
void set_goal_describe(sheet_call *call, const set_goal *goal, const double *chance);

/* The failure for ODDS_NEVER, which names the first row that is missing and never drops. */
void set_goal_explain_never(sheet_call *call, set_slots slots, const set_goal *goal,
                            const double *chance);

#endif
