/* How many new pieces one pack brings: for m missing of N kinds,
 *
 *     jump(j) = the sum over k of  Binomial(k; size, fill) Hypergeometric(j; N, m, k).
 *
 * A pack is "useful" if it holds a piece that was missing at the start. The chain steps by useful
 * packs alone, so its length does not depend on how rare they are. */
#ifndef LOOTODDS_CORE_FAMILY_PACK_JUMPS_H
#define LOOTODDS_CORE_FAMILY_PACK_JUMPS_H

#include "core/dist/pmf.h"
#include "core/family/pack/rules.h"
#include "core/numeric/sum.h"

/* A pack is useful with chance filled * share, kept apart because the product may underflow. */
typedef struct {
    double filled; /* it holds any piece at all */
    double share;  /* it is useful, given that */
    double idle;   /* it is not useful; accurate when small */
} pack_usefulness;

/* The chances of `low` to `high` new pieces from a useful pack, as weights out of PMF_ONE. */
typedef struct {
    odds_sum *entry; /* of `base` new pieces, and on up */
    int64_t base, low, high;
    double missing;
    double cut; /* weights below this are left out */
} pack_jumps;

static inline double pack_jump(const pack_jumps *jumps, int64_t pieces) {
    return jumps->entry[pieces - jumps->base].rounded;
}

/* The weight of `pieces` or more. */
double pack_jumps_from(const pack_jumps *jumps, int64_t pieces);

/* The weight of no new piece. */
static inline double pack_jumps_stay(const pack_jumps *jumps) {
    return jumps->low == 0 ? pack_jump(jumps, 0) : 0;
}

/* For a player who lacks `missing` pieces. `jumps` gets memory of its own, to be freed. */
odds_status pack_jumps_start(pack_jumps *jumps, odds_job *job, const pack_rules *rules,
                             double missing, double cut, pack_usefulness *useful);

/* Moves on to the player who has found one piece more. O(high - low). */
void pack_jumps_advance(pack_jumps *jumps);

/* Copies into a `to` that was started alike. */
void pack_jumps_copy(pack_jumps *to, const pack_jumps *from);

/* The size of a ring that holds every state one jump can reach, out of `states`: a power of two. */
size_t pack_ring_size(const pack_jumps *jumps, double states);

#endif
