#include "sheet/check/reference.h"

enum { NOT_GIVEN = -1, LETTERS = 26, MOST_LETTERS = 3, MOST_DIGITS = 8 };

/* One end of a range. */
typedef struct {
    check_place place;
    bool is_relative;
} corner;

/* Where `mark` last stands outside quotation marks, or the text's length. */
static size_t find_mark(sheet_span text, uint16_t mark) {
    size_t found = text.length;
    bool is_quoted = false;
    for (size_t i = 0; i < text.length; i++) {
        is_quoted ^= text.at[i] == '\'';
        found = !is_quoted && text.at[i] == mark ? i : found;
    }
    return found;
}

static sheet_span before(sheet_span text, size_t at) {
    return (sheet_span){text.at, at};
}

static sheet_span after(sheet_span text, size_t at) {
    return (sheet_span){text.at + at + 1, text.length - at - 1};
}

/* Inside quotation marks, an apostrophe is doubled. */
static bool spells(sheet_span word, sheet_span name) {
    if (word.length >= 2 && word.at[0] == '\'') {
        word = (sheet_span){word.at + 1, word.length - 2};
    }
    size_t at = 0, matched = 0;
    while (at < word.length && matched < name.length &&
           sheet_fold(word.at[at]) == sheet_fold(name.at[matched])) {
        at += name.at[matched++] == '\'' ? 2 : 1;
    }
    return at == word.length && matched == name.length;
}

/* Takes a sheet's name and its dot off the front of `word`, if they are there. */
static bool take_sheet(const check_workbook *book, sheet_span *word, int32_t *sheet) {
    size_t dot = find_mark(*word, '.');
    if (dot == word->length) {
        return true;
    }
    sheet_span name = before(*word, dot);
    name = name.length > 0 && name.at[0] == '$' ? after(name, 0) : name;
    for (size_t i = 0; i < book->sheet_count; i++) {
        if (spells(name, book->sheets[i])) {
            *sheet = (int32_t)i;
            *word = after(*word, dot);
            return true;
        }
    }
    return false;
}

/* A column's letters or a row's digits, from 0, with the $ before them. */
static int32_t take_index(sheet_span *word, bool of_column, corner *into) {
    size_t start = word->length > 0 && word->at[0] == '$', at = start;
    int32_t index = 0;
    for (; at < word->length && at - start < (of_column ? MOST_LETTERS : MOST_DIGITS); at++) {
        uint16_t unit = word->at[at];
        if (of_column ? unit < 'A' || unit > 'Z' : !sheet_is_digit(unit)) {
            break;
        }
        index = of_column ? index * LETTERS + unit - 'A' + 1 : index * 10 + unit - '0';
    }
    if (index == 0) {
        return NOT_GIVEN;
    }
    into->is_relative |= start == 0;
    *word = after(*word, at - 1);
    return index - 1;
}

static bool read_corner(const check_workbook *book, int32_t sheet, sheet_span word, corner *out) {
    *out = (corner){.place.sheet = sheet};
    if (!take_sheet(book, &word, &out->place.sheet)) {
        return false;
    }
    out->place.column = take_index(&word, true, out);
    out->place.row = take_index(&word, false, out);
    return word.length == 0 && out->place.column < book->columns && out->place.row < book->rows;
}

/* From one index to another, in either order. With neither, it is the sheet's whole `extent`. */
static bool find_extent(int32_t one, int32_t other, int32_t extent, int32_t *first,
                        int32_t *count) {
    *first = one == NOT_GIVEN ? 0 : one < other ? one : other;
    *count = one == NOT_GIVEN ? extent : (one < other ? other : one) - *first + 1;
    return (one == NOT_GIVEN) == (other == NOT_GIVEN);
}

bool check_read_cells(const check_workbook *book, int32_t sheet, sheet_span word,
                      check_cells *out) {
    size_t colon = find_mark(word, ':');
    bool is_range = colon < word.length;
    corner from, to;
    if (!read_corner(book, sheet, before(word, colon), &from) ||
        !read_corner(book, from.place.sheet, is_range ? after(word, colon) : word, &to)) {
        return false;
    }
    check_area area = {.first.sheet = from.place.sheet};
    int given = (from.place.column != NOT_GIVEN) + (from.place.row != NOT_GIVEN);
    if (given < (is_range ? 1 : 2) ||
        !find_extent(from.place.column, to.place.column, book->columns, &area.first.column,
                     &area.columns) ||
        !find_extent(from.place.row, to.place.row, book->rows, &area.first.row, &area.rows)) {
        return false;
    }
    *out = (check_cells){area, is_range, from.is_relative || to.is_relative,
                         from.place.sheet != to.place.sheet};
    return true;
}

/* A sheet's own name hides the workbook's. */
static const check_name *look_up(const check_workbook *book, int32_t sheet, sheet_span word) {
    const check_name *found = NULL;
    for (size_t i = 0; i < book->name_count; i++) {
        const check_name *name = &book->names[i];
        bool is_nearer = name->sheet == sheet || (name->sheet == CHECK_ALL_SHEETS && !found);
        if (is_nearer && name->name.length == word.length && spells(word, name->name)) {
            found = name;
        }
    }
    return found;
}

/* A name may hold a dot too. */
const check_name *check_find_name(const check_workbook *book, int32_t sheet, sheet_span word) {
    const check_name *found = look_up(book, sheet, word);
    return found || !take_sheet(book, &word, &sheet) ? found : look_up(book, sheet, word);
}
