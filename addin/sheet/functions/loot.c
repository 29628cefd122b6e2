/* The LOOT family. */
#include "core/family/loot/loot.h"
#include "core/family/drop/drop.h"
#include "sheet/functions/set_goal.h"
#include "sheet/read/scale.h"
#include "sheet/say/suspect_entries.h"
#include "sheet/text/format.h"

static const set_slots SLOTS = {LOOT_RATES, LOOT_NEED, LOOT_HAVE, LOOT_ANY};

enum { YIELD_DIGITS = 6 };

typedef struct {
    size_t first, rows; /* its place among the rates sorted by group */
    sheet_fit fit;
} group_rates;

/* The table as it was read, in the job's memory. */
typedef struct {
    set_goal goal;
    loot_row *row;
    double *chance;     /* by row */
    group_rates *group; /* by label; entry 0 counts the rows in no group */
    double *nothing;    /* by label, from 1 */
    size_t groups;
} loot_table;

static size_t label_of(const sheet_call *call, size_t row) {
    return (size_t)sheet_at(&call->arg[LOOT_GROUPS], row);
}

static bool make_table(sheet_call *call, loot_table *table) {
    table->groups = 0;
    for (size_t row = 0; row < call->rows; row++) {
        table->groups = label_of(call, row) > table->groups ? label_of(call, row) : table->groups;
    }
    table->row = odds_alloc(call->job, call->rows, sizeof *table->row);
    table->group = odds_alloc(call->job, table->groups + 1, sizeof *table->group);
    table->chance = odds_alloc(call->job, call->rows + table->groups, sizeof *table->chance);
    if (!table->row || !table->group || !table->chance) {
        sheet_fail_status(call, ODDS_NO_MEMORY);
        return false;
    }
    table->nothing = table->chance + call->rows;
    return true;
}

/* A counting sort, so that each group's rates lie together in `sorted`. */
static void gather_groups(const sheet_call *call, loot_table *table, double *sorted) {
    for (size_t row = 0; row < call->rows; row++) {
        table->group[label_of(call, row)].rows++;
    }
    for (size_t label = 0, end = 0; label <= table->groups; label++) {
        table->group[label].first = end += table->group[label].rows;
    }
    for (size_t row = call->rows; row-- > 0;) {
        sorted[--table->group[label_of(call, row)].first] = call->arg[LOOT_RATES].entry[row];
    }
}

static bool fail_fit(sheet_call *call, size_t row, bool alone, const sheet_fit *fit) {
    const sheet_arg *total = &call->arg[LOOT_TOTAL], *rates = &call->arg[LOOT_RATES];
    size_t date = sheet_find_date(rates);
    if (total->is_sum || (date != SHEET_NONE && rates->entry[date] > fit->whole)) {
        return sheet_fail_fit(call, LOOT_RATES, row, total, fit);
    }
    return sheet_fail(call, SHEET_NUM, LOOT_RATES, row,
                      alone ? PHRASE(MSG_LOOT_ROW_OVER_TOTAL, fit->whole)
                            : PHRASE(MSG_LOOT_GROUP_OVER_TOTAL, fit->sum, fit->whole));
}

/* A group is fitted into the total at its first row, which is the one that a failure names. */
static bool scale_row(sheet_call *call, loot_table *table, const double *sorted, size_t row) {
    const sheet_arg *total = &call->arg[LOOT_TOTAL];
    const double *rate = &call->arg[LOOT_RATES].entry[row];
    size_t label = label_of(call, row);
    group_rates *group = &table->group[label];
    if (label == 0 && total->is_sum) {
        return sheet_fail(call, SHEET_VALUE, LOOT_RATES, row, PHRASE(MSG_LOOT_SUM_NEEDS_GROUP));
    }
    if (label == 0 && !sheet_fit_rates(rate, 1, total, &group->fit)) {
        return fail_fit(call, row, true, &group->fit);
    }
    if (label > 0 && group->fit.whole == 0) {
        if (!sheet_fit_rates(sorted + group->first, group->rows, total, &group->fit)) {
            return fail_fit(call, row, false, &group->fit);
        }
        table->nothing[label - 1] = group->fit.nothing;
    }
    table->row[row] = (loot_row){.chance = *rate / group->fit.whole,
                                 .miss = group->fit.nothing,
                                 .missing = table->goal.missing[row],
                                 .group = label};
    return true;
}

static bool read_table(sheet_call *call, loot_table *table) {
    if (!set_goal_read(call, SLOTS, &table->goal) || !make_table(call, table)) {
        return false;
    }
    double *sorted = table->chance; /* until the chances are known */
    gather_groups(call, table, sorted);
    for (size_t row = 0; row < call->rows; row++) {
        if (!scale_row(call, table, sorted, row)) {
            return false;
        }
    }
    for (size_t row = 0; row < call->rows; row++) {
        table->chance[row] = table->row[row].chance;
    }
    return true;
}

static bool prepare(sheet_call *call, odds_model *model) {
    loot_table table;
    if (!read_table(call, &table)) {
        return false;
    }
    loot_set set = {.row = table.row,
                    .rows = call->rows,
                    .nothing = table.nothing,
                    .groups = table.groups,
                    .rows_to_finish = table.goal.rows_to_finish,
                    .rolls = call->arg[LOOT_ROLLS].number};
    return sheet_check(call, loot_prepare(call->job, &set, model));
}

static void say_rolls(sheet_call *call, const loot_table *table) {
    double alone = (double)table->group[0].rows, yield = 0;
    if (table->groups == 0) {
        sheet_say(call, PHRASE(MSG_LOOT_NO_GROUPS, alone));
    } else {
        sheet_say(call,
                  PHRASE(MSG_LOOT_IN_GROUPS, (double)call->rows - alone, (double)table->groups));
    }
    if (table->groups > 0 && alone > 0) {
        sheet_say(call, PHRASE(MSG_LOOT_ALSO_ALONE, alone));
    }
    for (size_t row = 0; row < call->rows; row++) {
        yield += table->chance[row];
    }
    sheet_say(call, PHRASE(MSG_LOOT_YIELD, sheet_round_to_digits(yield, YIELD_DIGITS)));
    if (call->arg[LOOT_ROLLS].number > 1) {
        sheet_say(call, PHRASE(MSG_LOOT_MANY_ROLLS, call->arg[LOOT_ROLLS].number));
    }
}

/* A mistyped label, or the wrong family, gives a believable answer. */
static void note_slips(sheet_call *call, const loot_table *table) {
    for (size_t row = 0; row < call->rows && call->rows > 1; row++) {
        if (table->row[row].group > 0 && table->group[table->row[row].group].rows == 1) {
            sheet_say(call, PHRASE(MSG_LOOT_NOTE_GROUP_OF_ONE, sheet_place(call, row)));
            return;
        }
    }
    sheet_fit fit;
    if (table->groups == 0 && call->rows > 1 &&
        sheet_fit_rates(call->arg[LOOT_RATES].entry, call->rows, &call->arg[LOOT_TOTAL], &fit) &&
        fit.nothing == 0) {
        sheet_say(call, PHRASE(MSG_LOOT_NOTE_LIKE_COUPON));
    }
}

static void describe(sheet_call *call, const odds_model *model) {
    (void)model;
    loot_table table;
    if (read_table(call, &table)) {
        say_rolls(call, &table);
        set_goal_describe(call, &table.goal, table.chance);
        note_slips(call, &table);
    }
}

static void explain(sheet_call *call, const odds_model *model, odds_status status) {
    (void)model;
    loot_table table;
    if (status == ODDS_NEVER && read_table(call, &table)) {
        set_goal_explain_never(call, SLOTS, &table.goal, table.chance);
    }
}

/* Whatever its group, a row's own drops are binomial. */
static bool count(sheet_call *call, double tries, double *mean) {
    loot_table table;
    if (!read_table(call, &table)) {
        return false;
    }
    odds_sum finished = {(double)table.goal.finished, 0};
    for (const loot_row *row = table.row; row < table.row + call->rows; row++) {
        drop_item item = {row->chance, row->group ? 1 - row->chance : row->miss, row->missing,
                          call->arg[LOOT_ROLLS].number};
        if (!sheet_check(call,
                         drop_add_finished(call->job, item, row->missing > 0, tries, &finished))) {
            return false;
        }
    }
    *mean = odds_sum_value(finished);
    return true;
}

const sheet_family loot_family = {
    .count = count, .prepare = prepare, .describe = describe, .explain = explain};
