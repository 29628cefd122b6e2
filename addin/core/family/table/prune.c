#include "core/family/table/prune.h"

#include "core/numeric/sum.h"

static const double WORK_PER_ROW = 30;

typedef struct {
    bool is_useful, is_reached;
    size_t number; /* among those kept */
} table_note;

typedef struct {
    const table_set *set;
    const double *missing;
    table_note *note;
} pruning;

static bool is_useful(const pruning *p, const table_row *row) {
    return table_row_can_give(row) &&
           (row->is_table ? p->note[row->entry].is_useful : p->missing[row->entry] > 0);
}

static void note_tables(pruning *p) {
    const table_set *set = p->set;
    for (size_t table = 0; table < set->tables; table++) {
        for (size_t r = table_first_row(set, table); r < table_first_row(set, table + 1); r++) {
            p->note[table].is_useful = p->note[table].is_useful || is_useful(p, &set->row[r]);
        }
    }
    p->note[set->tables - 1].is_reached = p->note[set->tables - 1].is_useful;
    for (size_t table = set->tables; table-- > 0;) {
        for (size_t r = table_first_row(set, table); r < table_first_row(set, table + 1); r++) {
            if (p->note[table].is_reached && set->row[r].is_table && is_useful(p, &set->row[r])) {
                p->note[set->row[r].entry].is_reached = true;
            }
        }
    }
}

static void keep_roll(const pruning *p, const table_roll *roll, table_set *out) {
    size_t first = out->rows;
    odds_sum nothing = {roll->nothing, 0};
    for (size_t r = roll->first; r < roll->end; r++) {
        table_row row = p->set->row[r];
        if (!is_useful(p, &row)) {
            odds_sum_add(&nothing, row.chance);
            continue;
        }
        if (row.is_table) {
            row.entry = p->note[row.entry].number;
        } else if (p->missing[row.entry] == 1) {
            odds_sum_add(&nothing, row.min == 0 ? row.chance / (row.max + 1) : 0);
            row.chance *= row.min == 0 ? row.max / (row.max + 1) : 1;
            row.min = row.max = 1;
        }
        out->row[out->rows++] = row;
    }
    if (out->rows > first) {
        out->roll[out->rolls++] = (table_roll){first, out->rows, odds_sum_value(nothing)};
    }
}

odds_status table_prune(odds_job *job, const table_set *set, const double *missing,
                        table_set *out) {
    if (!odds_spend(job, WORK_PER_ROW * (double)set->rows)) {
        return ODDS_TOO_MUCH_WORK;
    }
    pruning p = {set, missing, odds_alloc(job, set->tables, sizeof *p.note)};
    *out = (table_set){.row = odds_alloc(job, set->rows, sizeof *out->row),
                       .roll = odds_alloc(job, set->rolls, sizeof *out->roll),
                       .first_roll = odds_alloc(job, set->tables + 1, sizeof *out->first_roll),
                       .items = set->items};
    if (!p.note || !out->row || !out->roll || !out->first_roll) {
        return ODDS_NO_MEMORY;
    }
    note_tables(&p);
    for (size_t table = 0; table < set->tables; table++) {
        if (p.note[table].is_reached) {
            for (size_t roll = set->first_roll[table]; roll < set->first_roll[table + 1]; roll++) {
                keep_roll(&p, &set->roll[roll], out);
            }
            p.note[table].number = out->tables;
            out->first_roll[++out->tables] = out->rolls;
        }
    }
    odds_free(job, p.note);
    return ODDS_OK;
}
