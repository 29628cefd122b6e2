/* TABLE: drop tables that call one another. A table makes each of its rolls, independently, and a
 * roll gives at most one row: a stack of an item, or so many rolls of another table. */
#ifndef LOOTODDS_CORE_FAMILY_TABLE_TABLE_H
#define LOOTODDS_CORE_FAMILY_TABLE_TABLE_H

#include "core/model/model.h"

typedef struct {
    size_t entry; /* an item or, with `is_table`, a table before this row's own */
    bool is_table;
    double chance;
    double min, max; /* the count is whole, and equally likely from one to the other */
} table_row;

typedef struct {
    size_t first, end; /* its rows */
    double nothing;    /* the chance that it gives none of them */
} table_roll;

/* Rows lie in the order of their rolls, and those in the order of their tables. A table comes after
 * all that it calls, so one pass in either direction meets each once, by however many paths. */
typedef struct {
    table_row *row;
    table_roll *roll;
    size_t *first_roll; /* of each table, and one past the last */
    size_t rows, rolls, tables, items;
} table_set;

/* Where a table's rows start, and so where those of the table before it end. */
static inline size_t table_first_row(const table_set *set, size_t table) {
    return table < set->tables ? set->roll[set->first_roll[table]].first : set->rows;
}

static inline bool table_row_can_give(const table_row *row) {
    return row->chance > 0 && row->max > 0;
}

/* The chance that a row's count is not 0. */
static inline double table_chance_not_empty(const table_row *row) {
    return row->min > 0 ? 1 : row->max / (row->max + 1);
}

/* For an array that holds all the items, and then all the tables. */
static inline size_t table_entry_index(const table_set *set, const table_row *row) {
    return row->is_table ? set->items + row->entry : row->entry;
}

/* For going through a count, from 1 up, by doubling. */
static inline int table_top_bit(uint64_t count) {
    return 63 - __builtin_clzll(count);
}

/* The chance of at least one of an item in one roll of a table, or the mean quantity. */
typedef enum { TABLE_CHANCE_OF_ANY, TABLE_MEAN_QUANTITY } table_measure;

/* Answers for any item and table, keeping what it has found for later questions. */
typedef struct table_odds table_odds;

/* It borrows `set`. NULL means ODDS_NO_MEMORY. */
table_odds *table_odds_for(odds_job *job, const table_set *set, table_measure measure);
odds_status table_odds_at(table_odds *odds, odds_job *job, size_t item, size_t table, double *out);

/* Those two for every item, in one roll of the last table. */
odds_status table_rates(odds_job *job, const table_set *set, double *rate);
odds_status table_yields(odds_job *job, const table_set *set, double *yield);

/* A try rolls the last table. */
typedef struct {
    const double *missing; /* units of each item still to find; 0 if unwanted or finished */
    size_t to_finish;      /* among the items with units missing; 0 when already done */
    bool by_hauls;         /* for tests: takes the general method even where a quicker one serves */
} table_goal;

/* The most combinations of counts owned that a model keeps apart. */
enum { TABLE_MAX_STATES = 200000 };

/* The model of the tries needed. It borrows `set` and the goal's list. */
odds_status table_prepare(odds_job *job, const table_set *set, table_goal goal, odds_model *model);

#endif
