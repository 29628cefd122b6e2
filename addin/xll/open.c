/* Opening the add-in: finding the host, choosing the language, and registering each function. */
#include "sheet/text/unicode.h"
#include "sheet/value.h"
#include "xll/call.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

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
    MOST_OPERANDS = AT_ARGUMENT_HELP + SHEET_MAX_ARGUMENTS + 1
};
enum { WORKSHEET_FUNCTION = 1, ALERT_WARNING = 3 };

/* GET.WORKSPACE(37) begins with the telephone code of the country that this Excel was made for. */
enum { WORKSPACE_COUNTRY = 37, CHINA = 86, TAIWAN = 886 };

static const sheet_words category = {"LootOdds", "LootOdds 概率"};
static const sheet_words not_registered = {
    "LootOdds could not register its functions. If its path is longer than 255 characters, move "
    "the .xll to a folder with a shorter one.",
    "LootOdds 未能注册函数。如果 .xll 的路径超过 255 个字符，请把它移到路径较短的文件夹。"};

static xll_callback *host;

/* Each text has room for UTF-8's three bytes a unit, which is what the conversion asks for. */
enum { TEXT_ROOM = 3 * XLL_LONGEST_OPERAND };
typedef struct {
    xll_value value[MOST_OPERANDS];
    uint16_t text[MOST_OPERANDS][1 + TEXT_ROOM];
} operands;

/* The catalogue compiler has checked that each text fits. */
static void append(operands *to, size_t place, const char *utf8) {
    uint16_t *text = to->text[place];
    size_t bytes = strlen(utf8);
    if (text[0] + bytes <= TEXT_ROOM) {
        text[0] = (uint16_t)(text[0] + sheet_utf8_to_utf16(utf8, bytes, text + 1 + text[0]));
    }
}

static void clear(operands *to) {
    for (size_t i = 0; i < MOST_OPERANDS; i++) {
        to->text[i][0] = 0;
        to->value[i] = (xll_value){.text = to->text[i], .type = XLL_TEXT};
    }
}

static bool ask(int service, xll_value *values, size_t count, xll_value *answer) {
    xll_value *pointers[MOST_OPERANDS] = {NULL};
    for (size_t i = 0; i < count; i++) {
        pointers[i] = &values[i];
    }
    return host(service, (int)count, pointers, answer) == 0;
}

static bool is_number(const xll_value *value, int number) {
    uint32_t type = xll_type_of(value);
    return (type == XLL_NUMBER && value->number == number) ||
           (type == XLL_INTEGER && value->integer == number);
}

static bool host_is_chinese(void) {
    xll_value topic = {.number = WORKSPACE_COUNTRY, .type = XLL_NUMBER}, settings = {0};
    if (!ask(XLL_GET_WORKSPACE, &topic, 1, &settings)) {
        return false;
    }
    const xll_value *country = xll_type_of(&settings) == XLL_ARRAY ? settings.array.cells : NULL;
    bool chinese = country && (is_number(country, CHINA) || is_number(country, TAIWAN));
    ask(XLL_FREE, &settings, 1, NULL);
    return chinese;
}

/* Windows is asked too, since a host other than Excel need not answer for its own language. */
static sheet_language language_of_user(void) {
    bool chinese = PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE || host_is_chinese();
    return chinese ? SHEET_CHINESE : SHEET_ENGLISH;
}

/* Q is any value, with references already read. $ lets Excel call from many threads. */
static void describe_arguments(operands *to, const sheet_function *function,
                               sheet_language language) {
    append(to, AT_TYPES, "Q");
    for (size_t i = 0; i < function->arguments; i++) {
        const sheet_parameter *parameter = sheet_parameter_at(function, i);
        append(to, AT_TYPES, "Q");
        append(to, AT_ARGUMENT_NAMES, i > 0 ? "," : "");
        append(to, AT_ARGUMENT_NAMES, parameter->optional ? "[" : "");
        append(to, AT_ARGUMENT_NAMES, parameter->name[language]);
        append(to, AT_ARGUMENT_NAMES, parameter->optional ? "]" : "");
        append(to, AT_ARGUMENT_HELP + i, parameter->help[language]);
    }
    append(to, AT_TYPES, "$");
}

static bool register_function(operands *it, const xll_value *path, const sheet_function *function,
                              sheet_language language) {
    clear(it);
    it->value[AT_PATH] = (xll_value){.text = path->text, .type = XLL_TEXT};
    it->value[AT_KIND] = (xll_value){.number = WORKSHEET_FUNCTION, .type = XLL_NUMBER};
    append(it, AT_EXPORT, "xll_");
    append(it, AT_EXPORT, function->name);
    append(it, AT_NAME, function->name);
    append(it, AT_CATEGORY, category[language]);
    append(it, AT_DESCRIPTION, function->help[language]);
    describe_arguments(it, function, language);

    /* The wizard clips the last text, so an empty one goes last. */
    size_t count = AT_ARGUMENT_HELP + function->arguments + 1;
    xll_value id = {0};
    return ask(XLL_REGISTER, it->value, count, &id) && xll_type_of(&id) != XLL_ERROR;
}

static bool register_functions(operands *scratch, sheet_language language) {
    xll_value path = {0};
    if (!ask(XLL_GET_PATH, NULL, 0, &path) || xll_type_of(&path) != XLL_TEXT) {
        return false;
    }
    bool all = true;
    for (size_t i = 0; i < sheet_function_count; i++) {
        all &= register_function(scratch, &path, &sheet_functions[i], language);
    }
    ask(XLL_FREE, &path, 1, NULL);
    return all;
}

/* Excel itself says nothing of a failed registration: the cells would just show #NAME?. */
static void warn(operands *scratch, const char *words) {
    clear(scratch);
    append(scratch, 0, words);
    scratch->value[1] = (xll_value){.number = ALERT_WARNING, .type = XLL_NUMBER};
    ask(XLL_ALERT, scratch->value, 2, NULL);
}

int XLL_CALL xlAutoOpen(void) {
    if (!host) {
        FARPROC found = GetProcAddress(GetModuleHandleW(NULL), "MdCallBack12");
        host = (xll_callback *)(void (*)(void))found;
    }
    operands *scratch = host ? malloc(sizeof *scratch) : NULL;
    if (!scratch) {
        return 0;
    }
    sheet_language language = language_of_user();
    xll_speak(language);
    if (!register_functions(scratch, language)) {
        warn(scratch, not_registered[language]);
    }
    free(scratch);
    return 1;
}

/* Excel unregisters the functions itself, and the add-in holds nothing between calls. */
int XLL_CALL xlAutoClose(void) {
    return 1;
}

/* For a host whose callback is not in its main module. */
void XLL_CALL SetExcel12EntryPt(xll_callback *callback) {
    host = callback;
}

/* Action 1 asks for the name in the list of add-ins, perhaps before xlAutoOpen. */
xll_value *XLL_CALL xlAddInManagerInfo12(const xll_value *action) {
    static uint16_t letters[] = u"\x8LootOdds";
    static xll_value name = {.text = letters, .type = XLL_TEXT};
    static xll_value unknown = {.integer = SHEET_VALUE, .type = XLL_ERROR};
    return action && is_number(action, 1) ? &name : &unknown;
}
