/* RULES: a try pays the cost and makes the rolls in order. A roll lets at most one of its rows
 * happen, which sets counters. T is the total paid until `done` holds. */
#ifndef LOOTODDS_CORE_FAMILY_RULES_TABLE_H
#define LOOTODDS_CORE_FAMILY_RULES_TABLE_H

#include "core/family/rules/expression.h"

typedef struct {
    size_t counter;
    const rules_term *value;
} rules_assignment;

typedef struct {
    const rules_term *condition; /* NULL holds */
    const rules_term *chance;    /* NULL takes the rest, and ends the roll */
    const rules_assignment *then;
    size_t assignments;
} rules_row;

typedef struct {
    const rules_row *row;
    const size_t *first_row; /* roll i has the rows from first_row[i] up to first_row[i + 1] */
    size_t rows, rolls;      /* at least one of each */

    const double *start; /* whole, and below 2^53 in size */
    size_t counters;     /* at least one */

    const rules_term *done; /* NULL never holds */
    const rules_term *cost; /* NULL is 1 */
    size_t terms;           /* in all, for counting work */
} rules_table;

#endif
