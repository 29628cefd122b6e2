/* The chain on the number owned, walked one useful pack at a time by Kolmogorov's forward equation:
 *
 *     mass(n + 1, i) = the sum over j of  mass(n, i - j) jump(i - j, j). */
#ifndef LOOTODDS_CORE_FAMILY_PACK_WALK_H
#define LOOTODDS_CORE_FAMILY_PACK_WALK_H

#include "core/base/kernel.h"
#include "core/family/pack/jumps.h"
#include "core/model/curve.h"

/* Steps taken together. Each state's jumps are then worked out once a block and need no table,
 * which for large packs would not fit in memory. */
enum { PACK_BLOCK = 16 };

typedef struct {
    double at[PACK_BLOCK];
} pack_block;

/* Start it at {0} with a `cut`. All chances in it are weights out of PMF_ONE. */
typedef struct {
    double cut; /* weights below this are dropped */
    pack_usefulness useful;
    int64_t to_find;
    int64_t rear, front; /* the fewest and the most pieces found by any player not yet done */
    double *mass;        /* by pieces found; NULL until the walk is started */
    pack_jumps rear_jumps, jumps;
    pack_block *inflow; /* by pieces found, modulo `ring_size`; out of PMF_ONE squared */
    size_t ring_size;
    odds_sum done;
    odds_curve curve;
} pack_walk;

/* Does nothing to a walk that is already started. */
odds_status pack_walk_start(pack_walk *walk, odds_job *job, const pack_rules *rules);

/* Walks on as far as needed. A walk that fails must be started again. */
odds_status pack_walk_tails(pack_walk *walk, odds_job *job, double steps, odds_tails *out);

/* Roughly what it costs to go on to `steps`. */
double pack_walk_work(const pack_walk *walk, const pack_rules *rules, double steps);

/* Takes the players who have found `found` pieces through a block of steps. Adds those who are
 * there before each step to `pending`, and those who finish in it to `finished`. */
ODDS_DECLARE_KERNEL(void, pack_pass_state,
                    (pack_walk * walk, int64_t found, pack_block *pending, pack_block *finished));

#endif
