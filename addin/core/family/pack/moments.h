/* The mean and standard deviation of the packs opened.
 *
 * The number owned never falls. A state that is reached with chance r and left with chance q a
 * pack adds r / q to the mean, and its geometric wait adds (1 - q) / q^2 to the variance of those
 * who pass through it. */
#ifndef LOOTODDS_CORE_FAMILY_PACK_MOMENTS_H
#define LOOTODDS_CORE_FAMILY_PACK_MOMENTS_H

#include "core/base/job.h"
#include "core/dist/tails.h"
#include "core/family/pack/rules.h"

/* One sweep over the number owned: O(pieces to find * spread of a pack's new pieces). */
odds_status pack_moments(const pack_rules *rules, odds_job *job, odds_moments *out);

#endif
