/* What follows from a chain's arrows and costs alone, whatever the chances. */
#ifndef LOOTODDS_CORE_CHAIN_LAYOUT_H
#define LOOTODDS_CORE_CHAIN_LAYOUT_H

#include "core/chain/components.h"

#include <math.h>

odds_status chain_lay_out(const chain_rules *rules, chain_scope scope, odds_job *job,
                          chain_layout *layout);

/* The steps that a finite budget pays for: rounded down exactly, which floor(budget / unit) is not.
 */
static inline double chain_steps_within(const chain_layout *layout, double budget) {
    double unit = layout->facts.steps.unit;
    return unit == 1 ? floor(budget) : round((budget - fmod(budget, unit)) / unit);
}

#endif
