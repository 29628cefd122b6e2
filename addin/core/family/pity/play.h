/* One player's pulls, by the rules and with dice. */
#ifndef LOOTODDS_CORE_FAMILY_PITY_PLAY_H
#define LOOTODDS_CORE_FAMILY_PITY_PLAY_H

#include "core/family/pity/banner.h"

/* Start it at {0} with `banner` set. The first play makes the dice. */
typedef struct {
    const pity_banner *banner;

    /* How many listed pulls miss, from the present age and after a hit. The last outcome is that
     * they all do, and the wait at the last rate follows. */
    odds_alias first_misses, misses;
    odds_wait last_rate;
} pity_player;

/* The player is sure to finish. */
odds_status pity_play(pity_player *player, odds_job *job, odds_random *random, double *pulls);

#endif
