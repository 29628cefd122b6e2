/* A second model of the same T, for the answers that the first cannot give. It is prepared when it
 * is first needed. */
#ifndef LOOTODDS_CORE_MODEL_STANDBY_H
#define LOOTODDS_CORE_MODEL_STANDBY_H

#include "core/model/model.h"

/* Set the first two, and leave the rest at 0. */
typedef struct {
    odds_status (*prepare)(void *source, odds_job *job, odds_model *model);
    void *source;

    odds_model model;
    bool is_ready, is_too_large;
    double too_many_tries; /* from which its tails have not fitted in memory, or 0 */
} odds_standby;

odds_status odds_standby_tails(odds_standby *standby, odds_job *job, double tries, odds_tails *out);
odds_status odds_standby_moments(odds_standby *standby, odds_job *job, bool with_sd,
                                 odds_moments *out);

#endif
