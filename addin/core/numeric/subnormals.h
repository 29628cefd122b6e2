/* Arithmetic on subnormal numbers is a hundred times slower on many x86 processors. Between these
 * two calls, they may count as 0. */
#ifndef LOOTODDS_CORE_NUMERIC_SUBNORMALS_H
#define LOOTODDS_CORE_NUMERIC_SUBNORMALS_H

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

/* Returns the mode to restore. */
static inline unsigned odds_flush_subnormals(void) {
#ifdef __SSE2__
    enum { FLUSH_RESULTS = 0x8000, FLUSH_OPERANDS = 0x0040 };
    unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | FLUSH_RESULTS | FLUSH_OPERANDS);
    return mode;
#else
    return 0;
#endif
}

static inline void odds_restore_subnormals(unsigned mode) {
#ifdef __SSE2__
    _mm_setcsr(mode);
#else
    (void)mode;
#endif
}

#endif
