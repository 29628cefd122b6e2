/* Chains solved by the textbook, subtractions and all, in enough bits for that not to matter. */
#ifndef LOOTODDS_TESTS_CORE_CHAIN_CHAIN_ORACLE_H
#define LOOTODDS_TESTS_CORE_CHAIN_CHAIN_ORACLE_H

#include "core/model/model.h"

enum { PLAIN_MAX_STATES = 128, PLAIN_MAX_ARROWS = 512 };

/* Here the cost belongs to the arrow. */
typedef struct {
    size_t from, to;
    double weight, cost;
} plain_arrow;

typedef struct {
    size_t states, start, goal, arrows;
    plain_arrow arrow[PLAIN_MAX_ARROWS];
} plain_chain;

/* Leaves out an arrow of weight 0, and one from the goal. */
void plain_add(plain_chain *chain, size_t from, size_t to, double weight, double cost);

/* With the meanings that odds_model gives them; `moments` only if the chain surely finishes. */
typedef struct {
    bool may_never_finish;
    double least, worst, ever;
    odds_moments moments;
} plain_summary;

plain_summary plain_summarise(const plain_chain *chain);

/* Both tails at the budgets from 0 to `points` - 1, for whole costs. */
void plain_curve(const plain_chain *chain, size_t points, odds_tails *curve);

/* Both tails after any number of steps, ignoring the costs. */
odds_tails plain_tails_after(const plain_chain *chain, double steps);

/* What docs/accuracy.md files a family's errors under. */
typedef struct {
    const char *exp, *sd, *prob, *inv;
} plain_names;

/* Check a model against the same rules as a plain chain, and print the chain if they differ. The
 * first is for the structure, EXP and SD; the second for PROB and INV at budgets below `points`. */
bool plain_check_summary(const plain_chain *chain, odds_model *model, plain_names names);
bool plain_check_curve(const plain_chain *chain, odds_model *model, plain_names names,
                       size_t points);

#endif
