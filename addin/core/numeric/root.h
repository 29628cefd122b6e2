/* Newton's method, kept within a bracket and falling back on bisection (as `rtsafe` in Press and
 * others, Numerical Recipes, 9.4). The caller evaluates its function at `at`, and says when to
 * stop. */
#ifndef LOOTODDS_CORE_NUMERIC_ROOT_H
#define LOOTODDS_CORE_NUMERIC_ROOT_H

#include <math.h>
#include <stdbool.h>

typedef struct {
    double low, high; /* finite, with the root between them */
    double at;
    double stride; /* the longest step to trust, which doubles when it is used; may be INFINITY */
    double last_step;
    int steps;
    bool has_been_below, has_been_above;
} odds_root;

/* Moves `at` on, given its side of the root and Newton's step, which may be NaN. False after 200.
 */
static inline bool odds_root_step(odds_root *root, bool is_below, double step) {
    enum { TRUSTED_STEPS = 10, MOST_STEPS = 200 };
    *(is_below ? &root->low : &root->high) = root->at;
    *(is_below ? &root->has_been_below : &root->has_been_above) = true;
    if (!(fabs(step) <= root->stride)) {
        step = is_below ? root->stride : -root->stride;
        root->stride *= 2;
    }
    /* Steps that no longer halve give way to bisection: by ratio, across many magnitudes. */
    double low = root->low, high = root->high, next = root->at + step;
    bool is_slow = root->steps >= TRUSTED_STEPS && fabs(step) > root->last_step / 2;
    if (!(next > low && next < high) || (is_slow && root->has_been_below && root->has_been_above)) {
        next = low >= 0 && high > 4 * (low + 1) ? sqrt(low + 1) * sqrt(high + 1) - 1
                                                : (low + high) / 2;
    }
    root->last_step = fabs(next - root->at);
    root->at = next;
    return ++root->steps < MOST_STEPS;
}

#endif
