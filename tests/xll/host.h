/* A stand-in for Excel: it loads an XLL, serves its callbacks, and calls what it registered.
 * Whatever Microsoft's documentation forbids is a failed expectation. */
#ifndef LOOTODDS_TESTS_HOST_H
#define LOOTODDS_TESTS_HOST_H

#include "xll/xloper.h"

void host_fail(const char *what, const char *file, unsigned line);
long host_failures(void);

#define EXPECT(condition) host_expect((condition), #condition, __FILE__, __LINE__)
static inline bool host_expect(bool held, const char *what, const char *file, unsigned line) {
    if (!held) {
        host_fail(what, file, line);
    }
    return held;
}

typedef struct {
    int country;    /* Excel's edition, by telephone code; 0 for a host that will not say */
    LANGID windows; /* the language of Windows' interface */
    bool hands_over_callback; /* through SetExcel12EntryPt */
    bool has_long_path;       /* too long for a registration */
    bool has_no_callback;
    bool has_few_services; /* it registers functions, and knows no xlAbort, alert or removal */
} host_setting;

enum { HOST_MOST_ARGUMENTS = 64, HOST_MOST_FUNCTIONS = 256 };

typedef struct {
    char name[64];
    FARPROC entry;
    size_t arguments;
    bool is_chinese, is_english; /* all of its wizard's text */
    bool is_listed, has_name;    /* in the wizard, and for formulas */
    unsigned uses;               /* registrations that have not been taken back */
} host_function;

typedef struct {
    HMODULE module;
    host_function functions[HOST_MOST_FUNCTIONS];
    size_t function_count;
    unsigned alerts, message_boxes, calls_through_handed_callback;
} host_addin;

/* One add-in at a time. Ends the program if it cannot be loaded. */
const host_addin *host_open(const char *path, host_setting setting);
void host_close(void);

/* Calls an export such as xlAutoRemove, during which the add-in may ask for any service. */
int host_run_command(const char *name);

/* Esc is pressed once xlAbort has answered no this many times, or never if that is negative. */
void host_press_escape_after(long granted);
long host_polls(void); /* since then */

const host_function *host_find(const char *name, size_t length);

/* Reads xlfRegister's operands into `function`. False if Excel would refuse them. */
bool host_read_registration(xloper **operand, size_t count, host_function *function);

/* Slots past `count` are omitted. Each of these returns a block for free(). */
xloper *host_call(const host_function *function, const xloper *const *arguments, size_t count);
xloper *host_evaluate(const char *formula);

/* The outermost call of a formula, with its arguments calculated. */
typedef struct {
    const host_function *function;
    xloper *arguments[HOST_MOST_ARGUMENTS];
    size_t count;
} host_prepared;

bool host_prepare(const char *formula, host_prepared *call);
xloper *host_call_prepared(const host_prepared *call);
void host_prepared_free(host_prepared *call);

/* Copies nothing: takes HOST_MOST_ARGUMENTS slots, and returns the add-in's own result. */
xloper *host_call_in_place(const host_function *function, xloper **arguments);

/* For calls made without host_call. The first ends the program if there is no such export. */
FARPROC host_export(const char *name);
void host_free_result(xloper *result);

#endif
