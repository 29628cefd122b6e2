#include "xll/stop.h"

#include "generated/ids.h"
#include "xll/callback.h"

#include <wchar.h>
#include <windows.h>

/* The wizard calls at every key, so it gets about a tenth of a second. */
static const double WIZARD_WORK = 1e8;

/* With no operand, the break stays pending: other calls, and Excel itself, then stop too. */
static bool user_pressed_escape(void) {
    xll_value pressed = {0};
    return xll_ask(XLL_ABORT, NULL, 0, &pressed) && xll_type_of(&pressed) == XLL_TRUTH &&
           pressed.integer != 0;
}

static bool has_wizards_title(HWND window) {
    wchar_t title[XLL_LONGEST_OPERAND] = L"";
    GetWindowTextW(window, title, XLL_LONGEST_OPERAND);
    for (sheet_language language = 0; language < SHEET_LANGUAGES; language++) {
        xll_text known;
        xll_start_text(&known);
        xll_append(&known, sheet_messages[MSG_HOSTS_WIZARD_TITLE][language]);
        if (wcscmp(title, known.units + 1) == 0) {
            return true;
        }
    }
    return false;
}

/* Find and Replace has the same class, and the results of its calls stay in their cells. So a
 * dialog counts only with a title that we know. */
static bool is_wizard(HWND window) {
    static const wchar_t excels_dialog[] = L"bosa_sdm_XL"; /* and a number */
    wchar_t class_name[sizeof excels_dialog / sizeof *excels_dialog] = L"";
    GetClassNameW(window, class_name, sizeof class_name / sizeof *class_name);
    return _wcsicmp(class_name, excels_dialog) == 0 && IsWindowVisible(window) &&
           has_wizards_title(window);
}

static BOOL CALLBACK look_for_wizard(HWND window, LPARAM found) {
    bool *is_found = (bool *)found; /* NOLINT(performance-no-int-to-ptr): Windows' own way */
    *is_found = is_wizard(window);
    return !*is_found;
}

/* No callback tells. Microsoft's advice is to look for the dialog, which this thread would own. */
static bool wizard_is_calling(void) {
    bool found = false;
    EnumThreadWindows(GetCurrentThreadId(), look_for_wizard, (LPARAM)&found);
    return found;
}

bool xll_should_stop(double work) {
    return user_pressed_escape() || (work > WIZARD_WORK && wizard_is_calling());
}
