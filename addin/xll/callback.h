/* Asking the host for its services. */
#ifndef LOOTODDS_XLL_CALLBACK_H
#define LOOTODDS_XLL_CALLBACK_H

#include "xll/excel.h"

#include <stdbool.h>

/* Looks for the host's callback, unless it has been handed over. False if there is none. */
bool xll_find_host(void);

/* False if the host lacks the service or refuses it. `answer` may be NULL. */
bool xll_ask(int service, xll_value *operands, size_t count, xll_value *answer);

/* Text for an operand: its length, then its units, then a terminator for Windows. It has room for
 * UTF-8's three bytes a unit, which is what the conversion asks for. */
enum { XLL_TEXT_ROOM = 3 * XLL_LONGEST_OPERAND };
typedef struct {
    uint16_t units[1 + XLL_TEXT_ROOM + 1];
} xll_text;

/* Empties the text, and returns the operand that shows whatever is then appended. */
xll_value xll_start_text(xll_text *text);
void xll_append(xll_text *to, const char *utf8);

static inline xll_value xll_number(double number) {
    return (xll_value){.number = number, .type = XLL_NUMBER};
}

#endif
