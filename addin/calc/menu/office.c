#include "calc/menu/office.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_PARAMETERS = 5, LONGEST_NAME = 128 };

struct calc_held {
    uno_Any any;
    calc_held *earlier;
};

/* One argument, or a result. No struct that is asked for here is larger. */
typedef union {
    sal_Bool truth;
    int16_t small;
    int32_t integer;
    void *pointer;
    uno_Any any;
    double room[8];
} slot;

static const uno_Any *nothing(calc_office *office) {
    office->failures++;
    return NULL;
}

/* A copy. An `any` within an `any` is unwrapped. */
static const uno_Any *hold(calc_office *office, void *value, calc_type *type) {
    calc_held *held = malloc(sizeof *held);
    if (!held) {
        return nothing(office);
    }
    uno_type_any_construct(&held->any, value, type, NULL);
    held->earlier = office->held;
    office->held = held;
    return &held->any;
}

void calc_release(calc_office *office, const calc_held *mark) {
    while (office->held != mark) {
        calc_held *latest = office->held;
        office->held = latest->earlier;
        uno_any_destruct(&latest->any, NULL);
        free(latest);
    }
}

/* NULL if there is none. The caller releases it. */
static typelib_InterfaceMethodTypeDescription *describe(const char *method) {
    char full[LONGEST_NAME];
    snprintf(full, sizeof full, "com.sun.star.%s", method);
    rtl_uString *name = NULL;
    rtl_uString_newFromAscii(&name, full);
    typelib_TypeDescription *description = NULL;
    typelib_typedescription_getByName(&description, name);
    rtl_uString_release(name);
    return (typelib_InterfaceMethodTypeDescription *)description;
}

static const uno_Any *dispatch(calc_office *office, uno_Interface *object,
                               const typelib_InterfaceMethodTypeDescription *method,
                               void *arguments[]) {
    slot result;
    uno_Any thrown, *exception = &thrown;
    object->pDispatcher(object, &method->aBase.aBase, &result, arguments, &exception);
    if (exception) {
        uno_any_destruct(exception, NULL);
        return nothing(office);
    }
    const uno_Any *held = hold(office, &result, method->pReturnTypeRef);
    uno_type_destructData(&result, method->pReturnTypeRef, NULL);
    return held;
}

static uno_Interface *query(calc_office *office, uno_Interface *object, calc_type *type) {
    typelib_InterfaceMethodTypeDescription *method =
        object ? describe("uno.XInterface::queryInterface") : NULL;
    if (!method) {
        return NULL;
    }
    uno_Interface *found = calc_as_object(dispatch(office, object, method, (void *[]){&type}));
    typelib_typedescription_release(&method->aBase.aBase);
    return found;
}

/* The argument as UNO wants it, or NULL. */
static void *take_argument(calc_office *office, calc_type *type, va_list *given, slot *room) {
    const uno_Any *any = NULL;
    /* NOLINTBEGIN(clang-analyzer-valist.Uninitialized): it loses a list that is passed by address.
     */
    switch (type->eTypeClass) {
    case typelib_TypeClass_BOOLEAN:
        room->truth = va_arg(*given, int) != 0;
        return room;
    case typelib_TypeClass_SHORT:
        room->small = (int16_t)va_arg(*given, int);
        return room;
    case typelib_TypeClass_INTERFACE:
        room->pointer = query(office, va_arg(*given, uno_Interface *), type);
        return room;
    case typelib_TypeClass_ANY:
        return (void *)va_arg(*given, const uno_Any *);
    case typelib_TypeClass_STRING:
        any = va_arg(*given, const uno_Any *);
        return any && any->pType->eTypeClass == typelib_TypeClass_STRING ? any->pData : NULL;
    case typelib_TypeClass_SEQUENCE:
        any = hold(office, NULL, type);
        return any ? any->pData : NULL;
    default:
        room->integer = va_arg(*given, int);
        return room;
    }
    /* NOLINTEND(clang-analyzer-valist.Uninitialized) */
}

const uno_Any *calc_call(calc_office *office, uno_Interface *object, const char *method, ...) {
    typelib_InterfaceMethodTypeDescription *described = object ? describe(method) : NULL;
    if (!described) {
        return nothing(office);
    }
    uno_Interface *target = query(office, object, described->pInterface->aBase.pWeakRef);
    bool is_ready = target && described->nParams <= MOST_PARAMETERS;
    slot room[MOST_PARAMETERS];
    void *arguments[MOST_PARAMETERS];
    va_list given;
    va_start(given, method);
    for (sal_Int32 i = 0; is_ready && i < described->nParams; i++) {
        arguments[i] = take_argument(office, described->pParams[i].pTypeRef, &given, &room[i]);
        is_ready = arguments[i] != NULL;
    }
    va_end(given);
    const uno_Any *result =
        is_ready ? dispatch(office, target, described, arguments) : nothing(office);
    typelib_typedescription_release(&described->aBase.aBase);
    return result;
}

uno_Interface *calc_create(calc_office *office, const char *service) {
    return CALC_OBJECT(office, office->services, "lang.XMultiServiceFactory::createInstance",
                       calc_ascii(office, service));
}

int32_t calc_count(calc_office *office, uno_Interface *collection) {
    return calc_as_integer(calc_call(office, collection, "container.XIndexAccess::getCount"));
}

uno_Interface *calc_item(calc_office *office, uno_Interface *collection, int32_t index) {
    return CALC_OBJECT(office, collection, "container.XIndexAccess::getByIndex", index);
}

const uno_Any *calc_property(calc_office *office, uno_Interface *object, const char *name) {
    return calc_call(office, object, "beans.XPropertySet::getPropertyValue",
                     calc_ascii(office, name));
}

void calc_set_property(calc_office *office, uno_Interface *object, const char *name,
                       const uno_Any *value) {
    calc_call(office, object, "beans.XPropertySet::setPropertyValue", calc_ascii(office, name),
              value);
}

const uno_Any *calc_value(calc_office *office, typelib_TypeClass kind, void *value) {
    return hold(office, value, *typelib_static_type_getByTypeClass(kind));
}

static const uno_Any *hold_string(calc_office *office, rtl_uString *string) {
    if (!string) {
        return nothing(office);
    }
    const uno_Any *held = calc_value(office, typelib_TypeClass_STRING, &string);
    rtl_uString_release(string);
    return held;
}

const uno_Any *calc_text(calc_office *office, sheet_span text) {
    rtl_uString *string = NULL;
    rtl_uString_newFromStr_WithLength(&string, text.length ? (const sal_Unicode *)text.at : u"",
                                      (sal_Int32)text.length);
    return hold_string(office, string);
}

const uno_Any *calc_ascii(calc_office *office, const char *text) {
    rtl_uString *string = NULL;
    rtl_uString_newFromAscii(&string, text);
    return hold_string(office, string);
}

static const void *data_of(const uno_Any *any, typelib_TypeClass kind) {
    return any && any->pType->eTypeClass == kind ? any->pData : NULL;
}

uno_Interface *calc_as_object(const uno_Any *any) {
    uno_Interface *const *object = data_of(any, typelib_TypeClass_INTERFACE);
    return object ? *object : NULL;
}

int32_t calc_as_integer(const uno_Any *any) {
    const sal_Bool *truth = data_of(any, typelib_TypeClass_BOOLEAN);
    const int32_t *integer = data_of(any, typelib_TypeClass_LONG);
    integer = integer ? integer : data_of(any, typelib_TypeClass_ENUM);
    return integer ? *integer : truth && *truth;
}

sheet_span calc_as_text(const uno_Any *any) {
    rtl_uString *const *text = data_of(any, typelib_TypeClass_STRING);
    return text ? calc_span_of(*text) : (sheet_span){0};
}

const void *calc_as_struct(const uno_Any *any) {
    return data_of(any, typelib_TypeClass_STRUCT);
}

const void *calc_as_sequence(const uno_Any *any, size_t *count) {
    uno_Sequence *const *sequence = data_of(any, typelib_TypeClass_SEQUENCE);
    *count = sequence ? (size_t)(*sequence)->nElements : 0;
    return sequence ? calc_elements(*sequence) : NULL;
}
