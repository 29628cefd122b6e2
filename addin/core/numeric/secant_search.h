/* search.h's bisection, for a test that is dear and can also say by how much it is missed. Whole
 * numbers are settled first. After that a few places come from the secant through the last two
 * gaps, kept within the bracket (Dekker 1969), so a smooth gap takes a third of the tests. */
#ifndef LOOTODDS_CORE_NUMERIC_SECANT_SEARCH_H
#define LOOTODDS_CORE_NUMERIC_SECANT_SEARCH_H

#include "core/numeric/search.h"

/* Start it at {.bracket}. */
typedef struct {
    odds_search bracket;
    double at[2], gap[2]; /* of the last test, and of the one before */
    int secants;          /* tried so far */
} odds_secant_search;

/* As odds_search_real. A crossing at a short decimal, such as 0.2, is found exactly. */
bool odds_secant_pick(odds_secant_search *search, double tolerance);

/* `gap` passes through 0 where the test starts to hold. It may be infinite or NaN. */
void odds_secant_tell(odds_secant_search *search, bool holds, double gap);

#endif
