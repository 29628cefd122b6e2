/* The files of registry/, read and checked. registry/README.md describes their format.
 *
 *     registry all = {0};
 *     registry_read(&all, path, bytes, length);      for each file, common.xml first
 *     if (registry_check(&all)) write_outputs(...);  else print all.faults
 *     registry_free(&all); */
#ifndef LOOTODDS_CATALOGUE_REGISTRY_H
#define LOOTODDS_CATALOGUE_REGISTRY_H

#include "sheet/catalogue.h"
#include "text.h"

typedef struct {
    const char *file;
    long line;
} place;

typedef struct {
    place at;
    sheet_words in; /* both NULL where an optional element is absent */
} wording;

typedef struct {
    place at;
    const char *id;
    const char *fallback;       /* `default` as written, or NULL */
    const char *with, *without; /* ids; the check turns them into slots */
    sheet_parameter is;
} argument;

typedef struct {
    wording note;
    const char *formula;
    const char *result;   /* or NULL */
    const char *question; /* in a family, else NULL */
} example;

typedef enum { KIND_FUNCTION, KIND_FAMILY, KIND_QUESTION } declaration_kind;

/* A <function>, <family> or <question> as written. */
typedef struct {
    place at;
    declaration_kind kind;
    const char *name, *arguments, *names, *repeated, *either;
    sheet_returns returns;
    wording help; /* a family's <what> */
    wording details;
    example *examples;
    size_t example_count;
} declaration;

typedef struct {
    const char *functions;
    wording row;
} limit;

typedef struct {
    const char *id;
    wording words;
    bool is_verbatim; /* a <text>: it has no placeholders */
} message;

/* One file. */
typedef struct topic topic;
struct topic {
    topic *next;
    place at;
    const char *id;
    wording title, about, method;
    argument *arguments;
    declaration *declarations;
    limit *limits;
    message *messages;
    size_t argument_count, declaration_count, limit_count, message_count;
};

/* What a user can call: a <function>, or one question of a family. */
typedef struct {
    const char *name;
    const topic *home;
    const declaration *declared;
    const declaration *question; /* NULL outside a family */
    sheet_words help;
    sheet_returns returns;
    size_t argument_count, name_count, repeated_count;
    const argument *arguments[SHEET_MAX_SLOTS]; /* those three runs in turn */
    size_t slot[SHEET_MAX_SLOTS];
    sheet_slots either;
} function;

typedef struct {
    arena memory;
    text faults;   /* a line "file:line: what is wrong" for each */
    topic *common; /* the other topics follow it */
    function *functions;
    size_t function_count;
} registry;

void registry_read(registry *all, const char *path, const char *bytes, size_t length);

/* Lists the functions. True if neither this nor any reading found a fault. */
bool registry_check(registry *all);

void registry_free(registry *all);
void registry_fault(registry *all, place at, const char *format, ...) PRINTF_LIKE(3);

/* The examples of a function in turn: start from NULL, which also ends them. */
const example *next_example(const function *of, const example *after);

static inline size_t parameter_count(const function *of) {
    return of->argument_count + of->name_count + of->repeated_count;
}

/* "rates, [total]" or "root, name, value, ...", with `comma` between the names. */
void put_argument_names(text *to, const function *of, sheet_language language, const char *comma);

/* How many values an XLL's function is registered with. */
static inline size_t xll_value_count(const function *of) {
    return of->repeated_count ? SHEET_XLL_VALUES : of->argument_count;
}

/* Attribute values, in the order of their enums; each list ends with NULL. */
extern const char *const shape_names[], *const type_names[], *const blank_names[];
extern const char *const returns_names[], *const effect_names[];

#endif
