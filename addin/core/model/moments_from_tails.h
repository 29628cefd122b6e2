/* The mean and SD of T from its tails alone, however many tries they span. */
#ifndef LOOTODDS_CORE_MODEL_MOMENTS_FROM_TAILS_H
#define LOOTODDS_CORE_MODEL_MOMENTS_FROM_TAILS_H

#include "core/model/model.h"

/* For a model in which progress never hurts: P(T > a + b) <= P(T > a) P(T > b). It asks for one to
 * three hundred tails, each needed to an absolute 1e-14 only. `rough` is where the search for the
 * bulk of T starts, and affects nothing but the cost. */
odds_status odds_moments_from_tails(odds_model *model, odds_job *job, odds_moments rough,
                                    odds_moments *out);

/* A quicker way to most of those tails: P(T > tries) at ODDS_BATCH whole tries at once, each at
 * least the model's `least` and below its `worst`. */
enum { ODDS_BATCH = 4 };
typedef struct {
    odds_status (*pending)(const void *state, odds_job *job, const double *tries, double *pending);
    const void *state;
} odds_batch;

odds_status odds_moments_from_batches(odds_model *model, odds_batch batch, odds_job *job,
                                      odds_moments rough, odds_moments *out);

#endif
