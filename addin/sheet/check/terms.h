/* Any formula of a workbook as a tree, with its defined names put in. It is read only as far as the
 * check needs: operators have no precedence, and what is not understood is TERM_OTHER. */
#ifndef LOOTODDS_SHEET_CHECK_TERMS_H
#define LOOTODDS_SHEET_CHECK_TERMS_H

#include "sheet/check/workbook.h"

typedef enum {
    TERM_CONSTANT,  /* an empty slot too */
    TERM_ARRAY,     /* its parts are the cells, by rows */
    TERM_CELLS,     /* A1, or A1:B2 */
    TERM_RANGE,     /* one whose cells are not known here: A1:INDEX(A:A;9), Drops[rate] */
    TERM_ELSEWHERE, /* cells of another workbook, of several sheets, or of several ranges */
    TERM_NAME,      /* its part is what it stands for; with none, it is not defined */
    TERM_CALL,      /* its parts are the arguments */
    TERM_OPERATION, /* its parts are the operands */
    TERM_OTHER
} check_term_kind;

typedef struct check_term check_term;
struct check_term {
    check_term_kind kind;
    sheet_span text;
    check_term *parts, *next;

    sheet_cell constant;
    check_area area; /* of cells. For an array, only its size */
    bool is_range;   /* written with a colon, even if of one cell */
    bool moves;      /* a relative reference in a name: `area` has only its size */

    sheet_span name;                /* of a call, without `_xll.` */
    const sheet_function *function; /* if the call is to one of ours */
    bool is_add_in;                 /* the call is spelled with `_xll.` */
};

/* Room for the terms of one formula. Calc allows a formula 8,192 tokens. */
typedef struct {
    check_term term[1 << 15];
    size_t used;
} check_terms;

/* The tree lasts until `room` is used again. NULL for a formula that does not fit, or is nested
 * too deeply. */
const check_term *check_parse(const check_workbook *book, const check_formula *formula,
                              check_terms *room);

/* What a name stands for, and any other term itself. */
static inline const check_term *check_meaning(const check_term *term) {
    while (term->kind == TERM_NAME && term->parts) {
        term = term->parts;
    }
    return term;
}

static inline bool check_is_our_call(const check_term *term) {
    return term->function != NULL;
}

/* The first term for which `test` holds, parts before the whole. NULL if there is none. */
const check_term *check_find_term(const check_term *term, bool (*test)(const check_term *));

/* Our function of that name, in any case, or NULL. */
const sheet_function *check_function_named(sheet_span name);

#endif
