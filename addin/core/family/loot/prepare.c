/* From a set as typed to its model: the rows that matter, in order, and the fewest and most rolls.
 */
#include "core/family/loot/state.h"

#include "core/base/kernel.h"
#include "core/dist/binomial.h"
#include "core/family/loot/heap.h"
#include "core/model/rolls.h"
#include "core/numeric/compare.h"
#include "core/numeric/sum.h"

#include <stdlib.h>

/* Two sorts and three heaps. */
static const double WORK_PER_ROW = 40, WORK_PER_COMPARISON = 15;

typedef struct {
    odds_sum useless; /* the chance of nothing, or of a row that does not matter */
    size_t rows;      /* that do */
} group_census;

static bool matters(const loot_row *row) {
    return row->missing > 0 && row->chance > 0;
}

static double mean_rolls(const loot_row *row) {
    return row->missing / row->chance;
}

/* Only equal rows tie, so that SIM's bits do not depend on how qsort treats ties. */
static int compare_rows(const void *first, const void *second) {
    const loot_row *a = first, *b = second;
    int order = (a->group > b->group) - (a->group < b->group);
    order = order ? order : (a->missing > 1) - (b->missing > 1);
    order = order ? order : odds_compare(mean_rolls(a), mean_rolls(b));
    order = order ? order : odds_compare(a->missing, b->missing);
    order = order ? order : odds_compare(b->chance, a->chance);
    return order ? order : odds_compare(a->miss, b->miss);
}

static void take_census(const loot_set *set, group_census *census) {
    for (size_t g = 0; g < set->groups; g++) {
        odds_sum_add(&census[g].useless, set->nothing[g]);
    }
    for (const loot_row *row = set->row; row < set->row + set->rows; row++) {
        if (row->group && matters(row)) {
            census[row->group - 1].rows++;
        } else if (row->group) {
            odds_sum_add(&census[row->group - 1].useless, row->chance);
        }
    }
}

/* Equal rows are neighbours, and make one kind. Returns the number of kinds. */
static size_t list_kinds(const loot_row *row, size_t rows, odds_kind *kind) {
    size_t kinds = 0;
    for (size_t i = 0; i < rows; i++) {
        if (i == 0 || !loot_rows_are_equal(&row[i], &row[i - 1])) {
            kind[kinds++] = (odds_kind){row[i].chance, row[i].missing, 0};
        }
        kind[kinds - 1].count++;
    }
    return kinds;
}

/* A row that is the only one to matter in its group is as good as rolled alone. */
static void keep_rows(loot_state *state, const loot_set *set, const group_census *census) {
    for (size_t i = 0; i < set->rows; i++) {
        loot_row row = set->row[i];
        if (!matters(&row)) {
            continue;
        }
        if (row.group) {
            row.miss = odds_sum_value(census[row.group - 1].useless);
            row.group = census[row.group - 1].rows > 1 ? row.group : 0;
        }
        state->row[state->rows++] = row;
        state->lone_rows += !row.group;
        state->single_rows += !row.group && row.missing == 1;
    }
    qsort(state->row, state->rows, sizeof *state->row, compare_rows);
    for (size_t i = state->lone_rows; i < state->rows;) {
        const group_census *group = &census[state->row[i].group - 1];
        state->group[state->groups++] = (loot_group){
            .row = &state->row[i],
            .rows = group->rows,
            .nothing = odds_sum_value(group->useless),
            .cauchy = {.kind = &state->kind[i],
                       .kinds = list_kinds(&state->row[i], group->rows, &state->kind[i]),
                       .total = 1,
                       .is_whole_set = state->rows == state->rows_to_finish}};
        i += group->rows;
    }
}

/* Within these bounds nothing overflows, and the errors of all rows stay below 1e-14: exp turns the
 * rounding of its argument into an error, so that argument is bounded at the mean. */
static void lay_out_lanes(loot_state *state) {
    static const double MOST_ROWS = 64, MOST_COPIES = 50, MOST_EXPONENT = 64;
    bool suits_terms =
        (double)state->lone_rows <= MOST_ROWS || state->rows == state->rows_to_finish;
    for (size_t i = 0; i < state->lone_rows; i++) {
        const loot_row *row = &state->row[i];
        double log_miss = state->lanes.log_miss[i] = binomial_log_miss(row->chance, row->miss);
        if (suits_terms && row->missing <= MOST_COPIES &&
            -log_miss * mean_rolls(row) <= MOST_EXPONENT) {
            state->lanes.odds[i] = row->chance / row->miss;
            state->lanes.terms[i] = row->missing - 1;
        }
    }
}

static odds_status arrange(loot_state *state, odds_job *job, const loot_set *set) {
    double rows = (double)set->rows;
    if (!odds_spend(job, rows * (WORK_PER_ROW + WORK_PER_COMPARISON * log2(rows + 1)))) {
        return ODDS_TOO_MUCH_WORK;
    }
    size_t padded = set->rows + ODDS_MAX_LANES;
    state->row = odds_alloc(job, set->rows, sizeof *state->row);
    state->group = odds_alloc(job, set->groups, sizeof *state->group);
    double *numbers = odds_alloc(job, padded, 7 * sizeof *numbers);
    state->kind = odds_alloc(job, set->groups ? set->rows : 0, sizeof *state->kind);
    group_census *census = odds_alloc(job, set->groups, sizeof *census);
    if (!state->row || !state->group || !numbers || !state->kind || !census) {
        return ODDS_NO_MEMORY;
    }
    state->lanes = (loot_lanes){numbers, numbers + padded, numbers + 2 * padded};
    state->done = numbers + 3 * padded;
    state->pending = state->done + padded;
    state->table = state->pending + padded;
    state->other = state->table + padded;

    take_census(set, census);
    keep_rows(state, set, census);
    odds_free(job, census);
    lay_out_lanes(state);
    return ODDS_OK;
}

static loot_heap start_finishes(const loot_state *state) {
    return (loot_heap){.time = state->done, .room = state->rows_to_finish};
}

/* With the best of luck, a group gives its rows one after another, the shortest first. */
static double fewest_rolls(const loot_state *state) {
    loot_heap finishes = start_finishes(state);
    for (size_t i = 0; i < state->lone_rows; i++) {
        heap_offer(&finishes, state->row[i].missing);
    }
    for (const loot_group *group = state->group; group < state->group + state->groups; group++) {
        double *missing = state->pending, rolls = 0;
        for (size_t i = 0; i < group->rows; i++) {
            missing[i] = group->row[i].missing;
        }
        qsort(missing, group->rows, sizeof *missing, odds_by_size);
        for (size_t i = 0; i < group->rows; i++) {
            rolls += missing[i];
            heap_offer(&finishes, rolls);
        }
    }
    return heap_latest(&finishes);
}

/* With the worst, only sure rows finish, and one row of a group that never misses: it brings each
 * row to a copy short, finishes one, and then gives that one for ever. */
static double most_rolls(const loot_state *state) {
    loot_heap finishes = start_finishes(state);
    for (size_t i = 0; i < state->lone_rows; i++) {
        heap_offer(&finishes, state->row[i].miss == 0 ? state->row[i].missing : INFINITY);
    }
    for (const loot_group *group = state->group; group < state->group + state->groups; group++) {
        double rolls = group->nothing == 0 ? 1 : INFINITY;
        for (size_t i = 0; i < group->rows; i++) {
            rolls += group->row[i].missing - 1;
        }
        heap_offer(&finishes, rolls);
    }
    return heap_latest(&finishes);
}

static loot_row deciding_row(const loot_state *state) {
    loot_heap finishes = start_finishes(state);
    for (size_t i = 0; i < state->rows; i++) {
        heap_offer(&finishes, mean_rolls(&state->row[i]));
    }
    const loot_row *row = state->row;
    while (mean_rolls(row) != heap_latest(&finishes)) {
        row++;
    }
    return *row;
}

/* A few lone rows are as quick to count again as to recall. Past the other two sizes, a count in
 * full costs many times one that is lumped at the goal. */
static bool suits_keeping(const loot_state *state) {
    static const double FEW_ROWS = 16, MOST_ROWS = 2000, MOST_GROUPED_COPIES = 2000;
    for (size_t i = state->lone_rows; i < state->rows; i++) {
        if (state->row[i].missing > MOST_GROUPED_COPIES) {
            return false;
        }
    }
    double rows = (double)state->rows;
    return rows <= MOST_ROWS && (rows > FEW_ROWS || state->groups > 0);
}

static bool is_one_group(const loot_set *set) {
    size_t rows = 0;
    while (rows < set->rows && set->row[rows].group == 1) {
        rows++;
    }
    return rows == set->rows;
}

odds_status loot_prepare(odds_job *job, const loot_set *set, odds_model *model) {
    *model = (odds_model){.methods = &loot_methods, .progress_never_hurts = true};
    if (set->rows_to_finish == 0) {
        return ODDS_OK;
    }
    if (is_one_group(set)) { /* just as it was typed, so that even SIM is COUPON's */
        loot_group all = {.row = set->row, .rows = set->rows, .nothing = set->nothing[0]};
        return loot_group_as_coupon(job, &all, set->rows_to_finish, set->rolls, false, model);
    }
    loot_state *state = model->state = odds_alloc(job, 1, sizeof *state);
    if (!state) {
        return ODDS_NO_MEMORY;
    }
    *state = (loot_state){.rows_to_finish = set->rows_to_finish, .rolls = set->rolls};
    odds_status status = arrange(state, job, set);
    if (status != ODDS_OK) {
        return status;
    }
    if (state->rows < state->rows_to_finish) {
        model->worst = INFINITY;
        model->may_never_finish = true;
        return ODDS_OK;
    }
    if (state->groups == 1 && state->lone_rows == 0) {
        return loot_group_as_coupon(job, state->group, state->rows_to_finish, state->rolls, false,
                                    model);
    }
    model->least = odds_tries_for(state->fewest_rolls = fewest_rolls(state), state->rolls);
    model->worst = odds_tries_for(state->most_rolls = most_rolls(state), state->rolls);
    state->keeps_counts = suits_keeping(state);
    state->deciding = deciding_row(state);
    return ODDS_OK;
}
