#include "sheet/value.h"

#include <stdlib.h>

static void free_text(sheet_cell cell) {
    if (cell.kind == CELL_TEXT) {
        free((void *)cell.text);
    }
}

void sheet_result_free(sheet_result *result) {
    if (result->cells) {
        for (size_t i = 0; i < result->rows * result->columns; i++) {
            free_text(result->cells[i]);
        }
        free(result->cells);
    } else {
        free_text(result->cell);
    }
    *result = (sheet_result){.rows = 1, .columns = 1};
}

static sheet_cell read_cells(const sheet_value *range, size_t row, size_t column) {
    return ((const sheet_cell *)range->source)[row * range->columns + column];
}

sheet_value sheet_result_as_value(const sheet_result *result) {
    if (!result->cells) {
        return (sheet_value){.cell = result->cell, .rows = 1, .columns = 1};
    }
    return (sheet_value){.read = read_cells,
                         .source = result->cells,
                         .rows = result->rows,
                         .columns = result->columns};
}

static sheet_cell read_view(const sheet_value *range, size_t row, size_t column) {
    const sheet_view *view = range->source;
    return sheet_cell_at(view->whole, view->row + row, view->column + column);
}

void sheet_view_of(const sheet_value *whole, size_t row, size_t column, size_t rows, size_t columns,
                   sheet_view *out) {
    *out = (sheet_view){
        {.read = read_view, .source = out, .rows = rows, .columns = columns}, whole, row, column};
}

const char *sheet_error_name(int error) {
    switch (error) {
    case SHEET_NULL:
        return "#NULL!";
    case SHEET_DIV0:
        return "#DIV/0!";
    case SHEET_VALUE:
        return "#VALUE!";
    case SHEET_REF:
        return "#REF!";
    case SHEET_NAME:
        return "#NAME?";
    case SHEET_NUM:
        return "#NUM!";
    case SHEET_NA:
        return "#N/A";
    default:
        return "#ERROR!";
    }
}
