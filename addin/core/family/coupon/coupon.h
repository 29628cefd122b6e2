/* Sets where a roll gives at most one row. */
#ifndef LOOTODDS_CORE_FAMILY_COUPON_COUPON_H
#define LOOTODDS_CORE_FAMILY_COUPON_COUPON_H

#include "core/family/coupon/rows.h"
#include "core/model/model.h"

/* The model of the tries needed. It lives in the job's memory, and keeps no pointer into `set`. */
odds_status coupon_prepare(odds_job *job, const coupon_set *set, odds_model *model);

/* The same, with slower and closer tails: for a set whose chances are multiplied by many others'.
 */
odds_status coupon_prepare_closely(odds_job *job, const coupon_set *set, odds_model *model);

/* The mean number of rows with copies missing that are finished after a whole number of `tries`. */
odds_status coupon_rows_finished(odds_job *job, const coupon_set *set, double tries, double *mean);

/* Fills `table`, `rows` by `rows`: entry i, j is the chance that row i is the j-th (from 0) to drop
 * for the first time. A row at chance 0 never does. */
odds_status coupon_order(odds_job *job, const double *chance, size_t rows, double *table);

#endif
