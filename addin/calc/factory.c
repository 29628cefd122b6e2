/* The library's one export, and the factory that it gives for each of our services.
 *
 * A `constructor=` in lootodds.components would be shorter. But LibreOffice aborts when a service
 * of that kind, in binary UNO, is created with arguments. Ours take any, and ignore them. */
#include "calc/functions.h"
#include "calc/menu/service.h"

#include <string.h>

typedef calc_object *service_maker(uno_Interface *services);

static const struct {
    const char *implementation;
    service_maker *make;
} SERVICES[] = {{"org.lootodds.AddIn", calc_new_functions}, {"org.lootodds.Menu", calc_new_menu}};

typedef struct {
    calc_object object;
    service_maker *make;
    uno_Interface *services; /* LibreOffice's service manager */
} factory;

/* All four methods of the two interfaces make an instance. */
static void create(calc_object *object, size_t interface, const calc_method *method, void *result,
                   void *arguments[]) {
    (void)interface;
    (void)method;
    (void)arguments;
    factory *self = (factory *)object;
    *(uno_Interface **)result = calc_interface_of(self->make(self->services));
}

static void end(calc_object *object) {
    uno_Interface *services = ((factory *)object)->services;
    services->release(services);
}

static const calc_class FACTORY = {
    {"com.sun.star.lang.XSingleComponentFactory", "com.sun.star.lang.XSingleServiceFactory"},
    create,
    end};

SAL_DLLPUBLIC_EXPORT void *SAL_CALL component_getFactory(const char *implementation, void *services,
                                                         void *registry_key);

void *SAL_CALL component_getFactory(const char *implementation, void *services,
                                    void *registry_key) {
    (void)registry_key;
    for (size_t i = 0; services && i < sizeof SERVICES / sizeof *SERVICES; i++) {
        factory *made = strcmp(implementation, SERVICES[i].implementation) == 0
                            ? calc_new_object(&FACTORY, sizeof *made)
                            : NULL;
        if (made) {
            made->make = SERVICES[i].make;
            made->services = services;
            made->services->acquire(made->services);
            return calc_interface_of(&made->object);
        }
    }
    return NULL;
}
