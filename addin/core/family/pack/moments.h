/* The mean and standard deviation of the packs opened. */
#ifndef LOOTODDS_CORE_FAMILY_PACK_MOMENTS_H
#define LOOTODDS_CORE_FAMILY_PACK_MOMENTS_H

#include "core/family/pack/pack.h"

/* One sweep over the number owned: O(pieces to find * spread of a pack's new pieces). */
odds_status pack_moments(const pack_rules *rules, odds_job *job, odds_moments *out);

#endif
