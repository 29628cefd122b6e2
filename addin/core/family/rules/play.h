/* SIM: the rules played as a macro would play them, with every counter and no states. */
#ifndef LOOTODDS_CORE_FAMILY_RULES_PLAY_H
#define LOOTODDS_CORE_FAMILY_RULES_PLAY_H

#include "core/base/random.h"
#include "core/family/rules/referee.h"

/* It goes on until done, or out of work. `scratch` has room for the counters, twice. */
odds_status rules_play(rules_referee *referee, double *scratch, odds_job *job, odds_random *random,
                       double *paid);

#endif
