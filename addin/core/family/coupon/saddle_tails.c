/* The smaller tail by the saddle point of tilt.h (Daniels, 1954): P = factor * remainder.
 *
 * An event can come about in ways so unlike (a common row short of many copies, or a rare row short
 * of one) that every tilt has m in a trough between them, and the sum cancels. It is then split by
 * how many rows of one group are finished. With no choice left the rolls are log-concave, and have
 * no trough, so splitting ends. */
#include "core/dist/poisson.h"
#include "core/family/coupon/poissonised.h"
#include "core/family/coupon/tilt.h"
#include "core/numeric/logarithm.h"
#include "core/numeric/root.h"
#include "core/numeric/stirling.h"

#include <assert.h>
#include <float.h>

/* Past this many rolls only each row's mean matters, to an error of need / rolls. */
static const double MOST_ROLLS = 1e40, SURE_CHANCE = 1e-15;

/* Double-double products overflow soon after. */
static const double LATEST_TIME = 1e290;

/* How many times its result a sum's terms may add up to, with and without a split to fall back on.
 */
static const double MOST_CANCELLING = 30, MOST_FORCED_CANCELLING = 300;

/* A way of coming about is left out when below this share of those already found. */
static const double NEGLIGIBLE = 1e-18;

/* A tail up to this gives the other by subtraction. */
static const double MOST_TO_SUBTRACT = 0.75;

enum { MOST_STEPS = 200, MOST_SPLITS = 100 };

typedef struct {
    odds_job *job;
    coupon_event event;
    double least_chance, chance;
    double doubt; /* a bound on the cases that no sum settled */
    int splits;
    coupon_saddle *kept;
} event_sum;

/* The factor's logarithm is convex in the stretch, and any value of it bounds the event's chance.
 * Newton's method stops near its least, or once it is below `floor`. */
static odds_status find_saddle(event_sum *t, double floor, coupon_tilt *tilt) {
    double latest = log(LATEST_TIME / t->event.rolls);
    odds_root root = {.low = -latest, .high = latest, .stride = 1};
    for (*tilt = (coupon_tilt){0};; tilt->stretch = root.at) {
        odds_status status = coupon_apply_tilt(t->job, &t->event, COUPON_FIND_COUNT_TILT, tilt);
        double excess = tilt->excess, variance = tilt->variance_given_count;
        double most_gain = ((excess < 0 ? root.high : root.low) - root.at) * -excess;
        if (status != ODDS_OK || tilt->log_factor.hi < floor ||
            fabs(excess) < 0.1 + 0.3 * sqrt(variance) || most_gain < 0.05) {
            return status;
        }
        if (!odds_root_step(&root, excess < 0, -excess / variance)) {
            return ODDS_NO_CONVERGENCE;
        }
    }
}

/* How far the tilted rolls stray from m, on one side, with a chance of e^-`rarity` at most. This is
 * Chernoff's bound, from the slope that is best for the normal curve down to gentler ones. */
static odds_status find_reach(event_sum *t, const coupon_tilt *tilt, double side, double rarity,
                              double *reach) {
    double normal = sqrt(2 * rarity * tilt->variance), slope = fmin(2 * rarity / normal, 4);
    *reach = INFINITY;
    for (int i = 0; 1.5 * normal + 16 < *reach && i < MOST_STEPS; i++, slope /= 3) {
        coupon_tilt further = {.stretch = tilt->stretch + side * slope,
                               .count_tilt = tilt->count_tilt};
        odds_status status = coupon_apply_tilt(t->job, &t->event, COUPON_KEEP_COUNT_TILT, &further);
        if (status != ODDS_OK) {
            return status;
        }
        double bound = (dd_sub(further.log_factor, tilt->log_factor).hi + rarity) /
                       fabs(further.stretch - tilt->stretch);
        if (!(bound < *reach)) {
            break;
        }
        *reach = bound;
    }
    return isfinite(*reach) ? ODDS_OK : ODDS_NO_CONVERGENCE;
}

static double leeway_of(const event_sum *t, const coupon_tilt *tilt) {
    return t->kept && t->splits == 0 ? floor(1.5 * sqrt(tilt->variance_given_count)) : 0;
}

/* The factor is applied in halves, since it may underflow where the chance does not. */
static double root_of(odds_dd log_factor) {
    return exp(log_factor.hi / 2) * (1 + log_factor.lo / 2);
}

static odds_status find_remainder(event_sum *t, coupon_tilt *tilt, coupon_remainder *out) {
    /* What the sum confuses with m must be small beside a peak as low as one over the spreads. */
    double rarity = 40 + log((1 + tilt->variance) * (1 + tilt->count_variance)) / 2;
    double below = 0, above = 0;
    odds_status status = find_reach(t, tilt, -1, rarity, &below);
    if (status == ODDS_OK) {
        status = find_reach(t, tilt, 1, rarity, &above);
    }
    if (status == ODDS_OK) {
        status = coupon_apply_tilt(t->job, &t->event, COUPON_ALL_DIGITS, tilt);
    }
    if (status != ODDS_OK) {
        return status;
    }
    double period = 2 * ceil((fmax(fmax(below, above), 0) + leeway_of(t, tilt)) / 2) + 1;
    return ODDS_PICK(t->job, coupon_fourier_sum)(t->job, &t->event, tilt, period, rarity, out);
}

static coupon_part *most_bimodal(const coupon_event *event) {
    coupon_part *most = NULL;
    for (coupon_part *part = event->part; part < event->part + event->parts; part++) {
        most = part->role == COUPON_COUNTED &&
                       (!most || part->between_variance > most->between_variance)
                   ? part
                   : most;
    }
    return coupon_counted_role(event) == COUPON_COUNTED ? most : NULL;
}

/* Whether the rows that must be finished need more rolls than there are, or those that must not be
 * cannot take them all. */
static bool is_impossible(const coupon_event *event) {
    coupon_role counted_role = coupon_counted_role(event);
    double fewest = 0, most = event->nothing.hi > 0 ? INFINITY : 0;
    for (const coupon_part *part = event->part; part < event->part + event->parts; part++) {
        coupon_role role = part->role == COUPON_COUNTED ? counted_role : part->role;
        fewest += role == COUPON_FINISHED ? part->rows.count * part->rows.need : 0;
        most += role == COUPON_UNFINISHED ? part->rows.count * (part->rows.need - 1) : INFINITY;
    }
    return event->rolls < fewest || event->rolls > most;
}

static odds_status add_event(event_sum *t, odds_dd log_ways);

/* Adds the event with `finished` of the last two parts' `count` rows finished, if it allows that.
 */
static odds_status add_case(event_sum *t, coupon_part *part, double count, double finished,
                            odds_dd log_ways) {
    coupon_event whole = t->event;
    double counted = 0;
    for (size_t i = 0; i < whole.parts; i++) {
        counted += whole.part[i].role == COUPON_COUNTED ? whole.part[i].rows.count : 0;
    }
    double bound = whole.bound - finished;
    if (whole.at_least ? bound > counted : bound < 0) {
        return ODDS_OK;
    }
    t->event.bound = bound;
    part->role = finished > 0 ? COUPON_FINISHED : COUPON_UNFINISHED;
    part->rows.count = finished > 0 ? finished : count;
    if (finished > 0 && finished < count) {
        assert(t->splits <= MOST_SPLITS);
        t->event.part[t->event.parts++] =
            (coupon_part){.rows = {part->rows.chance, part->rows.need, count - finished},
                          .role = COUPON_UNFINISHED};
    }
    odds_status status = add_event(t, log_ways);
    t->event = whole;
    return status;
}

/* From the ways to pick `from` of `count` rows to those for one more or one fewer. */
static odds_dd step_ways(odds_dd log_ways, int count, int from, int step) {
    return dd_add(log_ways, step > 0 ? dd_log_ratio(dd_of(count - from), dd_of(from + 1))
                                     : dd_log_ratio(dd_of(from), dd_of(count - from + 1)));
}

/* The likeliest case goes first, so that most of the others are soon seen to be negligible. */
static odds_status add_cases(event_sum *t, coupon_part *part, odds_dd log_ways) {
    int count = (int)part->rows.count;
    int likeliest =
        (int)lround(count * (part->tail_is_finished ? part->tail_share : part->bulk_share));
    if (!odds_spend(t->job, count * (200 + (double)t->event.parts))) {
        return ODDS_TOO_MUCH_WORK;
    }
    for (int finished = 0; finished < likeliest; finished++) {
        log_ways = step_ways(log_ways, count, finished, 1);
    }
    t->splits++;
    part->role = COUPON_FINISHED;
    odds_status status = add_case(t, part, count, likeliest, log_ways);
    for (int step = -1; step <= 1; step += 2) {
        odds_dd ways = log_ways;
        for (int at = likeliest; status == ODDS_OK && at != (step > 0 ? count : 0); at += step) {
            ways = step_ways(ways, count, at, step);
            status = add_case(t, part, count, at + step, ways);
        }
    }
    t->splits--;
    part->role = COUPON_COUNTED;
    part->rows.count = count;
    return status;
}

static odds_status add_event(event_sum *t, odds_dd log_ways) {
    if (is_impossible(&t->event)) {
        return ODDS_OK;
    }
    double floor = log(fmax(t->least_chance, NEGLIGIBLE * t->chance)) - log_ways.hi;
    coupon_tilt tilt;
    odds_status status = find_saddle(t, floor, &tilt);
    if (status != ODDS_OK || tilt.log_factor.hi < floor) {
        return status;
    }
    coupon_remainder rest;
    status = find_remainder(t, &tilt, &rest);
    if (status != ODDS_OK) {
        return status;
    }
    if (t->kept && t->splits == 0 && rest.terms <= COUPON_KEPT_TERMS) {
        *t->kept = (coupon_saddle){t->event.rolls, leeway_of(t, &tilt), t->event.at_least,
                                   tilt.time,      tilt.log_factor,     rest};
    }
    double root = root_of(dd_add(tilt.log_factor, log_ways));
    coupon_part *part = t->splits < MOST_SPLITS ? most_bimodal(&t->event) : NULL;
    double cancelling = part ? MOST_CANCELLING : MOST_FORCED_CANCELLING;
    if (rest.magnitude <= cancelling * rest.chance ||
        root * rest.magnitude * root <= fmax(t->chance, t->least_chance / NEGLIGIBLE)) {
        t->chance += root * fmax(rest.chance, 0) * root;
        return ODDS_OK;
    }
    if (part) {
        return add_cases(t, part, log_ways);
    }
    t->doubt += root * root;
    return ODDS_OK;
}

static void list_parts(const coupon_rows *rows, double tries, double rolls, coupon_event *event) {
    bool scaled = tries * rolls > MOST_ROLLS;
    event->rolls = scaled ? MOST_ROLLS : tries * rolls;
    event->nothing = scaled ? rows->total : rows->nothing;
    for (size_t i = 0; i < rows->groups; i++) {
        odds_kind group = rows->group[i];
        if (scaled) {
            group.chance =
                fmin(group.chance * 0x1p64 * (tries / MOST_ROLLS) * rolls * 0x1p-64, SURE_CHANCE);
            event->nothing = dd_add_double(event->nothing, -group.chance * group.count);
        }
        event->part[i] = (coupon_part){.rows = group, .role = COUPON_COUNTED};
    }
}

double coupon_goal_score(const coupon_rows *rows, double rolls) {
    double lead = 0.5 - rows->to_finish, variance = 0.25;
    for (const odds_kind *group = rows->group; group < rows->group + rows->groups; group++) {
        odds_tails row = poisson_tails(group->need, group->chance * fmin(rolls, DBL_MAX));
        lead += group->count * row.done;
        variance += group->count * row.done * row.pending;
    }
    return lead / sqrt(variance);
}

static odds_status find_tail(event_sum *t, double to_finish, bool done) {
    t->event.at_least = done;
    t->event.bound = done ? to_finish : to_finish - 1;
    t->chance = t->doubt = 0;
    odds_status status = add_event(t, dd_of(0));
    bool settled = t->doubt <= fmax(NEGLIGIBLE * t->chance, t->least_chance);
    return status == ODDS_OK && !settled ? ODDS_NO_CONVERGENCE : status;
}

/* A choice of rows costs a harmonic for each count that is likely. */
double coupon_least_saddle_work(const coupon_rows *rows, double rolls) {
    static const double WORK_PER_GROUP = 1000, WORK_PER_ROOT_CHOICE = 15;
    double choice = fmin(rows->to_finish, rows->count - rows->to_finish);
    return (double)rows->groups * (WORK_PER_GROUP + WORK_PER_ROOT_CHOICE * sqrt(choice)) +
           coupon_large_needs_work(rows->group, rows->groups, rolls);
}

odds_status coupon_saddle_tails(odds_job *job, const coupon_rows *rows, double tries, double rolls,
                                double least_chance, coupon_saddle *kept, odds_tails *out) {
    if (coupon_least_saddle_work(rows, tries * rolls) > job->work_left ||
        !odds_spend(job, (double)rows->groups * (20 + poisson_work(rows->most_need)))) {
        return ODDS_TOO_MUCH_WORK;
    }
    size_t room = rows->groups + (size_t)fmin(rows->count - (double)rows->groups, MOST_SPLITS);
    event_sum t = {.job = job,
                   .event = {.part = odds_alloc(job, room, sizeof(coupon_part)),
                             .parts = rows->groups,
                             .total = rows->total},
                   .least_chance = least_chance,
                   .kept = tries * rolls < ODDS_MAX_COUNT ? kept : NULL};
    if (!t.event.part) {
        return ODDS_NO_MEMORY;
    }
    list_parts(rows, tries, rolls, &t.event);
    bool done = coupon_goal_score(rows, tries * rolls) <= 0;
    odds_status status = find_tail(&t, rows->to_finish, done);
    if (status == ODDS_OK && t.chance > MOST_TO_SUBTRACT) {
        done = !done;
        status = find_tail(&t, rows->to_finish, done);
    }
    odds_free(job, t.event.part);
    *out = done ? (odds_tails){t.chance, 1 - t.chance} : (odds_tails){1 - t.chance, t.chance};
    return status;
}

/* ln P(N = m) - ln P(N = m + d) = ln((m + d)! / m!) - d ln r, in parts that do not cancel. */
static odds_dd log_ratio_of_rolls(double m, double d, odds_dd r) {
    double rest = stirling_error(m + d) - stirling_error(m) + log1p(d / m) / 2;
    odds_dd near = dd_add_double(deviance(dd_of(m + d), dd_of(m), dd_of(d)), rest);
    return dd_add(near, dd_mul_double(dd_log_ratio(dd_of(m), r), d));
}

/* For d more rolls, the term at angle a turns by -a d. */
bool coupon_nearby_tails(odds_job *job, const coupon_saddle *kept, double rolls, odds_tails *out) {
    const coupon_remainder *rest = &kept->rest;
    if (!(fabs(rolls - kept->rolls) <= kept->leeway) ||
        !odds_spend(job, 150 + 15 * (double)rest->terms)) {
        return false;
    }
    double step = ODDS_TWO_PI / rest->period * (rolls - kept->rolls), sum = 0;
    for (int i = 0; i < rest->terms; i++) {
        sum += (rest->re[i] * cos(step * i) + rest->im[i] * sin(step * i)) / rest->period;
    }
    odds_dd change = log_ratio_of_rolls(kept->rolls, rolls - kept->rolls, kept->time);
    double root = root_of(dd_add(kept->log_factor, change)), tail = root * sum * root;
    *out = kept->is_done ? (odds_tails){tail, 1 - tail} : (odds_tails){1 - tail, tail};
    return rest->magnitude < MOST_CANCELLING * sum && tail <= MOST_TO_SUBTRACT;
}
