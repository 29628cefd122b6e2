/* The test that a hand meets every bound of at least one of several combos. */
#ifndef LOOTODDS_CORE_FAMILY_DECK_COMBOS_H
#define LOOTODDS_CORE_FAMILY_DECK_COMBOS_H

#include "core/family/deck/automaton.h"

/* For hands of up to `seen` cards, in the job's memory. Bounds are as in deck_chance. */
odds_status deck_test_combos(odds_job *job, const deck_list *deck, const deck_bounds *bounds,
                             size_t combos, double seen, deck_automaton *out);

#endif
