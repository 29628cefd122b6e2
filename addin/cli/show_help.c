#include "cli/show.h"
#include "cli/terminal.h"
#include "sheet/formula/spell.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static void put(const char *first, const char *second, const char *third) {
    terminal_put(stdout, first);
    terminal_put(stdout, second);
    terminal_put(stdout, third);
}

void show_usage(sheet_language language) {
    terminal_put(stdout, sheet_messages[MSG_COMMAND_USAGE][language]);
    for (size_t i = 0; i < sheet_function_count; i++) {
        put("  ", sheet_functions[i].signature, "\n");
    }
}

static void put_parameter(const sheet_parameter *it, sheet_language language) {
    put("  ", it->name[SHEET_ENGLISH], "");
    if (language != SHEET_ENGLISH) {
        put(sheet_messages[MSG_BRACKET_OPENS][language], it->name[language],
            sheet_messages[MSG_BRACKET_CLOSES][language]);
    }
    /* A default of 0 is not told from one that the function decides. */
    if (it->fallback != 0 && isfinite(it->fallback)) {
        formula_digits fallback = formula_spell_number(it->fallback);
        put(" = ", fallback.text, "");
    }
    put("\n      ", it->help[language], "\n");
}

static void put_parameters(const sheet_function *function, size_t from, size_t end,
                           sheet_language language) {
    for (size_t place = from; place < end; place++) {
        put_parameter(sheet_parameter_at(function, place), language);
    }
}

static void put_function(const sheet_function *function, sheet_language language) {
    put(function->signature, "\n\n", function->help[language]);
    size_t named_end = sheet_parameter_count(function), end = named_end + function->repeated;
    terminal_put(stdout, end > 0 ? "\n\n" : "\n");
    put_parameters(function, 0, function->arguments, language);
    put_parameters(function, named_end, end, language);
    terminal_put(stdout, function->names > 0 ? sheet_messages[MSG_COMMAND_NAMES][language] : "");
    put_parameters(function, function->arguments, named_end, language);
    put(sheet_messages[MSG_COMMAND_EXAMPLE][language], function->example, "\n");
}

static bool starts_with(const char *capitals, const char *start) {
    while (*start && *capitals == toupper((unsigned char)*start)) {
        capitals++;
        start++;
    }
    return !*start;
}

bool show_function_help(const char *name, sheet_language language) {
    const sheet_function *function = sheet_find_function(name, strlen(name));
    if (function) {
        put_function(function, language);
        return true;
    }
    bool found = false;
    for (size_t i = 0; *name && i < sheet_function_count; i++) {
        if (starts_with(sheet_functions[i].name, name)) {
            put(sheet_functions[i].signature, "\n      ", sheet_functions[i].help[language]);
            terminal_put(stdout, "\n");
            found = true;
        }
    }
    return found;
}
