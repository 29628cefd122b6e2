#include "sheet/what_if.h"

#include "sheet/model/prepare.h"
#include "sheet/read/arguments.h"
#include "sheet/say/say.h"

#include <math.h>
#include <stdlib.h>

/* Two whole columns of a sheet. */
static const double MAX_CELLS = 1 << 21;

/* A table may do this much beyond one answer's limit, so that one dear cell does not spoil all. One
 * that fits on a screen or two may do more, as long as it goes to cells that answer. */
static const double SPARE_WORK = ODDS_WORK_LIMIT / 2, SMALL_TABLE_SPARE_WORK = 3 * ODDS_WORK_LIMIT;
static const double SMALL_TABLE_CELLS = 1024;
static const double WORK_PER_CELL = 100, WORK_PER_ENTRY_PREPARED = 20;

/* A model whose aim alone has changed keeps its memory, up to here. */
static const size_t MOST_BYTES_KEPT = ODDS_MEMORY_LIMIT / 4 * 3;

/* A method that fails leaves its scratch memory behind. Past this, it might starve the rest. */
static const size_t MOST_BYTES_AFTER_FAILURE = ODDS_MEMORY_LIMIT / 16;

typedef struct {
    size_t rows, columns;
    size_t slot[SHEET_MAX_ARGUMENTS], varied; /* the arguments that are ranges */
    sheet_effect down, across;                /* the most that changes in each direction */

    double entries; /* in all the lists */
    double spare_work, spare_spent, spent_in_vain;
} what_if;

static sheet_effect greater_effect(sheet_effect a, sheet_effect b) {
    return a < b ? a : b;
}

static bool fits(size_t so_far, size_t next) {
    return so_far == 1 || next == 1 || so_far == next;
}

static bool add_range(sheet_call *call, what_if *table, size_t slot) {
    const sheet_value *range = call->arg[slot].value;
    if (call->function->returns == RETURNS_TABLE || call->function->returns == RETURNS_SENTENCE) {
        return sheet_fail(call, SHEET_VALUE, slot, SHEET_NONE, PHRASE(MSG_RANGE_FOR_SINGLE));
    }
    if (!fits(table->rows, range->rows) || !fits(table->columns, range->columns)) {
        return sheet_fail(call, SHEET_VALUE, slot, SHEET_NONE,
                          PHRASE(MSG_SHAPES_DIFFER, (double)range->rows, (double)range->columns,
                                 (double)table->rows, (double)table->columns));
    }
    sheet_effect effect = call->function->pool[slot].changes;
    table->slot[table->varied++] = slot;
    if (range->rows > 1) {
        table->rows = range->rows;
        table->down = greater_effect(table->down, effect);
    }
    if (range->columns > 1) {
        table->columns = range->columns;
        table->across = greater_effect(table->across, effect);
    }
    return true;
}

/* The size of a sheet in .xlsx and in .xls. A whole column may lack the rows of its headings. */
static bool is_whole_column(size_t rows) {
    return rows > 1000000 || rows == 1 << 16;
}

static bool is_whole_row(size_t columns) {
    return columns == 1 << 14;
}

/* How many rows, or else columns, it takes to hold all that is filled in the ranges. At least two,
 * since an array formula would repeat a single one in all its cells. */
static size_t lines_filled(const sheet_call *call, const what_if *table, bool down) {
    size_t filled = 2;
    for (size_t i = 0; i < table->varied; i++) {
        const sheet_value *range = call->arg[table->slot[i]].value;
        size_t lines = down ? range->rows : range->columns;
        size_t length = down ? range->columns : range->rows;
        for (size_t line = lines; line > filled; line--) {
            for (size_t at = 0; at < length; at++) {
                sheet_cell cell = sheet_cell_at(range, down ? line - 1 : at, down ? at : line - 1);
                filled = cell.kind == CELL_EMPTY ? filled : line;
            }
        }
    }
    return filled;
}

static void trim_to_data(const sheet_call *call, what_if *table) {
    if (is_whole_column(table->rows)) {
        table->rows = lines_filled(call, table, true);
    }
    if (is_whole_row(table->columns)) {
        table->columns = lines_filled(call, table, false);
    }
}

static bool is_unchanged(const sheet_parameter *parameter, const sheet_arg *was,
                         const sheet_arg *is) {
    if (parameter->type == TYPE_TEXT || parameter->type == TYPE_ID) {
        return was->cell.kind == CELL_TEXT && is->cell.kind == CELL_TEXT &&
               was->cell.text == is->cell.text && was->cell.length == is->cell.length;
    }
    return was->number == is->number && was->given == is->given && was->is_sum == is->is_sum;
}

static void note_change(sheet_call *call, sheet_effect effect) {
    if (effect == CHANGES_AIM && call->job->bytes_held <= MOST_BYTES_KEPT) {
        call->has_old_model = call->has_old_model || call->has_model;
        call->has_model = false;
    } else if (effect != CHANGES_QUESTION) {
        sheet_drop_model(call);
    }
}

/* Reading a cell in full costs as much as a point of a curve. A plain amount that follows another
 * needs none of it. */
static bool take_plain_amount(const sheet_parameter *parameter, sheet_arg *arg, sheet_cell cell) {
    bool is_plain = parameter->type == TYPE_AMOUNT && arg->given && arg->cell.kind == CELL_NUMBER &&
                    cell.kind == CELL_NUMBER && cell.number > parameter->least &&
                    isfinite(cell.number);
    if (is_plain) {
        arg->number = arg->cell.number = cell.number;
    }
    return is_plain;
}

static bool read_varied(sheet_call *call, const what_if *table, size_t row, size_t column) {
    for (size_t i = 0; i < table->varied; i++) {
        size_t slot = table->slot[i];
        const sheet_parameter *parameter = &call->function->pool[slot];
        sheet_arg *arg = &call->arg[slot], was;
        bool shapes_model = parameter->changes != CHANGES_QUESTION;
        size_t at_row = arg->value->rows > 1 ? row : 0;
        size_t at_column = arg->value->columns > 1 ? column : 0;
        sheet_cell cell = sheet_cell_at(arg->value, at_row, at_column);
        if (shapes_model) {
            was = *arg;
        } else if (take_plain_amount(parameter, arg, cell)) {
            continue;
        }
        bool ok = sheet_read_single(call, (sheet_spot){slot, at_row, at_column}, cell);
        if (shapes_model && (!ok || !is_unchanged(parameter, &was, arg))) {
            note_change(call, parameter->changes);
        }
        if (!ok) {
            return false;
        }
    }
    return true;
}

static bool run_body(sheet_call *call) {
    return sheet_check_shares(call) && call->function->body(call);
}

static void top_up_work(sheet_call *call, what_if *table) {
    double wanted = ODDS_WORK_LIMIT - call->job->work_left;
    double given = wanted < table->spare_work ? wanted : table->spare_work;
    call->job->work_left += given;
    table->spare_work -= given;
    table->spare_spent += given;
}

static bool run_once(sheet_call *call, const what_if *table) {
    double work = WORK_PER_CELL + (call->has_model ? 0 : WORK_PER_ENTRY_PREPARED * table->entries);
    if (!odds_spend(call->job, work)) {
        return sheet_fail_status(call, ODDS_TOO_MUCH_WORK);
    }
    size_t held = call->job->bytes_held;
    /* Rates that made the one model of the whole table have been checked already. */
    bool is_checked =
        call->has_model && greater_effect(table->down, table->across) == CHANGES_QUESTION;
    bool ok = is_checked ? call->function->body(call) : run_body(call);
    size_t holds = call->job->bytes_held;
    if (!call->has_model || (!ok && holds > held && holds > MOST_BYTES_AFTER_FAILURE)) {
        sheet_drop_model(call);
    }
    return ok;
}

/* What was kept from other cells must never refuse one that would answer alone. */
static bool run_cell(sheet_call *call, what_if *table, size_t row, size_t column) {
    top_up_work(call, table);
    if (!read_varied(call, table, row, column)) {
        return call->job->work_left < 0 ? sheet_fail_status(call, ODDS_TOO_MUCH_WORK) : false;
    }
    double left = call->job->work_left;
    bool had_old_model = call->has_old_model, ok = run_once(call, table);
    if (!ok && had_old_model && call->failure.error == SHEET_NUM) {
        sheet_drop_model(call);
        ok = run_once(call, table);
    }
    table->spent_in_vain += ok ? 0 : left - call->job->work_left;
    if (table->spent_in_vain > SPARE_WORK && table->spare_spent + table->spare_work > SPARE_WORK) {
        table->spare_work = fmax(SPARE_WORK - table->spare_spent, 0);
    }
    return ok;
}

static sheet_cell answer_cell(sheet_call *call, what_if *table, size_t row, size_t column,
                              sheet_cell *cause) {
    if (run_cell(call, table, row, column)) {
        return call->answer.cell;
    }
    sheet_unsay(call);
    if (cause && cause->kind == CELL_EMPTY) {
        *cause = sheet_failure_sentence(call);
    }
    call->is_cause_known = true;
    return sheet_error(call->failure.error);
}

/* 0 unless the tries are a range along which the model stays the same. */
static double furthest_tries(const sheet_call *call, const what_if *table) {
    if (table->slot[0] != COMMON_TRIES) {
        return 0;
    }
    const sheet_value *range = call->arg[COMMON_TRIES].value;
    if ((range->rows > 1 && table->down != CHANGES_QUESTION) ||
        (range->columns > 1 && table->across != CHANGES_QUESTION)) {
        return 0;
    }
    double furthest = 0;
    for (size_t row = 0; row < range->rows; row++) {
        for (size_t column = 0; column < range->columns; column++) {
            sheet_cell cell = sheet_cell_at(range, row, column);
            furthest = cell.kind == CELL_NUMBER && cell.number > furthest ? cell.number : furthest;
        }
    }
    return furthest;
}

static bool run_table(sheet_call *call, what_if *table, sheet_cell *cause) {
    double size = (double)table->rows * (double)table->columns;
    if (size > MAX_CELLS) {
        return sheet_fail(call, SHEET_NUM, SHEET_NONE, SHEET_NONE,
                          PHRASE(MSG_TABLE_TOO_LARGE, size, MAX_CELLS));
    }
    sheet_cell *cells = malloc(table->rows * table->columns * sizeof *cells);
    if (!cells) {
        return sheet_fail_status(call, ODDS_NO_MEMORY);
    }
    table->spare_work = size <= SMALL_TABLE_CELLS ? SMALL_TABLE_SPARE_WORK : SPARE_WORK;
    table->spare_spent = table->spent_in_vain = 0;
    call->job->furthest_tries = furthest_tries(call, table);
    table->entries = 0;
    for (size_t slot = 0; slot < call->function->slots; slot++) {
        const sheet_arg *arg = &call->arg[slot];
        table->entries += arg->entry ? (double)(arg->rows * arg->columns) : 0;
    }

    /* Go along the direction in which the model changes least, so that it is seldom prepared. */
    bool by_columns = table->across < table->down;
    size_t lines = by_columns ? table->columns : table->rows;
    size_t length = by_columns ? table->rows : table->columns;
    sheet_effect along_line = by_columns ? table->down : table->across;
    bool has_one_model = greater_effect(table->down, table->across) == CHANGES_QUESTION;
    call->job->questions = has_one_model                    ? size
                           : along_line == CHANGES_QUESTION ? (double)length
                                                            : 0;
    for (size_t line = 0; line < lines; line++) {
        for (size_t along = 0; along < length; along++) {
            size_t row = by_columns ? along : line, column = by_columns ? line : along;
            cells[row * table->columns + column] = answer_cell(call, table, row, column, cause);
        }
    }
    call->answer = (sheet_result){.cells = cells, .rows = table->rows, .columns = table->columns};
    call->job->work_left -= table->spare_spent; /* so that the report counts it */
    return true;
}

bool sheet_run(sheet_call *call, bool spills, sheet_cell *cause) {
    what_if table;
    table.rows = table.columns = 1;
    table.varied = 0;
    table.down = table.across = CHANGES_QUESTION;
    for (size_t place = 0; place < call->function->arguments; place++) {
        size_t slot = call->function->slot[place];
        if (sheet_is_what_if(call, slot) && !add_range(call, &table, slot)) {
            return false;
        }
    }
    if (spills) {
        trim_to_data(call, &table);
    }
    return table.varied == 0 ? run_body(call) : run_table(call, &table, cause);
}
