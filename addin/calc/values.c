#include "calc/values.h"

#include <math.h>
#include <string.h>

/* Calc holds an error as a quiet NaN with its code in the low bits. Throwing an exception instead
 * would show Err:502, and could not mark one cell of a table. */
static const uint64_t QUIET_NAN = UINT64_C(0x7FF8000000000000), ERROR_BITS = 0xFFFF;

/* Calc's other codes are all above 500, clear of Excel's, and pass through as they are. */
enum { CALC_FIRST_ERROR = 501 };
static const struct {
    int sheet, calc;
} ERRORS[] = {{SHEET_NUM, 503},  {SHEET_VALUE, 519}, {SHEET_NULL, 521}, {SHEET_REF, 524},
              {SHEET_NAME, 525}, {SHEET_DIV0, 532},  {SHEET_NA, 32767}};
enum { ERROR_KINDS = sizeof ERRORS / sizeof *ERRORS };

void calc_value_types_find(calc_value_types *types) {
    *types = (calc_value_types){
        .number = calc_type_named(typelib_TypeClass_DOUBLE, "double"),
        .text = calc_type_named(typelib_TypeClass_STRING, "string"),
        .numbers = {calc_type_named(typelib_TypeClass_SEQUENCE, "[][]double"),
                    calc_type_named(typelib_TypeClass_SEQUENCE, "[]double")},
        .mixed = {calc_type_named(typelib_TypeClass_SEQUENCE, "[][]any"),
                  calc_type_named(typelib_TypeClass_SEQUENCE, "[]any")},
    };
}

void calc_value_types_release(calc_value_types *types) {
    calc_type *all[] = {types->number,      types->text,        types->numbers.table,
                        types->numbers.row, types->mixed.table, types->mixed.row};
    for (size_t i = 0; i < sizeof all / sizeof(calc_type *); i++) {
        typelib_typedescriptionreference_release(all[i]);
    }
}

sheet_language calc_language_of(const calc_locale *locale) {
    bool is_chinese = rtl_ustr_ascii_compare(locale->language->buffer, "zh") == 0;
    return is_chinese ? SHEET_CHINESE : SHEET_ENGLISH;
}

sheet_cell calc_read_error(int code) {
    for (size_t i = 0; i < ERROR_KINDS; i++) {
        if (ERRORS[i].calc == code) {
            return sheet_error(ERRORS[i].sheet);
        }
    }
    return sheet_error(code >= CALC_FIRST_ERROR ? code : SHEET_NUM);
}

static sheet_cell read_number(double number) {
    if (!isunordered(number, number)) {
        return sheet_number(number);
    }
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return calc_read_error((int)(bits & ERROR_BITS));
}

/* A blank in a range arrives as empty text. */
static sheet_cell read_text(const rtl_uString *text) {
    if (text->length == 0) {
        return (sheet_cell){.kind = CELL_EMPTY};
    }
    return sheet_text((const uint16_t *)text->buffer, (size_t)text->length);
}

/* Calc sends void, double and string. The rest come from macros that call the service. */
static sheet_cell read_cell(const uno_Any *any) {
    switch (any->pType->eTypeClass) {
    case typelib_TypeClass_DOUBLE:
        return read_number(*(const double *)any->pData);
    case typelib_TypeClass_STRING:
        return read_text(*(rtl_uString *const *)any->pData);
    case typelib_TypeClass_VOID:
        return (sheet_cell){.kind = CELL_EMPTY};
    case typelib_TypeClass_BOOLEAN:
        return sheet_number(*(const sal_Bool *)any->pData != 0);
    case typelib_TypeClass_BYTE:
        return sheet_number(*(const int8_t *)any->pData);
    case typelib_TypeClass_SHORT:
        return sheet_number(*(const int16_t *)any->pData);
    case typelib_TypeClass_LONG:
        return sheet_number(*(const int32_t *)any->pData);
    default:
        return sheet_error(SHEET_VALUE);
    }
}

static sheet_cell read_range(const sheet_value *range, size_t row, size_t column) {
    uno_Sequence *const *rows = range->source;
    const uno_Any *cells = calc_elements(rows[row]);
    /* Only a macro can send rows of unequal length. */
    if ((size_t)rows[row]->nElements != range->columns) {
        return sheet_error(SHEET_VALUE);
    }
    return read_cell(&cells[column]);
}

void calc_read_argument(const calc_value_types *types, const uno_Any *any, sheet_value *value) {
    if (any->pType->eTypeClass == typelib_TypeClass_SEQUENCE &&
        typelib_typedescriptionreference_equals(any->pType, types->mixed.table)) {
        uno_Sequence *table = *(uno_Sequence *const *)any->pData;
        uno_Sequence *const *rows = calc_elements(table);
        if (table->nElements > 0 && rows[0]->nElements > 0) {
            *value = (sheet_value){.read = read_range,
                                   .source = rows,
                                   .rows = (size_t)table->nElements,
                                   .columns = (size_t)rows[0]->nElements};
            return;
        }
    }
    *value = (sheet_value){.cell = read_cell(any), .rows = 1, .columns = 1};
}

static double error_as_number(int error) {
    uint64_t bits = QUIET_NAN | ((uint64_t)error & ERROR_BITS);
    for (size_t i = 0; i < ERROR_KINDS; i++) {
        if (ERRORS[i].sheet == error) {
            bits = QUIET_NAN | (uint64_t)ERRORS[i].calc;
        }
    }
    double nan;
    memcpy(&nan, &bits, sizeof nan);
    return nan;
}

static bool is_numeric(sheet_cell cell) {
    return cell.kind == CELL_NUMBER || cell.kind == CELL_ERROR;
}

static double as_number(sheet_cell cell) {
    return cell.kind == CELL_ERROR ? error_as_number(cell.error) : cell.number;
}

static void write_cell(const calc_value_types *types, sheet_cell cell, uno_Any *any) {
    if (is_numeric(cell)) {
        double number = as_number(cell);
        uno_type_any_construct(any, &number, types->number, NULL);
        return;
    }
    rtl_uString *text = NULL;
    if (cell.kind == CELL_TEXT && cell.length > 0) {
        rtl_uString_newFromStr_WithLength(&text, (const sal_Unicode *)cell.text,
                                          (sal_Int32)cell.length);
    } else {
        rtl_uString_new(&text);
    }
    if (!text) {
        write_cell(types, sheet_error(SHEET_NUM), any);
        return;
    }
    uno_type_any_construct(any, &text, types->text, NULL);
    rtl_uString_release(text);
}

static void fill_numbers(const sheet_cell *cells, size_t columns, double *row) {
    for (size_t i = 0; i < columns; i++) {
        row[i] = as_number(cells[i]);
    }
}

static void fill_mixed(const calc_value_types *types, const sheet_cell *cells, size_t columns,
                       uno_Any *row) {
    for (size_t i = 0; i < columns; i++) {
        uno_any_destruct(&row[i], NULL);
        write_cell(types, cells[i], &row[i]);
    }
}

/* A table of doubles is a third of the size of a table of `any`, and quicker for Calc to read. */
static const calc_table_type *table_type_for(const calc_value_types *types,
                                             const sheet_result *result) {
    for (size_t i = 0; i < result->rows * result->columns; i++) {
        if (!is_numeric(result->cells[i])) {
            return &types->mixed;
        }
    }
    return &types->numbers;
}

/* The rows of a new table are empty sequences; each is replaced by a filled one. */
static bool fill_table(const calc_value_types *types, const calc_table_type *type,
                       const sheet_result *result, uno_Sequence **rows) {
    for (size_t i = 0; i < result->rows; i++) {
        uno_Sequence *row = NULL;
        if (!uno_type_sequence_construct(&row, type->row, NULL, (sal_Int32)result->columns, NULL)) {
            return false;
        }
        uno_type_destructData(&rows[i], type->row, NULL);
        rows[i] = row;
        const sheet_cell *cells = &result->cells[i * result->columns];
        if (type == &types->numbers) {
            fill_numbers(cells, result->columns, calc_elements(row));
        } else {
            fill_mixed(types, cells, result->columns, calc_elements(row));
        }
    }
    return true;
}

static bool write_table(const calc_value_types *types, const sheet_result *result, uno_Any *any) {
    const calc_table_type *type = table_type_for(types, result);
    uno_Sequence *table = NULL;
    if (result->rows > INT32_MAX || result->columns > INT32_MAX ||
        !uno_type_sequence_construct(&table, type->table, NULL, (sal_Int32)result->rows, NULL)) {
        return false;
    }
    bool filled = fill_table(types, type, result, calc_elements(table));
    if (filled) {
        uno_type_any_construct(any, &table, type->table, NULL);
    }
    uno_type_destructData(&table, type->table, NULL);
    return filled;
}

void calc_write_result(const calc_value_types *types, const sheet_result *result, uno_Any *any) {
    if (!result->cells) {
        write_cell(types, result->cell, any);
    } else if (!write_table(types, result, any)) {
        write_cell(types, sheet_error(SHEET_NUM), any);
    }
}
