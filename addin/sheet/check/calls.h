/* Finds out what a formula's calls to our functions were given. */
#ifndef LOOTODDS_SHEET_CHECK_CALLS_H
#define LOOTODDS_SHEET_CHECK_CALLS_H

#include "sheet/check/terms.h"

typedef struct {
    const check_term *term;
    const sheet_value *arguments; /* these last only for the visit */
    size_t count;
} check_call;

typedef struct check_visitor check_visitor;
struct check_visitor {
    bool (*wants)(const check_term *call);
    void (*visit)(check_visitor *visitor, const check_call *call);

    /* Optional: whether a call is worth a visit. A formula with no such call is never rerun. */
    bool (*cares)(const check_call *call);
};

typedef struct {
    double effort;   /* in cells read */
    bool is_partial; /* the host could not say what some call was given */
} check_visits;

/* Visits each wanted call that the formula makes, inner ones first. A call is not made in a branch
 * that is not taken, nor with an error among its arguments. */
check_visits check_visit_calls(check_workbook *book, const check_formula *formula,
                               const check_term *root, check_visitor *visitor);

#endif
