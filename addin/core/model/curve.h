/* The tails after 0, 1, 2... steps of a chain, kept so that a column of PROBs walks it once. */
#ifndef LOOTODDS_CORE_MODEL_CURVE_H
#define LOOTODDS_CORE_MODEL_CURVE_H

#include "core/model/model.h"

/* Start it at {0}. The owner appends with `at[count++] = tails`. */
typedef struct {
    odds_tails *at;
    size_t count, room;
} odds_curve;

/* The most points that a curve may hold: two thirds of the job's memory. */
#define ODDS_CURVE_LIMIT 1e7

/* Makes room for `points` in all. ODDS_TOO_MUCH_WORK past ODDS_CURVE_LIMIT. */
odds_status odds_curve_reserve(odds_curve *curve, odds_job *job, double points);

#endif
