/* Draws from the box at random. */
#ifndef LOOTODDS_CORE_FAMILY_BOX_PLAY_H
#define LOOTODDS_CORE_FAMILY_BOX_PLAY_H

#include "core/base/random.h"
#include "core/family/box/rules.h"

/* `left` is scratch, with an entry for each row. `*paid` is INFINITY if the player cannot finish.
 */
odds_status box_play(const box_rules *rules, double *left, odds_job *job, odds_random *random,
                     double *paid);

#endif
