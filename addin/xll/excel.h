/* The part of Excel's C interface that the add-in uses, from Microsoft's documentation. WPS offers
 * the same. Microsoft's names are in the comments. */
#ifndef LOOTODDS_XLL_EXCEL_H
#define LOOTODDS_XLL_EXCEL_H

#include <stddef.h>
#include <stdint.h>

#define XLL_CALL __stdcall

/* xltypeNum and the rest. */
enum {
    XLL_NUMBER = 0x1,
    XLL_TEXT = 0x2,
    XLL_TRUTH = 0x4,
    XLL_ERROR = 0x10,
    XLL_ARRAY = 0x40,
    XLL_OMITTED = 0x80,
    XLL_BLANK = 0x100,
    XLL_INTEGER = 0x800,
    XLL_EXCEL_FREES = 0x1000,
    XLL_ADDIN_FREES = 0x4000
};

/* XLOPER12 */
typedef struct xll_value xll_value;
struct xll_value {
    union {
        double number;
        uint16_t *text;  /* its length, then that many units, with no terminator */
        int32_t integer; /* also a truth value, or an error's code */
        struct {
            xll_value *cells; /* by rows */
            int32_t rows, columns;
        } array;
        char widest_member[24];
    };
    uint32_t type;
};
_Static_assert(sizeof(xll_value) == 32 && offsetof(xll_value, type) == 24, "in both bitnesses");

static inline uint32_t xll_type_of(const xll_value *value) {
    return value->type & ~(uint32_t)(XLL_EXCEL_FREES | XLL_ADDIN_FREES);
}

/* xlfSetName, xlfRegister, xlfGetWorkspace, xlfUnregister, xlFree, xlAbort, xlGetName, xlcAlert. */
enum {
    XLL_SET_NAME = 88,
    XLL_REGISTER = 149,
    XLL_GET_WORKSPACE = 186,
    XLL_UNREGISTER = 201,
    XLL_FREE = 0x4000,
    XLL_ABORT = 0x4006,
    XLL_GET_PATH = 0x4009,
    XLL_ALERT = 0x8076
};

enum { XLL_MOST_OPERANDS = 255, XLL_LONGEST_OPERAND = 255, XLL_LONGEST_TEXT = 32767 };

/* MdCallBack12. Returns 0 on success. */
typedef int XLL_CALL xll_callback(int service, int count, xll_value **operands, xll_value *result);

/* What Excel looks for in an add-in. */
int XLL_CALL xlAutoOpen(void);
int XLL_CALL xlAutoClose(void);
int XLL_CALL xlAutoRemove(void);
void XLL_CALL xlAutoFree12(xll_value *result);
xll_value *XLL_CALL xlAddInManagerInfo12(const xll_value *action);
void XLL_CALL SetExcel12EntryPt(xll_callback *callback);

#endif
