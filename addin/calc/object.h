/* An object in binary UNO, with several interfaces. This gives it XInterface and XTypeProvider,
 * which Calc's introspection, Basic and Python all need. */
#ifndef LOOTODDS_CALC_OBJECT_H
#define LOOTODDS_CALC_OBJECT_H

#include "calc/uno.h"

#include <stdatomic.h>

/* Every interface begins with XInterface's three members. */
enum { CALC_FIRST_OWN_MEMBER = 3, CALC_OWN_INTERFACES = 2 };

typedef struct calc_object calc_object;
typedef typelib_InterfaceMethodTypeDescription calc_method;

typedef struct {
    const char *interfaces[CALC_OWN_INTERFACES];

    /* Runs a method of `interfaces[interface]`, and constructs its result. */
    void (*call)(calc_object *object, size_t interface, const calc_method *method, void *result,
                 void *arguments[]);

    /* Optional: releases what the object holds, before its memory is freed. */
    void (*end)(calc_object *object);
} calc_class;

typedef struct {
    uno_Interface uno; /* first, since UNO hands its address back */
    calc_object *owner;
    calc_type *type;
} calc_facet;

/* The first member of each of our objects. */
struct calc_object {
    calc_facet facets[CALC_OWN_INTERFACES + 1];
    const calc_class *class;
    atomic_int references;
};

/* `size` zeroed bytes that begin with a calc_object, of one reference. NULL if there is no memory.
 */
void *calc_new_object(const calc_class *class, size_t size);

/* An object's identity, which is also its XInterface. NULL for NULL. */
static inline uno_Interface *calc_interface_of(calc_object *object) {
    return object ? &object->facets[0].uno : NULL;
}

#endif
