/* Loading the add-in, and Excel's side of the callback. */
#include "xll/host.h"
#include "xll/watch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { LONGEST_OPERAND = 255, PATH_ROOM = 1024 };

static host_addin addin;
static host_setting chosen;
static WCHAR path_text[PATH_ROOM];
static bool may_call_back;
static long values_lent;
static volatile LONG failures, polls;
static long polls_before_escape = -1;

void host_fail(const char *what, const char *file, unsigned line) {
    InterlockedIncrement(&failures);
    printf("%s:%u: failed: %s\n", file, line, what);
}

long host_failures(void) {
    return failures;
}

FARPROC host_export(const char *name) {
    FARPROC found = GetProcAddress(addin.module, name);
    if (!found) {
        printf("The add-in does not export %s\n", name);
        exit(EXIT_FAILURE);
    }
    return found;
}

const host_function *host_find(const char *name, size_t length) {
    for (size_t i = 0; i < addin.function_count; i++) {
        const char *known = addin.functions[i].name;
        if (strlen(known) == length && _strnicmp(known, name, length) == 0) {
            return &addin.functions[i];
        }
    }
    return NULL;
}

static host_function *function_named(const xloper *name) {
    char plain[sizeof addin.functions->name] = "";
    WideCharToMultiByte(CP_UTF8, 0, name->val.str + 1, name->val.str[0], plain, sizeof plain - 1,
                        NULL, NULL);
    return (host_function *)host_find(plain, strlen(plain));
}

/* A function that is registered again keeps its number, and gains a use. */
static xloper register_function(xloper **operand, size_t count) {
    host_function read;
    if (!host_read_registration(operand, count, &read) ||
        !EXPECT(addin.function_count < HOST_MOST_FUNCTIONS)) {
        return XL_ERROR(xlerrValue);
    }
    EXPECT(xloper_same_bits(operand[0], &(xloper){.val.str = path_text, .xltype = xltypeStr}));
    host_function *known = function_named(operand[3]);
    if (known) {
        EXPECT(known->entry == read.entry && known->arguments == read.arguments);
        read.uses += known->uses;
    } else {
        known = &addin.functions[addin.function_count++];
    }
    *known = read;
    return XL_NUMBER((double)(known - addin.functions));
}

/* As in Excel, this leaves the function in the wizard's list. */
static int unregister_function(xloper **operand, size_t count) {
    if (EXPECT(count == 1 && operand[0]->xltype == xltypeNum &&
               operand[0]->val.num < (double)addin.function_count)) {
        EXPECT(addin.functions[(size_t)operand[0]->val.num].uses-- > 0);
    }
    return xlretSuccess;
}

static int delete_name(xloper **operand, size_t count) {
    host_function *function = count == 1 ? function_named(operand[0]) : NULL;
    if (EXPECT(function != NULL)) {
        function->has_name = false;
    }
    return xlretSuccess;
}

void host_press_escape_after(long granted) {
    polls = 0;
    polls_before_escape = granted;
}

long host_polls(void) {
    return polls;
}

/* An operand could clear the break, and keep it from Excel and the other calls. */
static int answer_abort(size_t count, xloper *result) {
    EXPECT(count == 0);
    *result =
        XL_BOOL(InterlockedIncrement(&polls) > polls_before_escape && polls_before_escape >= 0);
    return xlretSuccess;
}

/* What Excel hands out must come back through xlFree. */
static int lend(xloper value, xloper *result) {
    char *room = malloc(xloper_extra_bytes(&value));
    *result = xloper_copy_into(&value, &room);
    values_lent++;
    return xlretSuccess;
}

static int take_back(xloper **operand, size_t count) {
    for (size_t i = 0; i < count; i++) {
        xloper *it = operand[i];
        if (it->xltype & (xltypeStr | xltypeMulti)) {
            free(it->xltype & xltypeStr ? (void *)it->val.str : it->val.array.lparray);
            memset(&it->val, 0, sizeof it->val);
            values_lent--;
        }
    }
    return xlretSuccess;
}

static int get_workspace(xloper **operand, size_t count, xloper *result) {
    if (!EXPECT(count == 1 && xloper_same_bits(operand[0], &XL_NUMBER(37))) || !chosen.country) {
        return xlretFailed;
    }
    xloper settings[] = {XL_NUMBER(chosen.country), XL_NUMBER(1)};
    return lend(XL_ARRAY(settings, 1, 2), result);
}

int WINAPI MdCallBack12(int service, int count, xloper **operand, xloper *result);
int WINAPI MdCallBack12(int service, int count, xloper **operand, xloper *result) {
    /* Of these services, a thread-safe function may ask only for xlAbort. */
    if (!EXPECT(may_call_back || service == xlAbort)) {
        return xlretFailed;
    }
    if (chosen.has_few_services && service != xlGetName && service != xlFree &&
        service != xlfRegister) {
        return xlretInvXlfn;
    }
    switch (service) {
    case xlAbort:
        return answer_abort((size_t)count, result);
    case xlfUnregister:
        return unregister_function(operand, (size_t)count);
    case xlfSetName:
        return delete_name(operand, (size_t)count);
    case xlGetName:
        return lend((xloper){.val.str = path_text, .xltype = xltypeStr}, result);
    case xlFree:
        return take_back(operand, (size_t)count);
    case xlfGetWorkspace:
        return get_workspace(operand, (size_t)count, result);
    case xlfRegister:
        *result = register_function(operand, (size_t)count);
        return xlretSuccess;
    case xlcAlert:
        EXPECT(operand[0]->xltype == xltypeStr && operand[0]->val.str[0] <= LONGEST_OPERAND);
        addin.alerts++;
        return xlretSuccess;
    default:
        host_fail("a service that the stand-in knows", __FILE__, __LINE__);
        return xlretInvXlfn;
    }
}

static int WINAPI handed_callback(int service, int count, xloper **operand, xloper *result) {
    addin.calls_through_handed_callback++;
    return MdCallBack12(service, count, operand, result);
}

static LANGID WINAPI language_of_windows(void) {
    return chosen.windows;
}

static FARPROC WINAPI find_nothing(HMODULE module, const char *name) {
    EXPECT(module == GetModuleHandleW(NULL) && strcmp(name, "MdCallBack12") == 0);
    return NULL;
}

static int WINAPI count_message_box(HWND owner, const WCHAR *words, const WCHAR *title,
                                    UINT style) {
    EXPECT(!owner && wcsstr(words, L"LootOdds") && wcslen(words) <= LONGEST_OPERAND && title[0] &&
           (style & MB_TYPEMASK) == MB_OK);
    addin.message_boxes++;
    return IDOK;
}

int host_run_command(const char *name) {
    may_call_back = true;
    int answer = ((int(WINAPI *)(void))(any_function *)host_export(name))();
    may_call_back = false;
    EXPECT(values_lent == 0);
    return answer;
}

const host_addin *host_open(const char *path, host_setting setting) {
    chosen = setting;
    addin = (host_addin){.module = LoadLibraryA(path)};
    if (!addin.module) {
        printf("Cannot load %s: error %lu\n", path, GetLastError());
        exit(EXIT_FAILURE);
    }
    path_text[0] = (WCHAR)GetModuleFileNameW(addin.module, path_text + 1, PATH_ROOM - 1);
    if (setting.has_long_path) {
        path_text[0] = LONGEST_OPERAND + 1;
    }
    watch_allocations(addin.module);
    EXPECT(watch_import(addin.module, "GetUserDefaultUILanguage",
                        (any_function *)language_of_windows));
    EXPECT(watch_import(addin.module, "MessageBoxW", (any_function *)count_message_box));
    if (setting.has_no_callback) {
        EXPECT(watch_import(addin.module, "GetProcAddress", (any_function *)find_nothing));
    }
    if (setting.hands_over_callback) {
        ((void(WINAPI *)(any_function *))(any_function *)host_export("SetExcel12EntryPt"))(
            (any_function *)handed_callback);
    }
    EXPECT(host_run_command("xlAutoOpen") == !setting.has_no_callback);
    return &addin;
}

void host_close(void) {
    EXPECT(host_run_command("xlAutoClose") == 1);
    EXPECT(watch_blocks_held() == 0);
    watch_stop(addin.module);
    EXPECT(FreeLibrary(addin.module));
}
