#include "xll/register.h"

#include "generated/ids.h"
#include "xll/call.h"
#include "xll/callback.h"

#include <stdlib.h>

/* xlfRegister's operands. A help text for each argument follows them. */
enum {
    AT_PATH,
    AT_EXPORT,
    AT_TYPES,
    AT_NAME,
    AT_ARGUMENT_NAMES,
    AT_KIND,
    AT_CATEGORY,
    AT_SHORTCUT,
    AT_HELP_TOPIC,
    AT_DESCRIPTION,
    AT_ARGUMENT_HELP,
    MOST_OPERANDS = AT_ARGUMENT_HELP + SHEET_XLL_VALUES + 1
};
_Static_assert((int)MOST_OPERANDS <= (int)XLL_MOST_OPERANDS, "one callback takes them all");

enum { HIDDEN_FUNCTION = 0, WORKSHEET_FUNCTION = 1 };

typedef struct {
    xll_value path;
    sheet_language language;
    xll_value value[MOST_OPERANDS];
    xll_text text[MOST_OPERANDS];
} registration;

/* Excel counts how often a function is registered, and may open an add-in more than once. */
static unsigned times_registered;

/* Q is any value, with references already read. $ lets Excel call from many threads. */
static void start_registration(registration *it, const sheet_function *function, int kind) {
    for (size_t i = 0; i < MOST_OPERANDS; i++) {
        it->value[i] = xll_start_text(&it->text[i]);
    }
    it->value[AT_PATH] = (xll_value){.text = it->path.text, .type = XLL_TEXT};
    it->value[AT_KIND] = xll_number(kind);
    xll_append(&it->text[AT_EXPORT], "xll_");
    xll_append(&it->text[AT_EXPORT], function->name);
    xll_append(&it->text[AT_NAME], function->name);
    for (size_t i = 0; i <= sheet_most_values_in_cell(function); i++) {
        xll_append(&it->text[AT_TYPES], "Q");
    }
    xll_append(&it->text[AT_TYPES], "$");
}

static bool send_registration(registration *it, size_t operands, xll_value *id) {
    return xll_ask(XLL_REGISTER, it->value, operands, id) && xll_type_of(id) != XLL_ERROR;
}

static void add_name(xll_text *names, const char *before, const char *name, const char *after) {
    xll_append(names, names->units[0] > 0 ? "," : "");
    xll_append(names, before);
    xll_append(names, name);
    xll_append(names, after);
}

/* Where the text has grown too long, ends it with dots after its first `fitted` units. */
static bool cut_if_full(xll_text *text, uint16_t fitted) {
    static const char more[] = ",...";
    if (text->units[0] + sizeof more - 1 <= XLL_LONGEST_OPERAND) {
        return false;
    }
    text->units[0] = fitted;
    xll_append(text, more);
    return true;
}

/* name1,value1,name2,value2,... for as many rounds as Excel has room for. The rest go unnamed. */
static void name_repeats(xll_text *names, const sheet_function *function, sheet_language language) {
    for (size_t round = 0; round < (SHEET_XLL_VALUES - function->arguments) / function->repeated;
         round++) {
        char number[sizeof "255"];
        _ultoa((unsigned long)round + 1, number, 10);
        uint16_t fitted = names->units[0];
        for (size_t i = 0; i < function->repeated; i++) {
            const sheet_parameter *is = sheet_parameter_of_value(function, function->arguments + i);
            add_name(names, "", is->name[language], number);
        }
        if (cut_if_full(names, fitted)) {
            return;
        }
    }
}

/* As many of the names that the function takes as Excel has room for. */
static void list_names(xll_text *help, const sheet_function *function, sheet_language language) {
    for (size_t i = 0; i < function->names; i++) {
        uint16_t fitted = help->units[0];
        xll_append(help,
                   sheet_messages[i == 0 ? MSG_HOSTS_NAMES : MSG_HOSTS_BETWEEN_NAMES][language]);
        xll_append(help, sheet_parameter_at(function, function->arguments + i)->name[language]);
        if (cut_if_full(help, fitted)) {
            return;
        }
    }
}

static void describe_repeats(registration *it, const sheet_function *function) {
    name_repeats(&it->text[AT_ARGUMENT_NAMES], function, it->language);
    const sheet_parameter *first = sheet_parameter_of_value(function, function->arguments);
    for (size_t i = function->arguments; i < SHEET_XLL_VALUES; i++) {
        const sheet_parameter *is = sheet_parameter_of_value(function, i);
        if (is == first && function->names > 0) {
            list_names(&it->text[AT_ARGUMENT_HELP + i], function, it->language);
        } else {
            xll_append(&it->text[AT_ARGUMENT_HELP + i], is->help[it->language]);
        }
    }
}

static void describe_arguments(registration *it, const sheet_function *function) {
    for (size_t i = 0; i < function->arguments; i++) {
        const sheet_parameter *is = sheet_parameter_at(function, i);
        add_name(&it->text[AT_ARGUMENT_NAMES], is->optional ? "[" : "", is->name[it->language],
                 is->optional ? "]" : "");
        xll_append(&it->text[AT_ARGUMENT_HELP + i], is->help[it->language]);
    }
    if (function->repeated) {
        describe_repeats(it, function);
    }
}

static bool register_function(registration *it, const sheet_function *function) {
    start_registration(it, function, WORKSHEET_FUNCTION);
    xll_append(&it->text[AT_CATEGORY], sheet_messages[MSG_HOSTS_CATEGORY][it->language]);
    xll_append(&it->text[AT_DESCRIPTION], function->help[it->language]);
    describe_arguments(it, function);

    /* The wizard clips the last text, so an empty one goes last. It also shows an argument for any
     * function with a description, so one that takes none goes undescribed. */
    size_t values = sheet_most_values_in_cell(function);
    xll_value id = {0};
    return send_registration(it, values > 0 ? AT_ARGUMENT_HELP + values + 1 : AT_DESCRIPTION, &id);
}

/* Unregistering alone leaves the name in the wizard, so it is first registered again as hidden. */
static bool unregister_function(registration *it, const sheet_function *function) {
    start_registration(it, function, HIDDEN_FUNCTION);
    xll_value id = {0};
    if (!send_registration(it, AT_KIND + 1, &id)) {
        return false;
    }
    for (unsigned i = 0; i <= times_registered; i++) {
        xll_ask(XLL_UNREGISTER, &id, 1, NULL);
    }
    return xll_ask(XLL_SET_NAME, &it->value[AT_NAME], 1, NULL);
}

typedef bool registration_step(registration *it, const sheet_function *function);

static bool for_each_function(registration_step *step, sheet_language language) {
    registration *it = calloc(1, sizeof *it);
    if (!it || !xll_ask(XLL_GET_PATH, NULL, 0, &it->path) || xll_type_of(&it->path) != XLL_TEXT) {
        free(it);
        return false;
    }
    it->language = language;
    bool all = true;
    for (size_t i = 0; i < sheet_function_count; i++) {
        all &= step(it, &sheet_functions[i]);
    }
    xll_ask(XLL_FREE, &it->path, 1, NULL);
    free(it);
    return all;
}

bool xll_register_functions(sheet_language language) {
    times_registered++;
    return for_each_function(register_function, language);
}

void xll_unregister_functions(void) {
    if (times_registered > 0) {
        for_each_function(unregister_function, SHEET_ENGLISH);
        times_registered = 0;
    }
}
