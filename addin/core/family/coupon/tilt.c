/* The factor that a tilt takes out of an event's chance, and the moments of what it leaves
 * (Daniels, 1954). At time r, with a count tilt t and m rolls,
 *
 *     factor = m! / r^m  e^(-t bound)  product over the rows of  sum of w(j) mean^j / j!,
 *
 * where j runs over the drops that the row's role allows, and w(j) is e^t if j finishes a counted
 * row, else 1. */
#include "core/family/coupon/tilt.h"

#include "core/numeric/constants.h"
#include "core/numeric/logarithm.h"
#include "core/numeric/stirling.h"

static const double WORK_PER_TILT = 200, ALL_DIGITS_COST = 3;

coupon_role coupon_counted_role(const coupon_event *event) {
    double counted = 0;
    for (size_t i = 0; i < event->parts; i++) {
        counted += event->part[i].role == COUPON_COUNTED ? event->part[i].rows.count : 0;
    }
    if (event->at_least) {
        return event->bound <= 0        ? COUPON_IGNORED
               : event->bound < counted ? COUPON_COUNTED
                                        : COUPON_FINISHED;
    }
    return event->bound >= counted ? COUPON_IGNORED
           : event->bound > 0      ? COUPON_COUNTED
                                   : COUPON_UNFINISHED;
}

/* Sums over the parts. A part's mean enters the exponent only where the bulk is its likelier side,
 * so those means are `kept` and the others `taken`. */
typedef struct {
    odds_dd kept, taken, free_mean, log_chances, lead;
    double excess, covariance;
} cumulants;

static void add_times(odds_dd *sum, odds_dd x, double count) {
    *sum = dd_add(*sum, count == 1 ? x : dd_mul_double(x, count));
}

/* Sets the shares of the two sides, and returns minus ln of the larger. */
static odds_dd set_shares(coupon_part *part, coupon_role role, double count_tilt, bool all_digits) {
    bool finished = role == COUPON_FINISHED, fine = all_digits && part->rows.count > 1;
    odds_dd odds = dd_of(0);
    if (role == COUPON_COUNTED) {
        odds_dd log_odds = dd_add_double(part->log_odds, count_tilt);
        finished = log_odds.hi > 0;
        odds = dd_exp(finished ? dd_negate(log_odds) : log_odds, fine);
    }
    double larger = 1 / (1 + odds.hi), smaller = fmin(odds.hi * larger, larger * (1 - 0x1p-53));
    part->tail_share = finished == part->tail_is_finished ? larger : smaller;
    part->bulk_share = finished == part->tail_is_finished ? smaller : larger;
    return dd_log1p(odds, fine);
}

static void add_count(const coupon_part *part, coupon_tilt *tilt) {
    double count = part->rows.count, smaller = fmin(part->tail_share, part->bulk_share);
    bool likely = (part->tail_share > part->bulk_share) == part->tail_is_finished;
    tilt->likely += likely ? count : 0;
    if (!coupon_part_is_free(part) && smaller > 0) {
        tilt->count_mean += count * (likely ? -smaller : smaller);
        tilt->count_variance += count * part->tail_share * part->bulk_share;
        *(likely ? &tilt->count_least : &tilt->count_most) += likely ? -count : count;
    }
}

/* Adds the part's mean and variance, the bulk's being what the tail leaves of Poisson's. Returns
 * the mean drops, less the Poisson mean if that is kept. */
static double add_moments(coupon_part *part, cumulants *sums, coupon_tilt *tilt) {
    double count = part->rows.count, chance = part->tail_chance, mean = part->mean.hi;
    double tail_mean = part->edge + (part->tail_is_finished ? part->drift : -part->drift);
    double gap = (mean - tail_mean) / (1 - chance); /* from the tail's mean to the bulk's */
    double bulk_variance =
        (mean - chance * part->tail_variance) / (1 - chance) - chance * gap * gap;
    double mixing = part->tail_share * part->bulk_share;
    part->between_variance = count * mixing * gap * gap;
    tilt->variance += part->between_variance + count * (part->tail_share * part->tail_variance +
                                                        part->bulk_share * fmax(bulk_variance, 0));
    sums->covariance += count * mixing * fabs(gap);
    return part->tail_share > part->bulk_share ? tail_mean + part->bulk_share * gap
                                               : (chance - part->tail_share) * gap;
}

static void add_part(coupon_part *part, odds_dd log_choice, cumulants *sums, coupon_tilt *tilt) {
    double count = part->rows.count, drops = add_moments(part, sums, tilt);
    bool kept = part->bulk_share > part->tail_share;
    add_times(kept ? &sums->kept : &sums->taken, part->mean, count);
    add_times(&sums->log_chances, dd_add(kept ? part->log_bulk : part->log_tail, log_choice),
              count);
    sums->excess += count * drops;
    if (coupon_part_is_free(part)) {
        add_times(&sums->free_mean, part->mean, count);
        return;
    }
    part->centre = floor(drops + (kept ? part->mean.hi : 0) + 0.5);
    add_times(&sums->lead, dd_add_double(kept ? dd_negate(part->mean) : dd_of(0), part->centre),
              count);
}

static odds_status split_parts(odds_job *job, coupon_event *event, coupon_role counted_role,
                               odds_dd time, bool all_digits) {
    for (coupon_part *part = event->part; part < event->part + event->parts; part++) {
        odds_dd mean = dd_mul_double(time, part->rows.chance);
        if (part->role == COUPON_COUNTED && counted_role == COUPON_IGNORED) {
            *part = (coupon_part){.rows = part->rows, .role = part->role, .mean = mean};
            continue;
        }
        if (!odds_spend(job, coupon_split_work(part->rows.need, mean.hi) *
                                 (all_digits ? ALL_DIGITS_COST : 1))) {
            return ODDS_TOO_MUCH_WORK;
        }
        coupon_split_part(part, mean, all_digits);
    }
    return ODDS_OK;
}

static void find_log_factor(const coupon_event *event, const cumulants *sums, odds_dd time,
                            coupon_tilt *tilt) {
    double m = event->rolls;
    /* The kept means less m, by whichever way has the smaller terms to cancel. */
    odds_dd linear = time.hi < 2 * m ? dd_sub(dd_add_double(time, -m), sums->taken)
                                     : dd_add_double(sums->kept, -m);
    odds_dd factor = dd_add(linear, dd_mul_double(dd_log_ratio(dd_of(m), time), m));
    factor = dd_add(factor, dd_exact_product(tilt->count_tilt, tilt->likely - event->bound));
    factor =
        dd_add(factor, dd_scale(dd_log_ratio(dd_exact_product(ODDS_TWO_PI, m), dd_of(1)), 0.5));
    tilt->log_factor = dd_add_double(dd_add(factor, sums->log_chances), stirling_error(m));
    tilt->excess = dd_add_double(linear, sums->excess).hi;
    tilt->lead = dd_add(linear, sums->lead).hi;
    tilt->time = time;
    tilt->free_mean = sums->free_mean.hi;
    double explained = tilt->count_tilt != 0 && tilt->count_variance > 0
                           ? sums->covariance * (sums->covariance / tilt->count_variance)
                           : 0;
    tilt->variance_given_count = fmax(tilt->variance - explained, 1e-12 * tilt->variance);
}

odds_status coupon_apply_tilt(odds_job *job, coupon_event *event, coupon_tilting how,
                              coupon_tilt *tilt) {
    double m = event->rolls;
    odds_dd time = fabs(tilt->stretch) < 0.5 ? dd_exact_sum(m, m * expm1(tilt->stretch))
                                             : dd_of(m * exp(tilt->stretch));
    odds_dd scaled_time = dd_div(time, event->total);
    coupon_role counted_role = coupon_counted_role(event);
    odds_status status =
        odds_spend(job, WORK_PER_TILT)
            ? split_parts(job, event, counted_role, scaled_time, how == COUPON_ALL_DIGITS)
            : ODDS_TOO_MUCH_WORK;
    if (status == ODDS_OK && how == COUPON_FIND_COUNT_TILT && counted_role == COUPON_COUNTED) {
        status = coupon_find_count_tilt(job, event, &tilt->count_tilt);
    }
    if (status != ODDS_OK) {
        return status;
    }
    odds_dd nothing = dd_mul(scaled_time, event->nothing);
    cumulants sums = {.kept = nothing, .free_mean = nothing};
    *tilt = (coupon_tilt){
        .stretch = tilt->stretch, .count_tilt = tilt->count_tilt, .variance = nothing.hi};
    for (coupon_part *part = event->part; part < event->part + event->parts; part++) {
        coupon_role role = part->role == COUPON_COUNTED ? counted_role : part->role;
        odds_dd log_choice = dd_of(0);
        if (role == COUPON_IGNORED) {
            part->bulk_share = 1;
        } else {
            log_choice = set_shares(part, role, tilt->count_tilt, how == COUPON_ALL_DIGITS);
        }
        if (role == COUPON_COUNTED) {
            add_count(part, tilt);
        }
        add_part(part, log_choice, &sums, tilt);
    }
    find_log_factor(event, &sums, time, tilt);
    return ODDS_OK;
}
