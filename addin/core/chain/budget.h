/* PROB and INV: the one place that chooses a way to a budget, or refuses it before the work. */
#ifndef LOOTODDS_CORE_CHAIN_BUDGET_H
#define LOOTODDS_CORE_CHAIN_BUDGET_H

#include "core/chain/eliminate.h"
#include "core/chain/frontier.h"
#include "core/chain/squaring.h"
#include "core/chain/walk.h"

/* A chain, and all that has been worked out about it so far. Start with `layout` alone. */
typedef struct {
    chain_layout layout;
    bool has_outlook, has_looked, has_surveyed;
    chain_outlook outlook;
    bool needs_far_tail; /* some question has */
    double asked;        /* the latest budget, or one that surely reaches the latest chance */

    chain_paid paid, abridged; /* without `first` where there is none */
    const chain_paid *walked;
    chain_walk *walk;
    double step_work, reach; /* of the walk: see walk.h */
    odds_powers *powers;
    double matrix_size;
    chain_frontier *frontier[CHAIN_BULK + 1];
    chain_keeping keeps; /* the one in use */
    double frontier_bound;

    /* The work of the squares that a table's furthest budget will take; 0 if it takes none. */
    double squares_to_come;
    bool has_seen_table;
} chain_solver;

/* Fills `outlook`, once. */
odds_status chain_look_ahead(chain_solver *solver, odds_job *job);

/* As `tails`, `foresee` and `guess` of odds_methods. The guess is the answer itself. */
odds_status chain_tails(chain_solver *solver, odds_job *job, double budget, odds_tails *out);
odds_status chain_foresee(chain_solver *solver, odds_job *job, double budget);
odds_status chain_find_budget(chain_solver *solver, odds_job *job, double chance, double *budget);

/* Whether a fresh call would reach `budget`, and any less, with room to spare. */
bool chain_surely_fits(chain_solver *solver, odds_job *job, double budget);

#endif
