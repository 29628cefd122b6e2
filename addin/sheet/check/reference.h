/* Reads the words of a formula that point into the workbook: cells and defined names. */
#ifndef LOOTODDS_SHEET_CHECK_REFERENCE_H
#define LOOTODDS_SHEET_CHECK_REFERENCE_H

#include "sheet/check/workbook.h"

typedef struct {
    check_area area;
    bool is_range; /* written with a colon, even if of one cell */
    bool is_relative, spans_sheets;
} check_cells;

/* The cells that `word` spells, as B2, $Boss.$B$2:$B$4, B:B or 2:2, in a formula on `sheet`. False
 * if it spells none. */
bool check_read_cells(const check_workbook *book, int32_t sheet, sheet_span word, check_cells *out);

/* The name that `word` spells, as Rates or Boss.Rates, or NULL. */
const check_name *check_find_name(const check_workbook *book, int32_t sheet, sheet_span word);

#endif
