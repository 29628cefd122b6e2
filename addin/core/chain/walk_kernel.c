#include "core/chain/walk_kernel.h"

#include "core/numeric/sum.h"

static inline odds_sum flow_at(const chain_flows *flows, const chain_inflow *in, size_t step) {
    chain_share players = flows->leaving[in->from][step];
    return (odds_sum){players.head * in->chance.head,
                      players.head * in->chance.rest + players.rest * in->rounded};
}

static inline void fill_step(const chain_flows *flows, size_t to, size_t step) {
    const chain_inflow *in = flows->inflow + flows->first[to];
    const chain_inflow *end = flows->inflow + flows->first[to + 1];
    odds_sum sum = in < end ? flow_at(flows, in++, step) : (odds_sum){0};
    for (; in < end; in++) {
        odds_sum more = flow_at(flows, in, step);
        odds_sum_add(&sum, more.rounded);
        sum.lost += more.lost;
    }
    flows->arriving[to][step] = sum.rounded + sum.lost < CHAIN_NO_ONE
                                    ? (chain_share){0}
                                    : chain_share_of(sum.rounded, sum.lost);
}

/* ODDS_LANES shares, or sums on their way to being shares. */
typedef struct {
    odds_vector head, rest;
} shares;

/* Parts the heads from the rests, and is its own inverse. */
static inline shares transposed(odds_vector a, odds_vector b) {
#ifdef ODDS_AVX2
    return (shares){_mm256_unpacklo_pd(a, b), _mm256_unpackhi_pd(a, b)};
#else
    return (shares){{a[0], b[0]}, {a[1], b[1]}};
#endif
}

static inline shares flows_at(const chain_inflow *in, const chain_share *leaving) {
    shares players =
        transposed(odds_load(&leaving[0].head), odds_load(&leaving[ODDS_LANES / 2].head));
    return (shares){
        players.head * in->chance.head,
        odds_muladd(players.head, odds_splat(in->chance.rest), players.rest * in->rounded)};
}

/* As odds_sum_add. */
static inline shares plus(shares sum, shares more) {
    odds_vector next = sum.head + more.head, taken = next - sum.head;
    odds_vector lost = (sum.head - (next - taken)) + (more.head - taken);
    return (shares){next, sum.rest + (more.rest + lost)};
}

static inline void store_shares(chain_share *to, shares sum) {
    odds_bits kept = sum.head + sum.rest >= CHAIN_NO_ONE;
    odds_vector head = (odds_vector)((odds_bits)(sum.head + sum.rest) & CHAIN_HEAD_BITS & kept);
    shares pairs =
        transposed(head, (odds_vector)((odds_bits)((sum.head - head) + sum.rest) & kept));
    odds_store(&to[0].head, pairs.head);
    odds_store(&to[ODDS_LANES / 2].head, pairs.rest);
}

/* Two vectors at a time, so that one's additions hide the other's wait. */
static inline void fill_batch(const chain_flows *flows, size_t to) {
    const chain_inflow *begin = flows->inflow + flows->first[to];
    const chain_inflow *end = flows->inflow + flows->first[to + 1];
    for (size_t step = 0; step < CHAIN_BATCH; step += ODDS_LANES + ODDS_LANES) {
        const chain_share *leaving =
            (begin < end ? flows->leaving[begin->from] : CHAIN_NOBODY) + step;
        shares early = flows_at(begin, leaving), late = flows_at(begin, leaving + ODDS_LANES);
        for (const chain_inflow *in = begin + 1; in < end; in++) {
            leaving = flows->leaving[in->from] + step;
            early = plus(early, flows_at(in, leaving));
            late = plus(late, flows_at(in, leaving + ODDS_LANES));
        }
        store_shares(flows->arriving[to] + step, early);
        store_shares(flows->arriving[to] + step + ODDS_LANES, late);
    }
}

/* Heads and rests alike, as plain doubles. */
static inline void fill_batch_plainly(const chain_flows *flows, size_t to) {
    enum { VECTORS = 2 * CHAIN_BATCH / ODDS_LANES };
    odds_vector sum[VECTORS] = {0};
    for (size_t l = flows->first[to]; l < flows->first[to + 1]; l++) {
        const chain_share *leaving = flows->leaving[flows->inflow[l].from];
        odds_vector chance = odds_splat(flows->inflow[l].rounded);
#pragma GCC unroll 8
        for (size_t i = 0; i < VECTORS; i++) {
            sum[i] = odds_muladd(odds_load(&leaving[i * ODDS_LANES / 2].head), chance, sum[i]);
        }
    }
    chain_share *arriving = flows->arriving[to];
#pragma GCC unroll 8
    for (size_t i = 0; i < VECTORS; i++) {
        odds_bits kept = (odds_vector)((odds_bits)sum[i] & INT64_MAX) >= CHAIN_NO_ONE;
        odds_store(&arriving[i * ODDS_LANES / 2].head, (odds_vector)((odds_bits)sum[i] & kept));
    }
}

void ODDS_KERNEL(chain_flow)(const chain_flows *flows) {
    const chain_flows local = *flows;
    if (local.is_plain) {
        for (size_t i = 0; i < local.targets; i++) {
            fill_batch_plainly(&local, local.order[i]);
        }
        return;
    }
    for (size_t i = 0; i < local.early; i++) {
        fill_batch(&local, local.order[i]);
    }
    for (size_t step = 0; step < CHAIN_BATCH; step++) {
        for (size_t i = local.early; i < local.quick; i++) {
            fill_step(&local, local.order[i], step);
        }
    }
    for (size_t i = local.quick; i < local.targets; i++) {
        fill_batch(&local, local.order[i]);
    }
}
