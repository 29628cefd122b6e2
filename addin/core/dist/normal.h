/* The normal distribution, for starting searches. */
#ifndef LOOTODDS_CORE_DIST_NORMAL_H
#define LOOTODDS_CORE_DIST_NORMAL_H

#include <math.h>

/* The standard score below which `chance` lies, within 0.003 (Abramowitz and Stegun, 26.2.22). */
static inline double rough_normal_score(double chance) {
    double t = sqrt(-2 * log(chance < 0.5 ? chance : 1 - chance));
    double score = t - (2.30753 + 0.27061 * t) / (1 + t * (0.99229 + 0.04481 * t));
    return chance < 0.5 ? -score : score;
}

/* The same for a gamma curve of that `skew`, by Wilson and Hilferty's cube (1931). */
static inline double rough_gamma_score(double chance, double skew) {
    double score = rough_normal_score(chance);
    double root = fmax(1 + skew / 6 * (score - skew / 6), 0.1);
    return skew > 1e-6 && skew < 2 ? 2 / skew * (root * root * root - 1) : score;
}

#endif
