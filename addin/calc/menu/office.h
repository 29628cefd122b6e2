/* Calls into LibreOffice, through binary UNO.
 *
 * A method is named as "table.XCell::getError", after com.sun.star. What it returns is held by the
 * office until calc_release. A call on NULL, on an object without that interface, or that throws,
 * gives NULL, so that calls can be chained with one test at the end. */
#ifndef LOOTODDS_CALC_MENU_OFFICE_H
#define LOOTODDS_CALC_MENU_OFFICE_H

#include "calc/uno.h"
#include "sheet/text/span.h"

typedef struct calc_held calc_held;

typedef struct {
    uno_Interface *services; /* LibreOffice's service manager */
    calc_held *held;         /* the latest */
    size_t failures;         /* calls that gave NULL for one of those reasons */
} calc_office;

/* Lets go of all that was held after `mark`, an earlier value of `held`. */
void calc_release(calc_office *office, const calc_held *mark);

/* The arguments are an `int` for a boolean, an enum or an integer, a `const uno_Any *` for a string
 * or an `any`, and a `uno_Interface *` of any type. A sequence is always empty, and is left out. */
const uno_Any *calc_call(calc_office *office, uno_Interface *object, const char *method, ...);

/* The same, for a method that returns an object. */
#define CALC_OBJECT(...) calc_as_object(calc_call(__VA_ARGS__))

uno_Interface *calc_create(calc_office *office, const char *service);

/* From a collection. */
int32_t calc_count(calc_office *office, uno_Interface *collection);
uno_Interface *calc_item(calc_office *office, uno_Interface *collection, int32_t index);

const uno_Any *calc_property(calc_office *office, uno_Interface *object, const char *name);
void calc_set_property(calc_office *office, uno_Interface *object, const char *name,
                       const uno_Any *value);

/* Values to pass, held by the office. */
const uno_Any *calc_text(calc_office *office, sheet_span text);
const uno_Any *calc_ascii(calc_office *office, const char *text);
const uno_Any *calc_value(calc_office *office, typelib_TypeClass kind, void *value);

/* Each gives NULL, 0 or no text for a value of another type. */
uno_Interface *calc_as_object(const uno_Any *any);
int32_t calc_as_integer(const uno_Any *any);
sheet_span calc_as_text(const uno_Any *any);
const void *calc_as_struct(const uno_Any *any);

/* The elements of a sequence, or NULL with a count of 0. */
const void *calc_as_sequence(const uno_Any *any, size_t *count);

static inline sheet_span calc_span_of(const rtl_uString *text) {
    return (sheet_span){(const uint16_t *)text->buffer, (size_t)text->length};
}

/* com.sun.star.beans.NamedValue */
typedef struct {
    rtl_uString *name;
    uno_Any value;
} calc_named_value;

#endif
