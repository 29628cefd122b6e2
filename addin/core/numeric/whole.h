/* Whole numbers held in doubles. */
#ifndef LOOTODDS_CORE_NUMERIC_WHOLE_H
#define LOOTODDS_CORE_NUMERIC_WHOLE_H

#include "core/base/job.h"

#include <math.h>
#include <string.h>

/* The whole number within 4 ulps, if there is one but 0: 100 * 1.1 is 110.00000000000001. */
static inline double odds_snap(double number) {
    if (!(fabs(number) < ODDS_MAX_COUNT) || number == (double)(int64_t)number) {
        return number;
    }
    /* Doubles of one sign are in the order of their bits, an ulp apart. */
    double whole = round(number);
    int64_t bits, whole_bits;
    memcpy(&bits, &number, sizeof bits);
    memcpy(&whole_bits, &whole, sizeof bits);
    return whole != 0 && bits - whole_bits <= 4 && whole_bits - bits <= 4 ? whole : number;
}

/* Euclid's greatest common divisor of two finite whole numbers from 0 up. */
static inline double odds_gcd(double a, double b) {
    while (b > 0) {
        bool fit = a <= ODDS_MAX_COUNT && b <= ODDS_MAX_COUNT; /* fmod is far slower */
        double rest = fit ? (double)((int64_t)a % (int64_t)b) : fmod(a, b);
        a = b;
        b = rest;
    }
    return a;
}

#endif
