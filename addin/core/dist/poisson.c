/* P(k) = e^-mean mean^k / k!, and its tails. Terms are summed from none for a small need, and from
 * the need outward where they fall quickly. Near the mean of a large need that would take 9
 * sqrt(need) terms, so the uniform expansion of the incomplete gamma function serves there (Temme,
 * 1979). */
#include "core/dist/poisson.h"

#include "core/numeric/constants.h"
#include "core/numeric/stirling.h"

#include <assert.h>
#include <math.h>

/* Temme's expansion is good to an ulp from this need, for means within these multiples of it. */
static const double LEAST_LARGE_NEED = 16, NEAR_FROM = 0.35, NEAR_TO = 2.2;

static const double UNDERFLOW_EXPONENT = 700;

double poisson_exactly(double events, double mean) {
    if (events < LEAST_LARGE_NEED && mean < UNDERFLOW_EXPONENT) {
        double power = exp(-mean), factorial = 1;
        for (int i = 1; i <= (int)events; i++) {
            power *= mean;
            factorial *= i;
        }
        return power / factorial;
    }
    odds_dd exponent = deviance(dd_of(events), dd_of(mean), dd_exact_sum(events, -mean));
    exponent = dd_add_double(exponent, stirling_error(events));
    return (1 - exponent.lo) * exp(-exponent.hi) / sqrt(ODDS_TWO_PI * events);
}

/* P(at least `need`) / P(exactly `need`), for a mean below need + 1. */
static double terms_upward(double need, double mean) {
    double term = 1, sum = 1;
    while (term > 1e-17) {
        need++;
        term *= mean / need;
        sum += term;
    }
    return sum;
}

/* P(fewer than `need`) / P(exactly `need`), for a mean above `need`. */
static double terms_downward(double need, double mean) {
    double inverse = 1 / mean, term = 1, sum = 0;
    while (term > 1e-17 * sum) {
        term *= need * inverse;
        sum += term;
        need--;
    }
    return sum;
}

static odds_tails from_none(double need, double mean) {
    static const double MOST_TO_SUBTRACT = 0.8;
    double term = exp(-mean), pending = term;
    for (int events = 1; events < (int)need; events++) {
        term *= mean / events;
        pending += term;
    }
    if (pending < MOST_TO_SUBTRACT) {
        return (odds_tails){1 - pending, pending};
    }
    double done = need == 1 ? -expm1(-mean) : term * (mean / need) * terms_upward(need, mean);
    return (odds_tails){done, 1 - done};
}

/* What erfc leaves out, as a multiple of e^(-need eta^2 / 2) / sqrt(2 pi need). The table is
 * Taylor's series of eta / (mean / need - 1), and the recurrence is Temme's. */
static double temme_rest(double need, double eta) {
    static const double SERIES[] = {
        -0.3333333333333333,     0.08333333333333333,     -0.014814814814814815,
        0.0011574074074074073,   0.0003527336860670194,   -0.0001787551440329218,
        3.919263178522438e-05,   -2.185448510679992e-06,  -1.85406221071516e-06,
        8.296711340953087e-07,   -1.7665952736826078e-07, 6.707853543401498e-09,
        1.0261809784240309e-08,  -4.382036018453353e-09,  9.14769958223679e-10,
        -2.5514193994946248e-11, -5.830772132550426e-11,  2.4361948020667415e-11,
        -5.0276692801141755e-12, 1.1004392031956135e-13,  3.371763262400985e-13,
        -1.392388722418162e-13,  2.8534893807047445e-14,  -5.139111834242572e-16,
        -1.9752288294349442e-15, 8.099521156704561e-16};
    double inverse = 1 / need, next = 0, after_next = 0, sum = 0;
    for (int i = (int)(sizeof SERIES / sizeof *SERIES) - 1; i >= 0; i--) {
        double coefficient = SERIES[i] + (i + 2) * inverse * after_next;
        after_next = next;
        next = coefficient;
        sum = sum * eta + coefficient;
    }
    return sum / (1 + after_next * inverse);
}

odds_tails poisson_tails(double need, double mean) {
    assert(need >= 1 && mean >= 0);
    if (need < LEAST_LARGE_NEED && mean < UNDERFLOW_EXPONENT) {
        return from_none(need, mean);
    }
    bool ahead = mean > need;
    double smaller = 0;
    if (mean > 0 && mean < 4 * need + 2 * UNDERFLOW_EXPONENT) {
        double exponent = deviance(dd_of(need), dd_of(mean), dd_exact_sum(need, -mean)).hi;
        double edge = exp(-exponent) / sqrt(ODDS_TWO_PI * need);
        if (mean > NEAR_FROM * need && mean < NEAR_TO * need) {
            double sign = ahead ? 1 : -1;
            smaller = erfc(sqrt(exponent)) / 2 +
                      sign * edge * temme_rest(need, sign * sqrt(2 * exponent / need));
        } else if (edge > 0) {
            smaller = edge * exp(-stirling_error(need)) *
                      (ahead ? terms_downward(need, mean) : terms_upward(need, mean));
        }
    }
    return ahead ? (odds_tails){1 - smaller, smaller} : (odds_tails){smaller, 1 - smaller};
}
