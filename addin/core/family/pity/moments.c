#include "core/family/pity/moments.h"

#include "core/family/pity/law.h"
#include "core/family/pity/leap.h"
#include "core/family/pity/walk.h"

#include <math.h>

static const double WORK_PER_MERGE = 4, WORK_PER_TALLY = 8;

/* The walk stops once those still pulling could add no more than this share to the variance. */
static const double NEGLIGIBLE = 1e-17;

/* When players finish. The sums are compensated, as a walk adds millions of like terms. */
typedef struct {
    odds_sum chance, batches;
    pity_part all;
} tally;

static void tally_add(tally *finished, pity_part part) {
    odds_sum_add(&finished->chance, part.chance);
    odds_sum_add(&finished->batches, part.chance * part.mean);
    pity_part_add(&finished->all, part);
}

static odds_moments in_pulls(const tally *finished, double batch) {
    double mean = odds_sum_value(finished->batches) / odds_sum_value(finished->chance);
    return (odds_moments){mean * batch, sqrt(finished->all.variance) * batch};
}

static bool rest_is_negligible(const pity_walk *walk, const tally *finished, double pending,
                               double longest_rest, double worst) {
    double reach = fmin(walk->pulls + longest_rest, worst) / walk->banner->batch + 1;
    return pending * reach * reach <= NEGLIGIBLE * finished->all.chance * finished->all.variance;
}

odds_status pity_moments_by_walk(const pity_banner *banner, odds_job *job, double horizon,
                                 double worst, odds_moments *out) {
    /* The root mean square of the pulls still to come. Short of the worst case, the horizon says
     * that nobody is stuck waiting for a spark. */
    double longest_rest = horizon < worst ? 2 * banner->copies * banner->longest_wait : INFINITY;
    pity_walk walk;
    pity_stride stride = {.pending = PITY_WALK_ALL};
    tally finished = {0};
    odds_status status = pity_walk_start(&walk, banner, job);
    while (status == ODDS_OK && walk.pulls < horizon &&
           !rest_is_negligible(&walk, &finished, stride.pending, longest_rest, worst)) {
        double before = walk.pulls;
        status = odds_spend(job, WORK_PER_TALLY * PITY_STRIDE) ? pity_walk_on(&walk, job, &stride)
                                                               : ODDS_TOO_MUCH_WORK;
        for (size_t i = 0; status == ODDS_OK && i < stride.count; i++) {
            double batches = ceil((before + (double)i + 1) / banner->batch);
            tally_add(&finished, (pity_part){stride.finish[i], batches, 0});
        }
    }
    *out = in_pulls(&finished, banner->batch);
    return status;
}

/* A leap of `batches` batches. By place, and then by k, `when` holds the batch within it that
 * brings more than k wins. */
typedef struct {
    pity_leap leap;
    pity_part *when;
    double batches;
} timed_leap;

/* When the players of `spread` pass `need` layers during a leap that starts after `before`
 * batches. */
static pity_part time_of_passing(const pity_leaps *leaps, const double *spread,
                                 const timed_leap *timed, size_t need, double before) {
    pity_part passed = {0, 0, 0};
    for (size_t place = 0; place < leaps->places; place++) {
        for (size_t wins = 0; wins < need; wins++) {
            pity_part part = timed->when[place * leaps->layers + need - wins - 1];
            part.chance *= spread[wins * leaps->places + place];
            pity_part_add(&passed, part);
        }
    }
    return (pity_part){passed.chance / PITY_LEAP_ALL, passed.mean + before, passed.variance};
}

static double timing_work(const pity_banner *banner) {
    return WORK_PER_MERGE * (double)banner->ages * (double)banner->states * banner->copies;
}

static double doubling_work(const pity_banner *banner) {
    return timing_work(banner) * (double)banner->ages * (double)banner->states *
           (banner->copies + 1) / 2;
}

static odds_status time_one_batch(pity_leaps *leaps, odds_job *job, timed_leap *out) {
    odds_status status = pity_leap_of(leaps, job, leaps->banner->batch, &out->leap);
    out->when = odds_alloc(job, leaps->places * leaps->layers, sizeof *out->when);
    out->batches = 1;
    if (status != ODDS_OK || !out->when) {
        return status != ODDS_OK ? status : ODDS_NO_MEMORY;
    }
    for (size_t i = 0; i < leaps->places * leaps->layers; i++) {
        out->when[i] = (pity_part){out->leap.gain[i], 1, 0};
    }
    return ODDS_OK;
}

static odds_status time_twice(const pity_leaps *leaps, odds_job *job, const timed_leap *half,
                              timed_leap *out) {
    size_t size = leaps->places * leaps->layers;
    if (!odds_spend(job, doubling_work(leaps->banner))) {
        return ODDS_TOO_MUCH_WORK;
    }
    out->batches = 2 * half->batches;
    out->when = odds_alloc(job, size, sizeof *out->when);
    if (!out->when) {
        return ODDS_NO_MEMORY;
    }
    for (size_t i = 0; i < size; i++) {
        const double *midway = half->leap.move + i / leaps->layers * size;
        out->when[i] = half->when[i];
        pity_part_add(&out->when[i],
                      time_of_passing(leaps, midway, half, i % leaps->layers + 1, half->batches));
    }
    return pity_leap_join(leaps, job, &half->leap, &half->leap, &out->leap);
}

/* Enough for the longest run of batches without a spark. */
static double timed_levels(const pity_banner *banner, double horizon) {
    double pulls = banner->spark > 0 ? fmin(banner->spark, horizon) : horizon;
    return floor(log2(ceil(pulls / banner->batch) + 1)) + 1;
}

double pity_moments_leap_work(const pity_banner *banner, double horizon) {
    double levels = timed_levels(banner, horizon);
    double runs = banner->spark > 0 ? fmin(banner->copies, horizon / banner->spark + 1) : 1;
    return pity_leaps_work(banner, levels + 2 * log2(banner->batch)) +
           levels * doubling_work(banner) +
           runs * levels / 2 * (pity_leap_work(banner) + timing_work(banner));
}

/* The last batch at whose end `need` wins are still needed. */
static double last_batch_needing(const pity_banner *banner, size_t need, double horizon) {
    double last = ceil(horizon / banner->batch);
    if (banner->spark == 0) {
        return last;
    }
    double spark = pity_spark_pull(banner, banner->copies - (double)need + 1);
    return fmin(ceil(spark / banner->batch) - 1, last);
}

static pity_part finish_layer(const pity_leaps *leaps, size_t layer, double batch) {
    pity_part part = {0, batch, 0};
    for (size_t place = 0; place < leaps->places; place++) {
        part.chance += leaps->spread[layer * leaps->places + place];
    }
    return part;
}

/* Leaps from spark to spark. Each finishes the top layer at the end of the batch that brings it. */
static odds_status leap_between_sparks(pity_leaps *leaps, odds_job *job, const timed_leap *timed,
                                       int levels, double horizon, tally *finished) {
    const pity_banner *banner = leaps->banner;
    double now = 0;
    pity_leaps_reset(leaps);
    for (size_t need = leaps->layers; need > 0; need--) {
        double end = last_batch_needing(banner, need, horizon);
        for (int level = levels - 1; level >= 0 && now < end; level--) {
            if (timed[level].batches > end - now) {
                continue;
            }
            if (!odds_spend(job, pity_leap_work(banner) + timing_work(banner))) {
                return ODDS_TOO_MUCH_WORK;
            }
            tally_add(finished, time_of_passing(leaps, leaps->spread, &timed[level], need, now));
            pity_leaps_take(leaps, job, &timed[level].leap, need);
            now += timed[level].batches;
        }
        now = end;
        tally_add(finished, finish_layer(leaps, need - 1, now + 1));
    }
    return ODDS_OK;
}

odds_status pity_moments_by_leaps(const pity_banner *banner, odds_job *job, double horizon,
                                  odds_moments *out) {
    int levels = (int)timed_levels(banner, horizon);
    pity_leaps leaps;
    timed_leap *timed = odds_alloc(job, (size_t)levels, sizeof *timed);
    odds_status status = timed ? pity_leaps_start(&leaps, banner, job) : ODDS_NO_MEMORY;
    if (status == ODDS_OK) {
        status = time_one_batch(&leaps, job, timed);
    }
    for (int level = 1; level < levels && status == ODDS_OK; level++) {
        status = time_twice(&leaps, job, &timed[level - 1], &timed[level]);
    }
    tally finished = {0};
    if (status == ODDS_OK) {
        status = leap_between_sparks(&leaps, job, timed, levels, horizon, &finished);
    }
    *out = in_pulls(&finished, banner->batch);
    return status;
}
