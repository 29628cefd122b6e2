/* A compiled expression: a tree of terms, with a spreadsheet's arithmetic. */
#ifndef LOOTODDS_CORE_FAMILY_RULES_EXPRESSION_H
#define LOOTODDS_CORE_FAMILY_RULES_EXPRESSION_H

#include "core/base/job.h"

typedef enum {
    TERM_NUMBER,
    TERM_COUNTER,
    TERM_REST,

    TERM_NEGATE,
    TERM_PERCENT,
    TERM_NOT,
    TERM_INT,
    TERM_ABS,
    TERM_INDEX, /* its operand is the place in `list`, from 1 */
    TERM_IF,    /* the one that leaves an operand unevaluated */

    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_DIVIDE,
    TERM_POWER,
    TERM_MOD,
    TERM_MIN,
    TERM_MAX,
    TERM_AND,
    TERM_OR,
    TERM_EQUAL,
    TERM_UNEQUAL,
    TERM_LESS,
    TERM_AT_MOST,
    TERM_GREATER,
    TERM_AT_LEAST
} rules_operation;

/* Trees are walked by recursion, so none may be taller than this. */
enum { RULES_MAX_HEIGHT = 300, RULES_MAX_OPERANDS = 3 };

typedef struct {
    const double *entry;
    size_t length;
} rules_list;

typedef struct rules_term rules_term;
struct rules_term {
    rules_operation operation;
    uint16_t height;
    uint16_t place;                                /* in its text, from 0: for messages */
    const rules_term *operand[RULES_MAX_OPERANDS]; /* NULL after the last */
    union {
        double number;
        size_t counter;
        const rules_list *list;
    };
};

typedef enum {
    FAULT_NONE,

    /* Of a term. */
    FAULT_DIVISION_BY_ZERO,
    FAULT_OVERFLOW,
    FAULT_NO_POWER, /* 0^0, or a root of a negative number */
    FAULT_BEFORE_LIST,

    /* Of what an expression gave. */
    FAULT_NEGATIVE_CHANCE,
    FAULT_CHANCES_OVER,
    FAULT_NOT_WHOLE,
    FAULT_COUNTER_TOO_LARGE,
    FAULT_NEGATIVE_COST
} rules_fault_kind;

typedef struct {
    rules_fault_kind kind;
    const rules_term *term;
    double number; /* the one at fault */
} rules_fault;

typedef struct {
    const double *counter;
    double rest;
    double work;       /* added to, for the caller to spend */
    rules_fault fault; /* the first; after it, values are finite but mean nothing */
} rules_scope;

/* TRUE is 1 and FALSE is 0. The bits are the same on every platform. */
double rules_evaluate(const rules_term *term, rules_scope *scope);

/* Records a fault, unless there is one already. Returns 0. */
double rules_fail(rules_scope *scope, rules_fault_kind kind, const rules_term *term, double number);

#endif
