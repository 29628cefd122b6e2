/* The law of the pulls until some number of wins, sparks aside.
 *
 * A win leaves the player at age 0 in one of a few states, the stops. The pulls from stop to stop
 * form a matrix W of laws, and with f the row of the first win, C wins are f W^(C - 1). A loop of
 * losses is a geometric series, as in the reduction of a flow graph (Mason, 1953). */
#ifndef LOOTODDS_CORE_FAMILY_PITY_WINS_H
#define LOOTODDS_CORE_FAMILY_PITY_WINS_H

#include "core/family/pity/banner.h"
#include "core/family/pity/moment_algebra.h"

enum { PITY_MAX_DOUBLINGS = 54 };

/* A row has a law for each stop, and a last one for never winning again. */
typedef struct {
    pity_algebra algebra;
    const pity_banner *banner;
    size_t *stop_of; /* by state: 1 + its stop, or 0 */
    size_t width;    /* of a row */
    pity_law *gap;   /* from hit to hit, and then the same from the present age */
    pity_law *first; /* the row of the first win */
    pity_law *power[PITY_MAX_DOUBLINGS]; /* [i]: 2^i wins, by rows; made when first needed */
    pity_law *spare;
} pity_wins;

odds_status pity_wins_start(pity_wins *wins, const pity_banner *banner, odds_job *job,
                            size_t period, double unit);

typedef struct {
    double least, most; /* pulls; `most` is INFINITY too if the wins may never come */
    bool may_never_finish;
    odds_tails in_the_end;
    odds_moments moments; /* of the pulls rounded up to the period, where they do come */
} pity_outlook;

/* For 1 to 2^53 wins. */
odds_status pity_wins_outlook(pity_wins *wins, double count, pity_outlook *out);

#endif
