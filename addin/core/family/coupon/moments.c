/* With S(t) the chance of being pending at time t on the clock (Holst, 1986),
 *
 *     E rolls = integral of S(t) dt,    E rolls (rolls + 1) = integral of 2 t S(t) dt.
 *
 * S is smooth, so the trapezoid rule in ln t gains digits in proportion to its nodes (Trefethen and
 * Weideman, 2014). */
#include "core/family/coupon/poissonised.h"
#include "core/model/moments_from_tails.h"
#include "core/model/small_exact.h"
#include "core/numeric/constants.h"
#include "core/numeric/sum.h"

/* Up to these sizes a finite sum is quicker than the integral, and right to the last digit. */
enum { MOST_SUBSET_ROWS = 6, MOST_STAGES = 100 };
static const double LEAST_SUMMED_CHANCE = 1e-100; /* its inverse square must fit */

/* Two grids agree when the means are this close, and the variances within these shares of the
 * variance and of the squared mean. The finer grid is then far better still. */
static const double MEAN_AGREES = 1e-13, VARIANCE_AGREES = 2e-11, SQUARE_AGREES = 2e-15;

/* A curve that needs more has a sharp step in a long slope, which an even grid does not suit. */
enum { MOST_NODES = 1200 };

static const double NEGLIGIBLE = 2e-17;

static odds_moments from_sums(odds_dd mean, odds_dd variance) {
    return (odds_moments){mean.hi, sqrt(fmax(variance.hi, 0))};
}

/* Equal rows: each new one ends a geometric wait. */
static odds_moments by_stages(const coupon_rows *rows) {
    odds_dd mean = {0}, variance = {0};
    for (int found = 0; found < (int)rows->to_finish; found++) {
        odds_dd hit = dd_exact_product(rows->group->chance, rows->count - found);
        odds_dd wait = dd_div(rows->total, hit);
        mean = dd_add_quickly(mean, wait);
        variance = dd_add_quickly(variance, dd_mul(wait, dd_add_double(wait, -1)));
    }
    return from_sums(mean, variance);
}

/* Inclusion and exclusion over the waits for the first row of each subset. */
static odds_moments by_subsets(const coupon_rows *rows) {
    odds_dd hit[1 << MOST_SUBSET_ROWS], mean = {0}, square = {0};
    double sign[1 << MOST_SUBSET_ROWS];
    hit[0] = dd_of(0);
    sign[0] = -1;
    size_t subsets = 1;
    for (size_t i = 0; i < rows->groups; i++) {
        odds_dd chance = small_exact_chance(rows->group[i].chance);
        for (int row = 0; row < (int)rows->group[i].count; row++, subsets *= 2) {
            for (size_t old = 0; old < subsets; old++) {
                hit[subsets + old] = dd_add_quickly(hit[old], chance);
                sign[subsets + old] = -sign[old];
                odds_dd wait = dd_div(dd_of(rows->total.hi), hit[subsets + old]);
                mean = dd_add_quickly(mean, dd_scale(wait, -sign[old]));
                square = dd_add_quickly(square, dd_scale(dd_mul(wait, wait), -2 * sign[old]));
            }
        }
    }
    return from_sums(mean, dd_sub(square, dd_mul(mean, dd_add_double(mean, 1))));
}

/* Sums over nodes of what the curve differs by from a step down at the centre. The step's own sums
 * have a closed form, so nothing cancels however narrow the curve is. */
typedef struct {
    double centre, spacing;
    odds_sum first, second;
    int nodes;
} grid;

/* Adds the nodes at `start`, start + `stride`, ... while they matter. */
static odds_status walk(odds_job *job, const coupon_rows *rows, grid *g, double start,
                        double stride) {
    bool later = stride > 0;
    for (int node = 0; g->nodes < MOST_NODES; node += COUPON_READINGS) {
        coupon_readings at;
        at.centre = g->centre;
        for (int i = 0; i < COUPON_READINGS; i++) {
            at.place[i] = start + stride * (node + (later ? i : COUPON_READINGS - 1 - i));
        }
        odds_status status = ODDS_PICK(job, coupon_read_clock)(job, rows, &at);
        if (status != ODDS_OK) {
            return status;
        }
        for (int i = 0; i < COUPON_READINGS; i++) {
            double excess = at.place[i] == 0 ? at.pending[i] - 0.5
                            : later          ? at.pending[i]
                                             : -at.done[i];
            odds_sum_add(&g->first, excess * (1 + at.past[i]));
            odds_sum_add(&g->second, excess * (1 + at.past[i]) * at.past[i]);
        }
        g->nodes += COUPON_READINGS;
        /* Progress never hurts, so what lies beyond is at most this share of the mean. */
        if ((later ? at.pending[COUPON_READINGS - 1] : at.done[0] * (1 + at.past[0])) <
            NEGLIGIBLE) {
            return ODDS_OK;
        }
    }
    return ODDS_NO_CONVERGENCE;
}

static odds_status walk_both_ways(odds_job *job, const coupon_rows *rows, grid *g, double start,
                                  double stride) {
    odds_status status = walk(job, rows, g, start, stride);
    return status == ODDS_OK ? walk(job, rows, g, start - stride, -stride) : status;
}

/* x coth x - 1 for x up to 1/2, by Lambert's continued fraction. */
static double coth_rest(double x) {
    double fraction = 0;
    for (int odd = 17; odd >= 3; odd -= 2) {
        fraction = x * x / (odd + fraction);
    }
    return fraction;
}

/* In units of the centre. */
typedef struct {
    double shift, variance;
} estimate;

static estimate estimate_of(const grid *g) {
    double h = g->spacing, step_first = coth_rest(h / 2), step_second = coth_rest(h);
    double shift = step_first + h * odds_sum_value(g->first);
    return (estimate){shift, step_second - 2 * step_first + 2 * h * odds_sum_value(g->second) -
                                 shift * shift};
}

static odds_moments in_rolls(const coupon_rows *rows, double centre, estimate clock) {
    double unit = centre * rows->total.hi;
    double own = (1 + clock.shift) / unit / COUPON_TIME_UNIT;
    return (odds_moments){(unit + unit * clock.shift) * COUPON_TIME_UNIT,
                          unit * sqrt(fmax(clock.variance - own, 0)) * COUPON_TIME_UNIT};
}

/* One copy of every row. The curve is sharpest when the rows are equal, where it is Gumbel's with
 * a width of 1 / ln(rows), so one grid fine enough for that serves. */
static odds_status by_one_grid(odds_job *job, const coupon_rows *rows, odds_moments *out) {
    static const double NODES_PER_WIDTH = 2.6, LATEST_CENTRE = 1e295;
    double centre = COUPON_OCTAVE_CENTRE / (rows->rarest * COUPON_TIME_UNIT), sums[2] = {0};
    if (centre > LATEST_CENTRE) {
        return ODDS_OUT_OF_RANGE;
    }
    int nodes = ODDS_MAX_LANES * (int)ceil(NODES_PER_WIDTH * log(rows->count + 1) / ODDS_MAX_LANES);
    nodes = nodes < 2 * ODDS_MAX_LANES ? 2 * ODDS_MAX_LANES : nodes;
    odds_status status = ODDS_PICK(job, coupon_sum_octaves)(job, rows, centre, nodes, sums);
    grid g = {.spacing = ODDS_LN_2 / nodes, .first = {sums[0], 0}, .second = {sums[1], 0}};
    *out = in_rolls(rows, centre, estimate_of(&g));
    return status;
}

static bool agree(estimate coarse, estimate fine) {
    return fabs(coarse.shift - fine.shift) <= MEAN_AGREES &&
           fabs(coarse.variance - fine.variance) <= VARIANCE_AGREES * fine.variance + SQUARE_AGREES;
}

static odds_status by_halving(odds_job *job, const coupon_rows *rows, coupon_crossing median,
                              odds_moments *out) {
    /* A spacing of few bits makes every node's place exact. */
    grid g = {.centre = median.time, .spacing = (float)fmin(0.5 * median.width, 0.4)};
    odds_status status = walk_both_ways(job, rows, &g, 0, g.spacing);
    while (status == ODDS_OK) {
        estimate coarse = estimate_of(&g);
        status = walk_both_ways(job, rows, &g, g.spacing / 2, g.spacing);
        g.spacing /= 2;
        if (agree(coarse, estimate_of(&g))) {
            break;
        }
    }
    *out = in_rolls(rows, g.centre, estimate_of(&g));
    return status;
}

/* The clock read in ticks so short that a sum over them is the integral. */
static const double TICKS_TO_MEDIAN = 0x1p70;

typedef struct {
    const coupon_rows *rows;
    double median;
} ticking_clock;

static odds_status tails_in_ticks(odds_model *model, odds_job *job, double ticks, odds_tails *out) {
    const ticking_clock *clock = model->state;
    coupon_readings at = {.centre = clock->median * (ticks / TICKS_TO_MEDIAN)};
    odds_status status = ODDS_PICK(job, coupon_read_clock)(job, clock->rows, &at);
    *out = (odds_tails){at.done[0], at.pending[0]};
    return status;
}

static odds_status by_adaptive_sum(odds_job *job, const coupon_rows *rows, coupon_crossing median,
                                   odds_moments *out) {
    static const odds_methods METHODS = {.tails = tails_in_ticks};
    ticking_clock clock = {rows, median.time};
    odds_model model = {.methods = &METHODS, .state = &clock, .worst = INFINITY};
    odds_moments ticks = {TICKS_TO_MEDIAN, TICKS_TO_MEDIAN * median.width};
    odds_status status = odds_moments_from_tails(&model, job, ticks, &ticks);
    double spread = ticks.sd / TICKS_TO_MEDIAN;
    *out =
        in_rolls(rows, median.time, (estimate){ticks.mean / TICKS_TO_MEDIAN - 1, spread * spread});
    return status;
}

odds_status coupon_roll_moments(odds_job *job, const coupon_rows *rows, odds_moments *out) {
    bool plain = rows->most_need == 1 && rows->to_finish == rows->count;
    bool staged = rows->most_need == 1 && rows->groups == 1 && rows->to_finish <= MOST_STAGES;
    if ((staged || (plain && rows->count <= MOST_SUBSET_ROWS)) &&
        rows->rarest > LEAST_SUMMED_CHANCE) {
        *out = staged ? by_stages(rows) : by_subsets(rows);
        return odds_spend(job, 100 * rows->to_finish) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
    }
    if (plain) {
        return by_one_grid(job, rows, out);
    }
    coupon_crossing median;
    odds_status status = coupon_find_crossing(job, rows, 0.5, &median);
    if (status != ODDS_OK) {
        return status;
    }
    status = by_halving(job, rows, median, out);
    return status == ODDS_NO_CONVERGENCE ? by_adaptive_sum(job, rows, median, out) : status;
}
