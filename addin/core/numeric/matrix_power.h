/* The chances after n steps of a Markov chain, x P^n, by binary powering: P^(2^(k+1)) =
 * (P^(2^k))^2.
 *
 * Plain squaring doubles the error in a row's sum each time, and after 1e9 steps that swamps a leak
 * of 1e-9 a step. Here each row of each square is scaled back to a sum of 1. What remains is a
 * relative error of a few ulps in each entry, which a chain does not amplify. */
#ifndef LOOTODDS_CORE_NUMERIC_MATRIX_POWER_H
#define LOOTODDS_CORE_NUMERIC_MATRIX_POWER_H

#include "core/base/job.h"
#include "core/numeric/scaled.h"

/* The squares of one matrix, kept between questions. All chances are held times ODDS_ONE. */
typedef struct odds_powers odds_powers;

/* This state is never left, and its row is already filled. */
enum { ODDS_POWERS_DONE = 0 };

/* The work of getting to `steps` with the squares that `powers` already has; INFINITY if they would
 * not fit in memory. `powers` may be NULL. */
double odds_powers_work(const odds_powers *powers, double states, double steps);

/* The work so far of reading answers off the squares. `powers` may be NULL. */
double odds_powers_work_reading(const odds_powers *powers);

/* NULL means ODDS_NO_MEMORY. Before the first question, fill each state's row of P and the start x,
 * each to a sum of ODDS_ONE. */
odds_powers *odds_powers_new(odds_job *job, size_t states);
double *odds_powers_start(odds_powers *powers);
double *odds_powers_row(const odds_powers *powers, size_t state);

/* The plain chances of being done, and of not, after any whole number of steps from the start. */
odds_status odds_powers_tails(odds_powers *powers, odds_job *job, double steps, double *done,
                              double *pending);

#endif
