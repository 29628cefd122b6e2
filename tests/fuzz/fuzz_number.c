/* The reader of numbers stored as text, against the C library where that can read them too. */
#include "fuzz/fuzzer.h"
#include "sheet/text/format.h"
#include "sheet/text/header.h"
#include "sheet/text/number.h"
#include "sheet/text/unicode.h"

#include <math.h>
#include <string.h>

static sheet_text_form read_ascii(const char *text, double *number) {
    uint16_t units[sizeof(sheet_figure)];
    size_t length = sheet_utf8_to_utf16(text, strlen(text), units);
    return sheet_read_number((sheet_span){units, length}, number);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    uint16_t *units = malloc((size + 1) * sizeof *units);
    REQUIRE(text && units);
    memcpy(text, data, size);
    sheet_span span = sheet_trim((sheet_span){units, sheet_utf8_to_utf16(text, size, units)});
    double number = NAN, again = NAN;
    sheet_text_form form = sheet_read_number(span, &number);
    if (form == TEXT_NUMBER || form == TEXT_SHARE) {
        REQUIRE(isfinite(number) && !sheet_is_header(span));
        char *end = NULL;
        double plain = strtod(text, &end);
        REQUIRE(end != text + size || plain == number);
        REQUIRE(read_ascii(sheet_format_exactly(number).text, &again) == TEXT_NUMBER);
        REQUIRE(again == number);
    }
    free(units);
    free(text);
    return 0;
}
