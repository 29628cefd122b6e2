#include "core/family/table/kinds.h"

#include <stdlib.h>

static const double WORK_PER_ROW = 300;

/* One row of an item. Rows that are alone in their rolls share their table's place. */
typedef struct {
    size_t item, place;
    double chance;
} appearance;

/* An item's rows, in order. */
typedef struct {
    const appearance *at;
    size_t count;
} signature;

static int compare(const void *left, const void *right) {
    const appearance *a = left, *b = right;
    if (a->item != b->item) {
        return a->item < b->item ? -1 : 1;
    }
    if (a->place != b->place) {
        return a->place < b->place ? -1 : 1;
    }
    return (a->chance > b->chance) - (a->chance < b->chance);
}

static size_t list_appearances(const table_set *set, appearance *out) {
    size_t count = 0;
    for (size_t table = 0; table < set->tables; table++) {
        for (size_t i = set->first_roll[table]; i < set->first_roll[table + 1]; i++) {
            const table_roll *roll = &set->roll[i];
            size_t place = roll->end - roll->first == 1 ? set->rolls + table : i;
            for (size_t r = roll->first; r < roll->end; r++) {
                if (!set->row[r].is_table) {
                    out[count++] = (appearance){set->row[r].entry, place, set->row[r].chance};
                }
            }
        }
    }
    qsort(out, count, sizeof *out, compare);
    return count;
}

static bool are_alike(signature a, signature b) {
    size_t same = 0;
    while (same < a.count && same < b.count && a.at[same].place == b.at[same].place &&
           a.at[same].chance == b.at[same].chance) {
        same++;
    }
    return same == a.count && same == b.count;
}

/* `first` holds the rows of each kind's first item, or none if it lacks several units. */
static bool add_item(table_kinds *kinds, signature *first, signature rows, double missing) {
    size_t item = rows.at->item;
    for (size_t k = 0; k < kinds->count && missing == 1; k++) {
        if (kinds->to_finish == 1 && first[k].count > 0) {
            kinds->kind_of[item] = k; /* any one of them ends it, so they are as one item */
            return true;
        }
        if (are_alike(first[k], rows)) {
            kinds->kind[k].size++;
            kinds->kind[k].is_alike = true;
            return true;
        }
    }
    if (kinds->count == TABLE_MAX_KINDS) {
        return false;
    }
    first[kinds->count] = (signature){rows.at, missing == 1 ? rows.count : 0};
    kinds->kind[kinds->count] = (table_kind){.size = (int64_t)missing};
    kinds->kind_of[item] = kinds->count++;
    return true;
}

static bool pack_fields(table_kinds *kinds) {
    size_t items = 0;
    for (size_t k = kinds->count; k-- > 0;) {
        table_kind *kind = &kinds->kind[k];
        kind->shift = kinds->bits;
        for (; kind->field < (uint64_t)kind->size; kind->field = 2 * kind->field + 1) {
            kinds->bits++;
        }
        if (kinds->bits > TABLE_MAX_KINDS) {
            return false;
        }
        kinds->done |= (uint64_t)kind->size << kind->shift;
        items += kind->is_alike ? (size_t)kind->size : 1;
    }
    kinds->wants_all = items == kinds->to_finish;
    return true;
}

/* Where all is wanted, a player may come to lack nearly any set of the single copies. */
static double combinations_of_copies(const table_kinds *kinds) {
    double combinations = 1;
    for (size_t k = 0; k < kinds->count && kinds->wants_all; k++) {
        combinations *= kinds->kind[k].is_alike ? (double)kinds->kind[k].size + 1 : 2;
    }
    return combinations;
}

static bool has_sure_item(const table_set *set) {
    for (size_t r = 0; r < set->rows; r++) {
        if (!set->row[r].is_table && set->row[r].chance == 1) {
            return true;
        }
    }
    return false;
}

odds_status table_find_kinds(odds_job *job, const table_set *set, table_goal goal,
                             table_kinds *out) {
    if (!odds_spend(job, WORK_PER_ROW * (double)set->rows)) {
        return ODDS_TOO_MUCH_WORK;
    }
    *out = (table_kinds){.kind_of = odds_alloc(job, set->items, sizeof *out->kind_of),
                         .to_finish = goal.to_finish};
    appearance *all = odds_alloc(job, set->rows, sizeof *all);
    if (!out->kind_of || !all) {
        return ODDS_NO_MEMORY;
    }
    signature first[TABLE_MAX_KINDS] = {{0}};
    size_t count = list_appearances(set, all);
    bool fits = true;
    for (size_t start = 0, end = 0; fits && start < count; start = end) {
        size_t item = all[start].item;
        while (end < count && all[end].item == item) {
            end++;
        }
        out->kind_of[item] = TABLE_NO_KIND;
        fits = add_item(out, first, (signature){all + start, end - start}, goal.missing[item]);
    }
    odds_free(job, all);
    fits = fits && pack_fields(out) &&
           (combinations_of_copies(out) <= TABLE_MAX_STATES || has_sure_item(set));
    return fits ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

table_counts table_settle(const table_kinds *kinds, table_counts counts) {
    if (kinds->wants_all) {
        return counts;
    }
    int64_t finished = 0;
    for (size_t k = 0; k < kinds->count; k++) {
        const table_kind *kind = &kinds->kind[k];
        int64_t count = table_count_of(kind, counts);
        finished += kind->is_alike ? count : count == kind->size;
    }
    return finished >= (int64_t)kinds->to_finish ? kinds->done : counts;
}
