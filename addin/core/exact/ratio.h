/* Fractions of big numbers, always in lowest terms. */
#ifndef LOOTODDS_CORE_EXACT_RATIO_H
#define LOOTODDS_CORE_EXACT_RATIO_H

#include "core/exact/big.h"

typedef struct {
    big top, bottom;  /* the bottom is positive */
    big common, part; /* scratch */
} ratio;

/* `top` and `bottom` may share a factor. */
void ratio_set(big_context *c, ratio *x, big top, big bottom);

/* Each is quickest with a small `y`. */
void ratio_add(big_context *c, ratio *x, const ratio *y);
void ratio_multiply(big_context *c, ratio *x, const ratio *y);

/* The fraction with the least denominator that rounds to a positive `number`, so 0.1 is 1/10. A
 * whole number is itself. */
void ratio_set_simplest(big_context *c, ratio *x, double number);

/* Fails with ODDS_OUT_OF_RANGE once a denominator alone is longer than a cell's text. */
enum { RATIO_MOST_BITS = 3402 * 32 };
void ratio_limit_bottom(big_context *c, big bottom);

/* "559/84", or "55", for an `x` from 0 up. The text is in the job's memory. */
odds_status ratio_write(big_context *c, const ratio *x, const char **text);

#endif
