/* PROB and INV: picks the way to a budget, or refuses it before any work is done. */
#ifndef LOOTODDS_CORE_CHAIN_BUDGET_H
#define LOOTODDS_CORE_CHAIN_BUDGET_H

#include "core/chain/squaring.h"
#include "core/chain/walk.h"

/* A chain, and all that has been worked out about it so far. Start with `layout` alone. */
typedef struct {
    chain_layout layout;
    bool has_outlook;
    chain_outlook outlook;
    chain_paid paid;
    chain_paid walked; /* the same, or its abridged form */
    chain_walk *walk;
    odds_powers *leap;
    double step_work; /* of the walk */
    double reach;     /* about the most steps that the walk has memory for */

    /* The work of the leap that a table's furthest budget will take; 0 if it takes none. */
    double leap_to_come;
    bool has_seen_table;
} chain_solver;

/* Fills `outlook`, once. */
odds_status chain_look_ahead(chain_solver *solver, odds_job *job);

/* As `tails`, `foresee` and `guess` of odds_methods. The guess is the answer itself. */
odds_status chain_tails(chain_solver *solver, odds_job *job, double budget, odds_tails *out);
odds_status chain_foresee(chain_solver *solver, odds_job *job, double budget);
odds_status chain_find_budget(chain_solver *solver, odds_job *job, double chance, double *budget);

#endif
