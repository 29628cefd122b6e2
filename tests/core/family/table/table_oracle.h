/* Small random tables, and their answers from listing every outcome of a try. */
#ifndef LOOTODDS_TESTS_TABLE_ORACLE_H
#define LOOTODDS_TESTS_TABLE_ORACLE_H

#include "core/family/table/table.h"

enum { SAMPLE_TABLES = 3, SAMPLE_ITEMS = 8, SAMPLE_ROLLS = 64, SAMPLE_ROWS = 128 };

/* It must not move. */
typedef struct {
    table_set set;
    table_row row[SAMPLE_ROWS];
    table_roll roll[SAMPLE_ROLLS];
    size_t first_roll[SAMPLE_TABLES + 1];
} table_sample;

/* The first `alike` items have the same rates in the same rolls. */
void table_draw_sample(table_sample *out, size_t items, size_t alike);

/* The chance of at least one, and the mean quantity. */
void table_oracle_item(const table_set *set, size_t item, double *chance, double *mean);

/* At most 256 combinations of counts. The mean is INFINITY if the player may never finish. */
void table_oracle_goal(const table_set *set, table_goal goal, odds_moments *moments, int tries,
                       odds_tails *tails);

#endif
