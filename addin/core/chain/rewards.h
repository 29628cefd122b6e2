/* Means of other things than the total paid: Markov reward processes (Howard, 1960). */
#ifndef LOOTODDS_CORE_CHAIN_REWARDS_H
#define LOOTODDS_CORE_CHAIN_REWARDS_H

#include "core/chain/chain.h"
#include "core/numeric/double_double.h"

/* Each has an entry of either sign for each state, or is NULL. */
typedef struct {
    const double *gain;  /* a tally: the mean that a step from the state adds */
    const double *worth; /* a counter: its value if this is the last state before play stops */
} chain_reward;

/* The mean of the gains plus the worth. Play stops at the goal, at a dead end, or before a step
 * that `budget` cannot pay for: at a cost of 1 a try, that is after `budget` tries and their free
 * steps. A finite budget needs whole costs, or a `unit`. With INFINITY, ODDS_NEVER unless the
 * player is surely done. */
odds_status chain_mean_reward(const chain_rules *rules, chain_reward reward, double budget,
                              odds_job *job, double *mean);

/* The mean gain for each 1 paid, in the long run, whatever the recurrent classes and their periods.
 * A player who has stopped gains 0. ODDS_NEVER if one can go on for ever without paying. */
odds_status chain_long_run_gain(const chain_rules *rules, const double *gain, odds_job *job,
                                double *rate);

/* For every state, reached or not: the mean paid from it until the goal is reached or out of reach.
 * INFINITY where it is out of reach already. */
odds_status chain_mean_from_each(const chain_rules *rules, odds_job *job, odds_dd *mean);

#endif
