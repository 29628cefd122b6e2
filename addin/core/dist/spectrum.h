/* The chance that many independent gains stay below a bound, by Fourier inversion. One transform
 * serves any number of gains, however wide. Its error is absolute, so it suits only a search. */
#ifndef LOOTODDS_CORE_DIST_SPECTRUM_H
#define LOOTODDS_CORE_DIST_SPECTRUM_H

#include "core/dist/pmf.h"

#define SPECTRUM_ERROR 1e-8
enum { SPECTRUM_MAX_BOUND = 200000 };

typedef struct {
    double re, im;
} spectrum_point;

typedef struct {
    spectrum_point *log_of_gain; /* of its generating function, round a circle; NULL until made */
    size_t points;
    int64_t bound;
} odds_spectrum;

/* A gain is 0 with chance 1 - `hit`, and else from `of_hit`, which is out of PMF_ONE and ends at
 * `bound` or before. */
odds_status spectrum_make(odds_spectrum *out, odds_job *job, odds_pmf of_hit, double hit,
                          int64_t bound);

/* The chance that the sum of `times` gains, 1 or more, is below the bound. */
odds_status spectrum_below(const odds_spectrum *spectrum, odds_job *job, double times, double *out);

#endif
