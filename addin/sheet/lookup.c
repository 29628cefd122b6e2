#include "sheet/catalogue.h"

static bool is_named(const char *known, const char *name, size_t length) {
    for (size_t at = 0; at < length; at++) {
        bool is_small = name[at] >= 'a' && name[at] <= 'z';
        if (!known[at] || known[at] != (is_small ? name[at] - 'a' + 'A' : name[at])) {
            return false;
        }
    }
    return !known[length];
}

const sheet_function *sheet_find_function(const char *name, size_t length) {
    for (size_t i = 0; i < sheet_function_count; i++) {
        if (is_named(sheet_functions[i].name, name, length)) {
            return &sheet_functions[i];
        }
    }
    return NULL;
}
