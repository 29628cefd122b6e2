#include "calc/menu/document.h"

#include "calc/functions.h"

#include <stdlib.h>

/* From com.sun.star: sheet.CellFlags, sheet.FormulaResult and table.CellContentType. */
enum { FORMULA_CELLS = 16, ERROR_RESULTS = 4, EMPTY_CONTENT = 0, FORMULA_CONTENT = 3 };

/* com.sun.star.table.CellRangeAddress */
typedef struct {
    int16_t sheet;
    int32_t left, top, right, bottom;
} range_address;

/* com.sun.star.beans.PropertyValue */
typedef struct {
    rtl_uString *name;
    int32_t handle;
    uno_Any value;
    int32_t state;
} property_value;

static check_area area_of(const range_address *at) {
    return at ? (check_area){{at->sheet, at->left, at->top},
                             at->right - at->left + 1,
                             at->bottom - at->top + 1}
              : (check_area){0};
}

static check_area area_of_range(calc_office *office, uno_Interface *range) {
    return area_of(
        calc_as_struct(calc_call(office, range, "sheet.XCellRangeAddressable::getRangeAddress")));
}

static uno_Interface *range_at(const calc_document *document, check_area area) {
    check_place first = area.first;
    return CALC_OBJECT(document->office, document->sheets,
                       "sheet.XCellRangesAccess::getCellRangeByPosition", first.column, first.row,
                       first.column + area.columns - 1, first.row + area.rows - 1, first.sheet);
}

static uno_Interface *cell_at(const calc_document *document, check_place place) {
    return CALC_OBJECT(document->office, document->sheets,
                       "sheet.XCellRangesAccess::getCellByPosition", place.column, place.row,
                       place.sheet);
}

static int32_t ask_cell(const calc_document *document, check_place place, const char *method) {
    return calc_as_integer(calc_call(document->office, cell_at(document, place), method));
}

/* The rectangles that a query of XCellRangesQuery finds. */
static const range_address *find_cells(calc_office *office, uno_Interface *range,
                                       const char *method, int flags, size_t *count) {
    uno_Interface *found = CALC_OBJECT(office, range, method, flags);
    return calc_as_sequence(calc_call(office, found, "sheet.XSheetCellRanges::getRangeAddresses"),
                            count);
}

static bool read_cells(check_workbook *book, check_area area, bool as_range, sheet_value *value) {
    calc_document *document = (calc_document *)book;
    const uno_Any *table =
        calc_call(document->office, range_at(document, area), "sheet.XCellRangeData::getDataArray");
    if (!table) {
        return false;
    }
    calc_read_argument(&document->value_types, table, value);
    if (!as_range) {
        sheet_cell cell = sheet_cell_at(value, 0, 0);
        bool is_blank = cell.kind == CELL_EMPTY &&
                        ask_cell(document, area.first, "table.XCell::getType") == EMPTY_CONTENT;
        *value = (sheet_value){.cell = is_blank ? sheet_number(0) : cell, .rows = 1, .columns = 1};
    }
    return true;
}

static bool find_error(check_workbook *book, check_area area, check_place *place, int *error) {
    calc_document *document = (calc_document *)book;
    *place = area.first;
    if (area.rows > 1 || area.columns > 1) {
        size_t count = 0;
        const range_address *found =
            find_cells(document->office, range_at(document, area),
                       "sheet.XCellRangesQuery::queryFormulaCells", ERROR_RESULTS, &count);
        *place = count > 0 ? area_of(found).first : *place;
    }
    int code = ask_cell(document, *place, "table.XCell::getError");
    *error = calc_read_error(code).error;
    return code != 0;
}

static check_area array_at(const calc_document *document, check_place place) {
    calc_office *office = document->office;
    uno_Interface *cursor =
        CALC_OBJECT(office, calc_item(office, document->sheets, place.sheet),
                    "sheet.XSpreadsheet::createCursorByRange", cell_at(document, place));
    calc_call(office, cursor, "sheet.XSheetCellCursor::collapseToCurrentArray");
    return area_of_range(office, cursor);
}

/* A table of values has a void for an error, which reads as a blank. */
static sheet_cell shown_at(calc_document *document, check_place place, sheet_cell read) {
    int error = 0;
    bool is_error = read.kind == CELL_EMPTY &&
                    find_error(&document->book, (check_area){place, 1, 1}, &place, &error);
    return is_error ? sheet_error(error) : read;
}

static check_formula formula_of(sheet_span text, check_place place) {
    return (check_formula){.text = text,
                           .area = {place, 1, 1},
                           .is_array = text.length > 0 && text.at[0] == '{',
                           .place = place};
}

static bool formula_at(check_workbook *book, check_place place, check_formula *formula) {
    calc_document *document = (calc_document *)book;
    sheet_value value;
    if (ask_cell(document, place, "table.XCell::getType") != FORMULA_CONTENT ||
        !read_cells(book, (check_area){place, 1, 1}, false, &value)) {
        return false;
    }
    const uno_Any *text =
        calc_call(document->office, cell_at(document, place), "table.XCell::getFormula");
    *formula = formula_of(calc_as_text(text), place);
    formula->area = formula->is_array ? array_at(document, place) : formula->area;
    formula->shown = shown_at(document, place, value.cell);
    return true;
}

/* Cells that were waiting to be calculated are settled once, so that this one comes first. */
static bool rerun(check_workbook *book, check_place place, check_listener *listener) {
    calc_document *document = (calc_document *)book;
    if (!calc_go_to(document->office, &document->view, cell_at(document, place), place)) {
        return false;
    }
    if (!document->is_settled) {
        calc_recalculate(document->office, &document->view);
        document->is_settled = true;
    }
    if (!calc_start_listening(listener)) {
        return false;
    }
    calc_recalculate(document->office, &document->view);
    calc_stop_listening();
    return true;
}

static sheet_span name_of(calc_office *office, uno_Interface *named) {
    return calc_as_text(calc_call(office, named, "container.XNamed::getName"));
}

static bool add_names(calc_document *document, uno_Interface *owner, int32_t sheet) {
    calc_office *office = document->office;
    uno_Interface *names = calc_as_object(calc_property(office, owner, "NamedRanges"));
    int32_t count = calc_count(office, names);
    check_name *grown =
        realloc(document->names, (document->book.name_count + (size_t)count + 1) * sizeof *grown);
    if (!grown) {
        return false;
    }
    document->book.names = document->names = grown;
    for (int32_t i = 0; i < count; i++) {
        uno_Interface *name = calc_item(office, names, i);
        sheet_span content = calc_as_text(calc_call(office, name, "sheet.XNamedRange::getContent"));
        grown[document->book.name_count++] = (check_name){name_of(office, name), content, sheet};
    }
    return true;
}

static bool is_open_document_format(calc_office *office, uno_Interface *model) {
    size_t count = 0;
    const property_value *it =
        calc_as_sequence(calc_call(office, model, "frame.XModel::getArgs"), &count);
    for (; count > 0; count--, it++) {
        if (sheet_span_is(calc_span_of(it->name), u"filtername")) {
            return sheet_is_listed(calc_as_text(&it->value),
                                   u"calc8|opendocument spreadsheet flat xml");
        }
    }
    return false;
}

bool calc_open_document(calc_office *office, uno_Interface *model, sheet_language language,
                        calc_document *document) {
    size_t failures = office->failures;
    *document = (calc_document){
        .book = {.language = language,
                 .is_ods = is_open_document_format(office, model),
                 .read = read_cells,
                 .find_error = find_error,
                 .formula_at = formula_at,
                 .rerun = rerun},
        .office = office,
        .sheets = CALC_OBJECT(office, model, "sheet.XSpreadsheetDocument::getSheets"),
    };
    calc_value_types_find(&document->value_types);
    check_area whole = area_of_range(office, calc_item(office, document->sheets, 0));
    document->book.columns = whole.columns;
    document->book.rows = whole.rows;

    int32_t count = calc_count(office, document->sheets);
    document->book.sheets = document->sheet_names = calloc((size_t)count + 1, sizeof(sheet_span));
    bool is_read = document->sheet_names && add_names(document, model, CHECK_ALL_SHEETS);
    for (int32_t i = 0; is_read && i < count; i++) {
        uno_Interface *sheet = calc_item(office, document->sheets, i);
        document->sheet_names[document->book.sheet_count++] = name_of(office, sheet);
        is_read = add_names(document, sheet, i);
    }
    is_read = is_read && office->failures == failures;
    document->view = calc_view_of(office, model);
    return is_read;
}

void calc_close_document(calc_document *document) {
    calc_restore_view(document->office, &document->view);
    calc_value_types_release(&document->value_types);
    free(document->sheet_names);
    free(document->names);
}

/* An array formula is in error at its first such cell. Calc pads a short answer with #N/A, while
 * one in an argument fills the whole array. */
static void find_array_error(calc_document *document, check_formula *array) {
    sheet_value values;
    if (array->shown.kind == CELL_ERROR ||
        !read_cells(&document->book, array->area, true, &values)) {
        return;
    }
    for (size_t i = 0; i < values.rows * values.columns; i++) {
        size_t row = i / values.columns, column = i % values.columns;
        check_place place = array->area.first;
        place.row += (int32_t)row;
        place.column += (int32_t)column;
        const calc_held *mark = document->office->held;
        sheet_cell shown = shown_at(document, place, sheet_cell_at(&values, row, column));
        calc_release(document->office, mark);
        if (shown.kind == CELL_ERROR && shown.error != SHEET_NA) {
            array->place = place;
            array->shown = shown;
            return;
        }
    }
}

static bool is_within(check_area area, check_place place) {
    return place.column >= area.first.column && place.column < area.first.column + area.columns &&
           place.row >= area.first.row && place.row < area.first.row + area.rows;
}

/* An array formula is added at its first cell. `array` is the last one that was met. */
static void add_cell(calc_document *document, check_report *report, check_formula formula,
                     check_area *array) {
    check_place place = formula.place;
    if (formula.is_array) {
        formula.area = *array = is_within(*array, place) ? *array : array_at(document, place);
        if (place.column != array->first.column || place.row != array->first.row) {
            return;
        }
    }
    formula.shown = shown_at(document, place, formula.shown);
    if (formula.is_array) {
        find_array_error(document, &formula);
    }
    check_add_formula(report, &formula);
}

static bool add_block(calc_document *document, check_report *report, check_area block) {
    calc_office *office = document->office;
    size_t rows = 0;
    uno_Sequence *const *texts = calc_as_sequence(
        calc_call(office, range_at(document, block), "sheet.XCellRangeFormula::getFormulaArray"),
        &rows);
    sheet_value values;
    if (!read_cells(&document->book, block, true, &values) || rows != values.rows) {
        return false;
    }
    check_area array = {0};
    for (size_t column = 0; column < values.columns; column++) {
        for (size_t row = 0; row < rows; row++) {
            rtl_uString *const *text = calc_elements(texts[row]);
            check_place place = {block.first.sheet, block.first.column + (int32_t)column,
                                 block.first.row + (int32_t)row};
            check_formula formula = formula_of(calc_span_of(text[column]), place);
            formula.shown = sheet_cell_at(&values, row, column);
            const calc_held *mark = office->held;
            add_cell(document, report, formula, &array);
            calc_release(office, mark);
        }
    }
    return true;
}

static bool add_sheet(calc_document *document, check_report *report, int32_t sheet) {
    calc_office *office = document->office;
    size_t count = 0;
    const range_address *blocks =
        find_cells(office, calc_item(office, document->sheets, sheet),
                   "sheet.XCellRangesQuery::queryContentCells", FORMULA_CELLS, &count);
    bool is_read = blocks != NULL;
    for (size_t i = 0; is_read && i < count; i++) {
        const calc_held *mark = office->held;
        is_read = add_block(document, report, area_of(&blocks[i]));
        calc_release(office, mark);
    }
    return is_read;
}

check_report *calc_check_document(calc_document *document) {
    check_report *report = check_start(&document->book);
    bool is_read = report != NULL;
    for (size_t i = 0; is_read && i < document->book.sheet_count; i++) {
        is_read = add_sheet(document, report, (int32_t)i);
    }
    if (is_read) {
        check_finish(report);
    }
    if (!is_read || report->is_incomplete) {
        check_free(report);
        return NULL;
    }
    return report;
}
