/* The chance that a hand passes a test which reads its groups' counts one at a time.
 *
 * Each state of the test has a row of weights (weights.h) by the cards that the groups so far gave.
 * A group convolves each row with each run of its counts that have one effect. */
#ifndef LOOTODDS_CORE_FAMILY_DECK_AUTOMATON_H
#define LOOTODDS_CORE_FAMILY_DECK_AUTOMATON_H

#include "core/family/deck/weights.h"

/* A state is `words` words. It has failed if the first is 0, and else passes after the last group.
 */
typedef struct {
    deck_list deck; /* the groups that the test reads */
    size_t words;
    const uint64_t *start;
    const void *rules;
    uint64_t (*effect)(const void *rules, size_t group, double count);
    void (*step)(const void *rules, size_t group, uint64_t effect, uint64_t *state);
    double work;        /* of an effect or a step */
    size_t most_runs;   /* of one group */
    double most_states; /* after one group */
} deck_automaton;

/* Sets out[i] for a hand of `least` + i cards, up to `most`. Each must weigh e^-100 or more.
 * Its scratch memory is left to the caller. */
odds_status deck_run_automaton(odds_job *job, const deck_automaton *test, double least, double most,
                               odds_tails *out);

#endif
