/* PROB: a closed form where there is one, and else the cheapest of a walk, leaps and an integral.
 */
#ifndef LOOTODDS_CORE_FAMILY_PITY_TAILS_H
#define LOOTODDS_CORE_FAMILY_PITY_TAILS_H

#include "core/family/pity/leap.h"
#include "core/family/pity/walk.h"
#include "core/family/pity/wins.h"
#include "core/model/curve.h"

/* Start it at {0} with `wins` set. It keeps what one question finds for the next. */
typedef struct {
    pity_wins *wins;
    pity_walk walk;
    odds_curve curve;
    odds_sum done; /* at the end of the curve, on the walk's scale */
    pity_leaps leaps;
    double leap_work, contour_work; /* spent so far */
} pity_tails;

/* For 1 pull or more, below the worst case, with batches already taken into account. */
odds_status pity_tails_at(pity_tails *tails, odds_job *job, double pulls, odds_tails *out);

/* The limit that pity_tails_at would meet. */
odds_status pity_tails_foresee(pity_tails *tails, odds_job *job, double pulls);

/* Whether a question near `pulls` is best answered along the curve. */
bool pity_tails_would_walk(const pity_tails *tails, double pulls);

#endif
