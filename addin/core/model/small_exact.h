/* A few rows and a few rolls: the cases that people check with a pencil. These give the digits that
 * the pencil gives, where the general methods are off in the last one or two. */
#ifndef LOOTODDS_CORE_MODEL_SMALL_EXACT_H
#define LOOTODDS_CORE_MODEL_SMALL_EXACT_H

#include "core/model/model.h"
#include "core/numeric/double_double.h"

enum { SMALL_EXACT_MOST_ROWS = 6, SMALL_EXACT_MOST_ROLLS = 12 };

/* The short decimal or simple fraction that was typed for a chance, if there is one. It differs by
 * less than the chance's rounding. */
odds_dd small_exact_chance(double chance);

typedef struct {
    double chance, need;
    bool shares_roll; /* with the row before: a roll gives at most one of such a run of rows */
} small_exact_row;

/* Given the tails by another method. Near 1, one less the chance of being pending is closer. */
static inline bool small_exact_serves(const odds_job *job, double rows, double rolls,
                                      odds_tails tails) {
    return !job->is_searching && rows <= SMALL_EXACT_MOST_ROWS && rolls <= SMALL_EXACT_MOST_ROLLS &&
           tails.pending > 0.002;
}

/* The chance that `goal` of the rows are finished within `rolls`. */
odds_status small_exact_done(odds_job *job, const small_exact_row *row, size_t rows, size_t goal,
                             double rolls, double *done);

#endif
