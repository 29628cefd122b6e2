/* The UNO service `_xll`: one object with three interfaces, in binary UNO.
 *
 * Calc finds the functions by introspection, which needs XTypeProvider, and tells the language of
 * its interface through XLocalizable. The wizard's text comes from CalcAddIns.xcu. */
#include "calc/values.h"
#include "sheet/dispatch.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef enum { FACET_FUNCTIONS, FACET_TYPES, FACET_LOCALE, FACETS } facet_kind;

static const char *const FACET_NAMES[FACETS] = {
    "org.lootodds.XLootOdds", "com.sun.star.lang.XTypeProvider", "com.sun.star.lang.XLocalizable"};

/* Member positions. Every interface begins with XInterface's three. */
enum { QUERY_INTERFACE, ACQUIRE, RELEASE, FIRST_OWN_MEMBER };
enum { GET_TYPES = FIRST_OWN_MEMBER, SET_LOCALE = FIRST_OWN_MEMBER };

typedef struct component component;

typedef struct {
    uno_Interface uno; /* first, since UNO hands its address back */
    component *owner;
    calc_type *type;
} facet;

/* com.sun.star.lang.Locale */
typedef struct {
    rtl_uString *language, *country, *variant;
} uno_locale;

struct component {
    facet facets[FACETS];
    atomic_int references;
    atomic_int language; /* a sheet_language */
    calc_type *base_type;
    calc_value_types value_types;
    const sheet_function *functions[]; /* by member position; NULL for one that is not ours */
};

static component *owner_of(uno_Interface *self) {
    return ((facet *)self)->owner;
}

static void SAL_CALL acquire(uno_Interface *self) {
    atomic_fetch_add(&owner_of(self)->references, 1);
}

static void SAL_CALL release(uno_Interface *self) {
    component *addin = owner_of(self);
    if (atomic_fetch_sub(&addin->references, 1) > 1) {
        return;
    }
    for (size_t i = 0; i < FACETS; i++) {
        typelib_typedescriptionreference_release(addin->facets[i].type);
    }
    typelib_typedescriptionreference_release(addin->base_type);
    calc_value_types_release(&addin->value_types);
    free(addin);
}

/* An object's identity is its XInterface, so that is always the first facet. */
static uno_Interface *find_facet(component *addin, const calc_type *type) {
    for (size_t i = 0; i < FACETS; i++) {
        if (typelib_typedescriptionreference_equals(type, addin->facets[i].type)) {
            return &addin->facets[i].uno;
        }
    }
    bool is_base = typelib_typedescriptionreference_equals(type, addin->base_type);
    return is_base ? &addin->facets[0].uno : NULL;
}

static void query_interface(component *addin, calc_type *type, uno_Any *result) {
    uno_Interface *found = find_facet(addin, type);
    uno_type_any_construct(result, found ? &found : NULL, found ? type : NULL, NULL);
}

static void make_sequence(const char *type_name, void *elements, sal_Int32 count, void *result) {
    calc_type *type = calc_type_named(typelib_TypeClass_SEQUENCE, type_name);
    uno_type_sequence_construct(result, type, elements, count, NULL);
    typelib_typedescriptionreference_release(type);
}

static void get_types(const component *addin, void *result) {
    calc_type *types[FACETS];
    for (size_t i = 0; i < FACETS; i++) {
        types[i] = addin->facets[i].type;
    }
    make_sequence("[]type", types, FACETS, result);
}

static void set_locale(component *addin, const uno_locale *locale) {
    const rtl_uString *tag = locale->language;
    bool chinese = tag->length == 2 && tag->buffer[0] == 'z' && tag->buffer[1] == 'h';
    addin->language = chinese ? SHEET_CHINESE : SHEET_ENGLISH;
}

static void get_locale(const component *addin, uno_locale *locale) {
    bool chinese = addin->language == SHEET_CHINESE;
    *locale = (uno_locale){0};
    rtl_uString_newFromAscii(&locale->language, chinese ? "zh" : "en");
    rtl_uString_newFromAscii(&locale->country, chinese ? "CN" : "US");
    rtl_uString_new(&locale->variant);
}

/* The repeated arguments come last, in one sequence. False if there are too many. */
static bool read_values(const component *addin, const sheet_function *function, void *arguments[],
                        sheet_value *values, size_t *count) {
    for (*count = 0; *count < function->arguments; ++*count) {
        calc_read_argument(&addin->value_types, arguments[*count], &values[*count]);
    }
    if (!function->repeated) {
        return true;
    }
    uno_Sequence *more = *(uno_Sequence **)arguments[function->arguments];
    const uno_Any *items = calc_elements(more);
    if (*count + (size_t)more->nElements > SHEET_MAX_VALUES) {
        return false;
    }
    for (sal_Int32 i = 0; i < more->nElements; i++) {
        calc_read_argument(&addin->value_types, &items[i], &values[(*count)++]);
    }
    return true;
}

static void call_function(const component *addin,
                          const typelib_InterfaceMethodTypeDescription *method, void *arguments[],
                          uno_Any *answer) {
    const sheet_function *function = addin->functions[method->aBase.nPosition];
    sheet_result result = {.cell = sheet_error(SHEET_NA)};
    if (function && (size_t)method->nParams == function->arguments + (function->repeated > 0)) {
        sheet_value values[SHEET_MAX_VALUES];
        size_t count = 0;
        sheet_options options = {.language = (sheet_language)addin->language};
        result.cell = sheet_error(SHEET_VALUE);
        if (read_values(addin, function, arguments, values, &count)) {
            sheet_evaluate(function, values, count, &options, &result);
        }
    }
    calc_write_result(&addin->value_types, &result, answer);
    sheet_result_free(&result);
}

static void SAL_CALL dispatch(uno_Interface *self, const typelib_TypeDescription *member,
                              void *result, void *arguments[], uno_Any **exception) {
    const typelib_InterfaceMethodTypeDescription *method = (const void *)member;
    component *addin = owner_of(self);
    facet_kind kind = (facet_kind)((facet *)self - addin->facets);
    sal_Int32 position = method->aBase.nPosition;
    *exception = NULL;

    if (position == QUERY_INTERFACE) {
        query_interface(addin, *(calc_type **)arguments[0], result);
    } else if (position == ACQUIRE) {
        acquire(self);
    } else if (position == RELEASE) {
        release(self);
    } else if (kind == FACET_FUNCTIONS) {
        call_function(addin, method, arguments, result);
    } else if (kind == FACET_TYPES && position == GET_TYPES) {
        get_types(addin, result);
    } else if (kind == FACET_TYPES) {
        make_sequence("[]byte", NULL, 0, result); /* getImplementationId, which UNO ignores */
    } else if (position == SET_LOCALE) {
        set_locale(addin, arguments[0]);
    } else {
        get_locale(addin, result);
    }
}

/* The interface as this process knows it, or NULL. The caller releases it. */
static typelib_InterfaceTypeDescription *describe_interface(void) {
    calc_type *type = calc_type_named(typelib_TypeClass_INTERFACE, FACET_NAMES[FACET_FUNCTIONS]);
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
static component *new_component(const typelib_InterfaceTypeDescription *described) {
    size_t members = (size_t)described->nAllMembers;
    component *addin = calloc(1, sizeof *addin + members * sizeof(const sheet_function *));
    if (!addin) {
        return NULL;
    }
    for (size_t i = FIRST_OWN_MEMBER; i < members; i++) {
        addin->functions[i] = function_for(described->ppAllMembers[i]);
    }
    for (size_t i = 0; i < FACETS; i++) {
        addin->facets[i] = (facet){{acquire, release, dispatch},
                                   addin,
                                   calc_type_named(typelib_TypeClass_INTERFACE, FACET_NAMES[i])};
    }
    atomic_init(&addin->references, 1);
    atomic_init(&addin->language, SHEET_ENGLISH);
    addin->base_type = calc_type_named(typelib_TypeClass_INTERFACE, "com.sun.star.uno.XInterface");
    calc_value_types_find(&addin->value_types);
    return addin;
}

/* The library's one export, named in lootodds.components. */
SAL_DLLPUBLIC_EXPORT uno_Interface *SAL_CALL lootodds_create(void *context, void *arguments);

uno_Interface *SAL_CALL lootodds_create(void *context, void *arguments) {
    (void)context;
    (void)arguments;
    typelib_InterfaceTypeDescription *described = describe_interface();
    if (!described) {
        return NULL;
    }
    component *addin = new_component(described);
    typelib_typedescription_release(&described->aBase);
    return addin ? &addin->facets[0].uno : NULL;
}
