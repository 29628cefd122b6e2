/* The overall rate of a curve is 1 / E gap (the elementary renewal theorem), where
 *
 *     E gap = sum over k >= 0 of (1 - rate(1)) ... (1 - rate(k)).
 *
 * The solvers find a root of that by the secant method. */
#include "core/family/pity/ramp.h"

#include "core/numeric/double_double.h"
#include "core/numeric/root.h"
#include "core/numeric/search.h"

#include <float.h>
#include <math.h>

static const double WORK_PER_PULL = 15, WORK_PER_SUM = 2000;

/* A rate this near 1 is 1, so that 10 steps of 0.1 end on a sure pull. */
static const double NEARLY_SURE = 1 - 1e-14;

/* The rest of a mean gap is dropped below this share of it. */
static const double NEGLIGIBLE = 1e-32;

/* A target within its own rounding of what a base of 0 gives is met by 0. */
static const double TIE = 4 * DBL_EPSILON;

static bool rises(const pity_ramp *ramp) {
    return ramp->soft > 0 && ramp->step > 0;
}

double pity_ramp_rate(const pity_ramp *ramp, double pull) {
    double rate = ramp->base;
    if (rises(ramp) && pull >= ramp->soft) {
        rate += ramp->step * (pull - ramp->soft + 1);
    }
    return rate >= NEARLY_SURE || (ramp->hard > 0 && pull >= ramp->hard) ? 1 : rate;
}

double pity_ramp_length(const pity_ramp *ramp) {
    if (pity_ramp_rate(ramp, 1) == 1 || (ramp->hard == 0 && !rises(ramp))) {
        return 2;
    }
    odds_search sure = {.fails = 1, .holds = ODDS_MAX_COUNT};
    while (odds_search_whole(&sure)) {
        odds_search_tell(&sure, pity_ramp_rate(ramp, sure.at) == 1);
    }
    return sure.holds;
}

/* A run of pulls: the mean number made before a hit ends it, and the chance that none does. */
typedef struct {
    odds_dd pulls, survive;
} stretch;

/* By doubling. The survival comes from 1 - rate * pulls while that is near 1, since squaring would
 * double its error each time. */
static stretch flat_stretch(double rate, double count) {
    stretch run = {dd_of(0), dd_of(1)};
    for (int digit = count > 0 ? ilogb(count) : -1; digit >= 0; digit--) {
        run = (stretch){dd_mul(run.pulls, dd_add_double(run.survive, 1)),
                        dd_mul(run.survive, run.survive)};
        if ((uint64_t)count >> digit & 1) {
            run = (stretch){dd_add(run.pulls, run.survive),
                            dd_mul(run.survive, dd_exact_sum(1, -rate))};
        }
        if (run.survive.hi > 0.5) {
            run.survive = dd_add_double(dd_mul_double(run.pulls, -rate), 1);
        }
    }
    return run;
}

/* In double-double, because a small base barely moves it. The ramp rises or has a hard pity. */
static odds_status mean_gap(const pity_ramp *ramp, odds_job *job, odds_dd *mean) {
    double last = ramp->hard > 0 ? ramp->hard : INFINITY;
    double flat = rises(ramp) ? fmin(ramp->soft - 1, last) : last;

    /* After k steps the survival is below exp(-k base - k^2 step / 2). */
    double fall = -log(NEGLIGIBLE), steps = 0;
    if (flat < last) {
        steps = ceil(fmin(fmin(sqrt(2 * fall / ramp->step), fall / ramp->base), last - flat));
    }
    if (!odds_spend(job, WORK_PER_SUM + WORK_PER_PULL * steps)) {
        return ODDS_TOO_MUCH_WORK;
    }
    stretch run = flat_stretch(ramp->base, flat);
    odds_dd miss = dd_exact_sum(1, -ramp->base);
    for (int64_t k = 0; k < (int64_t)steps + (steps < last - flat); k++) {
        if (run.survive.hi < NEGLIGIBLE) {
            break;
        }
        run.pulls = dd_add_quickly(run.pulls, run.survive);
        miss = dd_add_double(miss, -ramp->step);
        run.survive = dd_mul(run.survive, miss);
    }
    *mean = run.pulls;
    return ODDS_OK;
}

typedef struct {
    pity_ramp ramp;
    bool solves_step; /* rather than the base */
    double overall;
    odds_job *job;
} problem;

typedef struct {
    double at;
    double excess; /* of the overall rate there, as a share of the target */
} trial;

static odds_status try_at(const problem *task, double at, trial *out) {
    pity_ramp ramp = task->ramp;
    *(task->solves_step ? &ramp.step : &ramp.base) = at;
    odds_dd mean = dd_of(1);
    odds_status status = mean_gap(&ramp, task->job, &mean);
    odds_dd ratio = dd_mul_double(mean, task->overall);
    *out = (trial){at, -dd_add_double(ratio, -1).hi / ratio.hi};
    return status;
}

/* Between a trial that falls short and a place that does not. */
static odds_status find_root(const problem *task, trial last, double high, double *found) {
    odds_root root = {.low = last.at, .high = high, .at = high, .stride = INFINITY};
    for (;;) {
        trial before = last;
        odds_status status = try_at(task, root.at, &last);
        double step = (last.at - before.at) * (last.excess / (before.excess - last.excess));
        *found = last.at;
        if (status != ODDS_OK || fmin(fabs(step), root.high - root.low) <= TIE * last.at) {
            return status;
        }
        if (!odds_root_step(&root, last.excess < 0, step)) {
            return ODDS_NO_CONVERGENCE;
        }
    }
}

odds_status pity_solve_base(const pity_ramp *ramp, odds_job *job, double overall, double *base) {
    *base = overall;
    if (ramp->hard == 0 && !rises(ramp)) {
        return ODDS_OK;
    }
    if (overall == 0) {
        return ODDS_UNREACHABLE;
    }
    problem task = {*ramp, false, overall, job};
    trial low;
    /* A base of 0 has the longest sum, so it is tried only where it is needed. */
    odds_status status = try_at(&task, overall / 2, &low);
    if (status == ODDS_OK && low.excess >= -TIE) {
        status = try_at(&task, 0, &low);
    }
    if (status != ODDS_OK || low.excess >= -TIE) {
        *base = 0;
        return status == ODDS_OK && low.excess > TIE ? ODDS_UNREACHABLE : status;
    }
    /* No pull's rate is below the first's, so neither is the overall rate. */
    double first_rise = rises(ramp) && ramp->soft == 1 ? ramp->step : 0;
    return find_root(&task, low, overall - first_rise, base);
}

/* With C = 1 / n the mean gap is Ramanujan's Q(n) (Knuth, The Art of Computer Programming,
 * 1.2.11.3). With s = sqrt(n) and a = sqrt(pi / 2),
 *     Q = a s - 1/3 + a / (12 s) - 4 / (135 s^2) + a / (288 s^3) + O(s^-4).
 * The corrections are so small that solving for the first term converges at once. */
static double prd_by_series(double overall) {
    static const double A = 1.2533141373155003;
    double t = A * overall; /* 1 / s */
    for (int i = 0; i < 4; i++) {
        double corrections = -1.0 / 3 + t * (A / 12 + t * (-4.0 / 135 + t * A / 288));
        t = A * overall / (1 - overall * corrections);
    }
    return t * t;
}

odds_status pity_solve_prd(odds_job *job, double overall, double *constant) {
    /* Below this the series' first missing term is under 1e-17 of the gap. */
    static const double SERIES_BELOW = 1e-3;
    if (overall < SERIES_BELOW) {
        *constant = prd_by_series(overall);
        return overall > 0 && *constant < DBL_MIN ? ODDS_OUT_OF_RANGE : ODDS_OK;
    }
    /* C / overall^2 falls from pi / 2 to 1. */
    problem task = {{.soft = 1}, true, overall, job};
    trial low;
    odds_status status = try_at(&task, 0.99 * overall * overall, &low);
    double high = fmin(1.6 * overall * overall, 1);
    return status == ODDS_OK ? find_root(&task, low, high, constant) : status;
}
