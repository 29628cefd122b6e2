/* With f the generating function of a gain, and N points z evenly spaced on a circle of radius r,
 *
 *     P(the sum of n gains < b) = the mean over z of  f(z)^n (z^-b - 1) / (z^-1 - 1),
 *
 * but for sums past N, which wrap round with a weight of r^N at most (Abate and Whitt, 1992). */
#include "core/dist/spectrum.h"

#include "core/numeric/constants.h"

#include <assert.h>
#include <math.h>

/* r^N = e^-DAMPING = 1e-10. Rounding grows by r^-b, which is then 100 at most. */
static const double DAMPING = 23;
enum { POINTS_PER_UNIT = 5 };

/* Where f(z)^n is below e^-FADED, the point adds nothing. */
static const double FADED = 36;

static const double WORK_PER_POINT = 200, WORK_PER_TERM = 120;

static spectrum_point product(spectrum_point a, spectrum_point b) {
    return (spectrum_point){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static spectrum_point polar(double size, double angle) {
    return (spectrum_point){size * cos(angle), size * sin(angle)};
}

/* out[k] = the sum over x of in[x stride] turn[x k stride], for `count` a power of 2 (Cooley and
 * Tukey, 1965). `turn` holds the first half of the unit circle. */
static void transform(const double *in, size_t stride, size_t count, const spectrum_point *turn,
                      spectrum_point *out) {
    if (count == 1) {
        *out = (spectrum_point){*in, 0};
        return;
    }
    size_t half = count / 2;
    transform(in, 2 * stride, half, turn, out);
    transform(in + stride, 2 * stride, half, turn, out + half);
    for (size_t k = 0; k < half; k++) {
        spectrum_point even = out[k], odd = product(out[half + k], turn[k * stride]);
        out[k] = (spectrum_point){even.re + odd.re, even.im + odd.im};
        out[half + k] = (spectrum_point){even.re - odd.re, even.im - odd.im};
    }
}

/* log(1 + w), which keeps the digits of a small w. */
static spectrum_point log_1_plus(spectrum_point w) {
    double square = w.re * w.re + w.im * w.im;
    return (spectrum_point){square < 0.25 ? log1p(2 * w.re + square) / 2
                                          : log(hypot(1 + w.re, w.im)),
                            atan2(w.im, 1 + w.re)};
}

odds_status spectrum_make(odds_spectrum *out, odds_job *job, odds_pmf of_hit, double hit,
                          int64_t bound) {
    assert(bound <= SPECTRUM_MAX_BOUND && of_hit.first >= 0 && pmf_last(of_hit) <= bound);
    size_t points = 2;
    while (points < POINTS_PER_UNIT * (size_t)bound) {
        points *= 2;
    }
    if (!odds_spend(job, WORK_PER_POINT * (double)points)) {
        return ODDS_TOO_MUCH_WORK;
    }
    spectrum_point *value = odds_alloc(job, points, sizeof *value);
    spectrum_point *turn = odds_alloc(job, points / 2, sizeof *turn);
    double *damped = odds_alloc(job, points, sizeof *damped), step = 1 / (double)points;
    if (!value || !turn || !damped) {
        return ODDS_NO_MEMORY;
    }
    for (int64_t x = of_hit.first; x <= pmf_last(of_hit); x++) {
        damped[x] = of_hit.weight[x - of_hit.first] / PMF_ONE * exp(-DAMPING * step * (double)x);
    }
    for (size_t k = 0; k < points / 2; k++) {
        turn[k] = polar(1, 2 * ODDS_PI * step * (double)k);
    }
    transform(damped, 1, points, turn, value);
    for (size_t k = 0; k <= points / 2; k++) {
        value[k] = log_1_plus((spectrum_point){hit * (value[k].re - 1), hit * value[k].im});
    }
    odds_free(job, turn);
    odds_free(job, damped);
    *out = (odds_spectrum){value, points, bound};
    return ODDS_OK;
}

/* z^-power - 1, at point k. */
static spectrum_point inverse_power_less_1(const odds_spectrum *spectrum, size_t k, int64_t power) {
    double points = (double)spectrum->points;
    double turns = (double)((uint64_t)k * (uint64_t)power % spectrum->points) / points;
    spectrum_point z = polar(exp(DAMPING * (double)power / points), -2 * ODDS_PI * turns);
    return (spectrum_point){z.re - 1, z.im};
}

/* The lower half of the circle mirrors the upper. */
odds_status spectrum_below(const odds_spectrum *spectrum, odds_job *job, double times,
                           double *out) {
    size_t half = spectrum->points / 2;
    double sum = 0, terms = 0;
    for (size_t k = 0; k <= half; k++) {
        spectrum_point log_of = spectrum->log_of_gain[k];
        if (times * log_of.re > -FADED) {
            spectrum_point step = inverse_power_less_1(spectrum, k, 1);
            spectrum_point term = product(polar(exp(times * log_of.re), times * log_of.im),
                                          inverse_power_less_1(spectrum, k, spectrum->bound));
            sum += (k == 0 || k == half ? 1 : 2) * (term.re * step.re + term.im * step.im) /
                   (step.re * step.re + step.im * step.im);
            terms++;
        }
    }
    *out = fmin(fmax(sum / (double)spectrum->points, 0), 1);
    return odds_spend(job, (double)half + WORK_PER_TERM * terms) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}
