/* The engine's front door: from a start and a step, find the states.
 *
 *     static odds_status step(void *rules, const int64_t *wins, odds_job *job, chain_finder *out) {
 *         chain_go(out, 0.4, 1, (int64_t[]){0});
 *         chain_go(out, 0.6, 1, wins[0] == 2 ? CHAIN_DONE : (int64_t[]){wins[0] + 1});
 *         return ODDS_OK;
 *     }
 *     chain_find_states(&(chain_process){1, (int64_t[]){0}, step}, job, &states);
 *     chain_prepare(&states.chain, job, &model);          three wins in a row
 */
#ifndef LOOTODDS_CORE_CHAIN_STATES_H
#define LOOTODDS_CORE_CHAIN_STATES_H

#include "core/chain/chain.h"

typedef struct chain_finder chain_finder;

typedef struct {
    size_t counters; /* in a state */
    const int64_t *start;

    /* Calls chain_go for each move from `state`, a stay too. With none it is a dead end. It is
     * called once for each state, nearest the start first, and spends its own work. A status other
     * than ODDS_OK ends the search and is handed back; the reason can be kept in `rules`. */
    odds_status (*step)(void *rules, const int64_t *state, odds_job *job, chain_finder *out);
    void *rules;

    size_t most_states; /* 0 for CHAIN_MAX_STATES */
} chain_process;

#define CHAIN_DONE NULL

/* One move, to the counters in `next` or to CHAIN_DONE. A step's weights are scaled to sum to 1,
 * and one of 0 is left out. Moves to one state at one cost merge. A cost may be 0: so a try can be
 * several steps, of which the first pays, and a state that is done can say chain_go(out, 1, 0,
 * CHAIN_DONE). It is quickest if all of a step's moves cost the same.
 *
 * False once a limit is met. The search then fails by itself, so a step need not look. */
bool chain_go(chain_finder *out, double weight, double cost, const int64_t *next);

/* Adds to the mean that this step gives to a tally: a chance times an amount, of either sign. */
void chain_gain(chain_finder *out, double mean);

/* State 0 is the goal, with its counters at 0, and state 1 is the start. */
typedef struct {
    chain_rules chain; /* with `rules` as its source. Set `unit` or `play`, then chain_prepare */
    size_t counters;
    int64_t *counter;
    double *gain; /* of each state, for rewards.h */
    size_t found; /* the states that `step` was, or would have been, called for */
    bool has_too_many;
} chain_states;

/* ODDS_TOO_MUCH_WORK with `has_too_many` past `most_states`. After any failure, `found` and the
 * functions below still tell of the states met so far. */
odds_status chain_find_states(const chain_process *process, odds_job *job, chain_states *out);

static inline const int64_t *chain_counters_of(const chain_states *states, size_t state) {
    return states->counter + state * states->counters;
}

/* The counter that was still reaching new values most often as the search ended. */
size_t chain_growing_counter(const chain_states *states);

#endif
