/* From rates as typed, and `total`, to chances. */
#ifndef LOOTODDS_SHEET_READ_SCALE_H
#define LOOTODDS_SHEET_READ_SCALE_H

#include "sheet/body.h"

/* A rate's chance is rate / whole. */
typedef struct {
    double sum;
    double whole;
    double nothing; /* the chance left over, found before dividing so that 9999/10000 leaves 1e-4 */
} sheet_fit;

/* Fits exclusive rates into `total`. From 1e-14 below it to a billionth above, and as weights, they
 * fill it: `whole` is then their sum and `nothing` is 0. False if they sum to more. */
bool sheet_fit_rates(const double *rates, size_t count, const sheet_arg *total, sheet_fit *fit);

/* The #NUM! for rates that did not fit, which suggests `total`. */
bool sheet_fail_fit(sheet_call *call, size_t slot, size_t entry, const sheet_arg *total,
                    const sheet_fit *fit);

/* Chances for a whole list, in the job's memory. */
typedef struct {
    double *chance;
    double *miss;   /* 1 - chance, accurate where that is small */
    double nothing; /* exclusive lists only */
} sheet_chances;

/* For a list of which one roll gives at most one row. */
bool sheet_exclusive_chances(sheet_call *call, size_t slot, const sheet_arg *total,
                             sheet_chances *out);

/* For a list whose entries each stand alone. */
bool sheet_separate_chances(sheet_call *call, size_t slot, const sheet_arg *total,
                            sheet_chances *out);

#endif
