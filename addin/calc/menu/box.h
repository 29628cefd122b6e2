/* Shows a text over a window of LibreOffice, until the user closes it. */
#ifndef LOOTODDS_CALC_MENU_BOX_H
#define LOOTODDS_CALC_MENU_BOX_H

#include "calc/menu/office.h"

void calc_show_box(calc_office *office, uno_Interface *frame, sheet_span title, sheet_span text);

#endif
