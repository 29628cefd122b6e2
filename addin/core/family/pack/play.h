/* Opens packs at random. */
#ifndef LOOTODDS_CORE_FAMILY_PACK_PLAY_H
#define LOOTODDS_CORE_FAMILY_PACK_PLAY_H

#include "core/base/random.h"
#include "core/family/pack/rules.h"

odds_status pack_play(const pack_rules *rules, odds_job *job, odds_random *random, double *packs);

#endif
