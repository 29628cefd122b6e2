/* The log-odds f(n) = ln(P(T <= n) / P(T > n)) are interpolated at the whole numbers nearest to
 * Chebyshev's points, by the barycentric formula (Berrut and Trefethen 2004):
 *
 *     f(n) = sum of w(i) f(i) / (n - n(i))  over  sum of w(i) / (n - n(i)).
 *
 * An absolute error in f is a relative one in both tails, however small either is. */
#include "core/model/combine/tail_fit.h"

#include <assert.h>
#include <math.h>

/* Six parts stay well within a combination's 1e-10, and a model's own rounding passes. */
static const double TOLERANCE = 2e-12;

/* A job that ignores the far tail needs no more digits of `pending` than it has here. */
static const double FAR_PENDING = 0.01;

/* Below this a tail loses digits to underflow. */
static const double LEAST_TAIL = 1e-300;

static bool find_log_odds(odds_model *model, odds_job *job, double tries, double *out) {
    odds_tails tails = {0, 0};
    if (odds_tails_at(model, job, tries, &tails) != ODDS_OK ||
        fmin(tails.done, tails.pending) < LEAST_TAIL) {
        return false;
    }
    *out = log(tails.done / tails.pending);
    return true;
}

/* Taken about one node's value, which keeps the sums small where the log-odds are large. */
static double log_odds_at(const tail_fit *fit, double tries) {
    double middle = fit->log_odds[TAIL_FIT_NODES / 2], above = 0, below = 0;
    for (int i = 0; i < TAIL_FIT_NODES; i++) {
        if (tries == fit->tries[i]) {
            return fit->log_odds[i];
        }
        double share = fit->weight[i] / (tries - fit->tries[i]);
        above += share * (fit->log_odds[i] - middle);
        below += share;
    }
    return middle + above / below;
}

static void place_nodes(tail_fit *fit, double first, double last) {
    for (int i = 0; i < TAIL_FIT_NODES; i++) {
        double place = (1 - cos(acos(-1) * i / (TAIL_FIT_NODES - 1))) / 2;
        fit->tries[i] = first + round(place * (last - first));
    }
    for (int i = 0; i < TAIL_FIT_NODES; i++) {
        fit->weight[i] = 1;
        for (int j = 0; j < TAIL_FIT_NODES; j++) {
            fit->weight[i] *= j == i ? 1 : (last - first) / (fit->tries[i] - fit->tries[j]);
        }
    }
}

static double error_allowed(const odds_job *job, double log_odds) {
    return TOLERANCE * (job->ignores_far_tail ? fmax(FAR_PENDING * exp(log_odds), 1) : 1);
}

bool tail_fit_find(odds_model *model, odds_job *job, double first, double last, tail_fit *out) {
    assert(last - first + 1 >= TAIL_FIT_SHORTEST);
    place_nodes(out, first, last);
    bool fits = true;
    for (int i = 0; fits && i < TAIL_FIT_NODES; i++) {
        fits = find_log_odds(model, job, out->tries[i], &out->log_odds[i]);
    }
    for (int i = 1; fits && i < TAIL_FIT_NODES; i++) {
        double between = floor((out->tries[i - 1] + out->tries[i]) / 2), log_odds = 0;
        fits = find_log_odds(model, job, between, &log_odds) &&
               fabs(log_odds - log_odds_at(out, between)) <= error_allowed(job, log_odds);
    }
    return fits;
}

odds_status tail_fit_at(const tail_fit *fit, odds_job *job, double tries, odds_tails *out) {
    double odds = exp(log_odds_at(fit, tries));
    *out = (odds_tails){odds / (1 + odds), 1 / (1 + odds)};
    return odds_spend(job, TAIL_FIT_WORK) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}
