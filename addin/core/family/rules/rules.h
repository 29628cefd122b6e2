/* The questions that a table of rules answers. Each leaves its search behind, for messages. */
#ifndef LOOTODDS_CORE_FAMILY_RULES_RULES_H
#define LOOTODDS_CORE_FAMILY_RULES_RULES_H

#include "core/family/rules/search.h"

/* A chain's model of T, whose SIM plays the rules themselves. `unit` is the chain's, or 0. The
 * search must last as long as the model. */
odds_status rules_prepare(const rules_table *table, double unit, odds_job *job,
                          rules_search *search, odds_model *model);

/* The same for SIM alone, with half of the work kept for it. Where the search `is_too_large`, the
 * model can only be played, and a play that never ends meets the limit of work. */
odds_status rules_prepare_to_play(const rules_table *table, double unit, odds_job *job,
                                  rules_search *search, odds_model *model);

/* A counter's mean when done, or after whole `tries` if that is sooner. With INFINITY, ODDS_NEVER
 * unless the player is surely done. */
odds_status rules_mean(const rules_table *table, size_t counter, double tries, odds_job *job,
                       rules_search *search, double *mean);

/* Finds the states of play without end, as for rules_rate. `counter` may be RULES_NO_COUNTER. */
odds_status rules_find_endless(const rules_table *table, size_t counter, odds_job *job,
                               rules_search *search);

/* A counter's mean gain for each try in the long run, `done` aside. */
odds_status rules_rate(const rules_table *table, size_t counter, odds_job *job,
                       rules_search *search, double *rate);

#endif
