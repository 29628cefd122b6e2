/* Formulas in Excel's spelling: constants, %, a/b, arrays and nested calls. No other arithmetic. */
#ifndef LOOTODDS_SHEET_FORMULA_SYNTAX_H
#define LOOTODDS_SHEET_FORMULA_SYNTAX_H

#include "sheet/value.h"

typedef enum {
    FORMULA_OK,
    FORMULA_ENDS_EARLY,
    FORMULA_UNEXPECTED,
    FORMULA_FULL_WIDTH,
    FORMULA_UNCLOSED_TEXT,
    FORMULA_NOT_UTF8,
    FORMULA_NUMBER_RANGE,
    FORMULA_COMMA_IN_NUMBER,
    FORMULA_RAGGED_ARRAY,
    FORMULA_BARE_NAME,
    FORMULA_TOO_DEEP,
    FORMULA_NO_MEMORY,
    FORMULA_NOT_A_CALL, /* this and the next two are found in evaluating */
    FORMULA_UNKNOWN_FUNCTION,
    FORMULA_TOO_MANY_ARGUMENTS,
    FORMULA_PROBLEMS
} formula_problem;

typedef struct {
    formula_problem problem;
    size_t at, length; /* the bytes of the formula at fault */
} formula_fault;

/* Excel's own limit on nesting. */
enum { FORMULA_MAX_DEPTH = 64 };

typedef struct formula_term formula_term;
struct formula_term {
    const char *name;           /* of a call, within the formula; NULL for a constant */
    size_t name_length, length; /* the bytes of its name, and of the whole call */
    formula_term *arguments;    /* the first; an empty slot is the constant CELL_EMPTY */
    formula_term *next;
    sheet_result constant; /* its cells and text belong to the tree */
};

typedef struct {
    formula_term *terms; /* the root comes first */
    sheet_cell *cells;
    uint16_t *units;
} formula_tree;

/* `formula` is UTF-8 with a terminator at `length`, and must outlive the tree. Free the tree
 * whatever the outcome. */
formula_fault formula_parse(const char *formula, size_t length, formula_tree *tree);
void formula_tree_free(formula_tree *tree);

/* The same in the caller's memory, of formula_room bytes. That tree is not to be freed. */
size_t formula_room(const char *formula, size_t length);
formula_fault formula_parse_in(void *room, const char *formula, size_t length, formula_tree *tree);

#endif
