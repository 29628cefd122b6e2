/* Removing states from a chain by joining the moves into each to the moves out of it.
 *
 * Gaussian elimination finds the chance of leaving a state as 1 minus the chance of coming back,
 * and so loses a digit for every digit of the mean. After Grassmann, Taksar and Heyman, it is found
 * here as the sum of the ways out, and every result keeps its relative accuracy. */
#ifndef LOOTODDS_CORE_CHAIN_ELIMINATE_H
#define LOOTODDS_CORE_CHAIN_ELIMINATE_H

#include "core/chain/layout.h"
#include "core/numeric/scaled.h"

/* Each of these needs at least one live state. */

typedef struct {
    double done, stuck; /* the chances of the two ways that play can end */
    double mean;        /* paid until it ends, either way */
    double longest;     /* the largest such mean from any live state */
} chain_outlook;

/* `sd` may be NULL, and is for a chain that surely finishes. */
odds_status chain_solve_sparse(const chain_layout *layout, odds_job *job, chain_outlook *outlook,
                               double *sd);

typedef struct {
    odds_scaled_dd chance;
    size_t to;
} chain_leg;

/* The chain without its free states. A leg leads to one of the `states`, to `states` itself (done),
 * or to `states` + 1 (stuck). Row `states`, one past the last state's, is where play starts. */
struct chain_paid {
    size_t states;
    size_t *first;
    chain_leg *leg;
    double *steps; /* each state's cost in units: at least 1 */

    /* An abridged chain ends with states that only repeat what entered another, and hold no
     * players. It may have negative chances, and is true only for fewer steps than `expiry`. */
    size_t echoes;
    double expiry;
};

/* An echo keeps only those arrivals that it will pass on before the chain expires. */
static inline double chain_echo_slots(double steps, double expiry) {
    return fmax(fmin(steps, expiry - steps), 0);
}

static inline double chain_slots_of(const chain_paid *chain, size_t state) {
    bool is_echo = state + chain->echoes >= chain->states;
    return is_echo ? chain_echo_slots(chain->steps[state], chain->expiry) : chain->steps[state];
}

odds_status chain_remove_free_states(const chain_layout *layout, odds_job *job, chain_paid *out);

#endif
