/* The inner loop of the walk: players who leave states are shared among the legs. */
#ifndef LOOTODDS_CORE_CHAIN_WALK_KERNEL_H
#define LOOTODDS_CORE_CHAIN_WALK_KERNEL_H

#include "core/base/kernel.h"
#include "core/chain/paid.h"

/* A batch of steps is taken in vectors, and a span of batches in one call. */
enum { CHAIN_BATCH = 2 * ODDS_MAX_LANES, CHAIN_LONGEST_SPAN = 8 * CHAIN_BATCH };

/* In doubles, a chain that changes slowly rounds the same way at every step, and is 1e-10 out after
 * a million. So numbers can be held as a head of 26 bits and the rest: a product of heads is exact
 * without a fused multiply, and a step is good to 2^-76. */
enum { CHAIN_HEAD, CHAIN_REST, CHAIN_PARTS };
#define CHAIN_HEAD_BITS (-(INT64_C(1) << 27))

static inline double chain_head_of(double x) {
    int64_t bits;
    memcpy(&bits, &x, sizeof bits);
    bits &= CHAIN_HEAD_BITS;
    memcpy(&x, &bits, sizeof x);
    return x;
}

typedef struct {
    double head, rest, rounded; /* of its chance */
    size_t from;
} chain_inflow;

/* Target i has the inflows from first[i] up to first[i + 1]. `leaving` and `arriving` point at a
 * span of numbers each. If `is_plain` the heads are whole doubles, and the rests are not touched.
 *
 * `order` has first the `quick` targets, which are left again within a batch and so are taken step
 * by step, and then the others. */
typedef struct {
    size_t span, quick, targets;
    bool is_plain;
    size_t *order, *first;
    chain_inflow *inflow;
    const double **leaving[CHAIN_PARTS];
    double **arriving[CHAIN_PARTS];
} chain_flows;

ODDS_DECLARE_KERNEL(void, chain_flow, (const chain_flows *flows));

#endif
