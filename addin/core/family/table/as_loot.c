#include "core/family/table/as_loot.h"

#include "core/family/loot/loot.h"

static const double WORK_PER_ROW = 5;

typedef struct {
    const table_set *set;
    loot_row *row;   /* by item */
    double *nothing; /* by group */
    size_t groups;

    bool *is_opened; /* by table: its rolls are among the round's own */
    double *reach;   /* by table: the chance that the present roll comes to it */
} flattening;

static bool has_one_roll(const table_set *set, size_t table) {
    return set->first_roll[table + 1] - set->first_roll[table] == 1;
}

/* Its row, where a roll always calls one table a fixed number of times. */
static const table_row *sure_call(const table_set *set, const table_roll *roll) {
    const table_row *row = &set->row[roll->first];
    bool is_sure = roll->end - roll->first == 1 && roll->nothing == 0 && row->min == row->max;
    return is_sure && row->is_table ? row : NULL;
}

/* False if the roll may give more than a unit, or an item of another group. */
static bool spread(flattening *f, const table_roll *roll, double reach) {
    f->nothing[f->groups - 1] += reach * roll->nothing;
    for (size_t r = roll->first; r < roll->end; r++) {
        const table_row *row = &f->set->row[r];
        double chance = reach * row->chance * (row->min == 0 ? 0.5 : 1);
        size_t group = row->is_table ? 0 : f->row[row->entry].group;
        if (row->max > 1 || (group != 0 && group != f->groups)) {
            return false;
        }
        f->nothing[f->groups - 1] += row->min == 0 ? chance : 0;
        if (row->is_table) {
            f->reach[row->entry] += chance;
        } else {
            f->row[row->entry].chance += chance;
            f->row[row->entry].group = f->groups;
        }
    }
    return true;
}

static bool add_group(flattening *f, size_t table, const table_roll *roll) {
    const table_set *set = f->set;
    f->groups++;
    bool fits = spread(f, roll, 1);
    while (fits && table-- > 0) {
        if (f->reach[table] > 0) {
            fits = has_one_roll(set, table) &&
                   spread(f, &set->roll[set->first_roll[table]], f->reach[table]);
            f->reach[table] = 0;
        }
    }
    return fits;
}

static bool flatten(flattening *f, size_t top) {
    const table_set *set = f->set;
    f->is_opened[top] = true;
    for (size_t table = top + 1; table-- > 0;) {
        for (size_t i = set->first_roll[table];
             f->is_opened[table] && i < set->first_roll[table + 1]; i++) {
            const table_row *call = sure_call(set, &set->roll[i]);
            if (call && call->max == 1 && !f->is_opened[call->entry]) {
                f->is_opened[call->entry] = true;
            } else if (!add_group(f, table, &set->roll[i])) {
                return false;
            }
        }
    }
    return true;
}

/* Goes down through tables that only call another, and counts the rounds. */
static size_t find_round(const table_set *set, double *rounds) {
    size_t top = set->tables - 1;
    const table_row *call;
    while (has_one_roll(set, top) &&
           (call = sure_call(set, &set->roll[set->first_roll[top]])) != NULL &&
           *rounds * call->max <= ODDS_MAX_COUNT) {
        *rounds *= call->max;
        top = call->entry;
    }
    return top;
}

odds_status table_prepare_as_loot(odds_job *job, const table_set *set, table_goal goal,
                                  bool *is_loot, odds_model *model) {
    if (!odds_spend(job,
                    WORK_PER_ROW * (double)set->rows + (double)set->rolls * (double)set->tables)) {
        return ODDS_TOO_MUCH_WORK;
    }
    flattening f = {.set = set,
                    .row = odds_alloc(job, set->items, sizeof *f.row),
                    .nothing = odds_alloc(job, set->rolls, sizeof *f.nothing),
                    .is_opened = odds_alloc(job, set->tables, sizeof *f.is_opened),
                    .reach = odds_alloc(job, set->tables, sizeof *f.reach)};
    if (!f.row || !f.nothing || !f.is_opened || !f.reach) {
        return ODDS_NO_MEMORY;
    }
    double rounds = 1;
    *is_loot = flatten(&f, find_round(set, &rounds));
    if (!*is_loot) {
        return ODDS_OK;
    }
    for (size_t item = 0; item < set->items; item++) {
        f.row[item].chance = f.row[item].chance < 1 ? f.row[item].chance : 1;
        f.row[item].missing = goal.missing[item];
        f.row[item].miss = 1; /* read only in no group, where an item never drops */
    }
    loot_set loot = {f.row, set->items, f.nothing, f.groups, goal.to_finish, rounds};
    return loot_prepare(job, &loot, model);
}
