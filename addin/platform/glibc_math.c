/* glibc gave these functions new symbol versions when it changed how they report errors, and a
 * binary that names a new version will not load on an older system. The first versions are still
 * there, over the same mathematics. */

#define FIRST_VERSION(name, parameters, arguments)                                                 \
    double first_##name parameters;                                                                \
    __asm__(".symver first_" #name ", " #name "@" FIRST_GLIBC);                                    \
    double __wrap_##name parameters;                                                               \
    double __wrap_##name parameters {                                                              \
        return first_##name arguments;                                                             \
    }

FIRST_VERSION(exp, (double x), (x))
FIRST_VERSION(exp2, (double x), (x))
FIRST_VERSION(log, (double x), (x))
FIRST_VERSION(log2, (double x), (x))
FIRST_VERSION(fmod, (double x, double y), (x, y))
FIRST_VERSION(hypot, (double x, double y), (x, y))
FIRST_VERSION(pow, (double x, double y), (x, y))
