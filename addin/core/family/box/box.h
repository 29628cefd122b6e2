/* BOX: box gacha, wheels and affix rolls. T is the total paid. */
#ifndef LOOTODDS_CORE_FAMILY_BOX_BOX_H
#define LOOTODDS_CORE_FAMILY_BOX_BOX_H

#include "core/family/box/rules.h"
#include "core/model/model.h"

/* A model of the chain's, if `*is_chain`. Otherwise it is never done, or has too many states and
 * can only be played. */
odds_status box_model(const box_rules *rules, odds_job *job, odds_model *model, bool *is_chain);

/* The draws that can be made before nothing is left that may be drawn. */
double box_most_draws(const box_rules *rules);

/* The mean of the wanted rows that are finished by the draws which `budget` pays for. */
odds_status box_mean_finished(const box_rules *rules, odds_job *job, double budget, double *mean);

#endif
