/* Methods for a model that is too large for exact answers, but can still be played. */
#ifndef LOOTODDS_CORE_MODEL_PLAY_ONLY_H
#define LOOTODDS_CORE_MODEL_PLAY_ONLY_H

#include "core/model/model.h"

static inline odds_status odds_refuse_moments(odds_model *model, odds_job *job, bool with_sd,
                                              odds_moments *out) {
    (void)model, (void)job, (void)with_sd, (void)out;
    return ODDS_TOO_MUCH_WORK;
}

static inline odds_status odds_refuse_tails(odds_model *model, odds_job *job, double budget,
                                            odds_tails *out) {
    (void)model, (void)job, (void)budget, (void)out;
    return ODDS_TOO_MUCH_WORK;
}

#endif
