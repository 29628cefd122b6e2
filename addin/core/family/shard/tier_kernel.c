#include "core/family/shard/tier.h"

enum { VECTORS = SHARD_BLOCK / ODDS_LANES };

/* Wide bands do not all fit in the cache, so only this many are read side by side. */
enum { BANDS_AT_ONCE = 32 };

static void mix_block(double *to, uint32_t block, const double *scale, const shard_band *band,
                      size_t bands, bool is_first) {
    odds_vector sum[VECTORS] = {0};
    for (size_t i = 0; i < bands; i++) {
        if (block >= band[i].first && block < band[i].end) {
            const double *from = band[i].weight + (size_t)(block - band[i].first) * SHARD_BLOCK;
#pragma GCC unroll 8
            for (int v = 0; v < VECTORS; v++) {
                sum[v] =
                    odds_muladd(odds_splat(scale[i]), odds_load(from + v * ODDS_LANES), sum[v]);
            }
        }
    }
#pragma GCC unroll 8
    for (int v = 0; v < VECTORS; v++) {
        odds_store(to + v * ODDS_LANES,
                   is_first ? sum[v] : odds_load(to + v * ODDS_LANES) + sum[v]);
    }
}

void ODDS_KERNEL(shard_mix)(double *to, shard_band all, const double *scale, const shard_band *band,
                            size_t bands) {
    for (size_t i = 0; i == 0 || i < bands; i += BANDS_AT_ONCE) {
        size_t count = bands - i < BANDS_AT_ONCE ? bands - i : BANDS_AT_ONCE;
        for (uint32_t block = all.first; block < all.end; block++) {
            mix_block(to + (size_t)block * SHARD_BLOCK, block, scale + i, band + i, count, i == 0);
        }
    }
}

void ODDS_KERNEL(shard_settle)(double *weight, size_t count, double least) {
    odds_vector sum = {0};
    for (size_t i = 0; i < count; i += 2 * ODDS_LANES) {
        sum += odds_load(weight + i) + odds_load(weight + i + ODDS_LANES);
    }
    double scale = PMF_ONE / odds_add_lanes(sum);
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
