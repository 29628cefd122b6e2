/* Strict reading of one XML element. Whatever is wrong becomes a fault, and reading goes on with
 * a harmless value, so that one run reports every fault. */
#ifndef LOOTODDS_CATALOGUE_ELEMENT_H
#define LOOTODDS_CATALOGUE_ELEMENT_H

#include "registry.h"

#include <libxml/tree.h>

typedef struct {
    registry *all;
    const char *file;
    xmlNode *node; /* NULL: there is no such element */
} element;

place element_place(element it);
bool element_is(element it, const char *name);
element element_first(element parent);
element element_next(element it);

/* The only child of this name. */
element element_child(element parent, const char *name, bool required);

/* Faults any attribute or child not in these lists of words, and any loose text. */
void element_allow(element it, const char *attributes, const char *children);

const char *element_optional(element it, const char *attribute); /* NULL if absent */
const char *element_required(element it, const char *attribute);

/* A required attribute that becomes part of a C name: `lower_case` or `UPPERCASE`. */
const char *element_id(element it, const char *attribute);
const char *element_capitals(element it, const char *attribute);

/* The value's place among `choices`; 0 if the attribute is absent. */
int element_choice(element it, const char *attribute, const char *const *choices);

/* Whether the attribute is there; `only` is the one value that it may have. */
bool element_flag(element it, const char *attribute, const char *only);

typedef enum { AS_LINE, AS_MARKDOWN, AS_WRITTEN } layout;

/* The element's <en> and <zh>. */
wording element_wording(element it, layout as);

#endif
