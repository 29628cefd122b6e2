/* Whole numbers of any size, by the schoolbook methods: a cell holds too few digits for more.
 *
 * Each operation counts its work. After a failure all of them do nothing, so a caller checks once
 * at the end, and in the condition of any loop that depends on a result. */
#ifndef LOOTODDS_CORE_EXACT_BIG_H
#define LOOTODDS_CORE_EXACT_BIG_H

#include "core/base/job.h"

/* Zeroed, it is 0. Its limbs are in the job's memory, lowest first, and the highest is never 0. */
typedef struct {
    uint32_t *limb;
    size_t length, room;
    bool negative;
} big;

typedef struct {
    odds_job *job;
    odds_status status;
    big product, divisor, quotient, remainder; /* scratch */
} big_context;

static inline bool big_ok(const big_context *c) {
    return c->status == ODDS_OK;
}

/* Keeps the first failure. */
static inline void big_fail(big_context *c, odds_status status) {
    c->status = big_ok(c) ? status : c->status;
}

/* A uint64_t as an operand, which lasts to the end of the block. */
#define BIG(value) big_in((uint32_t[2]){0}, value)
static inline big big_in(uint32_t limb[2], uint64_t value) {
    limb[0] = (uint32_t)value;
    limb[1] = (uint32_t)(value >> 32);
    return (big){.limb = limb, .length = limb[1] ? 2 : value != 0};
}

static inline big big_negated(big x) {
    x.negative = !x.negative && x.length > 0;
    return x;
}

static inline bool big_is_one(big x) {
    return x.length == 1 && x.limb[0] == 1 && !x.negative;
}

static inline void big_swap(big *x, big *y) {
    big was = *x;
    *x = *y;
    *y = was;
}

/* Negative, 0 or positive as |x| is below, at or above |y|. */
int big_compare(big x, big y);

/* These change `*x`, which must not also be an operand. */
void big_set(big_context *c, big *x, big y);
void big_add(big_context *c, big *x, big y);
void big_multiply(big_context *c, big *x, big y);
void big_double(big_context *c, big *x, unsigned times);

/* Divides by a positive `y`, rounding toward 0 as C does: `*x` becomes the quotient, or the
 * remainder. */
void big_divide(big_context *c, big *x, big y);
void big_divide_leaving(big_context *c, big *x, big y, big *quotient);

/* The greatest common divisor of |x| and a positive `y`. Quickest where either is small. */
void big_gcd(big_context *c, big *out, big x, big y);

/* Room enough for the digits of `x` and a final 0. */
static inline size_t big_text_room(big x) {
    return 10 * x.length + 2;
}

/* Writes |x| in decimal, and returns the number of digits. */
size_t big_write(big_context *c, big x, char *text);

#endif
