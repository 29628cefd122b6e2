#include "calc/object.h"

#include <stdlib.h>

enum { TYPE_PROVIDER = CALC_OWN_INTERFACES, FACETS };
enum { QUERY_INTERFACE, ACQUIRE, RELEASE, GET_TYPES };

static calc_object *owner_of(uno_Interface *self) {
    return ((calc_facet *)self)->owner;
}

static void SAL_CALL acquire(uno_Interface *self) {
    atomic_fetch_add(&owner_of(self)->references, 1);
}

static void SAL_CALL release(uno_Interface *self) {
    calc_object *object = owner_of(self);
    if (atomic_fetch_sub(&object->references, 1) > 1) {
        return;
    }
    if (object->class->end) {
        object->class->end(object);
    }
    for (size_t i = 0; i < FACETS; i++) {
        typelib_typedescriptionreference_release(object->facets[i].type);
    }
    free(object);
}

static uno_Interface *find_facet(calc_object *object, const calc_type *type) {
    for (size_t i = 0; i < FACETS; i++) {
        if (typelib_typedescriptionreference_equals(type, object->facets[i].type)) {
            return &object->facets[i].uno;
        }
    }
    const calc_type *base = *typelib_static_type_getByTypeClass(typelib_TypeClass_INTERFACE);
    return typelib_typedescriptionreference_equals(type, base) ? calc_interface_of(object) : NULL;
}

static void query_interface(calc_object *object, calc_type *type, uno_Any *result) {
    uno_Interface *found = find_facet(object, type);
    uno_type_any_construct(result, found ? &found : NULL, found ? type : NULL, NULL);
}

static void make_sequence(const char *type_name, void *elements, sal_Int32 count, void *result) {
    calc_type *type = calc_type_named(typelib_TypeClass_SEQUENCE, type_name);
    uno_type_sequence_construct(result, type, elements, count, NULL);
    typelib_typedescriptionreference_release(type);
}

static void get_types(const calc_object *object, void *result) {
    calc_type *types[FACETS];
    for (size_t i = 0; i < FACETS; i++) {
        types[i] = object->facets[i].type;
    }
    make_sequence("[]type", types, FACETS, result);
}

static void SAL_CALL dispatch(uno_Interface *self, const typelib_TypeDescription *member,
                              void *result, void *arguments[], uno_Any **exception) {
    const calc_method *method = (const void *)member;
    calc_object *object = owner_of(self);
    size_t facet = (size_t)((calc_facet *)self - object->facets);
    sal_Int32 position = method->aBase.nPosition;
    *exception = NULL;

    if (position == QUERY_INTERFACE) {
        query_interface(object, *(calc_type **)arguments[0], result);
    } else if (position == ACQUIRE) {
        acquire(self);
    } else if (position == RELEASE) {
        release(self);
    } else if (facet != TYPE_PROVIDER) {
        object->class->call(object, facet, method, result, arguments);
    } else if (position == GET_TYPES) {
        get_types(object, result);
    } else {
        make_sequence("[]byte", NULL, 0, result); /* getImplementationId, which UNO ignores */
    }
}

void *calc_new_object(const calc_class *class, size_t size) {
    calc_object *object = calloc(1, size);
    if (!object) {
        return NULL;
    }
    for (size_t i = 0; i < FACETS; i++) {
        const char *name =
            i == TYPE_PROVIDER ? "com.sun.star.lang.XTypeProvider" : class->interfaces[i];
        object->facets[i] = (calc_facet){{acquire, release, dispatch},
                                         object,
                                         calc_type_named(typelib_TypeClass_INTERFACE, name)};
    }
    object->class = class;
    atomic_init(&object->references, 1);
    return object;
}
