/* ODDSSPLIT. The input is its text, then after tabs its field and its separators. */
#include "fuzz/fuzzer.h"
#include "fuzz/laws.h"
#include "sheet/text/unicode.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint16_t *units = malloc((size + 1) * sizeof *units);
    REQUIRE(units);
    size_t length = sheet_utf8_to_utf16((const char *)data, size, units);
    law_call call = {.function = sheet_find_function("ODDSSPLIT", strlen("ODDSSPLIT"))};
    for (size_t start = 0, at = 0; at <= length && call.count < call.function->arguments; at++) {
        if (at == length || units[at] == '\t') {
            call.argument[call.count++] = (sheet_value){
                .cell = sheet_text(units + start, at - start), .rows = 1, .columns = 1};
            start = at + 1;
        }
    }
    law_enforce(&call);
    free(units);
    return 0;
}
