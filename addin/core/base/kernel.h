/* Inner loops in two builds. On x86 every *_kernel.c is compiled twice: portably, and with AVX2 and
 * FMA (where ODDS_AVX2 is defined).
 *
 *     ODDS_DECLARE_KERNEL(double, dot, (const double *a, size_t n));      in a header
 *     double ODDS_KERNEL(dot)(const double *a, size_t n) { ... }          in dot_kernel.c
 *     ODDS_PICK(job, dot)(a, n)                                           at the call
 *
 * Everything else in a kernel file is static. */
#ifndef LOOTODDS_CORE_BASE_KERNEL_H
#define LOOTODDS_CORE_BASE_KERNEL_H

#include <stdint.h>
#include <string.h>

#ifdef ODDS_AVX2
#include <immintrin.h>
#define ODDS_KERNEL(name) name##_avx2
#define ODDS_LANES 4
#else
#define ODDS_KERNEL(name) name##_portable
#define ODDS_LANES 2
#endif

#ifdef ODDS_HAS_AVX2
#define ODDS_DECLARE_KERNEL(result, name, parameters)                                              \
    result name##_portable parameters;                                                             \
    result name##_avx2 parameters
#define ODDS_PICK(job, name) ((job)->avx2 ? name##_avx2 : name##_portable)
#else
#define ODDS_DECLARE_KERNEL(result, name, parameters) result name##_portable parameters
#define ODDS_PICK(job, name) ((void)(job), name##_portable)
#endif

/* Arrays padded to a multiple of this suit both builds. */
#define ODDS_MAX_LANES 4

/* ODDS_LANES doubles, with the compiler's + - * / and comparisons. For use inside kernels. */
typedef double odds_vector __attribute__((vector_size(ODDS_LANES * sizeof(double))));
typedef int64_t odds_bits __attribute__((vector_size(ODDS_LANES * sizeof(double))));

static inline odds_vector odds_load(const double *from) {
    odds_vector vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

static inline void odds_store(double *to, odds_vector vector) {
    memcpy(to, &vector, sizeof vector);
}

static inline odds_vector odds_splat(double x) {
#ifdef ODDS_AVX2
    return (odds_vector){x, x, x, x};
#else
    return (odds_vector){x, x};
#endif
}

/* a * b + c, fused where the build has FMA. */
static inline odds_vector odds_muladd(odds_vector a, odds_vector b, odds_vector c) {
#ifdef ODDS_AVX2
    return _mm256_fmadd_pd(a, b, c);
#else
    return a * b + c;
#endif
}

static inline double odds_add_lanes(odds_vector vector) {
#ifdef ODDS_AVX2
    return (vector[0] + vector[1]) + (vector[2] + vector[3]);
#else
    return vector[0] + vector[1];
#endif
}

#endif
