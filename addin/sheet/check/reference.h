/* Reads the words of a formula that point into the workbook: cells and defined names. */
#ifndef LOOTODDS_SHEET_CHECK_REFERENCE_H
#define LOOTODDS_SHEET_CHECK_REFERENCE_H

#include "sheet/check/terms.h"

/* Makes `term` the cells that `word` spells, as B2, $Boss.$B$2:$B$4, B:B or 2:2, in a formula on
 * `sheet`. False if it spells none. */
bool check_read_cells(const check_workbook *book, int32_t sheet, sheet_span word, check_term *term);

/* The name that `word` spells, as Rates or Boss.Rates, or NULL. */
const check_name *check_find_name(const check_workbook *book, int32_t sheet, sheet_span word);

#endif
