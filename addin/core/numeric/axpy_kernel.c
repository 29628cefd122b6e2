#include "core/numeric/axpy.h"

void ODDS_KERNEL(odds_axpy)(double *to, double factor, const double *from, size_t count) {
    vector_axpy(to, factor, from, count);
}
