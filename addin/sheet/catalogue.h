/* The catalogue as C tables. tools/catalogue generates their contents from registry/. */
#ifndef LOOTODDS_SHEET_CATALOGUE_H
#define LOOTODDS_SHEET_CATALOGUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { SHEET_ENGLISH, SHEET_CHINESE, SHEET_LANGUAGES } sheet_language;

/* UTF-8, by language. */
typedef const char *sheet_words[SHEET_LANGUAGES];

enum { SHEET_MAX_ARGUMENTS = 16, SHEET_MAX_SLOTS = 40 };

/* The values in one call of a function whose last arguments repeat. A spreadsheet is told of a
 * fixed number of them. A model's text and the command line may hold more. */
enum { SHEET_XLL_VALUES = 64, SHEET_MAX_VALUES = 255 };

/* Bit k stands for slot k. */
typedef uint64_t sheet_slots;

static inline bool sheet_has_slot(sheet_slots set, size_t slot) {
    return set >> slot & 1;
}

/* registry/README.md explains each shape, type and rule for blanks. */
typedef enum {
    SHAPE_SINGLE,
    SHAPE_ROWS,
    SHAPE_STEPS,
    SHAPE_SQUARE,
    SHAPE_COMPANION,
    SHAPE_COMPANION_TABLE,
    SHAPE_LIST,
    SHAPE_LIST_OR_TABLE,
    SHAPE_RAW
} sheet_shape;

static inline bool sheet_is_first_list(sheet_shape shape) {
    return shape == SHAPE_ROWS || shape == SHAPE_STEPS || shape == SHAPE_SQUARE;
}

typedef enum {
    TYPE_COUNT,
    TYPE_INTEGER,
    TYPE_AMOUNT,
    TYPE_CHANCE,
    TYPE_RATE,
    TYPE_TOTAL,
    TYPE_LABEL,
    TYPE_TEXT,
    TYPE_ID
} sheet_type;

typedef enum { BLANK_ZERO, BLANK_INFINITY, BLANK_KEEP, BLANK_ERROR } sheet_blank_rule;

/* What a what-if table must do again when an argument changes, from most to least. */
typedef enum { CHANGES_MODEL, CHANGES_AIM, CHANGES_QUESTION } sheet_effect;

typedef struct {
    sheet_words name, help;
    const char *other_name; /* one that a model also takes, or NULL */
    sheet_shape shape;
    sheet_type type;
    sheet_blank_rule blank;
    sheet_effect changes;
    bool optional, zero_is_default, wants_row, takes_bare_number, takes_sum;
    double fallback; /* the default; 0 where there is none */
    double least;
    sheet_slots with, without; /* by name, it needs one of `with`, and none of `without` */
} sheet_parameter;

typedef struct sheet_call sheet_call;
typedef struct sheet_family sheet_family;

/* Gives the call its answer and returns true, or records a failure and returns false. */
typedef bool sheet_body(sheet_call *call);

typedef enum {
    RETURNS_NUMBER,
    RETURNS_TEXT,
    RETURNS_TABLE,
    RETURNS_SENTENCE,
    RETURNS_MODEL
} sheet_returns;

typedef struct {
    const char *name;
    const char *signature; /* "COUPONEXP(rates, [total], ...)" */
    sheet_words help;
    const char *example; /* a formula */
    sheet_returns returns;
    sheet_body *body;
    const sheet_family *family; /* for the six questions and a constructor, else NULL */

    /* Every parameter that the function's registry file can use, by slot: first the common ones,
     * then the file's own. A body finds an argument by slot, whatever its place in the formula. */
    const sheet_parameter *pool;
    size_t slots;

    size_t arguments; /* each in its own place */
    size_t names;     /* those that may be given by name, after the arguments */
    size_t repeated;  /* those that follow the arguments again and again: `name, value` is 2 */
    unsigned char slot[SHEET_MAX_SLOTS]; /* of those three runs in turn */
    sheet_slots either;                  /* names of which one at least is required */
} sheet_function;

/* In the order of the UNO interface's methods. */
extern const sheet_function sheet_functions[];
extern const size_t sheet_function_count;

/* By name in any case, or NULL. */
const sheet_function *sheet_find_function(const char *name, size_t length);

/* By sheet_message, which the generated "generated/ids.h" lists. */
extern const sheet_words sheet_messages[];

extern const char sheet_version[];

static inline const sheet_parameter *sheet_parameter_at(const sheet_function *function,
                                                        size_t place) {
    return &function->pool[function->slot[place]];
}

/* How many the reader reads: those in places, then those by name. */
static inline size_t sheet_parameter_count(const sheet_function *function) {
    return function->arguments + function->names;
}

/* The parameter that a formula's value number `place` is given to, repeats included. */
static inline const sheet_parameter *sheet_parameter_of_value(const sheet_function *function,
                                                              size_t place) {
    size_t fixed = function->arguments;
    return sheet_parameter_at(function, place < fixed ? place
                                                      : fixed + function->names +
                                                            (place - fixed) % function->repeated);
}

static inline size_t sheet_most_values(const sheet_function *function) {
    return function->repeated ? SHEET_MAX_VALUES : function->arguments;
}

static inline size_t sheet_most_values_in_cell(const sheet_function *function) {
    return function->repeated ? SHEET_XLL_VALUES : function->arguments;
}

#endif
