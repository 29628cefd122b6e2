#include "sheet/functions/table/rolls.h"

#include "sheet/read/scale.h"
#include "sheet/say/suspect_entries.h"
#include "sheet/text/stand_in.h"

#include <math.h>
#include <stdlib.h>

static const double WORK_PER_ROW = 100, WORK_PER_SORTED_ROW = 150;

/* Rates that pass their total by no more than this share of it were probably rounded. */
static const double ROUNDING = 0.01;

/* Beside a weight of three figures, such as 750, 1.500 is more likely 1500 than 1.5. */
static const double LEAST_WEIGHT_BESIDE_THOUSANDS = 100;

static const double SUM = 0, UNSTATED = -1;

/* A row of the table that is being read. Rows in no group have the label SHEET_NONE. */
typedef struct table_member {
    size_t label, line, place;
    bool is_share, has_doubtful_point;
} member;

typedef struct {
    member *at;
    size_t count;
} members;

static bool read_zero(sheet_call *call, bool *zeros_share) {
    const sheet_arg *zero = &call->arg[TABLE_ZERO];
    *zeros_share = zero->given && !sheet_is_blank(zero->cell);
    return !*zeros_share ||
           (zero->cell.kind == CELL_TEXT &&
            sheet_is_listed(sheet_trimmed(zero->cell), u"share|均分|平分")) ||
           sheet_fail(call, SHEET_VALUE, TABLE_ZERO, SHEET_NONE, PHRASE(MSG_TABLE_NOT_SHARE));
}

bool table_start_rolls(sheet_call *call, const table_sheet *sheet, table_rolls *out) {
    odds_job *job = call->job;
    size_t lines = sheet->lines, ids = sheet->ids.count + 1;
    *out = (table_rolls){.sheet = sheet,
                         .set = {.row = odds_alloc(job, lines, sizeof *out->set.row),
                                 .roll = odds_alloc(job, lines, sizeof *out->set.roll),
                                 .first_roll = odds_alloc(job, ids + 1, sizeof(size_t))},
                         .as_table = odds_alloc(job, 2 * ids, sizeof *out->as_table),
                         .total = odds_alloc(job, 2 * lines, sizeof *out->total),
                         .total_row = SHEET_NONE,
                         .member = odds_alloc(job, lines, sizeof *out->member)};
    if (!out->set.row || !out->set.roll || !out->set.first_roll || !out->as_table || !out->total ||
        !out->member) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    out->as_item = out->as_table + ids;
    out->rate = out->total + lines;
    for (size_t i = 0; i < 2 * ids; i++) {
        out->as_table[i] = SHEET_NONE;
    }
    return read_zero(call, &out->zeros_share);
}

static bool read_label(sheet_call *call, table_rolls *rolls, member *row) {
    if (!rolls->sheet->groups.is_given) {
        return true;
    }
    sheet_cell cell = table_reading(call, &rolls->sheet->groups, row->place).cell;
    cell.kind = cell.kind == CELL_NUMBER && cell.number == 0 ? CELL_EMPTY : cell.kind;
    return table_add_id(call, &rolls->labels, cell, &row->label);
}

static int compare(const void *left, const void *right) {
    const member *a = left, *b = right;
    if (a->label != b->label) {
        return a->label < b->label ? -1 : 1;
    }
    return (a->line > b->line) - (a->line < b->line);
}

/* Lists the table's rows, with those of each roll together. */
static bool gather(sheet_call *call, table_rolls *rolls, size_t id, members *out) {
    const table_sheet *sheet = rolls->sheet;
    *out = (members){rolls->member, 0};
    bool is_sorted = true;
    for (size_t i = sheet->rows_of[id].as_table; i != SHEET_NONE; i = sheet->line[i].next) {
        member *row = &out->at[out->count++];
        *row = (member){.line = i, .place = sheet->line[i].place};
        if (!read_label(call, rolls, row)) {
            return false;
        }
        is_sorted = is_sorted && (row == out->at || row[-1].label <= row->label);
    }
    double work = WORK_PER_ROW + (is_sorted ? 0 : WORK_PER_SORTED_ROW);
    if (!odds_spend(call->job, work * (double)out->count)) {
        return sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
    }
    if (!is_sorted) {
        qsort(out->at, out->count, sizeof *out->at, compare);
    }
    return true;
}

static bool read_total(sheet_call *call, const table_list *list, size_t place, double *total) {
    *total = UNSTATED;
    if (table_says_sum(table_cell(list, place))) {
        *total = SUM;
        return true;
    }
    bool ok = table_read_number(call, list, place, total);
    *total = *total == 0 ? 1 : *total;
    return ok;
}

/* The first row whose stated total is not `*total`, which starts as the first that is stated. */
static const member *find_other_total(const table_rolls *rolls, members rows, double *total) {
    *total = UNSTATED;
    for (const member *row = rows.at; row < rows.at + rows.count; row++) {
        double own = rolls->total[row->line];
        if (own != UNSTATED && *total != UNSTATED && own != *total) {
            return row;
        }
        *total = own == UNSTATED ? *total : own;
    }
    return NULL;
}

/* A blank total is that of its roll, or else `of_table`, which is UNSTATED if that is unclear. */
static bool settle_total(sheet_call *call, table_rolls *rolls, members roll, double of_table) {
    const table_list *list = &rolls->sheet->total;
    double total;
    const member *other = find_other_total(rolls, roll, &total);
    total = total == UNSTATED ? of_table : total;
    if (other || total == UNSTATED) {
        return sheet_fail_at(call, SHEET_VALUE, table_spot(list, (other ? other : roll.at)->place),
                             PHRASE(other ? MSG_TABLE_TOTALS_DIFFER : MSG_TABLE_TOTAL_UNCLEAR));
    }
    for (size_t i = 0; i < roll.count; i++) {
        rolls->total[roll.at[i].line] = total;
    }
    return true;
}

static bool read_rate(sheet_call *call, const table_list *rates, member *row, double *rate) {
    sheet_reading reading = table_reading(call, rates, row->place);
    const sheet_arg *blank = &call->arg[TABLE_BLANK];
    if (reading.cell.kind == CELL_EMPTY && !blank->given) {
        return sheet_fail_at(call, SHEET_VALUE, table_spot(rates, row->place),
                             PHRASE(MSG_TABLE_BLANK_RATE));
    }
    reading = reading.cell.kind == CELL_EMPTY ? sheet_interpret(call, blank->cell) : reading;
    row->is_share = reading.is_share;
    row->has_doubtful_point = reading.has_doubtful_point;
    return sheet_accept(call, table_spot(rates, row->place), reading, rate);
}

/* As for every family: a percentage is not scaled again, and 1.500 must not be able to mean 1500.
 */
static bool check_rates_in_text(sheet_call *call, const table_rolls *rolls, members roll) {
    double total = rolls->total[roll.at->line], largest = 0;
    for (size_t i = 0; i < roll.count; i++) {
        largest = fmax(largest, rolls->rate[i]);
    }
    for (size_t i = 0; i < roll.count; i++) {
        bool may_be_thousands = total == SUM ? largest >= LEAST_WEIGHT_BESIDE_THOUSANDS
                                             : total > 1 && 1000 * rolls->rate[i] <= total;
        bool is_scaled_twice = roll.at[i].is_share && total != SUM && total != 1;
        if (is_scaled_twice || (roll.at[i].has_doubtful_point && may_be_thousands)) {
            return sheet_fail_at(
                call, SHEET_VALUE, table_spot(&rolls->sheet->rates, roll.at[i].place),
                PHRASE(is_scaled_twice ? MSG_SHARE_UNDER_TOTAL : MSG_AMBIGUOUS_NUMBER, total));
        }
    }
    return true;
}

static bool check_group(sheet_call *call, const table_rolls *rolls, members roll) {
    const table_sheet *sheet = rolls->sheet;
    if (roll.at->label == SHEET_NONE && rolls->total[roll.at->line] == SUM) {
        return sheet_fail_at(call, SHEET_VALUE, table_spot(&sheet->rates, roll.at->place),
                             PHRASE(MSG_TABLE_SUM_NEEDS_GROUP));
    }
    sheet_cell label = table_cell(&sheet->groups, roll.at->place);
    return roll.count == 1 || label.kind != CELL_TEXT || !sheet_says_none(sheet_trimmed(label)) ||
           sheet_fail_at(call, SHEET_VALUE, table_spot(&sheet->groups, roll.at[1].place),
                         PHRASE(MSG_LABEL_SAYS_NONE));
}

static bool ends_in_its_sum(const table_rolls *rolls, members roll) {
    sheet_arg rates = {.given = true, .entry = rolls->rate, .rows = roll.count, .columns = 1};
    return sheet_find_total_row(&rates) != SHEET_NONE;
}

static bool fail_fit(sheet_call *call, const table_rolls *rolls, members roll, sheet_fit fit) {
    const table_sheet *sheet = rolls->sheet;
    size_t from = sheet_said_so_far(call), table = sheet->line[roll.at->line].table;
    sheet_spot spot = table_spot(&sheet->rates, roll.at->place);
    if (rolls->total[roll.at->line] == SUM) {
        return sheet_fail_at(call, SHEET_NUM, spot, PHRASE(MSG_WEIGHTS_OVERFLOW));
    }
    if (sheet->table.is_given) {
        sheet_say_quoting(call, PHRASE(MSG_TABLE_IN_TABLE), &sheet->ids.id[table].cell);
    }
    sheet_say(call, PHRASE(MSG_TABLE_OVER_TOTAL, fit.sum, fit.whole));
    bool is_rounding = roll.count > 1 && fit.sum <= fit.whole * (1 + ROUNDING);
    sheet_say(call, PHRASE(is_rounding              ? MSG_TABLE_ONLY_ROUNDING
                           : !sheet->total.is_given ? MSG_TABLE_GIVE_TOTAL
                                                    : MSG_TABLE_CORRECT_RATES));
    if (!is_rounding && ends_in_its_sum(rolls, roll)) {
        sheet_say(call, PHRASE(MSG_TABLE_ENDS_IN_SUM, (double)roll.at[roll.count - 1].place + 1));
    } else if (!is_rounding && roll.count > 1 && !sheet->groups.is_given) {
        sheet_say(call, PHRASE(MSG_TABLE_GIVE_GROUPS));
    }
    return sheet_fail_as_said(call, SHEET_NUM, spot, from);
}

/* Turns `rate` into chances, and gives the chance left over. */
static bool scale_rates(sheet_call *call, table_rolls *rolls, members roll, double *nothing) {
    double stated = rolls->total[roll.at->line], zeros = 0;
    sheet_arg total = {.given = true, .is_sum = stated == SUM, .number = stated};
    sheet_fit fit;
    if (!sheet_fit_rates(rolls->rate, roll.count, &total, &fit)) {
        return fail_fit(call, rolls, roll, fit);
    }
    if (rolls->total_row == SHEET_NONE && ends_in_its_sum(rolls, roll)) {
        rolls->total_row = roll.at[roll.count - 1].line;
    }
    for (size_t i = 0; i < roll.count; i++) {
        zeros += rolls->zeros_share && rolls->rate[i] == 0;
        rolls->has_whole_rate = rolls->has_whole_rate || rolls->rate[i] >= 1 || stated < 100;
    }
    for (size_t i = 0; i < roll.count; i++) {
        bool shares = zeros > 0 && rolls->rate[i] == 0;
        rolls->rate[i] = shares ? fit.nothing / zeros : rolls->rate[i] / fit.whole;
    }
    *nothing = zeros > 0 ? 0 : fit.nothing;
    return true;
}

static bool read_count(sheet_call *call, const table_sheet *sheet, size_t place, table_row *row) {
    double min = UNSTATED, max = UNSTATED;
    if (!table_read_number(call, &sheet->min, place, &min) ||
        !table_read_number(call, &sheet->max, place, &max)) {
        return false;
    }
    row->min = min != UNSTATED ? min : max != UNSTATED ? max : 1;
    row->max = max != UNSTATED ? max : row->min;
    return row->min <= row->max || sheet_fail_at(call, SHEET_NUM, table_spot(&sheet->min, place),
                                                 PHRASE(MSG_TABLE_MIN_ABOVE_MAX, row->max));
}

static bool read_entry(sheet_call *call, table_rolls *rolls, const table_line *line,
                       table_row *row) {
    const table_sheet *sheet = rolls->sheet;
    if (line->gives == GIVES_UNCLEAR) {
        return sheet_fail_at(call, SHEET_VALUE, table_spot(&sheet->nested, line->place),
                             PHRASE(MSG_TABLE_NOT_A_FLAG));
    }
    row->is_table = line->gives == GIVES_TABLE;
    if (!row->is_table && rolls->as_item[line->entry] == SHEET_NONE) {
        rolls->as_item[line->entry] = rolls->set.items++;
    }
    row->entry = (row->is_table ? rolls->as_table : rolls->as_item)[line->entry];
    return row->entry != SHEET_NONE ||
           sheet_fail_quoting(call, SHEET_NUM, table_spot(&sheet->entry, line->place),
                              PHRASE(MSG_TABLE_NO_SUCH_TABLE),
                              (sheet_cell[]){table_cell(&sheet->entry, line->place)});
}

static bool add_roll(sheet_call *call, table_rolls *rolls, members roll) {
    const table_sheet *sheet = rolls->sheet;
    table_set *set = &rolls->set;
    table_roll added = {.first = set->rows};
    for (size_t i = 0; i < roll.count; i++) {
        if (!read_rate(call, &sheet->rates, &roll.at[i], &rolls->rate[i])) {
            return false;
        }
    }
    if (!check_group(call, rolls, roll) || !check_rates_in_text(call, rolls, roll) ||
        !scale_rates(call, rolls, roll, &added.nothing)) {
        return false;
    }
    for (size_t i = 0; i < roll.count; i++) {
        const table_line *line = &sheet->line[roll.at[i].line];
        if (line->gives == GIVES_NOTHING) {
            added.nothing += rolls->rate[i];
            continue;
        }
        table_row *row = &set->row[set->rows++];
        row->chance = rolls->rate[i];
        if (!read_entry(call, rolls, line, row) || !read_count(call, sheet, line->place, row)) {
            return false;
        }
    }
    added.end = set->rows;
    set->roll[set->rolls++] = added;
    return true;
}

/* The total for a table's rolls that state none. One in its first row alone is a merged cell. Any
 * others leave it open whether a blank means 1 or the same again, unless they are all 1. */
static double total_of_table(const table_rolls *rolls, members rows, size_t first_line) {
    bool is_merged = true, are_ones = true;
    for (const member *row = rows.at; row < rows.at + rows.count; row++) {
        double own = rolls->total[row->line];
        is_merged = is_merged && (own == UNSTATED || row->line == first_line);
        are_ones = are_ones && (own == UNSTATED || own == 1);
    }
    return are_ones ? 1 : is_merged ? rolls->total[first_line] : UNSTATED;
}

static bool add_rolls(sheet_call *call, table_rolls *rolls, size_t id, members rows) {
    for (const member *row = rows.at; row < rows.at + rows.count; row++) {
        if (!read_total(call, &rolls->sheet->total, row->place, &rolls->total[row->line])) {
            return false;
        }
    }
    double total = total_of_table(rolls, rows, rolls->sheet->rows_of[id].as_table);
    for (size_t first = 0, end = 0; first < rows.count; first = end) {
        size_t label = rows.at[end++].label;
        while (label != SHEET_NONE && end < rows.count && rows.at[end].label == label) {
            end++;
        }
        members roll = {rows.at + first, end - first};
        if (!settle_total(call, rolls, roll, total) || !add_roll(call, rolls, roll)) {
            return false;
        }
    }
    return true;
}

bool table_add_rolls(sheet_call *call, table_rolls *rolls, size_t id) {
    table_set *set = &rolls->set, before = *set;
    members rows;
    if (!gather(call, rolls, id, &rows) || !add_rolls(call, rolls, id, rows)) {
        set->rows = before.rows;
        set->rolls = before.rolls;
        return call->job->work_left < 0 ? sheet_fail_status(call, ODDS_TOO_MUCH_WORK) : false;
    }
    rolls->as_table[id] = set->tables;
    set->first_roll[++set->tables] = set->rolls;
    return true;
}
