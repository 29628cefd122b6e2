#include "xll/call.h"

#include "sheet/dispatch.h"
#include "xll/stop.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static atomic_int spoken = SHEET_ENGLISH;

void xll_speak(sheet_language language) {
    spoken = (int)language;
}

/* Empty text is a blank, as in Calc, which cannot tell them apart. Error codes are Excel's own. */
static sheet_cell read_cell(const xll_value *value) {
    switch (xll_type_of(value)) {
    case XLL_NUMBER:
        return sheet_number(value->number);
    case XLL_TEXT:
        return value->text && value->text[0] > 0 ? sheet_text(value->text + 1, value->text[0])
                                                 : (sheet_cell){.kind = CELL_EMPTY};
    case XLL_TRUTH:
        return sheet_number(value->integer != 0);
    case XLL_INTEGER:
        return sheet_number(value->integer);
    case XLL_ERROR:
        return sheet_error(value->integer);
    case XLL_OMITTED:
    case XLL_BLANK:
        return (sheet_cell){.kind = CELL_EMPTY};
    default:
        return sheet_error(SHEET_VALUE);
    }
}

static sheet_cell read_range(const sheet_value *range, size_t row, size_t column) {
    const xll_value *cells = range->source;
    return read_cell(&cells[row * range->columns + column]);
}

static sheet_value read_argument(const xll_value *value) {
    sheet_value lone = {.rows = 1, .columns = 1};
    if (!value) {
        return lone;
    }
    uint32_t type = xll_type_of(value);
    if (type == XLL_ARRAY && value->array.cells && value->array.rows > 0 &&
        value->array.columns > 0) {
        return (sheet_value){.read = read_range,
                             .source = value->array.cells,
                             .rows = (size_t)value->array.rows,
                             .columns = (size_t)value->array.columns};
    }
    /* Calc sends a reference to one blank cell as 0, and a workbook must mean the same in both. */
    lone.cell = type == XLL_BLANK ? sheet_number(0) : read_cell(value);
    return lone;
}

/* With its length. An empty cell is written as empty text, since Excel shows a blank as 0. */
static size_t text_units(sheet_cell cell) {
    if (cell.kind == CELL_TEXT) {
        return 1 + (size_t)cell.length;
    }
    return cell.kind == CELL_EMPTY;
}

static xll_value write_cell(sheet_cell cell, uint16_t **room) {
    if (cell.kind == CELL_NUMBER) {
        return (xll_value){.number = cell.number, .type = XLL_NUMBER};
    }
    size_t units = text_units(cell);
    if (cell.kind == CELL_ERROR || units > 1 + XLL_LONGEST_TEXT) {
        return (xll_value){.integer = cell.kind == CELL_ERROR ? cell.error : SHEET_NUM,
                           .type = XLL_ERROR};
    }
    uint16_t *text = *room;
    text[0] = (uint16_t)(units - 1);
    if (units > 1) {
        memcpy(text + 1, cell.text, (units - 1) * sizeof *text);
    }
    *room += units;
    return (xll_value){.text = text, .type = XLL_TEXT};
}

/* One block holds the value, then an array's cells, then all their text. NULL without memory. */
static xll_value *write_result(const sheet_result *result) {
    const sheet_cell *cells = result->cells ? result->cells : &result->cell;
    size_t count = result->cells ? result->rows * result->columns : 1;
    size_t first_cell = result->cells ? 1 : 0;
    uint64_t bytes = (uint64_t)(first_cell + count) * sizeof(xll_value);
    for (size_t i = 0; i < count; i++) {
        bytes += (uint64_t)text_units(cells[i]) * sizeof(uint16_t);
    }
    xll_value *block = bytes <= INT32_MAX ? malloc((size_t)bytes) : NULL;
    if (!block) {
        return NULL;
    }
    uint16_t *room = (uint16_t *)(block + first_cell + count);
    for (size_t i = 0; i < count; i++) {
        block[first_cell + i] = write_cell(cells[i], &room);
    }
    if (result->cells) {
        *block = (xll_value){.array = {block + 1, (int32_t)result->rows, (int32_t)result->columns},
                             .type = XLL_ARRAY};
    }
    block->type |= XLL_ADDIN_FREES;
    return block;
}

/* Excel passes every value that was registered, so the repeats end with the last one given. */
static size_t values_given(const sheet_function *function, const xll_value *const *arguments) {
    size_t count = sheet_most_values_in_cell(function);
    while (count > function->arguments &&
           (!arguments[count - 1] || xll_type_of(arguments[count - 1]) == XLL_OMITTED)) {
        count--;
    }
    return count;
}

xll_value *xll_call(const sheet_function *function, const xll_value *const *arguments) {
    static xll_value no_memory = {.integer = SHEET_NUM, .type = XLL_ERROR}; /* never written */

    sheet_value values[SHEET_XLL_VALUES];
    size_t count = values_given(function, arguments);
    for (size_t i = 0; i < count; i++) {
        values[i] = read_argument(arguments[i]);
    }
    sheet_result result;
    sheet_options options = {
        .language = (sheet_language)spoken, .should_stop = xll_should_stop, .spills = true};
    sheet_evaluate(function, values, count, &options, &result);
    xll_value *answer = write_result(&result);
    sheet_result_free(&result);
    return answer ? answer : &no_memory;
}

void XLL_CALL xlAutoFree12(xll_value *result) {
    if (result && result->type & XLL_ADDIN_FREES) {
        free(result);
    }
}
