/* PACK as a plain chain in MPFR, which opens each pack one slot at a time. */
#ifndef LOOTODDS_TESTS_CORE_FAMILY_PACK_PACK_ORACLE_H
#define LOOTODDS_TESTS_CORE_FAMILY_PACK_PACK_ORACLE_H

#include "core/family/pack/pack.h"

enum { PACK_ORACLE_KINDS = 40 };

/* For a player who is not yet done. */
odds_moments pack_oracle_moments(const pack_rules *rules);
odds_tails pack_oracle_tails(const pack_rules *rules, double packs);

/* For packs of any size whose slots are all filled, and any number of kinds, by inclusion-exclusion
 * with enough bits to outlast its cancelling. */
odds_tails pack_oracle_album_tails(const pack_rules *rules, double packs);

#endif
