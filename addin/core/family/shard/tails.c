#include "core/family/shard/tails.h"

#include "core/family/shard/tier.h"
#include "core/numeric/sum.h"

#include <math.h>

static const double TOLERANCE[SHARD_LADDERS] = {1e-18 * BELL_ONE, 1e-45 * BELL_ONE,
                                                1e-120 * BELL_ONE, 1e-300 * BELL_ONE * 1e-14};

/* What is left out may be this share of the answer. */
static const double ACCURACY = 1e-13;

/* A count of hits that weighs this little beside the sum so far ends the sum. */
static const double LAST_WEIGHT = 1e-20;

/* A binomial count is further than this many square roots below its mean with chance < 1e-340. */
static const double SURELY_WITHIN = 40;

/* The coarse bell of hits ends within this many SDs of its mean, and this many hits more. */
static const double BELL_SDS = 9.5, BELL_SKEW = 20;

/* A sweep reads from many large spreads in turn, which the cache does not hold. */
static const double WORK_PER_COUNT = 8, WORK_PER_SWEPT_COUNT = 20, WORK_PER_NEW_COUNT = 200;

odds_status shard_curve_start(shard_curve *curve, odds_job *job, const shard_rules *rules,
                              double shortfall) {
    *curve = (shard_curve){.shortfall = shortfall, .income = rules->income};
    const shard_race *race = &curve->race;
    odds_status status = shard_race_build(&curve->race, job, rules, shortfall, 0);
    if (status != ODDS_OK) {
        return status;
    }
    curve->chance = shard_hit_chance_of(race);
    for (size_t i = race->rows; i-- > 0 && race->row[i].repeat > 0;) {
        curve->paying += race->row[i].chance;
        curve->paying_hits = (double)race->rows + ceil(race->goal / race->row[i].repeat);
    }
    return ODDS_OK;
}

static double goal_after(const shard_curve *curve, double tries) {
    return ceil((curve->shortfall - curve->income * tries) / curve->race.unit);
}

static bool is_surely_done(const shard_curve *curve, double tries) {
    double mean = tries * curve->paying;
    return mean - SURELY_WITHIN * sqrt(mean) > curve->paying_hits;
}

bool shard_tails_are_too_wide(const shard_curve *curve, double tries) {
    double counts = 2 * BELL_SDS * sqrt(tries * curve->chance.hit * curve->chance.miss);
    return counts * WORK_PER_NEW_COUNT > ODDS_WORK_LIMIT && !is_surely_done(curve, tries);
}

/* The goals that income leaves after any tries that may hold this many hits. */
static shard_window goals_met_with(const shard_curve *curve, double hits, double goal) {
    double hit = curve->chance.hit, miss = curve->chance.miss;
    double reach = BELL_SDS * sqrt(hits * miss), late = reach + 3 * BELL_SKEW * miss;
    double fewest = fmax(floor((hits - reach) / hit), hits), most = ceil((hits + late) / hit);
    return (shard_window){fmin(fmax(goal_after(curve, most), 1), goal),
                          fmax(goal_after(curve, fewest), goal)};
}

/* One average over the hits. Its sums are weights out of BELL_ONE squared. */
typedef struct {
    double goal;
    double fewest_hits; /* fewer cannot reach the goal */
    int finest;         /* of the ladders to be used */
    bool sweeping;
    odds_sum done, pending;
    double doubt; /* how much of `done` may have been left out, beyond its accuracy */
} average;

static odds_status climb(shard_curve *curve, odds_job *job, const average *sum, int level,
                         double hits, odds_tails *out) {
    shard_ladder *ladder = &curve->ladder[level];
    shard_window wanted = sum->sweeping ? goals_met_with(curve, hits, sum->goal)
                                        : (shard_window){sum->goal, sum->goal};
    odds_status status = shard_ladder_start(ladder, job, &curve->race,
                                            curve->income / curve->race.unit, TOLERANCE[level]);
    return status == ODDS_OK ? shard_ladder_tails(ladder, job, hits, sum->goal, wanted, out)
                             : status;
}

/* Takes the coarsest ladder that is accurate for these hits. */
static inline odds_status add_hits(shard_curve *curve, odds_job *job, average *sum, double hits,
                                   double weight, odds_tails *tails) {
    *tails = (odds_tails){0, BELL_ONE};
    for (int level = 0; level <= sum->finest && hits >= sum->fewest_hits; level++) {
        if (!shard_ladder_recall(&curve->ladder[level], hits, sum->goal, tails)) {
            odds_status status = climb(curve, job, sum, level, hits, tails);
            if (status != ODDS_OK) {
                return status;
            }
        }
        if (ACCURACY * tails->done >= TOLERANCE[level]) {
            break;
        }
        sum->doubt += level == sum->finest ? weight * TOLERANCE[level] : 0;
    }
    odds_sum_add(&sum->done, weight * tails->done);
    odds_sum_add(&sum->pending, weight * tails->pending);
    return ODDS_OK;
}

static odds_status add_bell(shard_curve *curve, odds_job *job, average *sum) {
    const odds_bell *bell = &curve->hits;
    double work = sum->sweeping ? WORK_PER_SWEPT_COUNT : WORK_PER_COUNT;
    if (!odds_spend(job, work * (double)bell->count)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_tails tails = {0, BELL_ONE};
    for (size_t i = 0; i < bell->count; i++) {
        double weight = bell->weight[i];
        if (weight * BELL_ONE < LAST_WEIGHT * sum->done.rounded) {
            break;
        }
        if (tails.pending == 0) {
            odds_sum_add(&sum->done, weight * BELL_ONE);
            continue;
        }
        odds_status status = add_hits(curve, job, sum, bell->first + (double)i, weight, &tails);
        if (status != ODDS_OK) {
            return status;
        }
    }
    return ODDS_OK;
}

/* Dividing by the total takes out the rounding that both tails share. */
static odds_tails tails_of(const average *sum) {
    double done = odds_sum_value(sum->done), pending = odds_sum_value(sum->pending);
    return (odds_tails){done / (done + pending), pending / (done + pending)};
}

odds_status shard_hit_tails(shard_curve *curve, odds_job *job, double hits, odds_tails *out) {
    average sum = {.goal = curve->race.goal, .fewest_hits = 1};
    odds_status status = add_hits(curve, job, &sum, hits, BELL_ONE, out);
    *out = tails_of(&sum);
    return status;
}

odds_status shard_coarse_tails(shard_curve *curve, odds_job *job, double tries, bool sweeping,
                               odds_tails *out) {
    average sum = {.goal = goal_after(curve, tries),
                   .fewest_hits = 1,
                   .sweeping = sweeping && curve->chance.miss > 0};
    if (sum.goal <= 0 || is_surely_done(curve, tries)) {
        *out = (odds_tails){1, 0};
        return ODDS_OK;
    }
    if (shard_tails_are_too_wide(curve, tries)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_status status =
        shard_split(&curve->hits, job, tries, curve->chance.hit, curve->chance.miss, TOLERANCE[0]);
    status = status == ODDS_OK ? add_bell(curve, job, &sum) : status;
    *out = tails_of(&sum);
    return status;
}

odds_status shard_tails(shard_curve *curve, odds_job *job, double tries, odds_tails *out) {
    odds_status status = shard_coarse_tails(curve, job, tries, false, out);
    if (status != ODDS_OK || out->done >= SHARD_COARSE_TAIL) {
        return status;
    }
    shard_race now = curve->race;
    double fewest_hits = 0, most_hits = 0;
    now.goal = goal_after(curve, tries);
    status = shard_race_span(&now, job, &fewest_hits, &most_hits);
    if (status == ODDS_OK) {
        status = shard_split(&curve->hits, job, tries, curve->chance.hit, curve->chance.miss,
                             BELL_DEEPEST);
    }
    for (int finest = 0; status == ODDS_OK && finest < SHARD_LADDERS; finest++) {
        average sum = {.goal = now.goal, .fewest_hits = fewest_hits, .finest = finest};
        status = add_bell(curve, job, &sum);
        *out = tails_of(&sum);
        if (sum.doubt <= ACCURACY * sum.done.rounded) {
            break;
        }
    }
    return status;
}
