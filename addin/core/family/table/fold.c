/* A roll's haul is a mixture of its rows', and a table's joins those of its rolls. Each table is
 * worked out once, after those that it calls. */
#include "core/family/table/fold.h"

#include <float.h>

typedef struct {
    table_algebra *algebra;
    const table_set *set;
    table_haul *of_table;
    table_tally roll, mixture;
    table_haul factor, power, mean, later; /* scratch */
} folding;

/* Replaces `out` with `weight` parts of `haul` and `other_weight` of `other`. */
static void blend(folding *f, table_haul *out, double weight, table_haul haul, double other_weight,
                  table_haul other) {
    table_tally_start(f->algebra, &f->mixture);
    table_tally_mix(f->algebra, &f->mixture, weight, haul);
    table_tally_mix(f->algebra, &f->mixture, other_weight, other);
    table_tally_finish(f->algebra, &f->mixture, out);
}

static void copy(folding *f, table_haul *out, table_haul haul) {
    blend(f, out, 1, haul, 0, (table_haul){0});
}

static void clear(folding *f, table_haul *out) {
    copy(f, out, (table_haul){&(table_outcome){0, 1}, 1, 0});
}

/* Sets `power` to X^n, for n from 1 up, by squaring. */
static void raise_to(folding *f, table_haul once, uint64_t times) {
    copy(f, &f->power, once);
    for (int bit = table_top_bit(times); bit-- > 0;) {
        table_join(f->algebra, &f->power, f->power);
        if (times >> bit & 1) {
            table_join(f->algebra, &f->power, once);
        }
    }
}

/* Sets `mean` to A(n), the mean of X^0 to X^(n - 1), by A(2m) = (A(m) + X^m A(m)) / 2. */
static void average_powers(folding *f, table_haul once, uint64_t counts) {
    clear(f, &f->mean);
    copy(f, &f->power, once);
    for (int bit = table_top_bit(counts); bit-- > 0;) {
        bool is_odd = counts >> bit & 1;
        copy(f, &f->later, f->mean);
        table_join(f->algebra, &f->later, f->power);
        blend(f, &f->mean, 1, f->mean, 1, f->later);
        if (is_odd || bit > 0) {
            table_join(f->algebra, &f->power, f->power);
        }
        if (is_odd) {
            blend(f, &f->mean, (double)((counts >> bit) - 1), f->mean, 1, f->power);
        }
        if (is_odd && bit > 0) {
            table_join(f->algebra, &f->power, once);
        }
    }
}

static table_haul haul_of_call(folding *f, const table_row *row) {
    table_haul once = f->of_table[row->entry];
    if (row->min == 1 && row->max == 1) {
        return once;
    }
    average_powers(f, once, (uint64_t)(row->max - row->min) + 1);
    if (row->min > 0) {
        raise_to(f, once, (uint64_t)row->min);
        table_join(f->algebra, &f->mean, f->power);
    }
    return f->mean;
}

static void add_stack(folding *f, const table_row *row, const table_kind *kind) {
    double each = row->chance / (row->max - row->min + 1), size = (double)kind->size;
    for (int64_t units = (int64_t)row->min;
         units <= (int64_t)row->max && units < kind->size && f->algebra->status == ODDS_OK;
         units++) {
        table_tally_add(f->algebra, &f->roll, (uint64_t)units << kind->shift, each);
    }
    if (row->max >= size) {
        table_tally_add(f->algebra, &f->roll, (uint64_t)kind->size << kind->shift,
                        row->min >= size ? row->chance : each * (row->max - size + 1));
    }
}

/* NULL for a table, and for an item that another stands for. */
static const table_kind *kind_of(const folding *f, const table_row *row) {
    const table_kinds *kinds = f->algebra->kinds;
    size_t k = row->is_table ? TABLE_NO_KIND : kinds->kind_of[row->entry];
    return k == TABLE_NO_KIND ? NULL : &kinds->kind[k];
}

static void add_row(folding *f, const table_row *row) {
    const table_kind *kind = kind_of(f, row);
    if (row->is_table) {
        table_tally_mix(f->algebra, &f->roll, row->chance, haul_of_call(f, row));
    } else if (kind && kind->is_alike) {
        table_tally_add(f->algebra, &f->roll, UINT64_C(1) << kind->shift,
                        row->chance * (double)kind->size);
    } else if (kind) {
        add_stack(f, row, kind);
    }
}

/* Alike items that each have a roll to themselves give a binomial count between them. */
static void add_lone_rolls(folding *f, const table_roll *roll, const table_kind *kind) {
    table_algebra *algebra = f->algebra;
    odds_pmf hits = {0};
    double size = (double)kind->size;
    pmf_rolls rolls = {size, f->set->row[roll->first].chance, roll->nothing, 0, size};
    if (algebra->status == ODDS_OK) {
        algebra->status = pmf_binomial(&hits, algebra->job, rolls, PMF_DEEPEST);
    }
    table_tally_add(algebra, &f->roll, 0, roll->nothing > 0 ? DBL_MIN : 0);
    for (int64_t i = 0; i < hits.count; i++) {
        table_tally_add(algebra, &f->roll, (uint64_t)(hits.first + i) << kind->shift,
                        hits.weight[i] / PMF_ONE);
    }
    odds_free(algebra->job, hits.weight);
}

/* Sets `factor`. False for a roll that another stands for. */
static bool fold_roll(folding *f, const table_roll *roll) {
    const table_row *first = &f->set->row[roll->first];
    const table_kind *kind = kind_of(f, first);
    bool is_lone = roll->end - roll->first == 1 && !first->is_table;
    if (is_lone && !kind) {
        return false;
    }
    table_tally_start(f->algebra, &f->roll);
    if (is_lone && kind->is_alike) {
        add_lone_rolls(f, roll, kind);
    } else {
        table_tally_add(f->algebra, &f->roll, 0, roll->nothing);
        for (size_t r = roll->first; r < roll->end; r++) {
            add_row(f, &f->set->row[r]);
        }
    }
    table_tally_finish(f->algebra, &f->roll, &f->factor);
    return true;
}

table_haul table_fold(table_algebra *algebra, const table_set *set) {
    folding f = {.algebra = algebra, .set = set};
    f.of_table = odds_alloc(algebra->job, set->tables, sizeof *f.of_table);
    if (!f.of_table) {
        algebra->status = ODDS_NO_MEMORY;
        return (table_haul){0};
    }
    for (size_t table = 0; table < set->tables; table++) {
        clear(&f, &f.of_table[table]);
        for (size_t i = set->first_roll[table]; i < set->first_roll[table + 1]; i++) {
            if (fold_roll(&f, &set->roll[i])) {
                table_join(algebra, &f.of_table[table], f.factor);
            }
        }
    }
    return f.of_table[set->tables - 1];
}
