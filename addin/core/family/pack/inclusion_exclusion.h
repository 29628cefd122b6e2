/* The chance of not being done once that is small, without walking the chain that far.
 *
 * With m pieces missing, of which r - 1 can be spared, and q(j) the chance that a pack holds none
 * of j given pieces, the player is not done after n packs with chance (Stadje, 1990)
 *     sum over j >= r of (-1)^(j - r) C(j - 1, r - 1) C(m, j) q(j)^n.
 * Early on this cancels to nothing. It is used only where its own terms show that it does not. */
#ifndef LOOTODDS_CORE_FAMILY_PACK_INCLUSION_EXCLUSION_H
#define LOOTODDS_CORE_FAMILY_PACK_INCLUSION_EXCLUSION_H

#include "core/family/pack/jumps.h"

/* Terms that fall too slowly to end by here have cancelled too much anyway. */
enum { PACK_MAX_TERMS = 32 };

/* Start it at {0}. It keeps what does not depend on n. */
typedef struct {
    double log_ways[PACK_MAX_TERMS];
    pack_usefulness touches[PACK_MAX_TERMS];
    int terms;
} pack_series;

/* Sets `out` only if it sets `settled`. */
odds_status pack_series_tails(pack_series *kept, odds_job *job, const pack_rules *rules,
                              double packs, odds_tails *out, bool *settled);

#endif
