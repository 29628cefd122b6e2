/* DROPRATE solves P(at least `need` hits) = share for the chance of a hit. In its log-odds the
 * tail's slope is need miss P(exactly `need`), and the logarithm of either tail is concave, so
 * Newton's method converges from anywhere that the tail does not underflow. */
#include "core/family/drop/drop.h"

#include "core/dist/binomial.h"
#include "core/dist/normal.h"

#include <float.h>

/* Four or five are usual; the rest are for backing out of an underflow. */
enum { MOST_STEPS = 100 };

/* The step after a gap this small leaves its square. */
static const double LAST_GAP = 1e-8;

static const double WORK_PER_STEP = 250;

static odds_status solve(odds_job *job, double share, double need, double rolls, double *chance) {
    bool few_done = share <= 0.5;
    double target = few_done ? share : 1 - share, spare = rolls - need + 1;
    double from = need / spare; /* the last odds at which the tail could be seen */
    double step = rough_normal_score(share) * sqrt(1 / need + 1 / spare);
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        double odds = from * exp(step), hit = odds / (1 + odds), miss = 1 / (1 + odds);
        odds_tails tails;
        if (!odds_spend(job, WORK_PER_STEP) ||
            binomial_tails(job, need, rolls, hit, miss, &tails) != ODDS_OK) {
            return ODDS_TOO_MUCH_WORK;
        }
        double tail = few_done ? tails.done : tails.pending;
        double slope = binomial_exactly(need, rolls, hit, miss) / tail * need * miss;
        if (!(slope > 0 && isfinite(slope))) {
            step /= 2;
            continue;
        }
        double gap = log(target / tail);
        from = odds;
        step = (few_done ? gap : -gap) / slope;
        if (fabs(gap) < LAST_GAP || fabs(step) < 4 * DBL_EPSILON) {
            *chance = hit * (1 + miss * step);
            return ODDS_OK;
        }
    }
    return ODDS_NO_CONVERGENCE;
}

odds_status drop_rate_for(odds_job *job, double share, double need, double rolls, double *chance) {
    *chance = share;
    if (share > 0 && need > rolls) {
        return ODDS_UNREACHABLE;
    }
    if (share == 0 || share == 1) {
        return ODDS_OK;
    }
    if (need == 1) {
        *chance = -expm1(log1p(-share) / rolls);
        return *chance >= DBL_MIN ? ODDS_OK : ODDS_OUT_OF_RANGE;
    }
    return share >= DBL_MIN ? solve(job, share, need, rolls, chance) : ODDS_OUT_OF_RANGE;
}
