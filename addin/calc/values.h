/* Converts between UNO's `any` and the sheet's cells. */
#ifndef LOOTODDS_CALC_VALUES_H
#define LOOTODDS_CALC_VALUES_H

#include "calc/uno.h"
#include "sheet/catalogue.h"
#include "sheet/value.h"

/* One way of holding a table: a sequence of rows, each a sequence of cells. */
typedef struct {
    calc_type *table, *row;
} calc_table_type;

/* Looked up once, since finding a type by name takes a lock and a hash. */
typedef struct {
    calc_type *number, *text;
    calc_table_type numbers, mixed;
} calc_value_types;

void calc_value_types_find(calc_value_types *types);
void calc_value_types_release(calc_value_types *types);

/* com.sun.star.lang.Locale */
typedef struct {
    rtl_uString *language, *country, *variant;
} calc_locale;

sheet_language calc_language_of(const calc_locale *locale);

/* From the code of an error in one of Calc's cells. */
sheet_cell calc_read_error(int code);

/* Borrows from `any`: a range is read in place, however large. */
void calc_read_argument(const calc_value_types *types, const uno_Any *any, sheet_value *value);

/* Constructs `any`. A result that there is no memory for becomes #NUM!. */
void calc_write_result(const calc_value_types *types, const sheet_result *result, uno_Any *any);

#endif
