/* The command's numbers against the C library's own spelling. */
#include "sheet/formula/spell.h"
#include "support/check.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_spelled_as_by_printf(double number) {
    char want[48];
    snprintf(want, sizeof want, "%.0f", number);
    if (fabs(number) >= 1e16 || number != floor(number)) {
        int precision = fabs(number) < DBL_MIN ? 1 : DBL_DIG;
        do {
            snprintf(want, sizeof want, "%.*g", precision++, number);
        } while (strtod(want, NULL) != number);
    }
    formula_digits got = formula_spell_number(number);
    if (!CHECK(strcmp(got.text, want) == 0)) {
        printf("%a: %s, not %s\n", number, got.text, want);
        return false;
    }
    return true;
}

static bool all_near(double number) {
    return is_spelled_as_by_printf(number) && is_spelled_as_by_printf(-number) &&
           is_spelled_as_by_printf(nextafter(number, 0)) &&
           is_spelled_as_by_printf(nextafter(number, INFINITY));
}

static void powers_of_two_and_ten_and_their_neighbours(void) {
    bool held = all_near(0);
    for (int power = -1074; held && power < 1023; power++) {
        held = all_near(ldexp(1, power)) && all_near(ldexp(3, power)) &&
               (abs(power) > 308 || all_near(pow(10, power)));
    }
}

static void long_and_short_numbers_of_every_size(void) {
    bool held = true;
    for (int round = 0; held && round < check_rounds(3000); round++) {
        held = all_near(check_log_uniform(1e-300, 1e20)) &&
               all_near(check_log_uniform(1e-6, 1e16)) &&
               all_near(check_between(1, 100000) / pow(10, check_between(0, 22))) &&
               all_near(ldexp(check_between(1, 1 << 30), -check_between(0, 40)));
    }
}

TEST_MAIN(TEST(powers_of_two_and_ten_and_their_neighbours),
          TEST(long_and_short_numbers_of_every_size))
