#include "core/family/shard/tails.h"

#include "core/family/shard/tier.h"
#include "core/numeric/sum.h"

#include <math.h>

static const double TOLERANCE[SHARD_PRECISIONS] = {SHARD_SEARCH_ERROR * PMF_ONE,
                                                   1e-14 * PMF_ONE,
                                                   1e-18 * PMF_ONE,
                                                   1e-45 * PMF_ONE,
                                                   1e-120 * PMF_ONE,
                                                   1e-300 * PMF_ONE * 1e-14};

/* What is left out may be this share of the answer. */
static const double ACCURACY = 1e-13;

/* So SHARD_FOR_BULK serves for a tail from here up. */
static const double LEAST_BULK = 1e-5;

/* A count of hits that weighs this little beside the sum so far ends the sum. */
static const double LAST_WEIGHT = 1e-20;

/* A binomial count is further than this many square roots below its mean with chance < 1e-340. */
static const double SURELY_WITHIN = 40;

/* The bulk of the hits is within this many SDs of its mean. */
static const double BULK_SDS = 9.5;

static const double WORK_PER_COUNT = 14, WORK_PER_NEW_COUNT = 200;

odds_status shard_curve_start(shard_curve *curve, odds_job *job, const shard_rules *rules,
                              double shortfall) {
    *curve = (shard_curve){.shortfall = shortfall,
                           .first_shortfall = shortfall,
                           .first_income = rules->income,
                           .income = rules->income};
    const shard_gains *gains = &curve->gains;
    odds_status status = shard_gains_build(&curve->gains, job, rules, shortfall, 0);
    odds_sum paying = {0}, others = {0};
    for (size_t i = gains->rows; status == ODDS_OK && i-- > 0;) {
        shard_gain row = gains->row[i];
        odds_sum_add(row.repeat > 0 ? &paying : &others, row.chance);
        curve->pays_once |= (row.repeat == 0 && row.first > 0);
        if (row.repeat > 0) {
            curve->paying_hits = (double)gains->rows + ceil(gains->goal / row.repeat);
        }
    }
    odds_tails shares = pmf_shares(odds_sum_value(paying), odds_sum_value(others));
    curve->paying = shares.done;
    curve->hit = curve->pays_once ? 1 : shares.done;
    curve->miss = curve->pays_once ? 0 : shares.pending;
    return status;
}

/* Tiers that were split by price need income still, and rows that all pay once are otherwise folded
 * to suit the goal. */
bool shard_curve_aim(shard_curve *curve, double shortfall, double income) {
    const shard_gains *gains = &curve->gains;
    if (shortfall > curve->first_shortfall) {
        return false;
    }
    bool is_split = shard_splits_by_price(gains, curve->first_income / gains->unit);
    if (curve->pays_once &&
        !(is_split ? shard_splits_by_price(gains, income / gains->unit) : curve->paying > 0)) {
        return false;
    }
    curve->shortfall = shortfall;
    curve->income = income;
    return true;
}

static double goal_after(const shard_curve *curve, double tries) {
    return ceil((curve->shortfall - curve->income * tries) / curve->gains.unit);
}

static bool is_surely_done(const shard_curve *curve, double tries) {
    double mean = tries * curve->paying;
    return mean - SURELY_WITHIN * sqrt(mean) > curve->paying_hits;
}

bool shard_tails_are_too_wide(const shard_curve *curve, double tries) {
    double counts = 2 * BULK_SDS * sqrt(tries * curve->hit * curve->miss);
    return counts * WORK_PER_NEW_COUNT > ODDS_WORK_LIMIT && !is_surely_done(curve, tries);
}

/* One average over the hits. Its sums are weights out of PMF_ONE squared. */
typedef struct {
    double goal;
    double fewest_hits, most_hits;    /* that can be the first to reach the goal */
    shard_precision roughest, finest; /* to be used */
    bool is_for_pending;              /* which tail those are to serve */
    odds_sum done, pending;
    double doubt; /* how much of that tail may have been left out, beyond its accuracy */
} average;

/* Where memory runs out, SHARD_FOR_BULK takes over from the rougher precisions. */
static odds_status convolved(shard_curve *curve, odds_job *job, shard_precision precision,
                             double hits, double goal, odds_tails *out) {
    precision = precision < curve->roughest ? curve->roughest : precision;
    shard_convolution *c = &curve->convolution[precision];
    double income = curve->first_income / curve->gains.unit;
    odds_status status = c->levels > 0 ? ODDS_OK
                                       : shard_convolution_start(c, job, &curve->gains, income,
                                                                 TOLERANCE[precision]);
    status = status == ODDS_OK ? shard_convolution_tails(c, job, hits, goal, out) : status;
    if (status != ODDS_NO_MEMORY || precision < SHARD_FOR_BULK ||
        curve->roughest == SHARD_FOR_BULK) {
        return status;
    }
    for (; curve->roughest < SHARD_FOR_BULK; curve->roughest++) {
        shard_convolution_end(&curve->convolution[curve->roughest], job);
    }
    return convolved(curve, job, precision, hits, goal, out);
}

/* Takes the roughest precision that is accurate for these hits. */
static inline odds_status add_hits(shard_curve *curve, odds_job *job, average *sum, double hits,
                                   double weight, odds_tails *tails) {
    *tails = hits < sum->fewest_hits ? (odds_tails){0, PMF_ONE} : (odds_tails){PMF_ONE, 0};
    for (shard_precision i = sum->roughest;
         i <= sum->finest && hits >= sum->fewest_hits && hits < sum->most_hits; i++) {
        odds_status status = convolved(curve, job, i, hits, sum->goal, tails);
        if (status != ODDS_OK) {
            return status;
        }
        if (ACCURACY * (sum->is_for_pending ? tails->pending : tails->done) >= TOLERANCE[i]) {
            break;
        }
        sum->doubt += i == sum->finest ? weight * TOLERANCE[i] : 0;
    }
    odds_sum_add(&sum->done, weight * tails->done);
    odds_sum_add(&sum->pending, weight * tails->pending);
    return ODDS_OK;
}

static odds_status take_average(shard_curve *curve, odds_job *job, odds_pmf hits, average *sum,
                                odds_tails *out) {
    odds_status status =
        odds_spend(job, WORK_PER_COUNT * (double)hits.count) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
    for (int64_t i = 0; status == ODDS_OK && i < hits.count &&
                        hits.weight[i] * PMF_ONE >= LAST_WEIGHT * sum->done.rounded;
         i++) {
        double count = (double)(hits.first + i);
        odds_tails tails;
        status = add_hits(curve, job, sum, count, hits.weight[i], &tails);
        sum->most_hits = tails.pending == 0 && !sum->is_for_pending ? count : sum->most_hits;
    }
    *out = pmf_shares(odds_sum_value(sum->done), odds_sum_value(sum->pending));
    return status;
}

odds_status shard_hit_tails(shard_curve *curve, odds_job *job, double hits, odds_tails *out) {
    average sum = {goal_after(curve, hits), 1, INFINITY, SHARD_FOR_MOMENTS,
                   .finest = SHARD_FOR_MOMENTS};
    *out = (odds_tails){1, 0};
    odds_status status = sum.goal > 0 ? add_hits(curve, job, &sum, hits, PMF_ONE, out) : ODDS_OK;
    *out = pmf_shares(out->done, out->pending);
    return status;
}

odds_status shard_rough_tails(shard_curve *curve, odds_job *job, double tries,
                              shard_precision precision, odds_tails *out) {
    average sum = {goal_after(curve, tries), 1, INFINITY, precision, .finest = precision};
    if (sum.goal <= 0 || is_surely_done(curve, tries)) {
        *out = (odds_tails){1, 0};
        return ODDS_OK;
    }
    if (shard_tails_are_too_wide(curve, tries)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_status status =
        shard_split(&curve->hits, job, tries, curve->hit, curve->miss, TOLERANCE[precision] / 1e4);
    return status == ODDS_OK ? take_average(curve, job, curve->hits, &sum, out) : status;
}

odds_status shard_tails(shard_curve *curve, odds_job *job, double tries, odds_tails *out) {
    odds_status status = shard_rough_tails(curve, job, tries, SHARD_FOR_BULK, out);
    shard_gains now = curve->gains;
    now.goal = goal_after(curve, tries);
    if (status != ODDS_OK || now.goal <= 0 || is_surely_done(curve, tries)) {
        return status;
    }
    bool wants_pending = !job->is_searching && !job->ignores_far_tail;
    average start = {.goal = now.goal,
                     .roughest = SHARD_FOR_BULK,
                     .finest = SHARD_FOR_BULK,
                     .is_for_pending = wants_pending && out->pending < LEAST_BULK};
    if (out->done >= LEAST_BULK && !start.is_for_pending) {
        return ODDS_OK;
    }
    status = shard_gains_span(&now, job, &start.fewest_hits, &start.most_hits);
    if (status == ODDS_OK) {
        status = shard_split(&curve->hits, job, tries, curve->hit, curve->miss, PMF_DEEPEST);
    }
    for (; status == ODDS_OK && start.finest < SHARD_PRECISIONS; start.finest++) {
        average sum = start;
        status = take_average(curve, job, curve->hits, &sum, out);
        if (sum.doubt <= ACCURACY * (sum.is_for_pending ? sum.pending : sum.done).rounded) {
            break;
        }
    }
    return status;
}
