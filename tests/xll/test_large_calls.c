/* Calls that take long, or much memory: Esc, the function wizard, and a full address space. */
#include "xll/stand_in.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The first is a mean near 2, and takes more work than the wizard is given. */
static const char HEAVY[] = "DROPSIM(8000000,1,50%)", LIGHT[] = "DROPEXP(50%)";

static bool heavy_call_is_answered(void) {
    xloper *answer = host_evaluate(HEAVY);
    bool is_answered = answer->xltype == xltypeMulti;
    EXPECT(is_answered ? fabs(answer->val.array.lparray[0].val.num - 2) < 0.01
                       : xloper_same_bits(answer, &XL_ERROR(xlerrNA)));
    free(answer);
    return is_answered;
}

static void escape_stops_a_long_call_and_no_short_one(void) {
    host_press_escape_after(2);
    EXPECT(!heavy_call_is_answered() && host_polls() == 3);
    host_press_escape_after(0);
    EXPECT(formula_gives(LIGHT, "2") && host_polls() == 0);
    host_press_escape_after(-1);
    EXPECT(heavy_call_is_answered() && host_polls() > 3);
}

static void escape_leaves_no_part_of_a_table(void) {
    xloper *rates = new_whole_column();
    for (size_t i = 0; i < GRID_ROWS; i++) {
        rates[i] = XL_NUMBER(0.5);
    }
    host_press_escape_after(1);
    EXPECT(gives_with(LIGHT, 0, XL_ARRAY(rates, GRID_ROWS, 1), "#N/A"));
    host_press_escape_after(-1);
    free(rates);
}

static void a_host_that_knows_no_escape_gets_its_answer(void) {
    reopen((host_setting){.windows = ENGLISH, .has_few_services = true});
    host_press_escape_after(0);
    EXPECT(addin->function_count > 0 && heavy_call_is_answered());
    host_press_escape_after(-1);
    reopen(PLAIN_EXCEL);
}

/* Wine has no display here, so the add-in's questions about windows are answered for this one. */
static struct {
    const WCHAR *class_name, *title;
    BOOL is_visible;
} dialog;

static BOOL WINAPI list_windows(DWORD thread, WNDENUMPROC visit, LPARAM context) {
    EXPECT(thread == GetCurrentThreadId());
    return visit((HWND)&dialog, context);
}

static int WINAPI get_class_name(HWND window, WCHAR *to, int room) {
    EXPECT(window == (HWND)&dialog);
    return lstrlenW(lstrcpynW(to, dialog.class_name, room));
}

static int WINAPI get_title(HWND window, WCHAR *to, int room) {
    EXPECT(window == (HWND)&dialog);
    return lstrlenW(lstrcpynW(to, dialog.title, room));
}

static BOOL WINAPI is_visible(HWND window) {
    return window == (HWND)&dialog && dialog.is_visible;
}

static bool is_answered_under(const WCHAR *class_name, const WCHAR *title, BOOL visible) {
    dialog.class_name = class_name;
    dialog.title = title;
    dialog.is_visible = visible;
    EXPECT(formula_gives(LIGHT, "2"));
    return heavy_call_is_answered();
}

static void the_wizard_and_no_other_dialog_skips_a_heavy_call(void) {
    EXPECT(watch_import(addin->module, "EnumThreadWindows", (any_function *)list_windows) &&
           watch_import(addin->module, "GetClassNameW", (any_function *)get_class_name) &&
           watch_import(addin->module, "GetWindowTextW", (any_function *)get_title) &&
           watch_import(addin->module, "IsWindowVisible", (any_function *)is_visible));
    EXPECT(!is_answered_under(L"bosa_sdm_XL9", L"Function Arguments", TRUE));
    EXPECT(!is_answered_under(L"bosa_sdm_XL9", L"函数参数", TRUE));
    EXPECT(is_answered_under(L"bosa_sdm_XL9", L"Function Arguments", FALSE));
    EXPECT(is_answered_under(L"bosa_sdm_XL9", L"查找和替换", TRUE));
    EXPECT(is_answered_under(L"XLMAIN", L"Function Arguments", TRUE));
    reopen(PLAIN_EXCEL);
}

static xloper *large_arguments[HOST_MOST_ARGUMENTS];
static xloper large_answers[THREADS];

/* It takes tens of megabytes, and the stand-in itself takes none while they are short. */
static DWORD WINAPI make_large_call(void *number) {
    xloper *answer =
        host_call_in_place(host_find("COUPONEXP", strlen("COUPONEXP")), large_arguments);
    xloper *kept = &large_answers[*(const size_t *)number];
    *kept = *answer;
    kept->xltype &= ~(DWORD)xlbitDLLFree;
    host_free_result(answer);
    return 0;
}

/* Any answer that is not #NUM! must be `right`. */
static size_t refusals_within(size_t megabytes, const xloper *right) {
    watch_limit_memory(megabytes << 20);
    in_threads(make_large_call);
    watch_lift_limit();
    size_t refusals = 0;
    for (size_t i = 0; i < THREADS; i++) {
        bool is_refused = xloper_same_bits(&large_answers[i], &XL_ERROR(xlerrNum));
        EXPECT(is_refused || xloper_same_bits(&large_answers[i], right));
        refusals += is_refused;
    }
    return refusals;
}

static void threads_that_exhaust_the_memory_get_an_error_or_the_answer(void) {
    xloper *weights = new_whole_column(), omitted = {.xltype = xltypeMissing};
    for (size_t i = 0; i < GRID_ROWS; i++) {
        weights[i] = XL_NUMBER((double)(1 + i % 1000));
    }
    for (size_t i = 0; i < HOST_MOST_ARGUMENTS; i++) {
        large_arguments[i] = &omitted;
    }
    large_arguments[0] = &XL_ARRAY(weights, GRID_ROWS, 1);
    large_arguments[1] = &(xloper){.val.str = L"\3sum", .xltype = xltypeStr};
    make_large_call(&(size_t){0});
    xloper right = large_answers[0];
    EXPECT(right.xltype == xltypeNum);
    EXPECT(refusals_within(16, &right) == THREADS);
    printf("  %zu of %d calls were refused in 240 MB\n", refusals_within(240, &right), THREADS);
    make_large_call(&(size_t){0});
    EXPECT(xloper_same_bits(&large_answers[0], &right));
    free(weights);
}

void test_large_calls(void) {
    RUN(escape_stops_a_long_call_and_no_short_one);
    RUN(escape_leaves_no_part_of_a_table);
    RUN(threads_that_exhaust_the_memory_get_an_error_or_the_answer);
    RUN(a_host_that_knows_no_escape_gets_its_answer);
    RUN(the_wizard_and_no_other_dialog_skips_a_heavy_call);
}
