/* Where an inversion's path crosses the real axis, and how much of the path can be left out. */
#include "core/family/pity/inversion.h"
#include "core/numeric/constants.h"

#include <math.h>

static const double WORK_PER_POINT = 12, WORK_PER_AGE = 0.4, WORK_PER_ENTRY = 0.4;

/* A longer run of misses is left out: it shows only in a pending tail far below what INV sees. */
static const double LEAST_SURVIVAL = 1e-80, LEAST_WHOLE_TAIL = 1e-50;

/* With this, no term is denormal, even after a tilt of e^-200. */
static const double LEAST_CHANCE = 1e-80;

/* Between the path and a pole, times the pulls. */
static const double CLEARANCE = 0.25;

/* The exponents' rounding shows in the answer, so they are kept below this. */
static const double MOST_EXPONENT = 3e4;

/* Of z^L, for a curve of L pulls: far from overflow, even squared. */
static const double MOST_TILT = 100;

/* The square of 1 - z stays far from underflow. */
static const double MOST_PULLS = 1e100;

static pity_gap without_rarest(pity_gap gap) {
    while (gap.listed > 0 && gap.survive[gap.listed - 1] < LEAST_SURVIVAL) {
        gap.listed--;
    }
    gap.flat = gap.flat < gap.listed ? gap.flat : gap.listed;
    return gap;
}

static bool has_tiny_chance(const pity_banner *banner) {
    bool found = false;
    for (size_t i = 0; i < banner->ages + banner->states; i++) {
        double chance = i < banner->ages ? banner->rate[i] : banner->state[i - banner->ages].chance;
        found = found || (chance > 0 && chance < LEAST_CHANCE);
    }
    return found;
}

bool pity_evaluate(pity_inversion *inversion, double least_gap, pity_point *point, size_t count) {
    double each = isinf(least_gap) ? inversion->gap_work : inversion->work;
    double work = each * fmax((double)count, ODDS_MAX_LANES);
    inversion->failed = inversion->failed || !odds_spend(inversion->job, work);
    if (!inversion->failed) {
        ODDS_PICK(inversion->job, pity_fill_points)(&inversion->function, least_gap, point, count);
    }
    return !inversion->failed;
}

pity_saddle pity_saddle_at(const pity_point *point) {
    double s = point->s.re, height = point->log_scale + log(fabs(point->value.re));
    return point->converges ? (pity_saddle){s, height + log(fabs(expm1(s))), height, point->gap}
                            : (pity_saddle){s, INFINITY, INFINITY, 0};
}

/* The integrand is log-convex on each side of s = 0. A grid in ln |s| closes in on its least value,
 * until the neighbours are nearly as low. */
static pity_saddle find_saddle(pity_inversion *inversion, double side) {
    enum { GRID = ODDS_MAX_LANES, MOST_ROUNDS = 11 };
    static const double LEVEL_ENOUGH = 0.5;
    double pulls = inversion->function.pulls;
    double low = log(CLEARANCE / pulls), span = log(inversion->widest) - low;
    pity_saddle grid[GRID + 2] = {[0].height = INFINITY, [GRID + 1].height = INFINITY};
    size_t best = 1;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        pity_point point[2 * GRID];
        for (size_t i = 0; i < GRID; i++) {
            point[i].s = (pity_complex){side * exp(low + span * (double)(i + 1) / (GRID + 1)), 0};
            point[GRID + i].s = (pity_complex){point[i].s.re + CLEARANCE / pulls, 0};
        }
        if (!(span > 0) || !pity_evaluate(inversion, 0, point, side > 0 ? 2 * GRID : GRID)) {
            return (pity_saddle){0, INFINITY, INFINITY, 0};
        }
        best = 1;
        for (size_t i = 0; i < GRID; i++) {
            point[i].converges = point[i].converges && (side < 0 || point[GRID + i].converges);
            grid[i + 1] = pity_saddle_at(&point[i]);
            best = grid[i + 1].height < grid[best].height ? i + 1 : best;
        }
        if (fmax(grid[best - 1].height, grid[best + 1].height) < grid[best].height + LEVEL_ENOUGH) {
            break;
        }
        low += span * (double)(best - 1) / (GRID + 1);
        span *= 2.0 / (GRID + 1);
        grid[0] = grid[best - 1];
        grid[GRID + 1] = grid[best + 1];
    }
    return grid[best];
}

bool pity_inversion_start(pity_inversion *inversion, pity_wins *wins, odds_job *job, double pulls,
                          double count) {
    const pity_banner *banner = wins->banner;
    size_t stops = wins->width - 1, block = (size_t)sqrt((double)banner->ages) + 1;
    double gap_work =
        WORK_PER_POINT + WORK_PER_AGE * (double)(banner->ages - banner->later.flat + block);
    double entries = (double)stops * (double)stops;
    double products = fmin(count - 1, (double)(stops + 1) * (2 + log2(count)));
    *inversion = (pity_inversion){
        .gap_work = gap_work,
        .work = 2 * gap_work + products * (1 + WORK_PER_ENTRY * entries) +
                (double)banner->states * (double)(stops + 1),
        .widest = fmin(MOST_EXPONENT / pulls, fmin(MOST_TILT / (double)banner->ages, 0.75)),
        .least_pending =
            banner->later.survive[banner->ages - 1] < LEAST_SURVIVAL ? LEAST_WHOLE_TAIL : 0,
        .job = job};
    if (stops == 0 || entries > (double)ODDS_MEMORY_LIMIT || count > MOST_EXPONENT ||
        pulls > MOST_PULLS || !odds_spend(job, 8 * (double)(banner->ages + banner->states)) ||
        has_tiny_chance(banner) || pity_wins_outlook(wins, count, &inversion->outlook) != ODDS_OK) {
        return false;
    }
    inversion->function =
        (pity_generating_function){.wins = wins,
                                   .count = count,
                                   .pulls = pulls,
                                   .first = without_rarest(banner->first),
                                   .later = without_rarest(banner->later),
                                   .block = block,
                                   .scratch = odds_alloc(job, block + 2 * (stops + 1) * stops + 1,
                                                         ODDS_MAX_LANES * sizeof(pity_complex))};
    inversion->failed = !inversion->function.scratch;
    pity_saddle early = find_saddle(inversion, -1), late = find_saddle(inversion, 1);
    inversion->saddle = early.log_bound <= late.log_bound ? early : late;
    return !inversion->failed && isfinite(inversion->saddle.log_bound);
}

/* Bounds on the modulus of a part of g, and on its slope in Im s. */
typedef struct {
    double size, slope;
} gap_bound;

/* Bounds on the slope of the listed pulls' part, with powers counted from either end. */
typedef struct {
    double from_start, from_end;
} steepness;

/* For the listed pulls, both times |1 - exp(i Im s)|: by Abel's summation, the total variation of
 * the terms, and of their derivatives. Powers are counted from the curve's end, which leaves |g| as
 * it is. `steepest` bounds the slope itself. */
static gap_bound listed_bound(const pity_gap *gap, double re, steepness *steepest) {
    gap_bound found = {0, 0};
    double tilt = 1, growth = exp(re), before = 0;
    for (size_t k = 0; k <= gap->listed; k++) {
        tilt *= growth;
        double term = k < gap->listed ? gap->survive[k] * gap->rate[k] * tilt : 0;
        double from_end = (double)(gap->listed - k);
        steepest->from_start += term * ((double)k + 1);
        steepest->from_end += term * from_end;
        found.size += fabs(term - before);
        found.slope += fabs(term * from_end - before * (from_end + 1));
        before = term;
    }
    return found;
}

/* For the last rate, whose part has the divisor 1 - miss z. Both fall as Im s goes from 0 to pi. */
static gap_bound last_bound(const pity_generating_function *function, double re, double half_sine) {
    const pity_banner *banner = function->wins->banner;
    double rate = pity_last_rate(banner), miss = banner->miss[banner->ages - 1];
    double divisor = hypot(rate - miss * expm1(re), 2 * half_sine * sqrt(miss * exp(re)));
    double pulls = (double)function->later.listed + 1;
    double size = pity_reach(banner, &function->later) * rate * exp(re * pulls) / divisor;
    return (gap_bound){size, size * exp(re) / divisor};
}

double pity_sweep(pity_inversion *inversion, double re, double level, double lowest,
                  double shortest_step) {
    double angle = ODDS_PI, ages = (double)inversion->function.later.listed + 1;
    steepness steepest = {0, 0};
    gap_bound listed = listed_bound(&inversion->function.later, re, &steepest);
    while (angle > lowest && !inversion->failed) {
        double half = fmax(angle / 2, lowest), half_sine = sin(half / 2), safe = INFINITY;
        gap_bound last = last_bound(&inversion->function, re, half_sine);
        pity_point point = {.s = {re, angle}};
        if (listed.size / (2 * half_sine) + last.size > level &&
            pity_evaluate(inversion, INFINITY, &point, 1)) {
            double slope = fmin(steepest.from_end, listed.slope / (2 * half_sine));
            slope = fmin(slope, steepest.from_start + last.size * ages);
            safe = (level - point.gap) / (slope + last.slope);
        }
        if (!(safe >= shortest_step) || angle - safe == angle) {
            break;
        }
        angle = fmax(half, angle - safe);
    }
    return angle;
}
