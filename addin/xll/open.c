/* What Excel calls as it opens, lists and removes the add-in. */
#include "generated/ids.h"
#include "sheet/value.h"
#include "xll/call.h"
#include "xll/callback.h"
#include "xll/register.h"

#include <windows.h>

enum { ALERT_WARNING = 3 };

/* GET.WORKSPACE(37) begins with the telephone code of the country that this Excel was made for. */
enum { WORKSPACE_COUNTRY = 37, CHINA = 86, TAIWAN = 886 };

static bool is_number(const xll_value *value, int number) {
    uint32_t type = xll_type_of(value);
    return (type == XLL_NUMBER && value->number == number) ||
           (type == XLL_INTEGER && value->integer == number);
}

static bool host_is_chinese(void) {
    xll_value topic = xll_number(WORKSPACE_COUNTRY), settings = {0};
    if (!xll_ask(XLL_GET_WORKSPACE, &topic, 1, &settings)) {
        return false;
    }
    const xll_value *country = xll_type_of(&settings) == XLL_ARRAY ? settings.array.cells : NULL;
    bool chinese = country && (is_number(country, CHINA) || is_number(country, TAIWAN));
    xll_ask(XLL_FREE, &settings, 1, NULL);
    return chinese;
}

/* Windows is asked too, since a host other than Excel need not answer for its own language. */
static sheet_language language_of_user(void) {
    bool chinese = PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE || host_is_chinese();
    return chinese ? SHEET_CHINESE : SHEET_ENGLISH;
}

/* A host says nothing of an add-in that fails: the cells would just show #NAME?. */
static void warn(const char *words) {
    xll_text text;
    xll_value operands[] = {xll_start_text(&text), xll_number(ALERT_WARNING)};
    xll_append(&text, words);
    if (!xll_ask(XLL_ALERT, operands, 2, NULL)) {
        MessageBoxW(NULL, text.units + 1, L"LootOdds", MB_ICONWARNING | MB_TASKMODAL);
    }
}

int XLL_CALL xlAutoOpen(void) {
    bool has_host = xll_find_host();
    sheet_language language = language_of_user();
    xll_speak(language);
    if (!has_host) {
        warn(sheet_messages[MSG_HOSTS_NO_CALLBACK][language]);
    } else if (!xll_register_functions(language)) {
        warn(sheet_messages[MSG_HOSTS_NOT_REGISTERED][language]);
    }
    return has_host;
}

/* The functions stay, since Excel also calls this for an exit that the user may yet cancel. */
int XLL_CALL xlAutoClose(void) {
    return 1;
}

/* The user has unticked the add-in. */
int XLL_CALL xlAutoRemove(void) {
    xll_unregister_functions();
    return 1;
}

/* Action 1 asks for the name in the list of add-ins, perhaps before xlAutoOpen. */
xll_value *XLL_CALL xlAddInManagerInfo12(const xll_value *action) {
    static uint16_t letters[] = u"\x8LootOdds";
    static xll_value name = {.text = letters, .type = XLL_TEXT};
    static xll_value unknown = {.integer = SHEET_VALUE, .type = XLL_ERROR};
    return action && is_number(action, 1) ? &name : &unknown;
}
