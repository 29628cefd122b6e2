/* Draws rows at random, and counts the tokens. */
#ifndef LOOTODDS_CORE_FAMILY_SHARD_PLAY_H
#define LOOTODDS_CORE_FAMILY_SHARD_PLAY_H

#include "core/base/random.h"
#include "core/family/shard/rules.h"

/* Where draws come from. Outcome `rows` is "nothing", unless runs of that are skipped. */
typedef struct {
    odds_alias rows;
    bool skips;
    odds_wait wait;
} shard_dice;

/* Start it at {0}. It keeps what one play can leave for the next. */
typedef struct {
    shard_dice dice;
    double *weight;
    bool *owned;
    double total_price;
} shard_player;

/* For rules under which the player is not done at the start, and surely will be. */
odds_status shard_play(shard_player *player, odds_job *job, const shard_rules *rules,
                       odds_random *random, double *tries);

#endif
