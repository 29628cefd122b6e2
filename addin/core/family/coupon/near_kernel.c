#include "core/family/coupon/angles.h"
#include "core/family/coupon/near.h"
#include "core/numeric/constants.h"
#include "core/numeric/stirling.h"

/* Past this, the powers of an angle would underflow. */
static const double MOST_ROLLS = 1e40;

/* The rule confuses m with m plus or minus the period, which is e to the minus this as likely. */
static const double RARITY = 46;

/* The sum ends at three terms in a row below this share of it, and fails if the circle reaches so
 * far from the real line that a row's factor could overflow. */
static const double NEGLIGIBLE = 1e-15, MOST_GROWTH = 150;

enum { MOST_SPARE_ROWS = 31 };

static const double WORK_PER_VECTOR = 80, WORK_PER_GROUP = 10, WORK_PER_TERM = 3,
                    WORK_PER_STATE = 2;

/* Minus the chance that a row is unfinished, at a complex mean. */
static inline vector_complex minus_unfinished(int need, double radius, const roll_angles *at) {
    vector_complex mean = {radius + radius * at->turn.re, radius * at->turn.im};
    odds_vector size = -vector_exp(-mean.re, -708);
    vector_complex turn = vector_turn(-mean.im);
    vector_complex none = {odds_muladd(size, turn.re, size), size * turn.im};
    if (need == 1) {
        return none;
    }
    vector_complex sum = {odds_splat(1), odds_splat(0)};
    for (int drops = need - 1; drops > 0; drops--) {
        sum = vector_times(sum, (vector_complex){mean.re / drops, mean.im / drops});
        sum.re += 1;
    }
    return vector_times(none, sum);
}

static vector_complex minus_any_unfinished(const coupon_rows *rows, double time,
                                           const roll_angles *at) {
    const vector_complex zero = {odds_splat(0), odds_splat(0)};
    vector_complex set = zero;
    for (size_t start = 0; start < rows->groups; start += COUPON_BLOCK) {
        const coupon_group *end = rows->group + block_end(rows, start);
        vector_complex block = zero;
        for (const coupon_group *group = rows->group + start; group < end; group++) {
            double mean = group->chance * time;
            if (mean < coupon_sure_mean(group->need)) {
                vector_complex row = minus_unfinished((int)group->need, mean, at);
                block = vector_compound(block, vector_compound_times(row, (uint32_t)group->count));
            }
        }
        set = vector_compound(set, block);
    }
    return set;
}

/* Entry j of the table is minus the chance that j rows or more are unfinished. */
static vector_complex minus_more_unfinished(const coupon_rows *rows, int spare, double time,
                                            const roll_angles *at) {
    vector_complex table[MOST_SPARE_ROWS + 2];
    for (int j = 0; j <= spare + 1; j++) {
        table[j] = (vector_complex){odds_splat(j ? 0 : -1), odds_splat(0)};
    }
    for (const coupon_group *group = rows->group; group < rows->group + rows->groups; group++) {
        double mean = group->chance * time;
        if (mean >= coupon_sure_mean(group->need)) {
            continue;
        }
        vector_complex row = minus_unfinished((int)group->need, mean, at);
        for (int copy = 0; copy < (int)group->count; copy++) {
            for (int j = spare + 1; j > 0; j--) {
                vector_complex gap = {table[j].re - table[j - 1].re + COUPON_TRACE,
                                      table[j].im - table[j - 1].im};
                vector_complex change = vector_times(row, gap);
                table[j] = (vector_complex){table[j].re + change.re, table[j].im + change.im};
            }
        }
    }
    return table[spare + 1];
}

static vector_complex minus_pending(const coupon_rows *rows, double radius, const roll_angles *at) {
    int spare = (int)(rows->count - rows->to_finish);
    double time = radius / rows->total.hi;
    return spare ? minus_more_unfinished(rows, spare, time, at)
                 : minus_any_unfinished(rows, time, at);
}

/* How many times the rounding of one product the table's may be. */
static double roughness(const coupon_rows *rows) {
    return rows->to_finish == rows->count
               ? 1
               : 1 + (rows->count - rows->to_finish + sqrt(rows->count)) / 8;
}

static double leeway(double radius) {
    return 1 + sqrt(radius) / 2;
}

/* The nodes lie midway between the multiples of 2 pi / period, so that they pair off. */
static odds_vector node_angles(const coupon_circle *circle, int first) {
    return counting_from(first + 0.5) * (ODDS_TWO_PI / circle->period);
}

static odds_status trace(odds_job *job, const coupon_rows *rows, double radius,
                         coupon_circle *circle) {
    double half_period = ceil((coupon_count_reach(radius, RARITY) + leeway(radius)) / 2);
    double spare = rows->count - rows->to_finish;
    double work = WORK_PER_VECTOR +
                  (double)rows->groups * (WORK_PER_GROUP + WORK_PER_TERM * rows->most_need) +
                  (spare > 0 ? WORK_PER_STATE * (spare + 1) * rows->count
                             : 3 * WORK_PER_GROUP * rows->repeated);
    circle->radius = radius;
    circle->period = 2 * half_period;
    circle->nodes = 0;
    circle->magnitude = 0;
    int quiet = 0;
    for (int first = 0; first < COUPON_MOST_NEAR_NODES; first += ODDS_LANES) {
        if (!odds_spend(job, work * ODDS_LANES / ODDS_MAX_LANES)) {
            return ODDS_TOO_MUCH_WORK;
        }
        roll_angles at = roll_angles_at(node_angles(circle, first));
        if (-radius * at.turn.re[0] > MOST_GROWTH) {
            break;
        }
        vector_complex term =
            vector_times(poisson_wave(&at, radius, 0), minus_pending(rows, radius, &at));
        odds_bits inside = counting_from(first) < half_period;
        term = (vector_complex){vector_choose(inside, -term.re, odds_splat(0)),
                                vector_choose(inside, -term.im, odds_splat(0))};
        odds_store(circle->re + first, term.re);
        odds_store(circle->im + first, term.im);
        odds_vector size = size_of(term);
        for (int lane = 0; lane < ODDS_LANES; lane++) {
            circle->magnitude += size[lane];
            quiet = size[lane] <= NEGLIGIBLE * circle->magnitude ? quiet + 1 : 0;
        }
        if (quiet >= 3 || first + ODDS_LANES >= half_period) {
            circle->nodes = first + ODDS_LANES;
            break;
        }
    }
    return ODDS_OK;
}

odds_status ODDS_KERNEL(coupon_find_near_tail)(odds_job *job, const coupon_rows *rows, double rolls,
                                               coupon_circle *circle, coupon_near_tail *out) {
    *out = (coupon_near_tail){0, INFINITY};
    if (rows->count - rows->to_finish > MOST_SPARE_ROWS ||
        rows->most_need > COUPON_MOST_SUMMED_NEED || rolls > MOST_ROLLS) {
        return ODDS_OK;
    }
    odds_status status = odds_spend(job, 2 * WORK_PER_VECTOR) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
    if (status == ODDS_OK &&
        (circle->radius == 0 || fabs(rolls - circle->radius) > leeway(circle->radius))) {
        status = trace(job, rows, rolls, circle);
    }
    if (status != ODDS_OK || circle->nodes == 0) {
        return status;
    }
    double radius = circle->radius;
    odds_vector sum = odds_splat(0);
    for (int first = 0; first < circle->nodes; first += ODDS_LANES) {
        vector_complex term = {odds_load(circle->re + first), odds_load(circle->im + first)};
        vector_complex turn = vector_turn(node_angles(circle, first) * (radius - rolls));
        sum += term.re + vector_times(term, turn).re;
    }
    /* Over the chance that the clock makes exactly that many rolls. */
    double exponent = deviance(dd_of(rolls), dd_of(radius), dd_of(rolls - radius)).hi;
    double scale =
        2 / circle->period * sqrt(ODDS_TWO_PI * rolls) * exp(exponent + stirling_error(rolls));
    *out = (coupon_near_tail){scale * odds_add_lanes(sum),
                              scale * circle->magnitude * roughness(rows)};
    return ODDS_OK;
}
