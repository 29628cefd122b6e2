/* Rules of real games as step functions, at any size. */
#ifndef LOOTODDS_TESTS_CORE_CHAIN_CHAIN_GAMES_H
#define LOOTODDS_TESTS_CORE_CHAIN_CHAIN_GAMES_H

#include "core/chain/states.h"

#include <math.h>

/* `*rules` is the size, as an int64_t. */
typedef odds_status game_step(void *rules, const int64_t *at, odds_job *job, chain_finder *out);

static inline odds_status game_states(game_step *step, size_t counters, int64_t size, odds_job *job,
                                      chain_states *states) {
    static const int64_t START[8];
    return chain_find_states(&(chain_process){counters, START, step, &size, 0}, job, states);
}

static inline double game_soft_pity(int64_t misses) {
    return fmin(1, 0.006 + 0.06 * fmax(0, (double)misses - 72));
}

/* Misses, a lost 50/50, copies: 180 states a copy. */
static inline odds_status game_banner(void *copies, const int64_t *at, odds_job *job,
                                      chain_finder *out) {
    (void)job;
    double hit = game_soft_pity(at[0]), lose = at[1] ? 0 : hit / 2;
    chain_go(out, 1 - hit, 1, (int64_t[]){at[0] + 1, at[1], at[2]});
    chain_go(out, lose, 1, (int64_t[]){0, 1, at[2]});
    chain_go(out, hit - lose, 1,
             at[2] + 1 == *(int64_t *)copies ? CHAIN_DONE : (int64_t[]){0, 0, at[2] + 1});
    return ODDS_OK;
}

/* Misses, pulls, copies, and whether a hit has given one: Endfield's sure 120th pull, and its copy
 * at every 240th. */
static inline odds_status game_spark(void *copies, const int64_t *at, odds_job *job,
                                     chain_finder *out) {
    (void)job;
    bool is_sure = !at[3] && at[1] == 119;
    double hit = is_sure || at[0] == 79 ? 1 : 0.008 + 0.05 * fmax(0, (double)at[0] - 64);
    double chance[] = {1 - hit, is_sure ? 0 : hit / 2, is_sure ? 1 : hit / 2};
    for (int outcome = 0; outcome < 3; outcome++) {
        int64_t next[] = {outcome ? 0 : at[0] + 1, (at[1] + 1) % 240,
                          at[2] + (outcome == 2) + (at[1] == 239), at[3] || outcome == 2};
        chain_go(out, chance[outcome], 1, next[2] >= *(int64_t *)copies ? CHAIN_DONE : next);
    }
    return ODDS_OK;
}

/* Misses of each of two rarities, which reset apart, and copies of the lower: 900 states a copy.
 * With a size below 0 the copies are a tally, and the hits of the higher are counted round. */
static inline odds_status game_rarities(void *size, const int64_t *at, odds_job *job,
                                        chain_finder *out) {
    (void)job;
    int64_t most = *(int64_t *)size, later = at[1] < 9 ? at[1] + 1 : 9;
    double five = game_soft_pity(at[0]),
           four = fmin(1 - five, 0.051 + 0.51 * fmax(0, (double)at[1] - 7));
    chain_gain(out, four);
    chain_go(out, five, 1, (int64_t[]){0, later, most < 0 ? (at[2] + 1) % -most : at[2]});
    chain_go(out, four, 1,
             at[2] + 1 == most ? CHAIN_DONE : (int64_t[]){at[0] + 1, 0, at[2] + (most > 0)});
    chain_go(out, 1 - five - four, 1, (int64_t[]){at[0] + 1, later, at[2]});
    return ODDS_OK;
}

/* The rows drawn, as bits. Row i weighs i + 1, row 0 is wanted, and draw k costs k^5 + 1000003. */
static inline odds_status game_box(void *rows, const int64_t *at, odds_job *job,
                                   chain_finder *out) {
    (void)job;
    double price = pow(__builtin_popcount((unsigned)at[0]), 5) + 1000003;
    for (int row = 0; row < *(int64_t *)rows; row++) {
        double weight = at[0] >> row & 1 ? 0 : row + 1;
        chain_go(out, weight, price, row == 0 ? CHAIN_DONE : (int64_t[]){at[0] | 1 << row});
    }
    return ODDS_OK;
}

/* Units owned: three tries in ten drop a stack of 2 to 5. */
static inline odds_status game_stacks(void *need, const int64_t *at, odds_job *job,
                                      chain_finder *out) {
    (void)job;
    chain_go(out, 28, 1, at);
    for (int64_t owned = at[0] + 2; owned <= at[0] + 5; owned++) {
        chain_go(out, 3, 1, owned >= *(int64_t *)need ? CHAIN_DONE : &owned);
    }
    return ODDS_OK;
}

/* A random walk on a square, to its far side: no few states lie on all of its cycles. */
static inline odds_status game_square(void *side, const int64_t *at, odds_job *job,
                                      chain_finder *out) {
    (void)job;
    int64_t size = *(int64_t *)side;
    chain_go(out, 1, 1, at[0] + 1 == size ? CHAIN_DONE : (int64_t[]){at[0] + 1, at[1]});
    chain_go(out, 1, 1, (int64_t[]){at[0] - (at[0] > 0), at[1]});
    chain_go(out, 1, 1, (int64_t[]){at[0], at[1] + (at[1] + 1 < size)});
    chain_go(out, 1, 1, (int64_t[]){at[0], at[1] - (at[1] > 0)});
    return ODDS_OK;
}

#endif
