/* A Calc document as the workbook that sheet/check/ reads. */
#ifndef LOOTODDS_CALC_MENU_DOCUMENT_H
#define LOOTODDS_CALC_MENU_DOCUMENT_H

#include "calc/menu/view.h"
#include "calc/values.h"
#include "sheet/check/check.h"

typedef struct {
    check_workbook book; /* first, since the check hands its address back */
    calc_office *office;
    uno_Interface *sheets;
    calc_view view;
    bool is_settled; /* no cell waits to be calculated */
    calc_value_types value_types;
    sheet_span *sheet_names;
    check_name *names;
} calc_document;

/* False if it is no Calc document, or cannot be read. Close it either way. */
bool calc_open_document(calc_office *office, uno_Interface *model, sheet_language language,
                        calc_document *document);
void calc_close_document(calc_document *document);

/* The finished report, for check_free. NULL if any part could not be read. */
check_report *calc_check_document(calc_document *document);

#endif
