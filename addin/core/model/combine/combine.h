/* Models made of other models. The parts are independent and each starts afresh, so one part may
 * stand in several places. They must last as long as the whole. */
#ifndef LOOTODDS_CORE_MODEL_COMBINE_COMBINE_H
#define LOOTODDS_CORE_MODEL_COMBINE_COMBINE_H

#include "core/model/model.h"

/* Keeps the first failure. After one, each function below returns NULL, and takes NULL for a part.
 */
typedef struct {
    odds_job *job;
    odds_status status;
} odds_builder;

/* T is always `amount`. */
odds_model *odds_sure(odds_builder *builder, double amount);

/* The sum of one or more parts. */
odds_model *odds_total(odds_builder *builder, odds_model *const *parts, size_t count);

/* The sum of as many of `inner` as `outer` comes to. ODDS_FRACTIONAL_COST unless that is whole. */
odds_model *odds_compound(odds_builder *builder, odds_model *outer, odds_model *inner);

/* The least and the greatest of one or more parts. `parts` is borrowed too. */
odds_model *odds_minimum(odds_builder *builder, odds_model *const *parts, size_t count);
odds_model *odds_maximum(odds_builder *builder, odds_model *const *parts, size_t count);

/* The chance that, for every k, the sum of the first k parts is at most budget k. The budgets are
 * whole, and never fall. */
odds_status odds_within_budgets(odds_job *job, odds_model *const *parts, const double *budgets,
                                size_t count, double *chance);

#endif
