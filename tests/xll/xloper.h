/* Excel's values for the stand-in host, written from Microsoft's documentation and in its names.
 * It shares nothing with addin/xll/excel.h, so that a slip in either one shows. */
#ifndef LOOTODDS_TESTS_XLOPER_H
#define LOOTODDS_TESTS_XLOPER_H

#include "sheet/value.h"

#include <windows.h>

enum {
    xltypeNum = 1 << 0,
    xltypeStr = 1 << 1,
    xltypeBool = 1 << 2,
    xltypeErr = 1 << 4,
    xltypeMulti = 1 << 6,
    xltypeMissing = 1 << 7,
    xltypeNil = 1 << 8,
    xltypeSRef = 1 << 10,
    xltypeInt = 1 << 11,
    xlbitXLFree = 1 << 12,
    xlbitDLLFree = 1 << 14
};

enum {
    xlerrNull = 0,
    xlerrDiv0 = 7,
    xlerrValue = 15,
    xlerrRef = 23,
    xlerrName = 29,
    xlerrNum = 36,
    xlerrNA = 42,
    xlerrGettingData = 43
};

enum { xlretSuccess = 0, xlretInvXlfn = 2, xlretFailed = 32 };

enum {
    xlSpecial = 1 << 14,
    xlCommand = 1 << 15,
    xlFree = 0 | xlSpecial,
    xlAbort = 6 | xlSpecial,
    xlGetName = 9 | xlSpecial,
    xlfSetName = 88,
    xlfRegister = 149,
    xlfGetWorkspace = 186,
    xlfUnregister = 201,
    xlcAlert = 118 | xlCommand
};

/* The size is left to the compiler, from the two members that decide it. */
typedef struct xloper xloper;
struct xloper {
    union {
        double num;
        WCHAR *str;
        BOOL xbool;
        int err, w;
        struct {
            xloper *lparray;
            INT32 rows, columns;
        } array;
        struct {
            WORD count;
            INT32 first_row, last_row, first_column, last_column;
        } sref;
    } val;
    DWORD xltype;
};

#define XL_NUMBER(x) ((xloper){.val.num = (x), .xltype = xltypeNum})
#define XL_BOOL(x) ((xloper){.val.xbool = (x), .xltype = xltypeBool})
#define XL_ERROR(code) ((xloper){.val.err = (code), .xltype = xltypeErr})
#define XL_ARRAY(cells, rows, columns)                                                             \
    ((xloper){.val.array = {cells, rows, columns}, .xltype = xltypeMulti})

/* The bytes that a value's cells and text take, and a deep copy that takes them from `room`. */
size_t xloper_extra_bytes(const xloper *value);
xloper xloper_copy_into(const xloper *value, char **room);

/* Each of these returns one block, for free(). */
xloper *xloper_clone(const xloper *value);
xloper *xloper_from_constant(const sheet_result *constant);
sheet_result *xloper_as_result(const xloper *value); /* borrows the text */

/* Whether a cell could show it: finite numbers, text that fits, errors, or an array of them. */
bool xloper_is_showable(const xloper *value);

bool xloper_same_bits(const xloper *a, const xloper *b);
bool xloper_holds_error(const xloper *value, int error);

#endif
