#include "cli/show.h"
#include "cli/terminal.h"
#include "sheet/formula/spell.h"
#include "sheet/text/unicode.h"

#include <string.h>

enum { PIECE = 256, LONGEST_QUOTE = 60 };

static const sheet_message problems[FORMULA_PROBLEMS] = {
    [FORMULA_ENDS_EARLY] = MSG_COMMAND_ENDS_EARLY,
    [FORMULA_UNEXPECTED] = MSG_COMMAND_UNEXPECTED,
    [FORMULA_FULL_WIDTH] = MSG_COMMAND_FULL_WIDTH,
    [FORMULA_UNCLOSED_TEXT] = MSG_COMMAND_UNCLOSED_TEXT,
    [FORMULA_NOT_UTF8] = MSG_COMMAND_NOT_UTF8,
    [FORMULA_NUMBER_RANGE] = MSG_COMMAND_NUMBER_RANGE,
    [FORMULA_COMMA_IN_NUMBER] = MSG_COMMAND_COMMA_IN_NUMBER,
    [FORMULA_RAGGED_ARRAY] = MSG_COMMAND_RAGGED_ARRAY,
    [FORMULA_BARE_NAME] = MSG_COMMAND_BARE_NAME,
    [FORMULA_TOO_DEEP] = MSG_COMMAND_TOO_DEEP,
    [FORMULA_NO_MEMORY] = MSG_COMMAND_NO_MEMORY,
    [FORMULA_NOT_A_CALL] = MSG_COMMAND_NOT_A_CALL,
    [FORMULA_UNKNOWN_FUNCTION] = MSG_COMMAND_UNKNOWN_FUNCTION,
    [FORMULA_TOO_MANY_ARGUMENTS] = MSG_COMMAND_TOO_MANY_ARGUMENTS,
};

/* A control character would break the table's lines and columns, or drive the terminal. */
static void put_units(FILE *to, const uint16_t *units, size_t length) {
    while (length > 0) {
        uint16_t piece[PIECE];
        size_t count = length < PIECE ? length : PIECE;
        count -= count < length && (units[count - 1] & 0xFC00) == 0xD800; /* keeps a pair whole */
        for (size_t i = 0; i < count; i++) {
            bool is_control = units[i] < 0x20 || (units[i] >= 0x7F && units[i] < 0xA0);
            piece[i] = is_control ? ' ' : units[i];
        }
        char utf8[3 * PIECE + 1];
        sheet_utf16_to_utf8(piece, count, utf8);
        terminal_put(to, utf8);
        units += count;
        length -= count;
    }
}

static void put_excerpt(const char *utf8, size_t length) {
    size_t shown = length < LONGEST_QUOTE ? length : LONGEST_QUOTE;
    while (shown > 0 && shown < length && (utf8[shown] & 0xC0) == 0x80) {
        shown--;
    }
    uint16_t units[LONGEST_QUOTE];
    put_units(stderr, units, sheet_utf8_to_utf16(utf8, shown, units));
    terminal_put(stderr, shown < length ? "..." : "");
}

/* Whether a spreadsheet that opens the output could take this text for a formula. */
static bool looks_like_formula(sheet_cell cell) {
    size_t first = 0;
    while (first < cell.length && cell.text[first] <= ' ') {
        first++;
    }
    return first < cell.length && cell.text[first] < 0x80 && strchr("=+-@\"", cell.text[first]);
}

/* Anything but a number. */
static void put_cell(sheet_cell cell) {
    if (cell.kind == CELL_ERROR) {
        terminal_put(stdout, sheet_error_name(cell.error));
    } else if (cell.kind == CELL_TEXT) {
        terminal_put(stdout, looks_like_formula(cell) ? "'" : "");
        put_units(stdout, cell.text, cell.length);
    }
}

/* Numbers and separators are gathered first: a call to the stream costs as much as a number. */
static void put_result(const sheet_result *result) {
    const sheet_cell *cells = result->cells ? result->cells : &result->cell;
    size_t rows = result->cells ? result->rows : 1, columns = result->cells ? result->columns : 1;
    char gathered[BUFSIZ], *end = gathered;
    for (size_t i = 0, column = 0; i < rows * columns; i++) {
        size_t room = sizeof gathered - (size_t)(end - gathered);
        if (cells[i].kind != CELL_NUMBER || room < 2 * sizeof(formula_digits)) {
            *end = '\0';
            terminal_put(stdout, end = gathered);
            put_cell(cells[i]);
        }
        end = cells[i].kind == CELL_NUMBER ? formula_write_number(cells[i].number, end) : end;
        column = column + 1 < columns ? column + 1 : 0;
        *end++ = column == 0 ? '\n' : '\t';
    }
    *end = '\0';
    terminal_put(stdout, gathered);
}

static void put_position(sheet_message before, size_t count, sheet_message after,
                         sheet_language language) {
    formula_digits number = formula_spell_number((double)count);
    terminal_put(stderr, sheet_messages[before][language]);
    terminal_put(stderr, number.text);
    terminal_put(stderr, sheet_messages[after][language]);
}

static void start_complaint(size_t line, sheet_language language) {
    fflush(stdout);
    terminal_put(stderr, "lootodds: ");
    if (line > 0) {
        put_position(MSG_COMMAND_LINE_OPENS, line, MSG_COMMAND_LINE_CLOSES, language);
    }
}

void show_complaint(size_t line, sheet_message what, const char *detail, sheet_language language) {
    start_complaint(line, language);
    terminal_put(stderr, sheet_messages[what][language]);
    put_excerpt(detail, strlen(detail));
    terminal_put(stderr, "\n");
}

static void put_fault(formula_fault fault, const char *formula, sheet_language language) {
    if (fault.length > 0) {
        size_t character = 1;
        for (size_t i = 0; i < fault.at; i++) {
            character += (formula[i] & 0xC0) != 0x80;
        }
        put_position(MSG_COMMAND_PLACE_OPENS, character, MSG_COMMAND_EXCERPT_OPENS, language);
        put_excerpt(formula + fault.at, fault.length);
        terminal_put(stderr, sheet_messages[MSG_COMMAND_EXCERPT_CLOSES][language]);
    }
    terminal_put(stderr, sheet_messages[problems[fault.problem]][language]);
    if (fault.problem == FORMULA_TOO_MANY_ARGUMENTS) {
        terminal_put(stderr, sheet_find_function(formula + fault.at, fault.length)->signature);
    }
}

bool show_answer(const formula_answer *answer, const char *formula, size_t line,
                 sheet_language language) {
    formula_problem problem = answer->fault.problem;
    if (problem == FORMULA_OK) {
        put_result(&answer->result);
        if (!formula_result_has_error(&answer->result)) {
            return true;
        }
    } else {
        /* So that the answers after it stay in line with their formulas. */
        bool is_name = problem == FORMULA_UNKNOWN_FUNCTION || problem == FORMULA_BARE_NAME;
        terminal_put(stdout, is_name ? "#NAME?\n" : "#VALUE!\n");
    }
    start_complaint(line, language);
    sheet_cell cause = answer->report.cause;
    if (problem != FORMULA_OK) {
        put_fault(answer->fault, formula, language);
    } else if (cause.kind == CELL_TEXT) {
        put_units(stderr, cause.text, cause.length);
    } else {
        terminal_put(stderr, sheet_messages[MSG_COMMAND_HOLDS_ERROR][language]);
    }
    terminal_put(stderr, "\n");
    return false;
}
