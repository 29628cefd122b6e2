/* A chain without its free states, in which time is the amount paid. */
#ifndef LOOTODDS_CORE_CHAIN_PAID_H
#define LOOTODDS_CORE_CHAIN_PAID_H

#include "core/chain/graph.h"
#include "core/numeric/scaled.h"

/* All players together weigh 2^1000, and a share under 2^-1100 of that is dropped. So tails of
 * 1e-300 keep their digits, and only a very faint leg can make a product denormal, and slow. */
#define CHAIN_EVERYONE 0x1p1000
#define CHAIN_NO_ONE 0x1p-100

typedef struct {
    odds_scaled_dd chance;
    size_t to;
} chain_leg;

/* A leg leads to one of the `states`, to `states` itself (done),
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

#endif
