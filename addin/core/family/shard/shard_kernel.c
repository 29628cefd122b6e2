#include "core/family/shard/kernels.h"

enum { VECTORS = SHARD_BLOCK / ODDS_LANES, MOST_CACHED_BLOCKS = 8 };

void ODDS_KERNEL(shard_add_multiple)(double *to, double scale, const double *from, size_t count) {
    size_t i = 0;
#pragma GCC unroll 4
    for (; i + ODDS_LANES <= count; i += ODDS_LANES) {
        odds_store(to + i, odds_muladd(odds_splat(scale), odds_load(from + i), odds_load(to + i)));
    }
    for (; i < count; i++) {
        to[i] += scale * from[i];
    }
}

/* All the bands lie in the first `vectors` of block 0. Two sums take turns, so that neither waits.
 */
static inline void mix_narrow(const shard_mixture *m, int vectors) {
    odds_vector even[VECTORS] = {0}, odd[VECTORS] = {0};
    for (size_t i = 0; i < m->bands; i += 2) {
        size_t next = i + 1 < m->bands ? i + 1 : i;
        odds_vector scale = odds_splat(m->scale[i]),
                    next_scale = odds_splat(next > i ? m->scale[next] : 0);
        const double *from = m->band[i].weight, *next_from = m->band[next].weight;
#pragma GCC unroll 8
        for (int v = 0; v < vectors; v++) {
            even[v] = odds_muladd(scale, odds_load(from + v * ODDS_LANES), even[v]);
            odd[v] = odds_muladd(next_scale, odds_load(next_from + v * ODDS_LANES), odd[v]);
        }
    }
#pragma GCC unroll 8
    for (int v = 0; v < VECTORS; v++) {
        odds_store(m->to + v * ODDS_LANES, even[v] + odd[v]);
    }
}

static void mix_block(const shard_mixture *m, uint32_t block) {
    odds_vector sum[VECTORS] = {0};
    for (size_t i = 0; i < m->bands; i++) {
        const shard_band *band = &m->band[i];
        if (block >= band->first && block < band->end) {
            const double *from = band->weight + (size_t)(block - band->first) * SHARD_BLOCK;
#pragma GCC unroll 8
            for (int v = 0; v < VECTORS; v++) {
                sum[v] =
                    odds_muladd(odds_splat(m->scale[i]), odds_load(from + v * ODDS_LANES), sum[v]);
            }
        }
    }
#pragma GCC unroll 8
    for (int v = 0; v < VECTORS; v++) {
        odds_store(m->to + (size_t)block * SHARD_BLOCK + v * ODDS_LANES, sum[v]);
    }
}

/* Wide bands do not all fit in the cache, so each is read once from end to end. */
static void mix_wide(const shard_mixture *m) {
    memset(m->to + (size_t)m->first * SHARD_BLOCK, 0,
           (size_t)(m->end - m->first) * SHARD_BLOCK * sizeof(double));
    for (size_t i = 0; i < m->bands; i++) {
        const shard_band *band = &m->band[i];
        size_t count = (size_t)(band->end - band->first) * SHARD_BLOCK;
        ODDS_KERNEL(shard_add_multiple)
        (m->to + (size_t)band->first * SHARD_BLOCK, m->scale[i], band->weight, count);
    }
}

void ODDS_KERNEL(shard_mix)(const shard_mixture *mixture) {
    if (mixture->end - mixture->first > MOST_CACHED_BLOCKS) {
        mix_wide(mixture);
    } else if (mixture->end > 1) {
        for (uint32_t block = mixture->first; block < mixture->end; block++) {
            mix_block(mixture, block);
        }
    } else if (mixture->columns <= SHARD_BLOCK / 4) {
        mix_narrow(mixture, VECTORS / 4);
    } else if (mixture->columns <= SHARD_BLOCK / 2) {
        mix_narrow(mixture, VECTORS / 2);
    } else {
        mix_narrow(mixture, VECTORS);
    }
}

void ODDS_KERNEL(shard_settle)(double *weight, size_t count, double total, double least) {
    odds_vector sum = {0};
    for (size_t i = 0; i < count; i += 2 * ODDS_LANES) {
        sum += odds_load(weight + i) + odds_load(weight + i + ODDS_LANES);
    }
    double scale = total / odds_add_lanes(sum);
    for (size_t i = 0; i < count; i += ODDS_LANES) {
        odds_vector scaled = scale * odds_load(weight + i);
        odds_store(weight + i, (odds_vector)((odds_bits)scaled & (scaled >= least)));
    }
}

void ODDS_KERNEL(shard_add_roll)(double *weight, size_t count, double hit, double miss) {
    weight[count] = hit * weight[count - 1];
    size_t end = count;
    for (; end > ODDS_LANES; end -= ODDS_LANES) {
        double *at = weight + end - ODDS_LANES;
        odds_store(at, odds_muladd(odds_splat(hit), odds_load(at - 1), miss * odds_load(at)));
    }
    for (; end > 1; end--) {
        weight[end - 1] = hit * weight[end - 2] + miss * weight[end - 1];
    }
    weight[0] *= miss;
}
