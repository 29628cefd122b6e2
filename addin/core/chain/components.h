/* The live states of a chain, by strong component. */
#ifndef LOOTODDS_CORE_CHAIN_COMPONENTS_H
#define LOOTODDS_CORE_CHAIN_COMPONENTS_H

#include "core/chain/graph.h"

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

/* For a layout that has its rules, its costs and room in its arrays. Finds `worst` and who is
 * stuck. */
odds_status chain_find_components(chain_layout *layout, chain_scope scope, odds_job *job);

/* Fills `place` as above, for another order of the live states. */
void chain_number_places(const chain_layout *layout, const size_t *order, size_t *place);

/* Writes to `order` the free states and then the rest. Returns how many are free. */
size_t chain_put_free_first(const chain_layout *layout, size_t *order);

#endif
