/* A chain as data: states, the moves between them, and a cost for each step. */
#ifndef LOOTODDS_CORE_CHAIN_GRAPH_H
#define LOOTODDS_CORE_CHAIN_GRAPH_H

#include "core/model/model.h"

#define CHAIN_NO_STATE SIZE_MAX

/* The variance is rounded at each state, and over many more could miss its promise. */
enum { CHAIN_MAX_STATES = 200000 };

/* Its chance is its weight over the sum of its state's weights, so a stay is a move too. */
typedef struct {
    size_t to;
    double weight; /* above 0 */
} chain_move;

typedef struct chain_facts chain_facts;
typedef struct chain_paid chain_paid;

/* State i has the moves from first[i] up to first[i + 1], and each of them costs cost[i]. A state
 * with no moves is a dead end. The goal's moves and cost are never read. */
typedef struct {
    size_t states;
    const size_t *first;
    const chain_move *move;
    const double *cost;
    size_t from, goal;

    /* Optional: a shorter form for the walk, made from `source`. It may leave `out` as it is. */
    odds_status (*abridge)(const chain_facts *facts, odds_job *job, chain_paid *out);

    /* Optional: SIM by the family's own rules, as `play` of odds_methods. Else the chain is played.
     */
    odds_status (*play)(void *source, odds_job *job, odds_random *random, double *paid);

    /* Optional: a strong component's states are eliminated from the highest rank down. */
    double (*rank)(const void *source, size_t state);
    void *source; /* the family's; chain_facts_of(model).rules->source gives it back */

    /* Optional, and whole: for all but the mean and SIM, a cost between two multiples of this is
     * paid as one or the other, at the chances that keep its mean. */
    double unit;
} chain_rules;

/* How PROB and INV count a budget. */
typedef struct {
    double unit;    /* the common divisor of whole costs: one step */
    double dearest; /* the largest cost */
    bool was_asked; /* so a limit that the model has met is theirs */
    const odds_model *model;
} chain_steps;

/* What INFO tells of a prepared chain. Only states that the player can reach count. */
struct chain_facts {
    const chain_rules *rules;
    const size_t *live_state; /* those on a way to the goal */
    size_t live;
    size_t stuck;      /* a state with no way to the goal, or CHAIN_NO_STATE */
    size_t fractional; /* a state whose cost is not whole, or CHAIN_NO_STATE */
    bool is_rounded;   /* `unit` changes some cost */
    chain_steps steps;
};

#endif
