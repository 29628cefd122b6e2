/* The models that need no new distribution. */
#ifndef LOOTODDS_CORE_MODEL_COMBINE_LINEAR_H
#define LOOTODDS_CORE_MODEL_COMBINE_LINEAR_H

#include "core/model/combine/combine.h"

/* shift + factor * part. Neither number is below 0. */
odds_model *odds_linear(odds_builder *builder, odds_model *part, double factor, double shift);

/* Whether T is always one amount, whole or not. */
bool odds_is_amount(const odds_model *model, double *amount);

#endif
