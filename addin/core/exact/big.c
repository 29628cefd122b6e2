#include "core/exact/big.h"

#include <assert.h>
#include <string.h>

enum { LIMB_BITS = 32 };

static const double WORK_PER_CALL = 15, WORK_PER_LIMB = 1.5, WORK_PER_LIMB_DIVIDED = 8;
static const double WORK_PER_LIMB_COPIED = 0.2;

static bool spend(big_context *c, double work) {
    if (big_ok(c) && !odds_spend(c->job, WORK_PER_CALL + work)) {
        big_fail(c, ODDS_TOO_MUCH_WORK);
    }
    return big_ok(c);
}

/* Lengthens `*x` with zeros, where it is shorter. */
static bool widen(big_context *c, big *x, size_t length) {
    if (length > x->room || !x->limb) {
        size_t room = length + length / 4 + 2;
        uint32_t *limb = odds_resize(c->job, x->limb, room, sizeof *limb);
        if (!limb) {
            big_fail(c, ODDS_NO_MEMORY);
            return false;
        }
        x->limb = limb;
        x->room = room;
    }
    while (x->length < length) {
        x->limb[x->length++] = 0;
    }
    return true;
}

static bool make_zeros(big_context *c, big *x, size_t length) {
    x->length = 0;
    return widen(c, x, length);
}

static void trim(big *x) {
    while (x->length > 0 && x->limb[x->length - 1] == 0) {
        x->length--;
    }
    x->negative = x->negative && x->length > 0;
}

int big_compare(big x, big y) {
    if (x.length != y.length) {
        return x.length < y.length ? -1 : 1;
    }
    for (size_t i = x.length; i-- > 0;) {
        if (x.limb[i] != y.limb[i]) {
            return x.limb[i] < y.limb[i] ? -1 : 1;
        }
    }
    return 0;
}

void big_set(big_context *c, big *x, big y) {
    if (spend(c, WORK_PER_LIMB_COPIED * (double)y.length) && widen(c, x, y.length)) {
        if (y.length > 0) {
            memcpy(x->limb, y.limb, y.length * sizeof *y.limb);
        }
        x->length = y.length;
        x->negative = y.negative;
    }
}

/* x + y * factor over `count` limbs. Returns the carry. */
static uint32_t add_multiple(uint32_t *x, const uint32_t *y, size_t count, uint32_t factor) {
    uint64_t carry = 0;
    for (size_t i = 0; i < count; i++) {
        carry += (uint64_t)y[i] * factor + x[i];
        x[i] = (uint32_t)carry;
        carry >>= LIMB_BITS;
    }
    return (uint32_t)carry;
}

/* x - y * factor. Returns the borrow. */
static uint32_t take_multiple(uint32_t *x, const uint32_t *y, size_t count, uint32_t factor) {
    uint64_t borrow = 0;
    for (size_t i = 0; i < count; i++) {
        borrow += (uint64_t)y[i] * factor;
        uint32_t low = (uint32_t)borrow;
        borrow = (borrow >> LIMB_BITS) + (x[i] < low);
        x[i] -= low;
    }
    return (uint32_t)borrow;
}

static void add_magnitude(big *x, big y) {
    uint32_t carry = add_multiple(x->limb, y.limb, y.length, 1);
    for (size_t i = y.length; carry; i++) {
        carry = ++x->limb[i] == 0;
    }
}

/* Where |y| is the larger, the difference comes out in two's complement and is turned back. */
static void take_magnitude(big *x, big y) {
    uint32_t borrow = take_multiple(x->limb, y.limb, y.length, 1);
    for (size_t i = y.length; borrow && i < x->length; i++) {
        borrow = x->limb[i]-- == 0;
    }
    if (borrow) {
        for (size_t i = 0; i < x->length; i++) {
            x->limb[i] = ~x->limb[i];
        }
        add_magnitude(x, BIG(1));
        x->negative = !x->negative;
    }
}

void big_add(big_context *c, big *x, big y) {
    size_t length = (x->length > y.length ? x->length : y.length) + 1;
    if (spend(c, WORK_PER_LIMB * (double)length) && widen(c, x, length)) {
        (x->negative == y.negative ? add_magnitude : take_magnitude)(x, y);
        trim(x);
    }
}

void big_multiply(big_context *c, big *x, big y) {
    big longer = x->length > y.length ? *x : y, shorter = x->length > y.length ? y : *x;
    big *product = &c->product;
    if (big_is_one(y) ||
        !spend(c, WORK_PER_LIMB * (double)longer.length * ((double)shorter.length + 0.5)) ||
        !make_zeros(c, product, x->length + y.length)) {
        return;
    }
    for (size_t i = 0; i < shorter.length; i++) {
        product->limb[i + longer.length] =
            add_multiple(product->limb + i, longer.limb, longer.length, shorter.limb[i]);
    }
    product->negative = x->negative != y.negative;
    trim(product);
    big_swap(x, product);
}

void big_double(big_context *c, big *x, unsigned times) {
    for (; times >= LIMB_BITS; times -= LIMB_BITS) {
        big_multiply(c, x, BIG(UINT64_C(1) << LIMB_BITS));
    }
    big_multiply(c, x, BIG(UINT64_C(1) << times));
}

/* Returns the remainder. `quotient` may be `x`. */
static uint32_t divide_by_limb(uint32_t *quotient, const uint32_t *x, size_t count, uint32_t y) {
    uint64_t left = 0;
    for (size_t i = count; i-- > 0;) {
        left = left << LIMB_BITS | x[i];
        quotient[i] = (uint32_t)(left / y);
        left %= y;
    }
    return (uint32_t)left;
}

/* The 32 bits that limb `i` would hold if the number were shifted up by fewer than 32. */
static uint64_t shifted_limb(const uint32_t *limb, size_t i, int shift) {
    uint64_t pair = (uint64_t)limb[i] << LIMB_BITS | (i > 0 ? limb[i - 1] : 0);
    return pair << shift >> LIMB_BITS;
}

/* The next limb of a quotient, from the leading limbs of what is left (up to limb `top`) and of the
 * divisor. It is right, or 1 too large: Knuth, volume 2, 4.3.1, algorithm D. */
static uint32_t estimate_limb(const uint32_t *left, size_t top, big y) {
    int shift = __builtin_clz(y.limb[y.length - 1]);
    uint64_t first = shifted_limb(y.limb, y.length - 1, shift);
    uint64_t second = shifted_limb(y.limb, y.length - 2, shift);
    uint64_t head =
        shifted_limb(left, top, shift) << LIMB_BITS | shifted_limb(left, top - 1, shift);
    uint64_t next = shifted_limb(left, top - 2, shift);
    uint64_t guess = head / first, rest = head % first;
    while (rest <= UINT32_MAX &&
           (guess > UINT32_MAX || guess * second > (rest << LIMB_BITS | next))) {
        guess--;
        rest += first;
    }
    return (uint32_t)guess;
}

/* `*x` has a spare limb of 0 on top. */
static void divide_long(big *x, big y, big *quotient) {
    for (size_t i = quotient->length; i-- > 0;) {
        uint32_t guess = estimate_limb(x->limb, i + y.length, y);
        if (take_multiple(x->limb + i, y.limb, y.length, guess) > x->limb[i + y.length]) {
            add_multiple(x->limb + i, y.limb, y.length, 1);
            guess--;
        }
        x->limb[i + y.length] = 0;
        quotient->limb[i] = guess;
    }
}

void big_divide_leaving(big_context *c, big *x, big y, big *quotient) {
    assert(!big_ok(c) || (y.length > 0 && !y.negative));
    size_t length = x->length >= y.length ? x->length - y.length + 1 : 0;
    double work = (double)length * (WORK_PER_LIMB_DIVIDED * (y.length > 1 ? 3 : 1) +
                                    WORK_PER_LIMB * (double)y.length);
    if (!spend(c, work) || !make_zeros(c, quotient, length) || !widen(c, x, x->length + 1)) {
        return;
    }
    if (y.length > 1) {
        divide_long(x, y, quotient);
    } else {
        x->limb[0] = divide_by_limb(quotient->limb, x->limb, length, y.limb[0]);
        x->length = 1;
    }
    quotient->negative = x->negative;
    trim(quotient);
    trim(x);
}

void big_divide(big_context *c, big *x, big y) {
    if (!big_is_one(y)) {
        big_divide_leaving(c, x, y, &c->quotient);
        big_swap(x, &c->quotient);
    }
}

void big_gcd(big_context *c, big *out, big x, big y) {
    if (big_is_one(y)) {
        big_set(c, out, y);
        return;
    }
    x.negative = false;
    big_set(c, out, x);
    big_set(c, &c->divisor, y);
    while (big_ok(c) && c->divisor.length > 0) {
        big_divide_leaving(c, out, c->divisor, &c->quotient);
        big_swap(out, &c->divisor);
    }
}

size_t big_write(big_context *c, big x, char *text) {
    enum { CHUNK = 1000000000, CHUNK_DIGITS = 9 };
    char *end = text + big_text_room(x) - 1, *at = end;
    big *left = &c->remainder;
    big_set(c, left, x);
    spend(c, WORK_PER_LIMB_DIVIDED * (double)x.length * (double)x.length / 2);
    while (big_ok(c) && left->length > 0) {
        uint32_t chunk = divide_by_limb(left->limb, left->limb, left->length, CHUNK);
        trim(left);
        for (int i = 0; i < CHUNK_DIGITS && (chunk > 0 || left->length > 0); i++, chunk /= 10) {
            *--at = (char)('0' + chunk % 10);
        }
    }
    if (at == end) {
        *--at = '0';
    }
    size_t digits = (size_t)(end - at);
    memmove(text, at, digits);
    text[digits] = 0;
    return digits;
}
