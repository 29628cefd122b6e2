#include "core/numeric/secant_search.h"

/* Enough for a smooth gap, and little to lose on one that jumps. */
enum { MOST_SECANTS = 12 };

/* A short decimal has eight digits. */
static const double LEAST_OF_EIGHT_DIGITS = 1e7;

/* Powers of ten are exact up to here. */
enum { MOST_DECIMALS = 22 };

static double short_decimal(double number) {
    double scale = 1;
    for (int i = 0; i < MOST_DECIMALS && fabs(number) * scale < LEAST_OF_EIGHT_DIGITS; i++) {
        scale *= 10;
    }
    return round(number * scale) / scale;
}

/* A secant that has converged on one end steps just inside it, which closes the bracket. */
static double secant(const odds_secant_search *search, double tolerance) {
    const double *at = search->at, *gap = search->gap;
    double root = isfinite(gap[1]) ? at[0] - gap[0] * (at[0] - at[1]) / (gap[0] - gap[1]) : NAN;
    double holds = search->bracket.holds, fails = search->bracket.fails;
    double step = copysign(0.9 * tolerance * at[0], fails - holds);
    return fabs(root - holds) < fabs(step)   ? holds + step
           : fabs(root - fails) < fabs(step) ? fails - step
                                             : root;
}

bool odds_secant_pick(odds_secant_search *search, double tolerance) {
    odds_search *bracket = &search->bracket;
    if (!odds_search_real(bracket, tolerance)) {
        return false;
    }
    double at = bracket->at;
    if (odds_search_try(bracket, floor(at)) || odds_search_try(bracket, ceil(at))) {
        return true;
    }
    bool is_narrow = fabs(bracket->holds - bracket->fails) < fabs(at) / 2;
    if (is_narrow && search->secants < MOST_SECANTS &&
        odds_search_try(bracket, secant(search, tolerance))) {
        search->secants++;
        at = bracket->at;
    }
    return odds_search_try(bracket, short_decimal(at)) || odds_search_try(bracket, at);
}

void odds_secant_tell(odds_secant_search *search, bool holds, double gap) {
    odds_search_tell(&search->bracket, holds);
    search->at[1] = search->at[0];
    search->gap[1] = search->gap[0];
    search->at[0] = search->bracket.at;
    search->gap[0] = gap;
}
