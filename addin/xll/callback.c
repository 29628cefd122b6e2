#include "xll/callback.h"

#include "sheet/text/unicode.h"

#include <string.h>
#include <windows.h>

/* Set before any function is registered, and only read afterwards. */
static xll_callback *host;

/* For a host whose callback is not in its main module. */
void XLL_CALL SetExcel12EntryPt(xll_callback *callback) {
    host = callback;
}

bool xll_find_host(void) {
    if (!host) {
        FARPROC found = GetProcAddress(GetModuleHandleW(NULL), "MdCallBack12");
        host = (xll_callback *)(void (*)(void))found;
    }
    return host != NULL;
}

bool xll_ask(int service, xll_value *operands, size_t count, xll_value *answer) {
    xll_value *pointers[XLL_MOST_OPERANDS] = {NULL};
    for (size_t i = 0; i < count; i++) {
        pointers[i] = &operands[i];
    }
    return host && host(service, (int)count, pointers, answer) == 0;
}

xll_value xll_start_text(xll_text *text) {
    text->units[0] = text->units[1] = 0;
    return (xll_value){.text = text->units, .type = XLL_TEXT};
}

/* The catalogue compiler has checked that each function's text fits. */
void xll_append(xll_text *to, const char *utf8) {
    size_t bytes = strlen(utf8), length = to->units[0];
    if (length + bytes <= XLL_TEXT_ROOM) {
        length += sheet_utf8_to_utf16(utf8, bytes, to->units + 1 + length);
        to->units[0] = (uint16_t)length;
        to->units[1 + length] = 0;
    }
}
