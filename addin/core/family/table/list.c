/* The chance of every item in one roll of the last table. A sweep (odds.c) costs an item the rows
 * above it, so where many tables share many items two things are first taken out.
 *
 * Picks. A table of one roll gives one row at most. So from the top down, such tables, each rolled
 * once at most, are one roll together, in which a row's chance is the sum over the paths to it of
 * the products along them (the law of total probability).
 *
 * Twins. Items that stand in one row each, of one table and with one chance, have one answer. */
#include "core/family/table/table.h"

#include "core/numeric/sum.h"

#include <stdlib.h>
#include <string.h>

static const double WORK_PER_ROW = 300;

static int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

static int compare_gifts(const void *left, const void *right) {
    const table_row *a = left, *b = right;
    return a->is_table != b->is_table ? compare_sizes(a->is_table, b->is_table)
           : a->entry != b->entry     ? compare_sizes(a->entry, b->entry)
           : a->min != b->min         ? compare_numbers(a->min, b->min)
                                      : compare_numbers(a->max, b->max);
}

/* The chance settles ties, so that sums are made in the same order on every host. */
static int compare_rows(const void *left, const void *right) {
    const table_row *a = left, *b = right;
    int order = compare_gifts(a, b);
    return order != 0 ? order : compare_numbers(a->chance, b->chance);
}

/* Makes one of the rows of a roll that give the same, and returns how many are left. */
static size_t merge_rows(table_row *row, size_t rows) {
    size_t kept = 0;
    qsort(row, rows, sizeof *row, compare_rows);
    for (size_t first = 0, end = 0; first < rows; first = end) {
        odds_sum chance = {0};
        while (end < rows && compare_gifts(&row[first], &row[end]) == 0) {
            odds_sum_add(&chance, row[end++].chance);
        }
        row[kept] = row[first];
        row[kept++].chance = odds_sum_value(chance);
    }
    return kept;
}

/* Writes the one roll that the picks amount to, and returns its rows. `picked` starts at 0. */
static size_t follow_picks(const table_set *set, odds_sum *picked, table_row *out) {
    size_t rows = 0;
    picked[set->tables - 1].rounded = 1;
    for (size_t table = set->tables; table-- > 0;) {
        double chance = odds_sum_value(picked[table]);
        if (set->first_roll[table + 1] - set->first_roll[table] > 1) {
            out[rows] = (table_row){table, true, chance, 1, 1};
            rows += chance > 0;
            continue;
        }
        for (size_t r = table_first_row(set, table); r < table_first_row(set, table + 1); r++) {
            table_row row = set->row[r];
            row.chance *= chance;
            if (row.is_table && row.max == 1) {
                odds_sum_add(&picked[row.entry], row.chance * table_chance_not_empty(&row));
            } else if (table_row_can_give(&row)) {
                out[rows++] = row;
            }
        }
    }
    return merge_rows(out, rows);
}

/* A copy of the set, with that roll as one more table. */
static odds_status add_picks(odds_job *job, const table_set *set, table_set *out) {
    odds_sum *picked = odds_alloc(job, set->tables, sizeof *picked);
    *out = *set;
    out->row = odds_alloc(job, 2 * set->rows + set->tables, sizeof *out->row);
    out->roll = odds_alloc(job, set->rolls + 1, sizeof *out->roll);
    out->first_roll = odds_alloc(job, set->tables + 2, sizeof *out->first_roll);
    if (!picked || !out->row || !out->roll || !out->first_roll) {
        return ODDS_NO_MEMORY;
    }
    memcpy(out->row, set->row, set->rows * sizeof *set->row);
    memcpy(out->roll, set->roll, set->rolls * sizeof *set->roll);
    memcpy(out->first_roll, set->first_roll, (set->tables + 1) * sizeof *set->first_roll);
    out->rows += follow_picks(set, picked, out->row + set->rows);
    out->roll[out->rolls++] = (table_roll){.first = set->rows, .end = out->rows};
    out->first_roll[++out->tables] = out->rolls;
    odds_free(job, picked);
    return ODDS_OK;
}

/* Counts the rows that give each item and then each table, from the last table down. A table that
 * none gives has its chances set to 0, which keeps sweeps out of it. */
static void count_uses(table_set *set, size_t *uses) {
    uses[set->items + set->tables - 1] = 1;
    for (size_t table = set->tables; table-- > 0;) {
        for (size_t r = table_first_row(set, table); r < table_first_row(set, table + 1); r++) {
            table_row *row = &set->row[r];
            row->chance = uses[set->items + table] > 0 ? row->chance : 0;
            uses[table_entry_index(set, row)] += table_row_can_give(row);
        }
    }
}

typedef struct {
    double chance; /* of at least one */
    table_row *row;
} only_row;

static int compare_only_rows(const void *left, const void *right) {
    const only_row *a = left, *b = right;
    return a->chance != b->chance ? compare_numbers(a->chance, b->chance)
                                  : compare_sizes(a->row->entry, b->row->entry);
}

/* Of a table's twins, the lowest item stands for all, and the others' chances are set to 0. */
static void find_twins(table_set *set, size_t table, const size_t *uses, only_row *only,
                       size_t *twin) {
    size_t count = 0;
    for (size_t r = table_first_row(set, table); r < table_first_row(set, table + 1); r++) {
        table_row *row = &set->row[r];
        if (!row->is_table && table_row_can_give(row) && uses[row->entry] == 1) {
            only[count++] = (only_row){row->chance * table_chance_not_empty(row), row};
        }
    }
    qsort(only, count, sizeof *only, compare_only_rows);
    for (size_t i = 1; i < count; i++) {
        if (only[i].chance == only[i - 1].chance) {
            twin[only[i].row->entry] = twin[only[i - 1].row->entry];
            only[i].row->chance = 0;
        }
    }
}

static odds_status drop_twins(odds_job *job, table_set *set, size_t *twin) {
    size_t *uses = odds_alloc(job, set->items + set->tables, sizeof *uses);
    only_row *only = odds_alloc(job, set->items, sizeof *only);
    if (!uses || !only) {
        return ODDS_NO_MEMORY;
    }
    count_uses(set, uses);
    for (size_t item = 0; item < set->items; item++) {
        twin[item] = item;
    }
    for (size_t table = 0; table + 1 < set->tables; table++) {
        find_twins(set, table, uses, only, twin);
    }
    odds_free(job, uses);
    odds_free(job, only);
    return ODDS_OK;
}

odds_status table_rates(odds_job *job, const table_set *set, double *rate) {
    if (!odds_spend(job, WORK_PER_ROW * (double)set->rows)) {
        return ODDS_TOO_MUCH_WORK;
    }
    table_set plain;
    size_t *twin = odds_alloc(job, set->items, sizeof *twin);
    if (!twin || add_picks(job, set, &plain) != ODDS_OK ||
        drop_twins(job, &plain, twin) != ODDS_OK) {
        return ODDS_NO_MEMORY;
    }
    table_odds *odds = table_odds_for(job, &plain, TABLE_CHANCE_OF_ANY);
    odds_status status = odds ? ODDS_OK : ODDS_NO_MEMORY;
    for (size_t item = 0; item < set->items && status == ODDS_OK; item++) {
        if (twin[item] == item) {
            status = table_odds_at(odds, job, item, plain.tables - 1, &rate[item]);
        } else {
            rate[item] = rate[twin[item]];
        }
    }
    return status;
}
