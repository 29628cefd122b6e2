/* The mean and SD of T from its tails alone, however many tries they span. */
#ifndef LOOTODDS_CORE_MODEL_MOMENTS_FROM_TAILS_H
#define LOOTODDS_CORE_MODEL_MOMENTS_FROM_TAILS_H

#include "core/model/model.h"

/* For a model in which progress never hurts: P(T > a + b) <= P(T > a) P(T > b). It asks for one to
 * three hundred tails, each needed to an absolute 1e-14 only. `rough` is where the search for the
 * bulk of T starts, and affects nothing but the cost. */
odds_status odds_moments_from_tails(odds_model *model, odds_job *job, odds_moments rough,
                                    odds_moments *out);

/* The same for the tries of `rolls` rolls each, given the model and the rough moments of the rolls.
 * It asks for mostly the same tails whatever `rolls` is. */
odds_status odds_moments_in_tries(odds_model *model, odds_job *job, double rolls,
                                  odds_moments rough, odds_moments *out);

#endif
