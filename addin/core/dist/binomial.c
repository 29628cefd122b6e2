/* P(k) = C(n, k) p^k q^(n - k), and its tails. A few hits are summed term by term from the chance
 * of none. Otherwise the term at the tail's edge comes from the saddle-point form (Loader, 2000),
 * and the rest from the ratios of terms or, where there would be hundreds of those, from the beta
 * integral. So the work is bounded for any input. */
#include "core/dist/binomial.h"

#include "core/numeric/constants.h"
#include "core/numeric/gauss_legendre.h"
#include "core/numeric/stirling.h"

#include <assert.h>
#include <math.h>

/* Each term rounds once or twice, and exp turns the rounding of its argument into a relative error:
 * these two keep the direct sum within 2e-14, and near the mean within a few ulps, as a product of
 * thousands of tails needs. */
static const double MOST_DIRECT_TERMS = 12, MOST_DIRECT_EXPONENT = 64;

/* A series has about 9 sqrt(variance) terms near the mean, and 170 at this ratio of terms. */
static const double MOST_SERIES_VARIANCE = 1000, QUICK_RATIO = 0.8;

static const double MOST_CLOSE_VARIANCE = 1e8, WORK_PER_CLOSE_TERM = 30;

static const double UNDERFLOW_EXPONENT = 750;
static const double WORK_DIRECT = 40, WORK_PER_TERM = 3, WORK_EDGE = 150, WORK_INTEGRAL = 900;

/* So many hits and misses, beside the numbers expected. */
typedef struct {
    odds_dd hits, misses, mean_hits, mean_misses;
    odds_dd excess; /* hits - mean_hits, which is also mean_misses - misses */
    double chance, miss;
} outcome;

static outcome mirror(outcome o) {
    return (outcome){o.misses, o.hits,  o.mean_misses, o.mean_hits, dd_negate(o.excess),
                     o.miss,   o.chance};
}

static outcome outcome_of(double hits, double rolls, double chance, double miss) {
    /* Double-double products overflow near 1e299. Long before that only the mean matters, and a
     * mean of 1e30 is as far beyond any count as a larger one. */
    if (rolls > 1e200) {
        rolls *= 0x1p-400;
        chance = fmin(chance * 0x1p400, 1e-50);
        miss = 1;
    }
    outcome o = {
        .hits = dd_of(hits), .misses = dd_exact_sum(rolls, -hits), .chance = chance, .miss = miss};
    if (chance <= miss) {
        o.mean_hits = dd_exact_product(rolls, chance);
        o.mean_misses = dd_add_double(dd_negate(o.mean_hits), rolls);
        o.excess = dd_sub(o.hits, o.mean_hits);
    } else {
        o.mean_misses = dd_exact_product(rolls, miss);
        o.mean_hits = dd_add_double(dd_negate(o.mean_misses), rolls);
        o.excess = dd_sub(o.mean_misses, o.misses);
    }
    return o;
}

static double chance_of(const outcome *o) {
    odds_dd exponent = dd_add_quickly(deviance(o->hits, o->mean_hits, o->excess),
                                      deviance(o->misses, o->mean_misses, dd_negate(o->excess)));
    if (exponent.hi > UNDERFLOW_EXPONENT) {
        return 0;
    }
    double hits = o->hits.hi, misses = o->misses.hi, rolls = hits + misses, factor = 1;
    if (hits > 0 && misses > 0) {
        exponent = dd_add_double(exponent, stirling_error(hits) + stirling_error(misses) -
                                               stirling_error(rolls));
        factor = sqrt(rolls / (ODDS_TWO_PI * hits * misses));
    }
    return factor * (1 - exponent.lo) * exp(-exponent.hi);
}

double binomial_exactly(double hits, double rolls, double chance, double miss) {
    if (hits < 0 || hits > rolls) {
        return 0;
    }
    if (chance == 0 || miss == 0 || rolls == 0) {
        return hits == (chance == 0 ? 0 : rolls);
    }
    outcome o = outcome_of(hits, rolls, chance, miss);
    return chance_of(&o);
}

/* P(at least `hits`) / P(exactly `hits`), from the mode up. The ratios of terms only fall. */
static double tail_by_series(double hits, double misses, double odds, double *work) {
    double term = 1, sum = 1;
    while (misses > 0 && term > 1e-17 * sum) {
        hits++;
        term *= misses * odds / hits;
        misses--;
        sum += term;
        *work += WORK_PER_TERM;
    }
    return sum;
}

/* ln(1 + x) - x, for |x| < 0.3. */
static double log_rest(double x) {
    double s = x / (2 + x);
    return log_ratio_rest(s) - x * s;
}

/* The same from the beta integral: k q times that of (1 - q w)^(k-1) (1 + p w)^m, for k hits and
 * m misses. The two logarithms' first-order terms nearly cancel, so they are taken out as one
 * slope. What remains is half a normal curve, which 32 Gauss-Legendre nodes follow until it has
 * died away.
 */
static double tail_by_integral(const outcome *o) {
    static const double LAST_EXPONENT = 45;
    double k = o->hits.hi, m = o->misses.hi, p = o->chance, q = o->miss;
    double slope = o->excess.hi - q, bend = k * q * q + m * p * p;
    double end = 2 * LAST_EXPONENT / (slope + sqrt(slope * slope + 2 * LAST_EXPONENT * bend));
    double sum = 0;
    for (int i = 0; i < ODDS_GAUSS_NODES; i++) {
        double w = end * odds_gauss_place(i);
        sum += odds_gauss_weight(i) *
               exp((k - 1) * log_rest(-q * w) + m * log_rest(p * w) - slope * w);
    }
    return k * q * end * sum;
}

/* The chance of this many hits or more, from the mode up. */
static double upper_tail(const outcome *o, double *work) {
    double edge = chance_of(o), hits = o->hits.hi, misses = o->misses.hi;
    *work += WORK_EDGE;
    if (edge == 0 || misses == 0) {
        return edge;
    }
    double odds = o->chance / o->miss;
    if (o->mean_hits.hi * o->miss > MOST_SERIES_VARIANCE && misses * odds > QUICK_RATIO * hits) {
        *work += WORK_INTEGRAL;
        return edge * tail_by_integral(o);
    }
    return edge * tail_by_series(hits, misses, odds, work);
}

/* The same by the series in double-double, where the rounding of the odds does not build up. */
static double close_upper_tail(const outcome *o, double *work) {
    double edge = chance_of(o);
    *work += WORK_EDGE;
    if (edge == 0) {
        return 0;
    }
    odds_dd odds = dd_div(o->mean_hits, o->mean_misses), term = dd_of(1), sum = term;
    for (int step = 0; step < o->misses.hi && term.hi > 1e-19 * sum.hi; step++) {
        odds_dd ratio =
            dd_div(dd_mul(dd_add_double(o->misses, -step), odds), dd_add_double(o->hits, step + 1));
        term = dd_mul(term, ratio);
        sum = dd_add_quickly(sum, term);
        *work += WORK_PER_CLOSE_TERM;
    }
    return dd_mul_double(sum, edge).hi;
}

static odds_tails tails_from_edge(double need, double rolls, double chance, double miss,
                                  double (*upper)(const outcome *, double *), double *work) {
    /* Is `need` past the mode? Asked of the smaller chance, which is the exact one. */
    if (chance <= miss ? need > (rolls + 1) * chance : rolls - need + 1 < (rolls + 1) * miss) {
        outcome enough = outcome_of(need, rolls, chance, miss);
        double done = upper(&enough, work);
        return (odds_tails){done, 1 - done};
    }
    outcome too_few = mirror(outcome_of(need - 1, rolls, chance, miss));
    double pending = upper(&too_few, work);
    return (odds_tails){1 - pending, pending};
}

static odds_tails tails_from_none(double need, double rolls, double odds, double log_none,
                                  double *work) {
    static const double MOST_TO_SUBTRACT = 0.7;
    if (need == 1 && log_none > -1) {
        double done = -expm1(log_none);
        return (odds_tails){done, 1 - done};
    }
    double term = exp(log_none), pending = 0;
    for (int hits = 0; hits < (int)need; hits++) {
        pending += term;
        term *= (rolls - hits) * odds / (hits + 1);
    }
    *work += WORK_PER_TERM * need;
    if (pending < MOST_TO_SUBTRACT) {
        return (odds_tails){1 - pending, pending};
    }
    double done = term * tail_by_series(need, rolls - need, odds, work);
    return (odds_tails){done, 1 - done};
}

odds_status binomial_tails(odds_job *job, double need, double rolls, double chance, double miss,
                           odds_tails *out) {
    assert(chance >= 0 && miss >= 0 && fabs(chance + miss - 1) < 1e-8);
    double work = WORK_DIRECT;
    if (need <= 0 || (miss == 0 && need <= rolls)) {
        *out = (odds_tails){.done = 1, .pending = 0};
    } else if (need > rolls || chance == 0) {
        *out = (odds_tails){.done = 0, .pending = 1};
    } else {
        double log_none = rolls * binomial_log_miss(chance, miss);
        *out = need <= MOST_DIRECT_TERMS && log_none >= -MOST_DIRECT_EXPONENT
                   ? tails_from_none(need, rolls, chance / miss, log_none, &work)
                   : tails_from_edge(need, rolls, chance, miss, upper_tail, &work);
    }
    /* Paid afterwards, since it is never more than a microsecond or two. */
    return odds_spend(job, work) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

odds_status binomial_close_tails(odds_job *job, double need, double rolls, double chance,
                                 double miss, odds_tails *out) {
    double variance = rolls * chance * miss, work = WORK_DIRECT;
    if (need <= 1 || need > rolls || variance == 0 || variance > MOST_CLOSE_VARIANCE) {
        return binomial_tails(job, need, rolls, chance, miss, out);
    }
    *out = tails_from_edge(need, rolls, chance, miss, close_upper_tail, &work);
    return odds_spend(job, work) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}
