/* Which counters a state must hold. The fewer they are, the fewer the states. */
#ifndef LOOTODDS_CORE_FAMILY_RULES_LIVENESS_H
#define LOOTODDS_CORE_FAMILY_RULES_LIVENESS_H

#include "core/family/rules/table.h"

#define RULES_NO_COUNTER SIZE_MAX

typedef struct {
    size_t counters;
    bool *is_tally; /* only added to, and read by nothing else. It is never live */
    bool *is_live;  /* see rules_live_before */
} rules_liveness;

/* `asked` is a counter whose value is wanted after any try, or RULES_NO_COUNTER. */
odds_status rules_find_liveness(const rules_table *table, size_t asked, odds_job *job,
                                rules_liveness *out);

/* For each counter, whether its value before a roll may yet be read. Roll 0 includes the cost, and
 * the one after the last is the test of `done`. */
static inline const bool *rules_live_before(const rules_liveness *liveness, size_t roll) {
    return liveness->is_live + roll * liveness->counters;
}

#endif
