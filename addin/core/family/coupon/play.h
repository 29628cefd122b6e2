/* SIM: the set played out roll by roll. */
#ifndef LOOTODDS_CORE_FAMILY_COUPON_PLAY_H
#define LOOTODDS_CORE_FAMILY_COUPON_PLAY_H

#include "core/base/random.h"
#include "core/family/coupon/rows.h"

/* Start it at {0}; the first play fills it. */
typedef struct {
    size_t rows;
    double *chance, *need; /* of each row, and last of "nothing" */
    double *missing;
    double *tree; /* the nodes of an odds_tree */
    odds_alias table;
} coupon_game;

/* Refuses at once where `fewest_rolls` alone would pass the limit of work. */
odds_status coupon_play(odds_job *job, const coupon_rows *rows, double fewest_rolls,
                        coupon_game *game, odds_random *random, double *rolls);

#endif
