/* to[i] += factor * from[i], the BLAS's axpy. The two runs do not overlap. */
#ifndef LOOTODDS_CORE_NUMERIC_AXPY_H
#define LOOTODDS_CORE_NUMERIC_AXPY_H

#include "core/base/kernel.h"

/* Inside a kernel. */
static inline void vector_axpy(double *to, double factor, const double *from, size_t count) {
    size_t i = 0;
#pragma GCC unroll 4
    for (; i + ODDS_LANES <= count; i += ODDS_LANES) {
        odds_store(to + i, odds_muladd(odds_splat(factor), odds_load(from + i), odds_load(to + i)));
    }
    for (; i < count; i++) {
        to[i] += factor * from[i];
    }
}

ODDS_DECLARE_KERNEL(void, odds_axpy, (double *to, double factor, const double *from, size_t count));

#endif
