/* What follows from a chain's arrows and costs alone, whatever the chances. */
#ifndef LOOTODDS_CORE_CHAIN_LAYOUT_H
#define LOOTODDS_CORE_CHAIN_LAYOUT_H

#include "core/chain/chain.h"

#include <math.h>

/* Which states are live. The goal and dead ends never are. */
typedef enum {
    CHAIN_ON_THE_WAY, /* the player can reach it, and the goal from it */
    CHAIN_REACHED,    /* the player can reach it */
    CHAIN_ANY_START   /* the goal can be reached from it */
} chain_scope;

/* `order` lists the live states by strong component, each before those that it leads to. Component
 * c is the places from opening[c] up to opening[c + 1]. */
typedef struct {
    chain_rules rules;
    size_t live, components;
    size_t *order, *opening;
    size_t *place; /* of each state in `order`; `live` for the goal, and one more for the rest */
    double *cost;  /* of each state, made whole where only rounding kept it from being so */
    double least, worst; /* of T; `worst` is INFINITY if a player can be stuck */
    chain_facts facts;
} chain_layout;

odds_status chain_lay_out(const chain_rules *rules, chain_scope scope, odds_job *job,
                          chain_layout *layout);

/* The steps that a finite budget pays for: rounded down exactly, which floor(budget / unit) is not.
 */
static inline double chain_steps_within(const chain_layout *layout, double budget) {
    double unit = layout->facts.steps.unit;
    return unit == 1 ? floor(budget) : round((budget - fmod(budget, unit)) / unit);
}

/* Fills `place` as above, for another order of the live states. */
void chain_number_places(const chain_layout *layout, const size_t *order, size_t *place);

/* Writes to `order` the free states and then the rest. Returns how many are free. */
size_t chain_put_free_first(const chain_layout *layout, size_t *order);

#endif
