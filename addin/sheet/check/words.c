#include "sheet/check/words.h"

#include "sheet/check/builtins.h"
#include "sheet/text/format.h"
#include "sheet/text/unicode.h"

#include <stdlib.h>
#include <string.h>

/* As Calc shows a number. The others are lengths that suit a message box. */
enum { DIGITS = 15, LONGEST_FORMULA = 120, LONGEST_QUOTATION = 40, LETTERS = 26 };

void check_text_free(check_text *text) {
    free(text->units);
    *text = (check_text){0};
}

int check_compare_texts(const check_text *one, const check_text *other) {
    if (one->length != other->length || one->length == 0) {
        return (one->length > other->length) - (one->length < other->length);
    }
    return memcmp(one->units, other->units, one->length * sizeof *one->units);
}

static bool make_room(check_text *text, size_t units) {
    if (text->length + units >= text->room) {
        size_t room = 2 * (text->length + units) + 1;
        uint16_t *grown = realloc(text->units, room * sizeof *grown);
        if (!grown) {
            return false;
        }
        text->units = grown;
        text->room = room;
    }
    return true;
}

void check_put(check_text *to, sheet_span span) {
    if (span.length > 0 && make_room(to, span.length)) {
        memcpy(to->units + to->length, span.at, span.length * sizeof *span.at);
        to->length += span.length;
    }
}

static void put_unit(check_text *to, int unit) {
    check_put(to, (sheet_span){&(uint16_t){(uint16_t)unit}, 1});
}

static void put_bytes(check_text *to, const char *text, size_t bytes) {
    if (make_room(to, bytes)) {
        to->length += sheet_utf8_to_utf16(text, bytes, to->units + to->length);
    }
}

void check_put_utf8(check_text *to, const char *text) {
    put_bytes(to, text, strlen(text));
}

void check_put_break(check_text *to) {
    check_put_utf8(to, to->length > 0 ? "\n\n" : "");
}

void check_put_formula(check_text *to, sheet_span formula, size_t most) {
    static const uint16_t PREFIX[] = {'_', 'X', 'L', 'L', '.'};
    size_t prefix = sizeof PREFIX / sizeof *PREFIX;
    size_t end = sheet_utf16_clip(formula.at, formula.length, most);
    uint16_t quote = 0;
    for (size_t i = 0; i < end; i++) {
        if (!quote) {
            sheet_span rest = {formula.at + i, formula.length - i};
            i += rest.length - check_without_analysis(rest).length;
        }
        uint16_t unit = formula.at[i] < ' ' ? ' ' : formula.at[i];
        if (quote || unit == '"' || unit == '\'') {
            quote = unit == quote ? 0 : quote ? quote : unit;
            put_unit(to, unit);
        } else if (i + prefix <= formula.length &&
                   memcmp(formula.at + i, PREFIX, sizeof PREFIX) == 0) {
            i += prefix - 1;
        } else {
            put_unit(to, unit == ';' ? ',' : unit == '|' ? ';' : unit);
        }
    }
    check_put_utf8(to, end < formula.length ? "…" : "");
}

static void put_sheet(check_text *to, sheet_span name) {
    bool is_plain = name.length > 0 && !sheet_is_digit(name.at[0]);
    for (size_t i = 0; i < name.length; i++) {
        uint16_t unit = sheet_fold(name.at[i]);
        is_plain &=
            unit >= 0x80 || unit == '_' || sheet_is_digit(unit) || (unit >= 'a' && unit <= 'z');
    }
    check_put_utf8(to, is_plain ? "" : "'");
    for (size_t i = 0; i < name.length; i++) {
        check_put_utf8(to, name.at[i] == '\'' ? "'" : "");
        put_unit(to, name.at[i]);
    }
    check_put_utf8(to, is_plain ? "!" : "'!");
}

static void put_column(check_text *to, int32_t column) {
    if (column >= LETTERS) {
        put_column(to, column / LETTERS - 1);
    }
    put_unit(to, 'A' + column % LETTERS);
}

static void put_number(check_text *to, double number) {
    check_put_utf8(to, sheet_format(number, DIGITS).text);
}

static void put_cell(check_text *to, const check_workbook *book, sheet_cell cell) {
    if (cell.kind == CELL_NUMBER) {
        put_number(to, cell.number);
    } else if (cell.kind == CELL_ERROR && cell.error >= CHECK_FIRST_CALC_ERROR) {
        check_put_utf8(to, "Err:");
        put_number(to, cell.error);
    } else if (cell.kind == CELL_ERROR) {
        check_put_utf8(to, sheet_error_name(cell.error));
    } else if (cell.kind == CELL_TEXT && cell.length > 0) {
        sheet_span start = {cell.text, sheet_utf16_clip(cell.text, cell.length, LONGEST_QUOTATION)};
        check_put_message(to, book, MSG_QUOTE_OPENS, NULL);
        check_put(to, start);
        check_put_utf8(to, start.length < cell.length ? "…" : "");
        check_put_message(to, book, MSG_QUOTE_CLOSES, NULL);
    } else {
        check_put_message(to, book, MSG_BLANK, NULL);
    }
}

void check_put_filling(check_text *to, const check_workbook *book, check_filling filling) {
    if (filling.utf8) {
        check_put_utf8(to, filling.utf8);
    } else if (filling.text) {
        check_put(to, *filling.text);
    } else if (filling.formula) {
        check_put_formula(to, *filling.formula, LONGEST_FORMULA);
    } else if (filling.place) {
        put_sheet(to, book->sheets[filling.place->sheet]);
        put_column(to, filling.place->column);
        put_number(to, filling.place->row + 1);
    } else if (filling.cell) {
        put_cell(to, book, *filling.cell);
    } else if (filling.parameter) {
        const char *const *name = filling.parameter->name;
        check_put_utf8(to, name[SHEET_ENGLISH]);
        if (book->language != SHEET_ENGLISH) {
            check_put_message(to, book, MSG_BRACKET_OPENS, NULL);
            check_put_utf8(to, name[book->language]);
            check_put_message(to, book, MSG_BRACKET_CLOSES, NULL);
        }
    }
}

/* The catalogue's compiler has checked that every brace opens a placeholder. */
void check_put_message(check_text *to, const check_workbook *book, sheet_message id,
                       const check_filling *fillings) {
    const char *text = sheet_messages[id][book->language];
    for (const char *brace; fillings && (brace = strchr(text, '{')) != NULL;
         text = strchr(brace, '}') + 1) {
        put_bytes(to, text, (size_t)(brace - text));
        check_put_filling(to, book, fillings[brace[1] - '0']);
    }
    check_put_utf8(to, text);
}
