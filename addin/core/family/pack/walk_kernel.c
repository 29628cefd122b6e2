#include "core/family/pack/walk.h"

static inline void add_multiple(pack_block *to, double weight, const pack_block *from) {
#pragma GCC unroll 8
    for (int t = 0; t < PACK_BLOCK; t += ODDS_LANES) {
        odds_vector sum = odds_load(&to->at[t]);
        odds_store(&to->at[t], odds_muladd(odds_splat(weight), odds_load(&from->at[t]), sum));
    }
}

static inline pack_block *inflow_at(const pack_walk *walk, int64_t found) {
    return &walk->inflow[(size_t)found & (walk->ring_size - 1)];
}

/* Who is in the state before each step. Returns the largest of those weights. */
static double follow_state(pack_walk *walk, int64_t found, pack_block *here) {
    /* A chance of staying that is near 1 has lost the digits of the chance of leaving, and it is
     * applied up to a million times. So take off those who leave instead. */
    double keep = pack_jumps_stay(&walk->jumps) / PMF_ONE, leave = 0;
    if (keep > 0.5) {
        keep = 1;
        leave = pack_jumps_from(&walk->jumps, 1) / PMF_ONE;
    }
    pack_block *inflow = inflow_at(walk, found);
    double mass = walk->mass[found], peak = 0, cut = walk->cut;
    for (int t = 0; t < PACK_BLOCK; t++) {
        here->at[t] = mass < cut ? 0 : mass;
        peak = mass > peak ? mass : peak;
        mass = mass * keep + (inflow->at[t] / PMF_ONE - mass * leave);
    }
    *inflow = (pack_block){{0}};
    walk->mass[found] = mass < cut ? 0 : mass;
    return peak;
}

void ODDS_KERNEL(pack_pass_state)(pack_walk *walk, int64_t found, pack_block *pending,
                                  pack_block *finished) {
    pack_block here;
    double peak = follow_state(walk, found, &here);
    if (peak < walk->cut) {
        return;
    }
    add_multiple(pending, 1, &here);

    const pack_jumps *jumps = &walk->jumps;
    int64_t to_goal = walk->to_find - found;
    if (jumps->high >= to_goal) {
        add_multiple(finished, pack_jumps_from(jumps, to_goal), &here);
    }
    int64_t low = jumps->low > 1 ? jumps->low : 1;
    int64_t high = jumps->high < to_goal ? jumps->high : to_goal - 1;
    double least_jump = walk->cut / peak * PMF_ONE;
    while (low <= high && pack_jump(jumps, low) < least_jump) {
        low++;
    }
    while (low <= high && pack_jump(jumps, high) < least_jump) {
        high--;
    }
    for (int64_t j = low; j <= high; j++) {
        add_multiple(inflow_at(walk, found + j), pack_jump(jumps, j), &here);
    }
    if (low <= high && found + high > walk->front) {
        walk->front = found + high;
    }
}
