/* What the rules say at given counters. The search for states and SIM both ask here. */
#ifndef LOOTODDS_CORE_FAMILY_RULES_REFEREE_H
#define LOOTODDS_CORE_FAMILY_RULES_REFEREE_H

#include "core/family/rules/table.h"

#define RULES_NO_ROW SIZE_MAX

typedef enum { PART_IF, PART_CHANCE, PART_THEN, PART_DONE, PART_COST } rules_part;

/* Where a fault arose. */
typedef struct {
    rules_part part;
    size_t row;      /* or RULES_NO_ROW */
    size_t counter;  /* the one being set, in a `then` */
    double *holding; /* the counters, as they were before the roll */
} rules_scene;

typedef struct {
    size_t row; /* RULES_NO_ROW where nothing happens */
    double chance;
} rules_outcome;

typedef struct {
    const rules_table *table;
    rules_scope scope; /* holds the fault, if there is one, and the work not yet spent */
    rules_scene scene;
    rules_outcome *outcome; /* of the latest roll: each above 0, and together 1 */
    size_t outcomes;
} rules_referee;

odds_status rules_start_referee(const rules_table *table, odds_job *job, rules_referee *out);

/* Each of these is false on a fault. */
bool rules_weigh_roll(rules_referee *referee, size_t roll, const double *counter);
bool rules_carry_out(rules_referee *referee, size_t row, const double *before, double *after);
bool rules_find_cost(rules_referee *referee, const double *counter, double *cost);
bool rules_test_done(rules_referee *referee, const double *counter, bool *is_done);

/* Spends the work done so far, and `more`. After a fault it is ODDS_OUT_OF_RANGE. */
static inline odds_status rules_settle(rules_referee *referee, odds_job *job, double more) {
    double work = referee->scope.work + more;
    referee->scope.work = 0;
    return referee->scope.fault.kind != FAULT_NONE ? ODDS_OUT_OF_RANGE
           : odds_spend(job, work)                 ? ODDS_OK
                                                   : ODDS_TOO_MUCH_WORK;
}

#endif
