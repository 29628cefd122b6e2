/* MinGW's pow takes a whole power by squaring in plain doubles, and so loses as many digits as the
 * power has: 4e-10 of the answer at a power of ten million. This squares in double-double. */
#include "core/numeric/double_double.h"

#include <stdbool.h>
#include <stdint.h>

double __real_pow(double base, double power);
double __wrap_pow(double base, double power);

/* Past this, any number between a half and 2 has overflowed or vanished. */
enum { WIDEST_EXPONENT = 1100 };

/* fraction * 2^exponent, so that no step overflows. */
typedef struct {
    odds_dd fraction;
    int64_t exponent;
} wide_number;

static wide_number times(wide_number a, wide_number b) {
    odds_dd product = dd_mul(a.fraction, b.fraction);
    bool is_small = fabs(product.hi) < 0.5;
    return (wide_number){dd_scale(product, is_small ? 2 : 1), a.exponent + b.exponent - is_small};
}

static wide_number raise_to(double base, uint32_t power) {
    int exponent;
    double fraction = frexp(base, &exponent);
    wide_number square = {dd_of(fraction), exponent}, result = {dd_of(1), 0};
    for (; power > 0; power /= 2) {
        if (power % 2) {
            result = times(result, square);
        }
        square = times(square, square);
    }
    return result;
}

double __wrap_pow(double base, double power) {
    if (base == 0 || !isfinite(base) || power != floor(power) || fabs(power) > UINT32_MAX) {
        return __real_pow(base, power);
    }
    wide_number result = raise_to(base, (uint32_t)fabs(power));
    if (power < 0) {
        result = (wide_number){dd_div(dd_of(1), result.fraction), -result.exponent};
    }
    double exponent = fmax(-WIDEST_EXPONENT, fmin((double)result.exponent, WIDEST_EXPONENT));
    return ldexp(result.fraction.hi, (int)exponent);
}
