#include "sheet/formula/spell.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Above 2^53, the largest count. */
static const double WRITTEN_OUT_BELOW = 1e16;

/* %g drops trailing zeros, so 15 digits find any shorter spelling too, except for a subnormal. */
formula_digits formula_spell_number(double number) {
    formula_digits out;
    if (fabs(number) < WRITTEN_OUT_BELOW && number == floor(number)) {
        snprintf(out.text, sizeof out.text, "%.0f", number);
        return out;
    }
    int precision = fabs(number) < DBL_MIN ? 1 : DBL_DIG;
    do {
        snprintf(out.text, sizeof out.text, "%.*g", precision, number);
    } while (strtod(out.text, NULL) != number && ++precision <= DBL_DECIMAL_DIG);
    return out;
}
