/* Cells and ranges as every host hands them over, and takes them back. */
#ifndef LOOTODDS_SHEET_VALUE_H
#define LOOTODDS_SHEET_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Excel's own codes. A host may pass any other through, and gets it back unchanged. */
enum {
    SHEET_NULL = 0,
    SHEET_DIV0 = 7,
    SHEET_VALUE = 15,
    SHEET_REF = 23,
    SHEET_NAME = 29,
    SHEET_NUM = 36,
    SHEET_NA = 42
};

typedef enum {
    CELL_EMPTY,  /* an omitted argument, or a blank in a range; a lone blank cell is the number 0 */
    CELL_NUMBER, /* TRUE and FALSE arrive as 1 and 0 */
    CELL_TEXT,
    CELL_ERROR
} sheet_cell_kind;

typedef struct {
    sheet_cell_kind kind;
    uint32_t length; /* of the text, in UTF-16 units */
    union {
        double number;
        const uint16_t *text; /* no terminator */
        int error;
    };
} sheet_cell;

/* One argument: a lone cell, or a range that stays in the host's memory and is read in place. */
typedef struct sheet_value sheet_value;
struct sheet_value {
    sheet_cell cell; /* when `read` is NULL */
    sheet_cell (*read)(const sheet_value *range, size_t row, size_t column);
    const void *source; /* for `read` */
    size_t rows, columns;
};

/* One result. It owns its cells and each one's text, all from malloc, until sheet_result_free. */
typedef struct {
    sheet_cell cell;   /* when `cells` is NULL */
    sheet_cell *cells; /* an array, by rows */
    size_t rows, columns;
} sheet_result;

void sheet_result_free(sheet_result *result);

/* The result as an argument to another call. It borrows from `result`, which must not move. */
sheet_value sheet_result_as_value(const sheet_result *result);

/* A rectangle within another value, as a range. It must not move, nor must `whole`. */
typedef struct {
    sheet_value value;
    const sheet_value *whole;
    size_t row, column;
} sheet_view;

void sheet_view_of(const sheet_value *whole, size_t row, size_t column, size_t rows, size_t columns,
                   sheet_view *out);

static inline sheet_cell sheet_number(double number) {
    return (sheet_cell){.kind = CELL_NUMBER, .number = number};
}

static inline sheet_cell sheet_error(int error) {
    return (sheet_cell){.kind = CELL_ERROR, .error = error};
}

static inline sheet_cell sheet_text(const uint16_t *text, size_t length) {
    return (sheet_cell){.kind = CELL_TEXT, .length = (uint32_t)length, .text = text};
}

static inline sheet_cell sheet_cell_at(const sheet_value *value, size_t row, size_t column) {
    return value->read ? value->read(value, row, column) : value->cell;
}

/* "#NUM!" and the like. */
const char *sheet_error_name(int error);

#endif
