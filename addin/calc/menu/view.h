/* The window of a Calc document: its cursor, and the way to calculate one cell again. */
#ifndef LOOTODDS_CALC_MENU_VIEW_H
#define LOOTODDS_CALC_MENU_VIEW_H

#include "calc/menu/office.h"
#include "sheet/check/workbook.h"

typedef struct {
    uno_Interface *controller;
    const uno_Any *state, *selection; /* as they were found */
    bool has_moved;
} calc_view;

calc_view calc_view_of(calc_office *office, uno_Interface *document);

/* The active cell, which may be anywhere in the selection. False if there is none. */
bool calc_find_cursor(const calc_view *view, check_place *place);

/* Moves the cursor, which calc_restore_view undoes. False where it cannot go: on a hidden sheet, or
 * in a document with no window. */
bool calc_go_to(calc_office *office, calc_view *view, uno_Interface *cell, check_place place);

/* This is F9, which takes in the cell at the cursor. It leaves the document unmodified, and its
 * list of things to undo as it was. */
void calc_recalculate(calc_office *office, const calc_view *view);

void calc_restore_view(calc_office *office, const calc_view *view);

#endif
