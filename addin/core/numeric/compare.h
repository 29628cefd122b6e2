/* The order of two numbers, as qsort wants it. */
#ifndef LOOTODDS_CORE_NUMERIC_COMPARE_H
#define LOOTODDS_CORE_NUMERIC_COMPARE_H

static inline int odds_compare(double a, double b) {
    return (a > b) - (a < b);
}

/* For doubles, the smallest first. */
static inline int odds_by_size(const void *left, const void *right) {
    return odds_compare(*(const double *)left, *(const double *)right);
}

#endif
