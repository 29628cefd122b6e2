#include "calc/menu/view.h"

/* A view's state is "zoom;active sheet;tw:width;" and a field for each sheet, which begins with its
 * cursor as "column/row/", or with plus signs far down the sheet. */
enum { ACTIVE_SHEET_FIELD = 1, FIRST_SHEET_FIELD = 3, LARGEST_INDEX = 1 << 26 };

calc_view calc_view_of(calc_office *office, uno_Interface *document) {
    uno_Interface *controller = CALC_OBJECT(office, document, "frame.XModel::getCurrentController");
    return (calc_view){
        .controller = controller,
        .state = calc_call(office, controller, "frame.XController::getViewData"),
        .selection = calc_call(office, controller, "view.XSelectionSupplier::getSelection"),
    };
}

static size_t find_field(sheet_span state, int32_t field) {
    size_t at = 0;
    for (; at < state.length && field > 0; at++) {
        field -= state.at[at] == ';';
    }
    return at;
}

/* Passes the mark after it too. */
static bool take_index(sheet_span state, size_t *at, int32_t *index) {
    size_t start = *at;
    for (*index = 0; *at < state.length && sheet_is_digit(state.at[*at]) && *index < LARGEST_INDEX;
         ++*at) {
        *index = *index * 10 + state.at[*at] - '0';
    }
    return (*at)++ > start;
}

bool calc_find_cursor(const calc_view *view, check_place *place) {
    sheet_span state = calc_as_text(view->state);
    size_t at = find_field(state, ACTIVE_SHEET_FIELD);
    if (!take_index(state, &at, &place->sheet)) {
        return false;
    }
    at = find_field(state, FIRST_SHEET_FIELD + place->sheet);
    return take_index(state, &at, &place->column) && take_index(state, &at, &place->row);
}

static uno_Interface *frame_of(calc_office *office, const calc_view *view) {
    return CALC_OBJECT(office, view->controller, "frame.XController::getFrame");
}

static bool is_at(calc_office *office, const calc_view *view, check_place place) {
    calc_view now = {.state =
                         calc_call(office, view->controller, "frame.XController::getViewData")};
    check_place at;
    return calc_find_cursor(&now, &at) && at.sheet == place.sheet && at.column == place.column &&
           at.row == place.row;
}

bool calc_go_to(calc_office *office, calc_view *view, uno_Interface *cell, check_place place) {
    uno_Interface *window =
        CALC_OBJECT(office, frame_of(office, view), "frame.XFrame::getContainerWindow");
    if (!calc_as_integer(calc_call(office, window, "awt.XWindow2::isVisible"))) {
        return false;
    }
    if (!is_at(office, view, place)) {
        view->has_moved = true;
        calc_call(office, view->controller, "view.XSelectionSupplier::select",
                  calc_value(office, typelib_TypeClass_INTERFACE, &cell));
    }
    return is_at(office, view, place);
}

void calc_recalculate(calc_office *office, const calc_view *view) {
    calc_call(office, calc_create(office, "com.sun.star.frame.DispatchHelper"),
              "frame.XDispatchHelper::executeDispatch", frame_of(office, view),
              calc_ascii(office, ".uno:Calculate"), calc_ascii(office, ""), 0);
}

/* The state holds each sheet's cursor and scrolling, but no selection larger than a cell. */
void calc_restore_view(calc_office *office, const calc_view *view) {
    if (!view->has_moved) {
        return;
    }
    calc_call(office, view->controller, "frame.XController::restoreViewData", view->state);
    if (!calc_call(office, calc_as_object(view->selection), "table.XCell::getType")) {
        calc_call(office, view->controller, "view.XSelectionSupplier::select", view->selection);
    }
}
