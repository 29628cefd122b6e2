/* Builds the lists of a long-form sheet, as a formula's text, for tests and benchmarks. */
#ifndef LOOTODDS_TESTS_LONG_SHEET_H
#define LOOTODDS_TESTS_LONG_SHEET_H

#include <stdio.h>
#include <stdlib.h>

/* Ids from ROOT up are tables. */
enum { ROOT = 1000000, LONG_SHEET_LISTS = 6, LONG_SHEET_ROWS = 110000, LONG_SHEET_CELL = 24 };

typedef struct {
    double cell[LONG_SHEET_ROWS][LONG_SHEET_LISTS];
    int rows;
    char text[LONG_SHEET_ROWS * LONG_SHEET_LISTS * LONG_SHEET_CELL];
} long_sheet;

static inline void add_stack(long_sheet *sheet, int table, int entry, double rate, int group,
                             int min, int max) {
    if (sheet->rows == LONG_SHEET_ROWS) {
        abort();
    }
    const double cells[LONG_SHEET_LISTS] = {table, entry, rate, group, min, max};
    for (int list = 0; list < LONG_SHEET_LISTS; list++) {
        sheet->cell[sheet->rows][list] = cells[list];
    }
    sheet->rows++;
}

static inline void add_row(long_sheet *sheet, int table, int entry, double rate, int group) {
    add_stack(sheet, table, entry, rate, group, 1, 1);
}

/* "table",{...},"entry",{...} and so on. The sheet is then empty, and the text lasts until the
 * next. */
static inline const char *take_lists(long_sheet *sheet) {
    static const char *const NAMES[] = {"table", "entry", "rates", "groups", "min", "max"};
    char *end = sheet->text;
    for (int list = 0; list < LONG_SHEET_LISTS; list++) {
        end += snprintf(end, LONG_SHEET_CELL, "%s\"%s\",", list > 0 ? "," : "", NAMES[list]);
        for (int row = 0; row < sheet->rows; row++) {
            double cell = sheet->cell[row][list];
            *end++ = row > 0 ? ';' : '{';
            end += cell == (int)cell ? snprintf(end, LONG_SHEET_CELL, "%d", (int)cell)
                                     : snprintf(end, LONG_SHEET_CELL, "%.15g", cell);
        }
        end += snprintf(end, LONG_SHEET_CELL, "}");
    }
    sheet->rows = 0;
    return sheet->text;
}

#endif
