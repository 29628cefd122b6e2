/* T is the tries until independent whole gains add up to a need: the first passage of a renewal
 * process (Feller, volume 1, chapter XIII). */
#ifndef LOOTODDS_CORE_MODEL_FIRST_PASSAGE_H
#define LOOTODDS_CORE_MODEL_FIRST_PASSAGE_H

#include "core/dist/pmf.h"
#include "core/model/model.h"

/* `gain` is what one try gives, from 0 to `need`, at any scale; it is copied. The model has no
 * `play`. Its moments cost need times the gain's width. */
odds_status odds_first_passage(odds_job *job, odds_pmf gain, double need, odds_model *out);

/* Fills `sum` with the total of `times` gains, where a total past `cap` counts as `cap`. Both are
 * out of PMF_ONE, and weights below `cut` are dropped from the ends. */
odds_status odds_capped_sum(odds_job *job, odds_pmf gain, double times, int64_t cap, double cut,
                            odds_pmf *sum);

#endif
