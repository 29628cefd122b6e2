/* Which rows of the range are rules, and which of them make one roll. */
#include "sheet/functions/rules/source.h"
#include "sheet/read/cell.h"

enum { LABEL, IF, CHANCE, THEN };

static const uint16_t *const HEADINGS[RULES_COLUMNS] = {u"roll|判定", u"if|condition|条件",
                                                        u"chance|概率", u"then|结果"};

static bool is_filled(const rules_grid *grid, size_t row, size_t column) {
    return rules_cell_at(grid, row, column).kind != CELL_EMPTY;
}

static sheet_span text_at(const rules_grid *grid, size_t row, size_t column) {
    sheet_cell cell = rules_cell_at(grid, row, column);
    return cell.kind == CELL_TEXT ? sheet_trimmed(cell) : (sheet_span){0};
}

static size_t find_equals(sheet_span text) {
    size_t at = 0;
    while (at < text.length && sheet_fold(text.at[at]) != '=') {
        at++;
    }
    return at;
}

/* Words that no expression could be. */
static bool is_caption(sheet_call *call, const rules_source *source, size_t row, size_t column) {
    sheet_span text = text_at(&source->grid, row, column);
    sheet_span word = {text.at, rules_name_length(text)};
    return sheet_reads_as_header(call, sheet_interpret(call, rules_cell_of(text))) &&
           !rules_find_name(call, &source->values, word) && !sheet_span_is(word, u"rest");
}

/* The first row is a header for its `then` alone. Below it, a rule whose = was left out must not
 * pass for one. */
static bool is_header(sheet_call *call, const rules_source *source, size_t row, bool is_first) {
    sheet_span then = text_at(&source->grid, row, THEN);
    return then.length > 0 && find_equals(then) == then.length &&
           (is_first ||
            (is_caption(call, source, row, CHANCE) && is_caption(call, source, row, THEN)));
}

static bool check_headings(sheet_call *call, const rules_grid *grid, size_t row) {
    for (size_t column = 0; column < RULES_COLUMNS; column++) {
        for (size_t meant = 0; meant < RULES_COLUMNS; meant++) {
            if (meant != column && sheet_is_listed(text_at(grid, row, column), HEADINGS[meant])) {
                return rules_fail_at(call, grid, row, column, MSG_RULES_COLUMNS);
            }
        }
    }
    return true;
}

/* Above a header, the rows with no `then` are titles. Neither has a number for a chance. */
static bool skip_headers(sheet_call *call, rules_source *source) {
    const rules_grid *grid = &source->grid;
    bool is_first = true;
    for (size_t row = 0; row < grid->rows; row++) {
        if (sheet_interpret(call, rules_cell_at(grid, row, CHANCE)).cell.kind == CELL_NUMBER) {
            break;
        }
        if (is_filled(grid, row, THEN)) {
            if (!is_header(call, source, row, is_first)) {
                break;
            }
            if (!check_headings(call, grid, row)) {
                return false;
            }
            source->header_end = row + 1;
        }
        is_first = is_first && !is_filled(grid, row, IF) && !is_filled(grid, row, CHANCE) &&
                   !is_filled(grid, row, THEN);
    }
    return true;
}

/* Columns after the fourth are for remarks, which a second `then` is not. */
static bool check_remarks(sheet_call *call, const rules_source *source, size_t row) {
    for (size_t column = RULES_COLUMNS; column < source->grid.columns; column++) {
        sheet_span text = text_at(&source->grid, row, column);
        sheet_span target = sheet_trim((sheet_span){text.at, find_equals(text)});
        if (find_equals(text) < text.length && rules_find_name(call, &source->values, target)) {
            return rules_fail_at(call, &source->grid, row, column, MSG_RULES_THEN_IN_REMARK);
        }
    }
    return true;
}

static bool is_same_label(sheet_call *call, sheet_cell a, sheet_cell b) {
    if (a.kind == CELL_TEXT && b.kind == CELL_TEXT) {
        return rules_is_same_word(sheet_trimmed(a), sheet_trimmed(b));
    }
    a = sheet_interpret(call, a).cell;
    b = sheet_interpret(call, b).cell;
    return a.kind == CELL_NUMBER && b.kind == CELL_NUMBER && a.number == b.number;
}

static bool is_rule(const rules_grid *grid, size_t row) {
    return is_filled(grid, row, LABEL) || is_filled(grid, row, IF) ||
           is_filled(grid, row, CHANCE) || is_filled(grid, row, THEN);
}

static bool find_rolls(sheet_call *call, rules_source *source, size_t *first_row) {
    const rules_grid *grid = &source->grid;
    rules_table *table = &source->table;
    sheet_cell above = {.kind = CELL_EMPTY};
    for (size_t row = source->header_end; row < grid->rows; row++) {
        if (!check_remarks(call, source, row)) {
            return false;
        }
        if (is_rule(grid, row)) {
            sheet_cell label = rules_cell_at(grid, row, LABEL);
            table->rolls += !is_same_label(call, above, label);
            source->place[table->rows++] = row;
            first_row[table->rolls] = table->rows;
            above = label;
        }
    }
    table->first_row = first_row;
    return true;
}

bool rules_read_layout(sheet_call *call, rules_source *source) {
    const rules_grid *grid = &source->grid;
    if (!rules_read_grid(call, RULES_RULES, call->arg[RULES_RULES].value, &source->grid)) {
        return false;
    }
    if (grid->columns < RULES_COLUMNS) {
        return sheet_fail(call, SHEET_VALUE, RULES_RULES, SHEET_NONE, PHRASE(MSG_RULES_COLUMNS));
    }
    size_t *first_row = rules_alloc(call, grid->rows + 1, sizeof *first_row);
    source->place = first_row ? rules_alloc(call, grid->rows, sizeof *source->place) : NULL;
    if (!source->place || !skip_headers(call, source) || !find_rolls(call, source, first_row)) {
        return false;
    }
    if (source->table.rows == 0) {
        return sheet_fail(call, SHEET_VALUE, RULES_RULES, SHEET_NONE, PHRASE(MSG_RULES_NO_ROWS));
    }
    return source->table.rows <= RULES_MAX_ROWS ||
           sheet_fail(call, SHEET_NUM, RULES_RULES, SHEET_NONE,
                      PHRASE(MSG_RULES_TOO_MANY_ROWS, RULES_MAX_ROWS));
}
