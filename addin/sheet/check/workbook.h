/* A workbook as the check sees it. The host fills this in, and nothing here changes the workbook.
 *
 * Formulas are in the spelling of Calc's API, which is the same in every language:
 * =_XLL.COUPONEXP($'My boss'.B2:B4;;{1;2|3;4}). */
#ifndef LOOTODDS_SHEET_CHECK_WORKBOOK_H
#define LOOTODDS_SHEET_CHECK_WORKBOOK_H

#include "sheet/catalogue.h"
#include "sheet/text/span.h"

/* Calc's own errors that the check can explain. Excel's are in sheet/value.h. */
enum { CHECK_FIRST_CALC_ERROR = 500, CHECK_BAD_PARAMETERS = 504, CHECK_CIRCULAR = 522 };
enum { CHECK_BAD_INLINE_ARRAY = 539 };

/* Each counts from 0. */
typedef struct {
    int32_t sheet, column, row;
} check_place;

typedef struct {
    check_place first;
    int32_t columns, rows;
} check_area;

/* An array formula is one, over all its cells. */
typedef struct {
    sheet_span text;
    check_area area;
    bool is_array;
    check_place place; /* the cell in question */
    sheet_cell shown;  /* its value */
} check_formula;

enum { CHECK_ALL_SHEETS = -1 };

typedef struct {
    sheet_span name, content;
    int32_t sheet; /* where it holds, or CHECK_ALL_SHEETS */
} check_name;

/* Told of each call that the host makes to the add-in. */
typedef struct check_listener check_listener;
struct check_listener {
    void (*hear)(check_listener *listener, const sheet_function *function,
                 const sheet_value *arguments, size_t count);
};

/* What a callback gives must last until the check returns to the host. */
typedef struct check_workbook check_workbook;
struct check_workbook {
    sheet_language language;
    const sheet_span *sheets; /* their names */
    size_t sheet_count;
    const check_name *names;
    size_t name_count;
    int32_t columns, rows; /* of a sheet */
    bool is_ods;

    /* The cells as an add-in would get them: a range, or else the bare value of one cell. */
    bool (*read)(check_workbook *book, check_area area, bool as_range, sheet_value *value);

    /* The error of a cell in `area` that has one, and its place. False if none has. */
    bool (*find_error)(check_workbook *book, check_area area, check_place *place, int *error);

    /* False if the cell holds no formula. */
    bool (*formula_at)(check_workbook *book, check_place place, check_formula *formula);

    /* Calculates the cell again, or returns false. The listener may hear other cells' calls too. */
    bool (*rerun)(check_workbook *book, check_place place, check_listener *listener);
};

#endif
