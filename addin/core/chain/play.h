/* SIM: a chain played by its rules. */
#ifndef LOOTODDS_CORE_CHAIN_PLAY_H
#define LOOTODDS_CORE_CHAIN_PLAY_H

#include "core/chain/layout.h"

typedef struct chain_dice chain_dice;

/* INFINITY once the goal is out of reach. `*dice` starts as NULL, and is kept between plays. */
odds_status chain_play(const chain_layout *layout, chain_dice **dice, odds_job *job,
                       odds_random *random, double *paid);

/* How a state is left. One that is mostly stayed in has its stays counted in a single draw. */
typedef struct {
    bool skips_stays;
    odds_wait wait;
} chain_stays;

/* From the weights of staying and of leaving, which is above 0. */
chain_stays chain_stays_for(double stay, double leave);

#endif
