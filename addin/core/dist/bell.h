/* Every chance of a bell-shaped distribution at once, from the ratios of neighbours.
 *
 * The run is built outward from the mode and divided by its own sum, so it needs no factorial or
 * exponential. An entry d places from the mode is within about sqrt(d) ulps. */
#ifndef LOOTODDS_CORE_DIST_BELL_H
#define LOOTODDS_CORE_DIST_BELL_H

#include "core/base/job.h"

/* A chance of 1 is stored as this, so that chances far below 1e-308 are still normal numbers and
 * the product of two does not overflow. */
#define BELL_ONE 0x1p480

/* A stored 3e-336: a trillion of these do not disturb an answer of 1e-300. */
#define BELL_DEEPEST 1e-191

/* Start it at {0}. It can be filled again and again; `weight` is in the job's memory. */
typedef struct {
    double *weight; /* of first, first + 1... */
    size_t count, room;
    double first;
} odds_bell;

odds_status bell_certain(odds_bell *bell, odds_job *job, double value);

/* These leave out only entries whose stored weight is below `cut`, which is above 0. */

typedef struct {
    double rolls;
    double mean; /* rolls times the chance of a hit, which alone might underflow */
    double miss;
    double least; /* the hits are known to be at least this */
} bell_rolls;

odds_status bell_binomial(odds_bell *bell, odds_job *job, bell_rolls rolls, double cut);

odds_status bell_hypergeometric(odds_bell *bell, odds_job *job, double deck, double wanted,
                                double drawn, double cut);

#endif
