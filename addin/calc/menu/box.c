/* A dialog rather than a message box, since a long text must scroll, and any text can be copied. */
#include "calc/menu/box.h"

/* In a dialog's units: a quarter of a letter's width, and an eighth of its height. */
enum { WIDTH = 340, MARGIN = 6, BUTTON_WIDTH = 50, BUTTON_HEIGHT = 14, LINE_HEIGHT = 9 };
enum { LETTERS_A_LINE = 90, FEWEST_LINES = 4, MOST_LINES = 26 };

/* From com.sun.star.awt: PushButtonType, VisualEffect, PosSize and Rectangle. */
enum { OK_BUTTON = 1, NO_BORDER = 0, POSITION_ALONE = 3 };
typedef struct {
    int32_t x, y, width, height;
} rectangle;

enum { FIRST_WIDE_LETTER = 0x2E80 };

static int32_t count_lines(sheet_span text) {
    int32_t lines = 1, letters = 0;
    for (size_t i = 0; i < text.length && lines < MOST_LINES; i++) {
        letters += text.at[i] >= FIRST_WIDE_LETTER ? 2 : 1;
        if (text.at[i] == '\n' || letters >= LETTERS_A_LINE) {
            lines++;
            letters = 0;
        }
    }
    return lines < FEWEST_LINES ? FEWEST_LINES : lines;
}

static void set_number(calc_office *office, uno_Interface *model, const char *name, int32_t value) {
    calc_set_property(office, model, name, calc_value(office, typelib_TypeClass_LONG, &value));
}

static void set_short(calc_office *office, uno_Interface *model, const char *name, int16_t value) {
    calc_set_property(office, model, name, calc_value(office, typelib_TypeClass_SHORT, &value));
}

static void switch_on(calc_office *office, uno_Interface *model, const char *name) {
    calc_set_property(office, model, name,
                      calc_value(office, typelib_TypeClass_BOOLEAN, &(sal_Bool){1}));
}

static uno_Interface *add_control(calc_office *office, uno_Interface *dialog, const char *service,
                                  int32_t x, int32_t y, int32_t width, int32_t height) {
    const uno_Any *name = calc_ascii(office, service);
    const uno_Any *control =
        calc_call(office, dialog, "lang.XMultiServiceFactory::createInstance", name);
    uno_Interface *model = calc_as_object(control);
    set_number(office, model, "PositionX", x);
    set_number(office, model, "PositionY", y);
    set_number(office, model, "Width", width);
    set_number(office, model, "Height", height);
    calc_call(office, dialog, "container.XNameContainer::insertByName", name, control);
    return model;
}

/* The button comes first, so that it has the focus and Enter closes the box. */
static uno_Interface *lay_out(calc_office *office, sheet_span title, sheet_span text) {
    int32_t height = LINE_HEIGHT * count_lines(text) + MARGIN;
    uno_Interface *dialog = calc_create(office, "com.sun.star.awt.UnoControlDialogModel");
    calc_set_property(office, dialog, "Title", calc_text(office, title));
    set_number(office, dialog, "Width", WIDTH + 2 * MARGIN);
    set_number(office, dialog, "Height", height + BUTTON_HEIGHT + 3 * MARGIN);

    uno_Interface *button = add_control(office, dialog, "com.sun.star.awt.UnoControlButtonModel",
                                        MARGIN + WIDTH - BUTTON_WIDTH, height + 2 * MARGIN,
                                        BUTTON_WIDTH, BUTTON_HEIGHT);
    set_short(office, button, "PushButtonType", OK_BUTTON);
    switch_on(office, button, "DefaultButton");

    uno_Interface *page = add_control(office, dialog, "com.sun.star.awt.UnoControlEditModel",
                                      MARGIN, MARGIN, WIDTH, height);
    set_short(office, page, "Border", NO_BORDER);
    switch_on(office, page, "MultiLine");
    switch_on(office, page, "ReadOnly");
    switch_on(office, page, "AutoVScroll");
    calc_set_property(office, page, "Text", calc_text(office, text));
    return dialog;
}

static void centre(calc_office *office, uno_Interface *box, uno_Interface *window) {
    const rectangle *own = calc_as_struct(calc_call(office, box, "awt.XWindow::getPosSize"));
    const rectangle *over = calc_as_struct(calc_call(office, window, "awt.XWindow::getPosSize"));
    if (own && over && own->width < over->width && own->height < over->height) {
        calc_call(office, box, "awt.XWindow::setPosSize", (over->width - own->width) / 2,
                  (over->height - own->height) / 2, 0, 0, POSITION_ALONE);
    }
}

void calc_show_box(calc_office *office, uno_Interface *frame, sheet_span title, sheet_span text) {
    uno_Interface *window = CALC_OBJECT(office, frame, "frame.XFrame::getContainerWindow");
    uno_Interface *box = calc_create(office, "com.sun.star.awt.UnoControlDialog");
    calc_call(office, box, "awt.XControl::setModel", lay_out(office, title, text));
    calc_call(office, box, "awt.XWindow::setVisible", false);
    calc_call(office, box, "awt.XControl::createPeer",
              calc_create(office, "com.sun.star.awt.Toolkit"), window);
    centre(office, box, window);
    calc_call(office, box, "awt.XDialog::execute");
    calc_call(office, box, "lang.XComponent::dispose");
}
