/* The rules as a step function for the state engine, and what the search learns of them. */
#ifndef LOOTODDS_CORE_FAMILY_RULES_SEARCH_H
#define LOOTODDS_CORE_FAMILY_RULES_SEARCH_H

#include "core/chain/states.h"
#include "core/family/rules/liveness.h"
#include "core/family/rules/referee.h"

/* Of the states at which a try starts. */
enum { RULES_MAX_STATES = 250000 };

typedef struct {
    double least, most;
} rules_range;

/* It must not move once it is filled. */
typedef struct {
    rules_table table;
    size_t asked;
    rules_referee referee; /* holds any fault */
    rules_liveness liveness;
    chain_states states; /* with this search as the chain's source */

    size_t starts;      /* the states at which a try starts */
    bool is_too_large;  /* the search met a limit of states, work or memory */
    rules_range *range; /* of each counter but the tallies */
    bool *has_happened; /* of each row */

    size_t *held; /* the counters that a state holds */
    size_t held_count;
    double *scratch; /* room for the counters, twice */
} rules_search;

/* Finds the states of the first `tries` tries, which may be INFINITY. If `asked` is a tally, the
 * states have its gains. Any other counter that is asked is held by every state, those that are
 * done too. A fault in the rules is ODDS_OUT_OF_RANGE. */
odds_status rules_find_states(const rules_table *table, size_t asked, double tries, odds_job *job,
                              rules_search *out);

/* Writes a state's counters, with 0 for those that are not live, and returns its next roll. */
size_t rules_read_state(const rules_search *search, size_t state, double *counter);

/* The counter most to blame for `is_too_large`, or RULES_NO_COUNTER. */
size_t rules_growing_counter(const rules_search *search);

#endif
