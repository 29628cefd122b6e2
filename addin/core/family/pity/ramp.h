/* The usual pity curve: flat, then rising by a step a pull, up to a hard pity. */
#ifndef LOOTODDS_CORE_FAMILY_PITY_RAMP_H
#define LOOTODDS_CORE_FAMILY_PITY_RAMP_H

#include "core/base/job.h"

typedef struct {
    double base, step;
    double hard, soft; /* pulls, counting from 1; 0 for none */
} pity_ramp;

/* The rate on a pull, counting from 1. */
double pity_ramp_rate(const pity_ramp *ramp, double pull);

/* The pulls up to the first sure one, and at least 2. */
double pity_ramp_length(const pity_ramp *ramp);

/* The least `base` at which the ramp gives `overall` hits a pull. ODDS_UNREACHABLE if it gives more
 * even at 0. */
odds_status pity_solve_base(const pity_ramp *ramp, odds_job *job, double overall, double *base);

/* The C at which a rate of C k on pull k gives `overall` hits a pull. */
odds_status pity_solve_prd(odds_job *job, double overall, double *constant);

#endif
