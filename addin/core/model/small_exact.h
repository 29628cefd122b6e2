/* A few rows and a few rolls: the cases that people check with a pencil. These give the digits that
 * the pencil gives, where the general methods are off in the last one or two. */
#ifndef LOOTODDS_CORE_MODEL_SMALL_EXACT_H
#define LOOTODDS_CORE_MODEL_SMALL_EXACT_H

#include "core/model/model.h"
#include "core/numeric/double_double.h"

enum { BY_HAND_MOST_ROWS = 6, BY_HAND_MOST_ROLLS = 12 };

/* The short decimal or simple fraction that was typed for a chance, if there is one. It differs by
 * less than the chance's rounding. */
odds_dd by_hand_chance(double chance);

typedef struct {
    double chance, need;
    bool shares_roll; /* with the row before: a roll gives at most one of such a run of rows */
} by_hand_row;

typedef struct {
    by_hand_row row[BY_HAND_MOST_ROWS];
    size_t rows, rows_to_finish;
} by_hand_set;

/* Given the tails by another method. Near 1, one less the chance of being pending is closer. */
static inline bool by_hand_serves(const odds_job *job, double rows, double rolls,
                                  odds_tails tails) {
    return !job->is_searching && rows <= BY_HAND_MOST_ROWS && rolls <= BY_HAND_MOST_ROLLS &&
           tails.pending > 0.002;
}

/* The chance of being done within `rolls`. */
odds_status by_hand_done(odds_job *job, const by_hand_set *set, double rolls, double *done);

#endif
