/* SIM's dice. Integer arithmetic and + - * / only, so a seed gives the same bits everywhere.
 * Saved workbooks hold these results: the streams must never change. */
#ifndef LOOTODDS_CORE_BASE_RANDOM_H
#define LOOTODDS_CORE_BASE_RANDOM_H

#include "core/base/job.h"

/* Blackman and Vigna's xoshiro256++, seeded through SplitMix64. */
typedef struct {
    uint64_t word[4];
} odds_random;

void odds_random_seed(odds_random *random, int64_t seed);

static inline uint64_t odds_rotate(uint64_t bits, int left) {
    return bits << left | bits >> (64 - left);
}

static inline uint64_t odds_random_bits(odds_random *random) {
    uint64_t *w = random->word;
    uint64_t bits = odds_rotate(w[0] + w[3], 23) + w[0], shifted = w[1] << 17;
    w[2] ^= w[0];
    w[3] ^= w[1];
    w[1] ^= w[2];
    w[0] ^= w[3];
    w[2] ^= shifted;
    w[3] = odds_rotate(w[3], 45);
    return bits;
}

/* Uniform on [0, 1), so `odds_random_unit(r) < p` has chance p. */
static inline double odds_random_unit(odds_random *random) {
    return (double)(int64_t)(odds_random_bits(random) >> 11) * 0x1p-53;
}

/* Skips a run of misses in one draw, so that rare drops can be played. */
typedef struct {
    double log_miss;
} odds_wait;

/* For a roll that hits with `chance`, above 0; `miss` is 1 - `chance`. */
odds_wait odds_wait_for(double chance, double miss);

/* The rolls up to and including the next hit. Costs ODDS_WAIT_WORK. */
double odds_random_wait(odds_random *random, odds_wait wait);
#define ODDS_WAIT_WORK 25.0

/* Walker's alias table: one of `count` outcomes in constant time. */
typedef struct {
    double keep;
    size_t other;
} odds_alias_slot;

typedef struct {
    odds_alias_slot *slot;
    size_t count;
} odds_alias;

/* Weights of any scale, at least one above 0. An outcome of weight 0 is never drawn. */
odds_status odds_alias_build(odds_alias *table, odds_job *job, const double *weight, size_t count);

static inline size_t odds_alias_draw(const odds_alias *table, odds_random *random) {
    double spot = odds_random_unit(random) * (double)(int64_t)table->count;
    int64_t index = (int64_t)spot;
    const odds_alias_slot *slot = &table->slot[index];
    size_t kept = 0 - (size_t)(spot - (double)index < slot->keep); /* no branch to mispredict */
    return ((size_t)index & kept) | (slot->other & ~kept);
}

/* Draws among chances that are removed one by one. Node i sums nodes 2i and 2i + 1, so node 1 is
 * the total, and the `count` chances are the nodes from `count` on. Sums are redone rather than
 * subtracted from, so that a rare outcome outlives a common one with its chance intact. */
typedef struct {
    double *node;
    size_t count;
} odds_tree;

static inline void odds_tree_sum(odds_tree tree) {
    for (size_t i = tree.count - 1; i > 0; i--) {
        tree.node[i] = tree.node[2 * i] + tree.node[2 * i + 1];
    }
}

static inline void odds_tree_remove(odds_tree tree, size_t outcome) {
    tree.node[tree.count + outcome] = 0;
    for (size_t i = (tree.count + outcome) / 2; i > 0; i /= 2) {
        tree.node[i] = tree.node[2 * i] + tree.node[2 * i + 1];
    }
}

static inline size_t odds_tree_draw(odds_tree tree, odds_random *random) {
    double spot = odds_random_unit(random) * tree.node[1];
    size_t i = 1;
    while (i < tree.count) {
        /* Rounding must not lead to a removed outcome. */
        bool right = spot >= tree.node[2 * i] && tree.node[2 * i + 1] > 0;
        spot -= right ? tree.node[2 * i] : 0;
        i = 2 * i + right;
    }
    return i - tree.count;
}

#endif
