#include "sheet/functions/rules/values.h"

#include "sheet/read/cell.h"
#include "sheet/text/distance.h"

static const double WORK_PER_NAME_TRIED = 10, WORK_PER_HINT = 5000;

static bool is_letter(uint16_t folded) {
    bool is_punctuation = (folded >= 0x2010 && folded <= u'‱') ||
                          (folded >= u'、' && folded <= u'〟' && folded != u'々') ||
                          sheet_is_one_of(folded, u"×÷≠≤≥←→");
    return folded >= 0x80 ? !is_punctuation : (folded >= 'a' && folded <= 'z') || folded == '_';
}

size_t rules_name_length(sheet_span text) {
    size_t length = 0;
    for (; length < text.length; length++) {
        uint16_t unit = sheet_fold(text.at[length]);
        if (!is_letter(unit) && (length == 0 || !(sheet_is_digit(unit) || unit == '.'))) {
            break;
        }
    }
    return length;
}

/* The text of a model is short, so this may overdraw the job by little. */
rules_name *rules_find_name(sheet_call *call, const rules_values *values, sheet_span word) {
    size_t at = 0;
    while (at < values->count && !rules_is_same_word(values->name[at].word, word)) {
        at++;
    }
    call->job->work_left -= (WORK_PER_NAME_TRIED + 2 * (double)word.length) * (double)at;
    return at < values->count ? &values->name[at] : NULL;
}

static bool is_heading(const rules_grid *grid, sheet_span word) {
    for (size_t row = 0; row < grid->rows; row++) {
        sheet_cell cell = rules_cell_at(grid, row, 0);
        if (cell.kind == CELL_TEXT && rules_is_same_word(sheet_trimmed(cell), word)) {
            return true;
        }
    }
    return false;
}

void rules_say_unknown_name(sheet_call *call, const rules_values *values, sheet_span word) {
    sheet_cell quoted[] = {rules_cell_of(word), {.kind = CELL_EMPTY}};
    size_t least = word.length / 2 + 1;
    for (size_t i = 0; i < values->count && odds_spend(call->job, WORK_PER_HINT); i++) {
        size_t distance = sheet_edit_distance(word, values->name[i].word);
        if (distance < least) {
            least = distance;
            quoted[1] = rules_cell_of(values->name[i].word);
        }
    }
    sheet_message why = is_heading(&values->grid, word) ? MSG_RULES_NAME_WITHOUT_NUMBER
                        : quoted[1].kind == CELL_TEXT   ? MSG_RULES_NEAREST_NAME
                                                        : MSG_RULES_UNKNOWN_NAME;
    sheet_say_quoting(call, PHRASE(why), quoted);
}

static sheet_reading read_at(sheet_call *call, const rules_grid *grid, size_t row, size_t column) {
    sheet_reading reading = sheet_interpret(call, rules_cell_at(grid, row, column));
    if (reading.cell.kind == CELL_TEXT) {
        sheet_span text = sheet_trimmed(reading.cell);
        if (sheet_is_listed(text, u"true|false")) {
            reading.cell = sheet_number(sheet_span_is(text, u"true"));
        }
    }
    return reading;
}

/* One past the row's last number, or 0 for a heading. 1,500 is a number, to be refused as unclear.
 */
static size_t end_of_numbers(sheet_call *call, const rules_grid *grid, size_t row) {
    size_t end = grid->columns;
    for (; end > 0; end--) {
        sheet_reading reading = read_at(call, grid, row, end - 1);
        if (reading.cell.kind == CELL_NUMBER || reading.is_ambiguous) {
            break;
        }
    }
    return end;
}

static bool read_word(sheet_call *call, const rules_values *values, size_t row, sheet_span *word) {
    sheet_cell cell = rules_cell_at(&values->grid, row, 0);
    *word = cell.kind == CELL_TEXT ? sheet_trimmed(cell) : (sheet_span){0};
    if (word->length == 0 || rules_name_length(*word) < word->length) {
        return rules_fail_at(call, &values->grid, row, 0, MSG_RULES_NOT_A_NAME);
    }
    if (sheet_is_listed(*word, u"rest|true|false")) {
        return rules_fail_at(call, &values->grid, row, 0, MSG_RULES_RESERVED_NAME);
    }
    return !rules_find_name(call, values, *word) ||
           rules_fail_at(call, &values->grid, row, 0, MSG_MODELS_NAMED_TWICE);
}

/* Remarks may follow the numbers. */
static bool read_numbers(sheet_call *call, const rules_grid *grid, size_t row, size_t end,
                         double *entry) {
    for (size_t column = 1; column < grid->columns; column++) {
        sheet_reading reading = read_at(call, grid, row, column);
        if (reading.cell.kind == CELL_NUMBER) {
            entry[column - 1] = reading.cell.number + 0.0;
        } else if (column < end) {
            return rules_fail_at(call, grid, row, column,
                                 reading.is_ambiguous ? MSG_AMBIGUOUS_NUMBER : MSG_RULES_GAP);
        } else if (reading.cell.kind == CELL_TEXT && !sheet_reads_as_header(call, reading)) {
            return rules_fail_at(call, grid, row, column, MSG_RULES_NOT_A_REMARK);
        }
    }
    return true;
}

static bool read_rows(sheet_call *call, rules_values *out) {
    const rules_grid *grid = &out->grid;
    double *entry = rules_alloc(call, grid->rows * grid->columns, sizeof *entry);
    out->name = entry ? rules_alloc(call, grid->rows, sizeof *out->name) : NULL;
    for (size_t row = 0; out->name && row < grid->rows; row++) {
        size_t end = end_of_numbers(call, grid, row);
        sheet_span word;
        if (end == 0) {
            continue;
        }
        if (out->count == RULES_MAX_NAMES) {
            return sheet_fail(call, SHEET_NUM, RULES_VALUES, SHEET_NONE,
                              PHRASE(MSG_RULES_TOO_MANY_NAMES, RULES_MAX_NAMES));
        }
        if (!read_word(call, out, row, &word) || !read_numbers(call, grid, row, end, entry)) {
            return false;
        }
        out->name[out->count++] = (rules_name){word, {entry, end - 1}, RULES_NO_COUNTER, false};
        entry += end - 1;
    }
    return out->name != NULL;
}

bool rules_read_values(sheet_call *call, const sheet_value *block, rules_values *out) {
    *out = (rules_values){0};
    if (block->columns < 2) {
        return sheet_fail(call, SHEET_VALUE, RULES_VALUES, SHEET_NONE,
                          PHRASE(MSG_RULES_VALUES_SHAPE));
    }
    bool ok = rules_read_grid(call, RULES_VALUES, block, &out->grid) && read_rows(call, out);
    return (call->job->work_left >= 0 || sheet_fail_status(call, ODDS_TOO_MUCH_WORK)) && ok;
}

static void write_row(const rules_name *name, sheet_cell *row) {
    row[0] = rules_cell_of(name->word);
    for (size_t i = 0; i < name->list.length; i++) {
        row[i + 1] = sheet_number(name->list.entry[i]);
    }
}

static const sheet_value *block_of(sheet_call *call, const rules_name *name, size_t count) {
    size_t longest = 1;
    for (size_t i = 0; i < count; i++) {
        longest = name[i].list.length > longest ? name[i].list.length : longest;
    }
    struct {
        sheet_result cells;
        sheet_value value;
    } *block = rules_alloc(call, 1, sizeof *block);
    rules_grid grid;
    if (!block || !rules_make_grid(call, count > 0 ? count : 1, longest + 1, &grid)) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        write_row(&name[i], grid.cell + i * grid.columns);
    }
    block->cells = (sheet_result){.cells = grid.cell, .rows = grid.rows, .columns = grid.columns};
    block->value = sheet_result_as_value(&block->cells);
    return &block->value;
}

/* A known name beside a mistyped number would pass for a heading, and keep its old value unseen. */
static bool check_headings(sheet_call *call, const rules_values *old, const rules_grid *later) {
    for (size_t row = 0; later->columns > 1 && row < later->rows; row++) {
        sheet_cell label = rules_cell_at(later, row, 0);
        sheet_reading beside = read_at(call, later, row, 1);
        if (label.kind == CELL_TEXT && beside.cell.kind == CELL_TEXT &&
            !sheet_reads_as_header(call, beside) &&
            rules_find_name(call, old, sheet_trimmed(label))) {
            return rules_fail_at(call, later, row, 1, MSG_RULES_NOT_A_REMARK);
        }
    }
    return true;
}

const sheet_value *rules_merge_values(sheet_call *call, const sheet_value *earlier,
                                      const sheet_value *later) {
    rules_values old, fresh;
    if (!rules_read_values(call, earlier, &old) || !rules_read_values(call, later, &fresh) ||
        !check_headings(call, &old, &fresh.grid)) {
        return NULL;
    }
    rules_name *all = rules_alloc(call, old.count + fresh.count, sizeof *all);
    if (!all) {
        return NULL;
    }
    size_t count = 0;
    for (; count < old.count; count++) {
        all[count] = old.name[count];
    }
    for (size_t i = 0; i < fresh.count; i++) {
        const rules_name *replaced = rules_find_name(call, &old, fresh.name[i].word);
        all[replaced ? (size_t)(replaced - old.name) : count++] = fresh.name[i];
    }
    return block_of(call, all, count);
}
