/* Bisection for the place where a test starts to hold. The caller runs the test, and so may fail or
 * stop at any step:
 *
 *     odds_search search = {.fails = 0, .holds = most};
 *     while (odds_search_whole(&search)) {
 *         odds_search_tell(&search, is_enough(search.at));
 *     }
 *
 * The ends are never tested, and may be in either order. */
#ifndef LOOTODDS_CORE_NUMERIC_SEARCH_H
#define LOOTODDS_CORE_NUMERIC_SEARCH_H

#include <math.h>
#include <stdbool.h>

typedef struct {
    double fails, holds; /* the nearest places known to do so */
    double at;           /* the place to test now */
} odds_search;

static inline bool odds_search_try(odds_search *search, double at) {
    search->at = at;
    return (search->fails < at && at < search->holds) || (search->holds < at && at < search->fails);
}

/* Picks a whole number between whole ends; false if there is none. Toward a `holds` of INFINITY it
 * doubles, from a `fails` of -1 or more. */
static inline bool odds_search_whole(odds_search *search) {
    double span = search->holds - search->fails;
    return odds_search_try(search,
                           search->fails + (isinf(span) ? search->fails + 2 : floor(span / 2)));
}

/* Picks a real number; false once the finite ends are within a relative `tolerance`. Between
 * positive ends it halves their ratio. */
static inline bool odds_search_real(odds_search *search, double tolerance) {
    double a = search->fails, b = search->holds;
    return fabs(a - b) > tolerance * fmin(fabs(a), fabs(b)) &&
           odds_search_try(search, a > 0 && b > 0 ? sqrt(a) * sqrt(b) : a / 2 + b / 2);
}

static inline void odds_search_tell(odds_search *search, bool holds) {
    *(holds ? &search->holds : &search->fails) = search->at;
}

#endif
