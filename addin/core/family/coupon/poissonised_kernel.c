/* The chance that enough rows are finished, at a vector of times: a tail of the Poisson binomial
 * distribution, as a product, by its recurrence, or by inverting its characteristic function
 * (Hong, 2013). With d a row's chance of being finished, the count has the generating function
 *
 *     product over the rows of (1 - d + d z). */
#include "core/dist/poisson.h"
#include "core/family/coupon/vector_chances.h"
#include "core/numeric/constants.h"

#include <assert.h>

/* Up to this many states a table of counts is quicker than the Fourier sum. */
enum { MOST_STATES = 64 };

/* Up to this need a row's chance of being unfinished is summed term by term, a vector at a time. */
enum { MOST_SUMMED_NEED = 32 };

/* Chances below e to the minus this are left out. */
static const double NEGLIGIBLE = 40;

static const double LEAST_EXPONENT = -200;

static const double WORK_PER_READING = 20, WORK_PER_GROUP = 4, WORK_PER_TERM = 1.5,
                    WORK_PER_STATE = 1, WORK_PER_POWER = 20;

typedef struct {
    odds_vector done, pending;
} vector_tails;

static odds_vector mean_drops(const odds_kind *group, odds_vector time) {
    return -vector_at_least(time * -(group->chance * COUPON_TIME_UNIT), -1e100);
}

static vector_tails lane_by_lane(double need, odds_vector mean) {
    vector_tails row = {mean, mean};
    for (int lane = 0; lane < ODDS_LANES; lane++) {
        odds_tails tails = poisson_tails(need, mean[lane]);
        row.done[lane] = tails.done;
        row.pending[lane] = tails.pending;
    }
    return row;
}

static odds_vector unfinished(double need, odds_vector mean) {
    if (need > MOST_SUMMED_NEED) {
        return lane_by_lane(need, mean).pending;
    }
    odds_vector none = vector_exp(-mean, LEAST_EXPONENT);
    if (need == 1) {
        return none;
    }
    odds_vector sum = odds_splat(1), capped = -vector_at_least(-mean, LEAST_EXPONENT);
    for (int drops = (int)need - 1; drops > 0; drops--) {
        sum = odds_muladd(sum, capped / drops, odds_splat(1));
    }
    return none * sum;
}

static void require(vector_tails *set, odds_vector pending) {
    set->pending = odds_muladd(pending, set->done, set->pending);
    set->done = odds_muladd(-pending, set->done, set->done);
}

/* Past this mean, a row is unfinished with a chance below 1e-26. */
static double sure_mean(double need) {
    return 57 + 3.5 * need;
}

static vector_tails all_rows(const coupon_rows *rows, odds_vector time) {
    const vector_tails empty = {odds_splat(1), odds_splat(0)};
    vector_tails set = empty;
    double earliest = time[0] * COUPON_TIME_UNIT < 1e308 ? time[0] * COUPON_TIME_UNIT : 1e308;
    for (size_t start = 0; start < rows->groups && set.done[ODDS_LANES - 1] > 1e-30;
         start += VECTOR_BLOCK) {
        size_t end = block_end(rows, start);
        vector_tails block = empty;
        for (const odds_kind *group = rows->group + start; group < rows->group + end; group++) {
            if (group->chance * earliest < sure_mean(group->need)) {
                odds_vector one = unfinished(group->need, mean_drops(group, time));
                require(&block, group->count > 1 ? at_least_one(one, (uint32_t)group->count) : one);
            }
        }
        set.pending = odds_muladd(block.pending, set.done, set.pending);
        set.done *= block.done;
    }
    odds_bits late = set.pending < 0.5;
    return (vector_tails){vector_choose(late, 1 - set.pending, set.done),
                          vector_choose(late, set.pending, 1 - set.done)};
}

/* One row's chances, each with all its digits. */
static vector_tails row_tails(const odds_kind *group, odds_vector time) {
    odds_vector mean = mean_drops(group, time);
    if (group->need > 1) {
        return lane_by_lane(group->need, mean);
    }
    vector_growth none = vector_grow(vector_at_least(-mean, LEAST_EXPONENT));
    return (vector_tails){odds_muladd(-none.scale, none.rest, 1 - none.scale),
                          odds_muladd(none.scale, none.rest, none.scale)};
}

/* Counts the finished rows, or the unfinished ones, until there are `states` of them. A small
 * chance of leaving a state is subtracted from it, so that the rounding of 1 - chance cannot pile
 * up; a large one is not, so that what stays keeps its digits. */
static vector_tails by_table(const coupon_rows *rows, odds_vector time, bool finished, int states) {
    assert(states >= 1 && states <= MOST_STATES);
    odds_vector table[MOST_STATES], beyond = odds_splat(0), within = odds_splat(0);
    for (int state = 0; state < states; state++) {
        table[state] = odds_splat(state == 0);
    }
    for (size_t i = 0; i < rows->groups; i++) {
        vector_tails one = row_tails(&rows->group[i], time);
        odds_vector leave = finished ? one.done : one.pending;
        odds_vector stay = finished ? one.pending : one.done;
        odds_vector kept = vector_choose(leave > stay, stay, odds_splat(1));
        odds_vector change = vector_choose(leave > stay, odds_splat(0), -leave);
        for (int64_t row = 0; row < (int64_t)rows->group[i].count; row++) {
            odds_vector entering = odds_splat(VECTOR_TRACE);
            for (int state = 0; state < states; state++) {
                odds_vector here = table[state];
                table[state] = odds_muladd(here, kept, odds_muladd(here, change, entering));
                entering = here * leave;
            }
            beyond += entering;
        }
    }
    for (int state = 0; state < states; state++) {
        within += table[state];
    }
    odds_bits few = within < 0.5;
    beyond = vector_choose(few, 1 - within, beyond);
    within = vector_choose(few, within, 1 - beyond);
    return finished ? (vector_tails){beyond, within} : (vector_tails){within, beyond};
}

/* E e^(i angle D), where D is the rows finished less those that are likelier finished than not. */
static vector_complex count_cf(const coupon_rows *rows, const double *flip, double angle) {
    vector_complex turn = vector_turn(odds_splat(angle)), cf = {odds_splat(1), odds_splat(0)};
    for (size_t i = 0; i < rows->groups; i++) {
        odds_vector chance = odds_load(flip + i * ODDS_LANES);
        vector_complex rest = {vector_choose(chance < 0, -chance, chance) * turn.re,
                               chance * turn.im};
        cf = vector_times_1_plus(cf, vector_compound_times(rest, (uint32_t)rows->group[i].count));
        cf.re += VECTOR_TRACE;
    }
    return cf;
}

typedef struct {
    odds_vector lead;   /* of the likeliest rows over to_finish - 1/2 */
    odds_vector margin; /* of the mean over the same */
    odds_vector variance;
} count_summary;

/* `flip` gets each row's chance of its less likely outcome, negated where that is "unfinished". */
static count_summary summarise(const coupon_rows *rows, odds_vector time, double *flip) {
    count_summary count = {odds_splat(0.5 - rows->to_finish), odds_splat(0), odds_splat(0)};
    for (size_t i = 0; i < rows->groups; i++) {
        const odds_kind *group = &rows->group[i];
        vector_tails row = row_tails(group, time);
        odds_bits likely = row.done > row.pending;
        odds_vector chance = vector_choose(likely, -row.pending, row.done);
        odds_store(flip + i * ODDS_LANES, chance);
        count.lead += vector_choose(likely, odds_splat(group->count), odds_splat(0));
        count.margin += chance * group->count;
        count.variance += row.done * row.pending * group->count;
    }
    count.margin += count.lead;
    return count;
}

/* With X = K - to_finish + 1/2 and |X| < n, P(X > 0) is 1/2 plus the sum of
 * E sin(a X) / (n sin(a / 2)) over a = pi/n, 3pi/n, ... below pi. The terms fall as
 * e^(-2 variance sin^2(a / 2)), so about thirty matter however many rows there are. */
static odds_status by_fourier(odds_job *job, const coupon_rows *rows, odds_vector time,
                              vector_tails *out) {
    double *flip = odds_alloc(job, rows->groups * ODDS_LANES, sizeof *flip);
    if (!flip) {
        return ODDS_NO_MEMORY;
    }
    count_summary count = summarise(rows, time, flip);
    odds_vector reach = count.margin, sum = odds_splat(0);
    double span = 0, variance = INFINITY;
    for (int lane = 0; lane < ODDS_LANES; lane++) {
        reach[lane] = pmf_reach(count.variance[lane], NEGLIGIBLE);
        if (fabs(count.margin[lane]) < reach[lane]) {
            span = fmax(span, 2 * ceil((fabs(count.margin[lane]) + reach[lane]) / 2));
            variance = fmin(variance, count.variance[lane]);
        }
    }
    double work =
        WORK_PER_READING + WORK_PER_GROUP * (double)rows->groups + WORK_PER_POWER * rows->repeated;
    odds_status status = ODDS_OK;
    for (int odd = 1; odd < span; odd += 2) {
        double angle = ODDS_PI * odd / span, sine = sin(angle / 2);
        if (2 * variance * sine * sine > NEGLIGIBLE) {
            break;
        }
        if (!odds_spend(job, work)) {
            status = ODDS_TOO_MUCH_WORK;
            break;
        }
        vector_complex lead = vector_turn(count.lead * angle);
        lead.re += 1;
        sum += vector_times(count_cf(rows, flip, angle), lead).im / (span * sine);
    }
    odds_free(job, flip);
    sum = vector_choose(count.margin >= reach, odds_splat(0.5), sum);
    sum = vector_choose(count.margin <= -reach, odds_splat(-0.5), sum);
    *out = (vector_tails){vector_at_least(0.5 + sum, 0), vector_at_least(0.5 - sum, 0)};
    return status;
}

static double work_of_rows(const coupon_rows *rows, bool summed) {
    double terms = rows->most_need == 1 ? 0
                   : summed && rows->most_need <= MOST_SUMMED_NEED
                       ? WORK_PER_TERM * rows->most_need
                       : COUPON_READINGS * poisson_work(rows->most_need);
    return WORK_PER_READING + (double)rows->groups * (WORK_PER_GROUP + terms) +
           WORK_PER_POWER * rows->repeated;
}

odds_status ODDS_KERNEL(coupon_read_clock)(odds_job *job, const coupon_rows *rows,
                                           coupon_readings *at) {
    double spare = rows->count - rows->to_finish;
    bool count_finished = rows->to_finish <= spare;
    double states = count_finished ? rows->to_finish : spare + 1;
    bool tabled = spare > 0 && states <= MOST_STATES;
    if (!odds_spend(job, work_of_rows(rows, spare == 0) +
                             (tabled ? (states + 2) * rows->count * WORK_PER_STATE : 0))) {
        return ODDS_TOO_MUCH_WORK;
    }
    for (int first = 0; first < COUPON_READINGS; first += ODDS_LANES) {
        odds_vector past = vector_expm1(odds_load(at->place + first));
        odds_vector time = odds_muladd(past, odds_splat(at->centre), odds_splat(at->centre));
        vector_tails set;
        if (spare == 0) {
            set = all_rows(rows, time);
        } else if (tabled) {
            set = by_table(rows, time, count_finished, (int)states);
        } else {
            odds_status status = by_fourier(job, rows, time, &set);
            if (status != ODDS_OK) {
                return status;
            }
        }
        odds_store(at->past + first, past);
        odds_store(at->done + first, set.done);
        odds_store(at->pending + first, set.pending);
    }
    return ODDS_OK;
}
