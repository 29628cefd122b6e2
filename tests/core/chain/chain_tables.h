/* Small chains for the tests, as square tables. */
#ifndef LOOTODDS_TESTS_CORE_CHAIN_CHAIN_TABLES_H
#define LOOTODDS_TESTS_CORE_CHAIN_CHAIN_TABLES_H

#include "core/chain/chain.h"
#include "core/chain/chain_oracle.h"
#include "support/check.h"

/* A square table of weights, stays included. */
typedef struct {
    size_t states, from, goal;
    double *weight, *cost;
} table;

static inline table new_table(size_t states) {
    table t = {states, 0, states - 1, odds_alloc(check_job, states * states, sizeof(double)),
               odds_alloc(check_job, states, sizeof(double))};
    for (size_t state = 0; state < states; state++) {
        t.cost[state] = 1;
    }
    return t;
}

static inline void set(const table *t, size_t from, size_t to, double weight) {
    t->weight[from * t->states + to] = weight;
}

static inline chain_rules rules_of(const table *t) {
    size_t *first = odds_alloc(check_job, t->states + 1, sizeof *first), moves = 0;
    chain_move *move = odds_alloc(check_job, t->states * t->states, sizeof *move);
    for (size_t at = 0; at < t->states * t->states; at++) {
        if (t->weight[at] > 0) {
            move[moves++] = (chain_move){at % t->states, t->weight[at]};
        }
        first[at / t->states + 1] = moves;
    }
    return (chain_rules){t->states, first, move, t->cost, t->from, .goal = t->goal};
}

static inline odds_model model_of(const table *t) {
    chain_rules rules = rules_of(t);
    odds_model model = {0};
    CHECK_OK(chain_prepare(&rules, check_job, &model));
    return model;
}

static inline const plain_chain *plain_of(const table *t) {
    static plain_chain chain;
    chain = (plain_chain){.states = t->states, .start = t->from, .goal = t->goal};
    for (size_t at = 0; at < t->states * t->states; at++) {
        plain_add(&chain, at / t->states, at % t->states, t->weight[at], t->cost[at / t->states]);
    }
    return &chain;
}

/* Sparse or dense, with ruin, endless loops, free cycles and unreachable states left in. */
static inline table random_table(int most_states, int dearest) {
    table t = new_table((size_t)check_between(2, most_states));
    int sparseness = check_between(1, 4), unit = check_between(0, 3) == 0 ? 3 : 1;
    bool only_forward = check_between(0, 4) == 0, has_a_way = check_between(0, 2) > 0;
    for (size_t from = 0; from < t.states; from++) {
        t.cost[from] = unit * check_between(0, dearest);
        for (size_t to = only_forward ? from + 1 : 0; to < t.states; to++) {
            bool moves = check_between(1, sparseness) == 1 || (has_a_way && to == from + 1);
            set(&t, from, to, moves ? check_corner_chance() : 0);
        }
    }
    if (check_between(0, 3) == 0) {
        t.from = (size_t)check_between(0, (int)t.states - 1);
        t.goal = (size_t)check_between(0, (int)t.states - 1);
    }
    return t;
}

#endif
