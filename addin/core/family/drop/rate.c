/* DROPRATE solves P(at least `need` hits) = share for the chance of a hit. In its log-odds the
 * tail's slope is need miss P(exactly `need`), and the logarithm of either tail is concave, so
 * Newton's method converges from anywhere that the tail does not underflow. */
#include "core/family/drop/drop.h"

#include "core/dist/binomial.h"
#include "core/dist/normal.h"
#include "core/numeric/root.h"

#include <float.h>

/* The step after a gap this small leaves its square. */
static const double LAST_GAP = 1e-8;

static const double WORK_PER_STEP = 250;

static odds_status solve(odds_job *job, double share, double need, double rolls, double *chance) {
    bool few_done = share <= 0.5;
    double target = few_done ? share : 1 - share, spare = rolls - need + 1;
    odds_root root = {
        .low = -450, .high = 100, .stride = INFINITY}; /* from the odds need : spare */
    root.at = rough_normal_score(share) * sqrt(1 / need + 1 / spare);
    while (odds_spend(job, WORK_PER_STEP)) {
        double odds = need / spare * exp(root.at), hit = odds / (1 + odds), miss = 1 / (1 + odds);
        odds_tails tails;
        if (binomial_tails(job, need, rolls, hit, miss, &tails) != ODDS_OK) {
            break;
        }
        double tail = few_done ? tails.done : tails.pending;
        double slope = binomial_exactly(need, rolls, hit, miss) / tail * need * miss;
        double gap = log(target / tail) * (few_done ? 1 : -1), step = gap / slope;
        if (slope > 0 && isfinite(slope) &&
            (fabs(gap) < LAST_GAP || fabs(step) < 4 * DBL_EPSILON)) {
            *chance = hit * (1 + miss * step);
            return ODDS_OK;
        }
        if (!odds_root_step(&root, gap > 0, step)) {
            return ODDS_NO_CONVERGENCE;
        }
    }
    return ODDS_TOO_MUCH_WORK;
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
