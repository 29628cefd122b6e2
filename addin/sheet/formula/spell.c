/* The C library's %g, at the fewest digits that read back. That costs a microsecond a number, which
 * is most of a table's time, so double-double arithmetic settles nearly all of them first and
 * leaves the close calls to the library (the plan of Grisu3: Loitsch, 2010). */
#include "sheet/formula/spell.h"

#include "core/numeric/double_double.h"

#include <float.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Above 2^53, the largest count. */
static const double WRITTEN_OUT_BELOW = 1e16;

/* Between these, no step below underflows, and %g uses an exponent only for a small number. */
static const double LEAST_QUICK = 1e-280, MOST_QUICK = 1e15;
enum { LEAST_PLAIN_EXPONENT = -4 };

/* In units of the 17th digit: far more than the arithmetic's error. */
static const double CLOSE_CALL = 1e-9;

/* Digits are written in two runs, whose short divisions go side by side. */
enum { HALF = 100000000 };

/* d.ddd times 10^exponent, as a whole number of 17 digits. */
typedef struct {
    int64_t digits;
    int exponent;
} decimal;

static inline odds_dd times_power_of_ten(double x, int power) {
    static const double SMALL[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
    enum { EXACT = 22 }; /* the last power of ten that is a double */
    static const double LARGE[] = {1, 1e8, 1e16};
    int first = power < EXACT ? power : EXACT;
    odds_dd product = dd_exact_product(x, SMALL[first % 8] * LARGE[first / 8]);
    if (power > first) {
        odds_dd rest = times_power_of_ten(1, power - first);
        product = dd_mul(product, rest);
    }
    return product;
}

/* Rounds to 15, 16 or 17 digits: the first that is within half an ulp. False for a close call. */
static bool find_decimal(double size, decimal *out) {
    static const int64_t FIRST = 10000000000000000, PAST = 10 * FIRST;
    static const uint64_t FRACTION = (UINT64_C(1) << 52) - 1;
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    /* 1233 / 4096 is the logarithm of 2, nearly: a wrong guess is a close call. */
    out->exponent = (((int)(bits >> 52) - 1023 + 4096) * 1233 >> 12) - 1233;
    odds_dd scaled = times_power_of_ten(size, DBL_DECIMAL_DIG - 1 - out->exponent);
    if (scaled.hi >= (double)PAST) {
        scaled = times_power_of_ten(size, DBL_DECIMAL_DIG - 1 - ++out->exponent);
    }
    double half_ulp = scaled.hi / 2 / (double)(int64_t)((bits & FRACTION) + FRACTION + 1);
    int64_t carry = (int64_t)(scaled.lo + 64) - 64, whole = (int64_t)scaled.hi + carry;

    /* Below a power of two, the doubles are closer together. */
    if (whole < FIRST || whole + 100 >= PAST || (bits & FRACTION) == 0) {
        return false;
    }
    /* With no branch to mispredict: the three lengths are about as common. */
    double fraction = scaled.lo - (double)carry;
    bool is_clear = true;
#pragma GCC unroll 3
    for (int64_t unit = 1; unit <= 100; unit *= 10) {
        int64_t over = unit == 1 ? 0 : unit == 10 ? whole % 10 : whole % 100;
        double down = (double)over + fraction, up = (double)unit - down;
        double apart = down < up ? down : up;
        int64_t rounded = whole - over + (down < up ? 0 : unit);
        out->digits = unit == 1 || apart < half_ulp ? rounded : out->digits;
        is_clear &= (fabs(apart - half_ulp) > CLOSE_CALL) & (fabs(down - up) > CLOSE_CALL);
    }
    return is_clear;
}

/* The last `count` digits of `whole`, two at a time. Returns the end. */
static inline char *write_digits(uint32_t whole, int count, char *out) {
    static const char PAIRS[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    int left = count;
#pragma GCC unroll 4
    for (; left >= 2; left -= 2, whole /= 100) {
        memcpy(out + left - 2, PAIRS + 2 * (whole % 100), 2);
    }
    if (left > 0) {
        *out = (char)('0' + whole % 10);
    }
    return out + count;
}

static char *write_whole(uint64_t whole, int least_digits, char *out) {
    if (whole >= HALF) {
        return write_digits((uint32_t)(whole % HALF), 8, write_whole(whole / HALF, 1, out));
    }
    int count = 0;
    for (uint64_t rest = whole; rest > 0 || count < least_digits; rest /= 10) {
        count++;
    }
    return write_digits((uint32_t)whole, count, out);
}

/* For a number that is not whole. */
static char *write_decimal(decimal number, char *out) {
    bool is_plain = number.exponent >= LEAST_PLAIN_EXPONENT;
    int top = is_plain ? number.exponent : 0, before_point = top > 0 ? top + 1 : 1;
    memset(out, '0', 1 - LEAST_PLAIN_EXPONENT);
    char *end = write_digits((uint32_t)(number.digits / HALF), 9, out + 1 + (top < 0 ? -top : 0));
    end = write_digits((uint32_t)(number.digits % HALF), 8, end);
    for (int i = 0; i < before_point; i++) {
        out[i] = out[i + 1];
    }
    out[before_point] = '.';
    while (end[-1] == '0') {
        end--;
    }
    end -= end[-1] == '.';
    if (is_plain) {
        return end;
    }
    *end++ = 'e';
    *end++ = '-';
    return write_whole((uint64_t)-number.exponent, 2, end);
}

char *formula_write_number(double number, char *out) {
    *out = '-';
    char *start = out + (signbit(number) != 0);
    double size = fabs(number);
    decimal found;
    if (size < WRITTEN_OUT_BELOW && size == (double)(int64_t)size) {
        return write_whole((uint64_t)size, 1, start);
    }
    if (size >= LEAST_QUICK && size < MOST_QUICK && find_decimal(size, &found)) {
        return write_decimal(found, start);
    }
    /* %g drops trailing zeros, so 15 digits find any shorter spelling, but for a subnormal. */
    int precision = size < DBL_MIN ? 1 : DBL_DIG;
    do {
        snprintf(out, sizeof(formula_digits), "%.*g", precision, number);
    } while (strtod(out, NULL) != number && ++precision <= DBL_DECIMAL_DIG);
    return out + strlen(out);
}

formula_digits formula_spell_number(double number) {
    formula_digits out;
    *formula_write_number(number, out.text) = '\0';
    return out;
}
