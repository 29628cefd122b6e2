/* Calc finds the functions by introspection, and tells the language of its interface through
 * XLocalizable. The wizard's text comes from CalcAddIns.xcu. */
#include "calc/functions.h"

#include "calc/values.h"
#include "sheet/dispatch.h"

enum { FUNCTIONS, LOCALIZABLE };
enum { SET_LOCALE = CALC_FIRST_OWN_MEMBER };

static const char INTERFACE[] = "org.lootodds.XLootOdds";

typedef struct {
    calc_object object;
    atomic_int language; /* a sheet_language */
    calc_value_types value_types;
    const sheet_function *functions[]; /* by member position; NULL for one that is not ours */
} component;

/* A call takes the listener out while it speaks, so one from another thread cannot overlap it. */
static _Atomic(check_listener *) idle_listener;
static atomic_bool is_listening;

bool calc_start_listening(check_listener *listener) {
    if (atomic_exchange(&is_listening, true)) {
        return false;
    }
    atomic_store(&idle_listener, listener);
    return true;
}

void calc_stop_listening(void) {
    while (!atomic_exchange(&idle_listener, NULL)) {
    }
    atomic_store(&is_listening, false);
}

static void tell_listener(const sheet_function *function, const sheet_value *values, size_t count) {
    check_listener *listener =
        atomic_load(&idle_listener) ? atomic_exchange(&idle_listener, NULL) : NULL;
    if (listener) {
        listener->hear(listener, function, values, count);
        atomic_store(&idle_listener, listener);
    }
}

static void get_locale(const component *addin, calc_locale *locale) {
    bool chinese = addin->language == SHEET_CHINESE;
    *locale = (calc_locale){0};
    rtl_uString_newFromAscii(&locale->language, chinese ? "zh" : "en");
    rtl_uString_newFromAscii(&locale->country, chinese ? "CN" : "US");
    rtl_uString_new(&locale->variant);
}

/* Calc passes a void for each of the repeats that was left off. */
static size_t read_values(const component *addin, const sheet_function *function, void *arguments[],
                          sheet_value *values) {
    size_t count = sheet_most_values_in_cell(function);
    while (count > function->arguments &&
           ((const uno_Any *)arguments[count - 1])->pType->eTypeClass == typelib_TypeClass_VOID) {
        count--;
    }
    for (size_t i = 0; i < count; i++) {
        calc_read_argument(&addin->value_types, arguments[i], &values[i]);
    }
    return count;
}

static void call_function(const component *addin, const calc_method *method, void *arguments[],
                          uno_Any *answer) {
    const sheet_function *function = addin->functions[method->aBase.nPosition];
    sheet_result result = {.cell = sheet_error(SHEET_NA)};
    if (function && (size_t)method->nParams == sheet_most_values_in_cell(function)) {
        sheet_value values[SHEET_XLL_VALUES];
        size_t count = read_values(addin, function, arguments, values);
        sheet_options options = {.language = (sheet_language)addin->language};
        tell_listener(function, values, count);
        sheet_evaluate(function, values, count, &options, &result);
    }
    calc_write_result(&addin->value_types, &result, answer);
    sheet_result_free(&result);
}

static void call(calc_object *object, size_t interface, const calc_method *method, void *result,
                 void *arguments[]) {
    component *addin = (component *)object;
    if (interface == FUNCTIONS) {
        call_function(addin, method, arguments, result);
    } else if (method->aBase.nPosition == SET_LOCALE) {
        addin->language = calc_language_of(arguments[0]);
    } else {
        get_locale(addin, result);
    }
}

static void end(calc_object *object) {
    calc_value_types_release(&((component *)object)->value_types);
}

static const calc_class COMPONENT = {
    {[FUNCTIONS] = INTERFACE, [LOCALIZABLE] = "com.sun.star.lang.XLocalizable"}, call, end};

/* The interface as this process knows it, or NULL. The caller releases it. */
static typelib_InterfaceTypeDescription *describe_interface(void) {
    calc_type *type = calc_type_named(typelib_TypeClass_INTERFACE, INTERFACE);
    typelib_TypeDescription *description = NULL;
    typelib_typedescriptionreference_getDescription(&description, type);
    typelib_typedescriptionreference_release(type);
    if (description && !typelib_typedescription_complete(&description)) {
        typelib_typedescription_release(description);
        return NULL;
    }
    return (typelib_InterfaceTypeDescription *)description;
}

static const sheet_function *function_for(calc_type *member_type) {
    typelib_TypeDescription *member = NULL;
    typelib_typedescriptionreference_getDescription(&member, member_type);
    if (!member) {
        return NULL;
    }
    const rtl_uString *name = ((typelib_InterfaceMemberTypeDescription *)member)->pMemberName;
    const sheet_function *found = NULL;
    for (size_t i = 0; i < sheet_function_count && !found; i++) {
        if (rtl_ustr_ascii_compare(name->buffer, sheet_functions[i].name) == 0) {
            found = &sheet_functions[i];
        }
    }
    typelib_typedescription_release(member);
    return found;
}

/* Names are matched to positions here, once. Trusting the catalogue's order instead would call the
 * wrong function, without a word, in a process that holds another version's interface. */
calc_object *calc_new_functions(uno_Interface *services) {
    (void)services;
    typelib_InterfaceTypeDescription *described = describe_interface();
    if (!described) {
        return NULL;
    }
    size_t members = (size_t)described->nAllMembers;
    component *addin =
        calc_new_object(&COMPONENT, sizeof *addin + members * sizeof(const sheet_function *));
    if (addin) {
        for (size_t i = CALC_FIRST_OWN_MEMBER; i < members; i++) {
            addin->functions[i] = function_for(described->ppAllMembers[i]);
        }
        atomic_init(&addin->language, SHEET_ENGLISH);
        calc_value_types_find(&addin->value_types);
    }
    typelib_typedescription_release(&described->aBase);
    return addin ? &addin->object : NULL;
}
