/* The mean and SD from the distribution itself: for sparks, which depend on the pull's number, and
 * for batches too large to split a law by. */
#ifndef LOOTODDS_CORE_FAMILY_PITY_MOMENTS_H
#define LOOTODDS_CORE_FAMILY_PITY_MOMENTS_H

#include "core/family/pity/banner.h"

/* Players who are not done by `horizon` pulls are too few to matter. `worst` is the model's. */
odds_status pity_moments_by_walk(const pity_banner *banner, odds_job *job, double horizon,
                                 double worst, odds_moments *out);
odds_status pity_moments_by_leaps(const pity_banner *banner, odds_job *job, double horizon,
                                  odds_moments *out);

/* The work of the second, or INFINITY. */
double pity_moments_leap_work(const pity_banner *banner, double horizon);

#endif
