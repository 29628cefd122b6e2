#include "core/chain/walk_kernel.h"

#include "core/numeric/sum.h"

enum { VECTORS = CHAIN_BATCH / ODDS_LANES };

static inline void fill_step(const chain_flows *flows, size_t to, size_t step, bool is_plain) {
    odds_sum sum = {0};
    for (size_t l = flows->first[to]; l < flows->first[to + 1]; l++) {
        const chain_inflow *in = &flows->inflow[l];
        double head = flows->leaving[CHAIN_HEAD][in->from][step];
        if (is_plain) {
            sum.rounded += head * in->rounded;
        } else {
            odds_sum_add(&sum, head * in->head);
            sum.lost += head * in->rest + flows->leaving[CHAIN_REST][in->from][step] * in->rounded;
        }
    }
    double all = is_plain ? sum.rounded : odds_sum_value(sum);
    double head = all < CHAIN_NO_ONE ? 0 : is_plain ? all : chain_head_of(all);
    flows->arriving[CHAIN_HEAD][to][step] = head;
    if (!is_plain) {
        flows->arriving[CHAIN_REST][to][step] = head > 0 ? (sum.rounded - head) + sum.lost : 0;
    }
}

/* Adds one inflow to a batch's sums. The first needs no two-sum. */
static inline void add_inflow(const chain_flows *flows, const chain_inflow *in, size_t step,
                              bool is_plain, bool is_first, odds_vector *sum, odds_vector *lost) {
#pragma GCC unroll 4
    for (size_t i = 0; i < VECTORS; i++, step += ODDS_LANES) {
        odds_vector head = odds_load(flows->leaving[CHAIN_HEAD][in->from] + step);
        if (is_plain) {
            sum[i] = odds_muladd(head, odds_splat(in->rounded), sum[i]);
            continue;
        }
        odds_vector rest = odds_load(flows->leaving[CHAIN_REST][in->from] + step);
        odds_vector more = head * in->head, next = is_first ? more : sum[i] + more,
                    taken = next - sum[i];
        rest = odds_muladd(head, odds_splat(in->rest), rest * in->rounded);
        lost[i] = is_first ? rest : lost[i] + (rest + ((sum[i] - (next - taken)) + (more - taken)));
        sum[i] = next;
    }
}

/* As fill_step, for a batch. */
static inline void fill_batch(const chain_flows *flows, size_t to, size_t step, bool is_plain) {
    const chain_inflow *in = flows->inflow + flows->first[to],
                       *end = flows->inflow + flows->first[to + 1];
    odds_vector sum[VECTORS] = {0}, lost[VECTORS] = {0};
    if (in < end && !is_plain) {
        add_inflow(flows, in++, step, is_plain, true, sum, lost);
    }
    for (; in < end; in++) {
        add_inflow(flows, in, step, is_plain, false, sum, lost);
    }
    double *heads = flows->arriving[CHAIN_HEAD][to] + step;
    double *rests = flows->arriving[CHAIN_REST][to] + step;
#pragma GCC unroll 4
    for (size_t i = 0; i < VECTORS; i++) {
        odds_vector all = is_plain ? sum[i] : sum[i] + lost[i];
        odds_bits kept = all >= CHAIN_NO_ONE;
        odds_vector head =
            (odds_vector)((odds_bits)all & (is_plain ? kept : kept & CHAIN_HEAD_BITS));
        odds_store(heads + i * ODDS_LANES, head);
        if (!is_plain) {
            odds_store(rests + i * ODDS_LANES,
                       (odds_vector)((odds_bits)((sum[i] - head) + lost[i]) & kept));
        }
    }
}

static inline void fill_span(const chain_flows *flows, bool is_plain) {
    for (size_t batch = 0; batch < flows->span; batch += CHAIN_BATCH) {
        for (size_t step = batch; step < batch + CHAIN_BATCH && flows->quick > 0; step++) {
            for (size_t i = 0; i < flows->quick; i++) {
                fill_step(flows, flows->order[i], step, is_plain);
            }
        }
        for (size_t i = flows->quick; i < flows->targets; i++) {
            fill_batch(flows, flows->order[i], batch, is_plain);
        }
    }
}

/* Flattened, so that each precision has loops of its own. */
__attribute__((flatten)) void ODDS_KERNEL(chain_flow)(const chain_flows *flows) {
    const chain_flows local = *flows;
    if (local.is_plain) {
        fill_span(&local, true);
    } else {
        fill_span(&local, false);
    }
}
