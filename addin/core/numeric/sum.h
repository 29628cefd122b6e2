/* A running sum that keeps what each addition rounds off (Knuth's two-sum). Start it at {0}. */
#ifndef LOOTODDS_CORE_NUMERIC_SUM_H
#define LOOTODDS_CORE_NUMERIC_SUM_H

#include <stddef.h>

typedef struct {
    double rounded, lost;
} odds_sum;

static inline void odds_sum_add(odds_sum *sum, double x) {
    double next = sum->rounded + x;
    double taken = next - sum->rounded;
    sum->lost += (sum->rounded - (next - taken)) + (x - taken);
    sum->rounded = next;
}

static inline double odds_sum_value(odds_sum sum) {
    return sum.rounded + sum.lost;
}

static inline double odds_sum_of(const double *numbers, size_t count) {
    odds_sum sum = {0};
    for (size_t i = 0; i < count; i++) {
        odds_sum_add(&sum, numbers[i]);
    }
    return odds_sum_value(sum);
}

#endif
