/* The inner loop of the walk: players who leave states are shared among the legs, a batch of steps
 * at a time. */
#ifndef LOOTODDS_CORE_CHAIN_WALK_KERNEL_H
#define LOOTODDS_CORE_CHAIN_WALK_KERNEL_H

#include "core/base/kernel.h"
#include "core/chain/paid.h"

enum { CHAIN_BATCH = 2 * ODDS_MAX_LANES };

/* In doubles, a chain that changes slowly rounds the same way at every step, and is 1e-10 out after
 * a million. So numbers are held as a head of 26 bits and the rest: a product of heads is exact
 * without a fused multiply, and a step is good to 2^-76. */
typedef struct {
    double head, rest;
} chain_share;

static const chain_share CHAIN_NOBODY[CHAIN_BATCH];

#define CHAIN_HEAD_BITS (-(INT64_C(1) << 27))

static inline chain_share chain_share_of(double large, double small) {
    double head = large + small;
    int64_t bits;
    memcpy(&bits, &head, sizeof bits);
    bits &= CHAIN_HEAD_BITS;
    memcpy(&head, &bits, sizeof head);
    return (chain_share){head, (large - head) + small};
}

typedef struct {
    chain_share chance;
    double rounded;
    size_t from;
} chain_inflow;

/* Target i has the inflows from first[i] up to first[i + 1]. `leaving` and `arriving` point at
 * CHAIN_BATCH shares each.
 *
 * `order` has first the quick targets, which are left again within the batch, and then the rest. A
 * quick target that is fed by another is taken step by step: those are from `early` up to `quick`.
 * With none, and not too many moves in all, `is_plain` skips the care for the last digits. */
typedef struct {
    size_t early, quick, targets;
    bool is_plain;
    size_t *order, *first;
    chain_inflow *inflow;
    const chain_share **leaving;
    chain_share **arriving;
} chain_flows;

ODDS_DECLARE_KERNEL(void, chain_flow, (const chain_flows *flows));

#endif
