/* Chances of independent rows, a vector at a time. For kernels. */
#ifndef LOOTODDS_CORE_FAMILY_COUPON_VECTOR_CHANCES_H
#define LOOTODDS_CORE_FAMILY_COUPON_VECTOR_CHANCES_H

#include "core/family/coupon/poissonised.h"
#include "core/numeric/vector_math.h"

static inline size_t block_end(const coupon_rows *rows, size_t start) {
    return start + VECTOR_BLOCK < rows->groups ? start + VECTOR_BLOCK : rows->groups;
}

static inline odds_vector either(odds_vector a, odds_vector b) {
    return odds_muladd(a, 1 - b, b);
}

/* 1 - (1 - chance)^count, without the subtraction. */
static inline odds_vector at_least_one(odds_vector chance, uint32_t count) {
    odds_vector result = odds_splat(0);
    for (; count > 0; count /= 2) {
        result = count % 2 ? either(chance, result) : result;
        chance *= 2 - chance;
    }
    return result;
}

#endif
