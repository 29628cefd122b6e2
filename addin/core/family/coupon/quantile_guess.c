/* Newton's method in ln time on the score -ln(-ln done), which is straight in the limit of
 * Gumbel's curve (Erdos and Renyi, 1961). */
#include "core/family/coupon/poissonised.h"
#include "core/numeric/root.h"

/* The clock's chances are too coarse for a level nearer 0 or 1 than this. */
static const double LEAST_TAIL = 1e-11;

/* Of ln time. Later, the curve's end would overflow; earlier, nothing is finished. */
static const double LATEST = 679, EARLIEST = -100;

static const double WIDEST_NUDGE = 1e-3, CLOSE_SCORE = 1e-3, WORK_PER_STEP = 150;

static double score(double done, double pending) {
    return -log(done < pending ? -log(done) : -log1p(-pending));
}

static double first_place(const coupon_rows *rows) {
    double slowest = INFINITY, all = 0;
    for (size_t i = 0; i < rows->groups; i++) {
        double pace = rows->group[i].chance * COUPON_TIME_UNIT / rows->group[i].need;
        slowest = pace < slowest ? pace : slowest;
        all += pace * rows->group[i].count;
    }
    return fmin(-log(rows->to_finish == rows->count ? slowest / 2 : all / rows->to_finish), LATEST);
}

odds_status coupon_find_crossing(odds_job *job, const coupon_rows *rows, double chance,
                                 coupon_crossing *out) {
    double target = score(fmax(chance, LEAST_TAIL), fmax(1 - chance, LEAST_TAIL));
    odds_root root = {.low = EARLIEST, .high = LATEST + 1, .at = first_place(rows), .stride = 1};
    while (root.low < LATEST) {
        double span = root.high - root.low, nudge = fmin(WIDEST_NUDGE, span / 16);
        coupon_readings at = {.centre = exp(root.at), .place = {-nudge, 0, nudge, nudge}};
        odds_status status = odds_spend(job, WORK_PER_STEP)
                                 ? ODDS_PICK(job, coupon_read_clock)(job, rows, &at)
                                 : ODDS_TOO_MUCH_WORK;
        if (status != ODDS_OK) {
            return status;
        }
        double before = score(at.done[0], at.pending[0]), here = score(at.done[1], at.pending[1]),
               after = score(at.done[2], at.pending[2]);
        double slope = (after - before) / (2 * nudge), step = (target - here) / slope;
        bool sloped = slope > 0 && isfinite(slope);
        if ((sloped && fabs(target - here) < CLOSE_SCORE) || span < 1e-11) {
            *out = (coupon_crossing){sloped ? at.centre * exp(step) : at.centre,
                                     sloped ? 1 / slope : WIDEST_NUDGE, 0};
            /* In whole rolls the chance is about done - time done'' / 2. */
            double bend = (after - 2 * here + before) / (nudge * nudge);
            double shift = (bend / slope - 1 + slope * expm1(-target)) / 2;
            out->rolls = out->time * COUPON_TIME_UNIT + (sloped ? shift : 0);
            return ODDS_OK;
        }
        if (!odds_root_step(&root, here < target, sloped ? step : NAN)) {
            return ODDS_NO_CONVERGENCE;
        }
    }
    return ODDS_OUT_OF_RANGE;
}
