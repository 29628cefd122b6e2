/* PACK: equally likely pieces, none twice in a pack. */
#ifndef LOOTODDS_CORE_FAMILY_PACK_PACK_H
#define LOOTODDS_CORE_FAMILY_PACK_PACK_H

#include "core/family/pack/rules.h"
#include "core/model/model.h"

/* The model of the packs opened. Costly work waits until a question needs it. */
odds_status pack_model(const pack_rules *rules, odds_job *job, odds_model *model);

/* The mean of the different pieces owned after so many packs, whatever the goal. */
double pack_mean_owned(const pack_rules *rules, double packs);

#endif
