/* BOX's rules: draws without replacement. */
#ifndef LOOTODDS_CORE_FAMILY_BOX_RULES_H
#define LOOTODDS_CORE_FAMILY_BOX_RULES_H

#include <stdbool.h>
#include <stddef.h>

/* All but `weight` are whole. */
typedef struct {
    double weight, stock;
    double need;     /* 0 for an unwanted row */
    double earliest; /* the first draw that can take it, counted from 1; 0 will do */
} box_row;

/* A draw takes a row in proportion to its weight times what is left of its stock. The arrays must
 * last as long as the model. */
typedef struct {
    const box_row *row; /* whose stocks sum to less than 2^53 */
    size_t rows;
    size_t rows_to_finish; /* 1 or more */
    const double *cost;    /* of the first draw, the second...; the last repeats */
    size_t costs;
    double unit; /* as in chain_rules, or 0 */
} box_rules;

static inline bool box_can_draw(box_row row) {
    return row.weight > 0 && row.stock > 0;
}

static inline bool box_can_finish(box_row row) {
    return row.weight > 0 && row.need > 0 && row.need <= row.stock;
}

/* The price of the draw that follows so many. */
static inline double box_cost_after(const box_rules *rules, double draws) {
    return rules->cost[draws < (double)rules->costs ? (size_t)draws : rules->costs - 1];
}

#endif
