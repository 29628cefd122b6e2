/* The mean and SD from the distribution itself: for sparks, which depend on the pull's number, and
 * for batches too large to split a law by. T is the mixture, over stretches of pulls, of finishing
 * within each (moment_algebra.h). */
#include "core/family/pity/methods.h"

#include <math.h>

static const double WORK_PER_MERGE = 4;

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

static bool rest_is_negligible(const pity_renewal *walk, const tally *finished, double pending,
                               double longest_rest, double worst) {
    double reach = fmin(walk->pulls + longest_rest, worst) / walk->banner->batch + 1;
    return pending * reach * reach <= NEGLIGIBLE * finished->all.chance * finished->all.variance;
}

odds_status pity_moments_by_renewal(const pity_banner *banner, odds_job *job, double horizon,
                                    double worst, odds_moments *out) {
    /* The root mean square of the pulls still to come. Short of the worst case, the horizon says
     * that nobody is stuck waiting for a spark. */
    double longest_rest = horizon < worst ? 2 * banner->copies * banner->longest_wait : INFINITY;
    pity_renewal walk;
    pity_stride stride = {.pending = ODDS_ONE};
    tally finished = {0};
    odds_status status = pity_renewal_start(&walk, banner, job);
    while (status == ODDS_OK && walk.pulls < horizon &&
           !rest_is_negligible(&walk, &finished, stride.pending, longest_rest, worst)) {
        double before = walk.pulls;
        status = pity_renewal_on(&walk, job, &stride);
        for (size_t i = 0; status == ODDS_OK && i < stride.count; i++) {
            double batches = ceil((before + (double)i + 1) / banner->batch);
            tally_add(&finished, (pity_part){stride.finish[i], batches, 0});
        }
    }
    *out = in_pulls(&finished, banner->batch);
    return status;
}

/* Laid out as a power's `passes`, when[k] holds the batch, among the next 2^k, that brings more
 * than so many wins. It is when[k - 1], or else 2^(k - 1) + when[k - 1] from where the first half
 * led. */
typedef struct {
    pity_powers powers;
    pity_part *when;
    size_t size; /* of a row */
    int levels;
} finishing;

/* When the players of `row` get `need` wins, in the 2^k batches after the first `before`. */
static pity_part time_of(const finishing *table, const double *row, size_t need, int k,
                         double before) {
    size_t places = table->powers.places;
    pity_part all = {0, 0, 0};
    for (size_t wins = 0; wins < need; wins++) {
        const pity_part *when = table->when + (size_t)k * table->size + (need - 1 - wins) * places;
        for (size_t place = 0; place < places; place++) {
            pity_part part = when[place];
            part.chance *= row[wins * places + place];
            pity_part_add(&all, part);
        }
    }
    return (pity_part){all.chance / ODDS_ONE, all.mean + before, all.variance};
}

static odds_status fill_table(finishing *table, odds_job *job) {
    const pity_powers *powers = &table->powers;
    size_t size = table->size = powers->places * powers->layers;
    table->when = odds_alloc(job, (size_t)table->levels * size, sizeof *table->when);
    for (size_t i = 0; table->when && i < size; i++) {
        table->when[i] = (pity_part){powers->square[0].passes[i], 1, 0};
    }
    for (int k = 0; table->when && k + 1 < table->levels; k++) {
        pity_part *half = table->when + (size_t)k * size, *whole = half + size;
        for (size_t i = 0; i < size; i++) {
            size_t need = i / powers->places + 1;
            if (!odds_spend(job, WORK_PER_MERGE * (double)(need * powers->places))) {
                return ODDS_TOO_MUCH_WORK;
            }
            const double *row = powers->square[k].rows + i % powers->places * powers->stride;
            whole[i] = time_of(table, row, need, k, ldexp(1, k));
            pity_part_add(&whole[i], half[i]);
        }
    }
    return table->when ? ODDS_OK : ODDS_NO_MEMORY;
}

/* Enough for the longest run of batches without a spark. */
static int levels_needed(const pity_banner *banner, double horizon) {
    double pulls = banner->spark > 0 ? fmin(banner->spark, horizon) : horizon;
    return ilogb(ceil(pulls / banner->batch) + 1) + 1;
}

static double row_size(const pity_banner *banner) {
    return (double)banner->ages * (double)banner->states * banner->copies;
}

/* Of moving the players on by one power, and timing those who finish. */
static double step_work(const pity_banner *banner) {
    return pity_row_work(banner) + WORK_PER_MERGE * row_size(banner);
}

double pity_moments_by_powers_work(const pity_banner *banner, double horizon) {
    double levels = levels_needed(banner, horizon), size = row_size(banner);
    double runs = banner->spark > 0 ? fmin(banner->copies, horizon / banner->spark + 1) : 1;
    double timing = WORK_PER_MERGE * size * (size + size / banner->copies) / 2;
    return pity_products_work(banner, levels + 2 * log2(banner->batch)) +
           levels * (timing + runs / 2 * step_work(banner));
}

/* The last batch before the one that brings the `count`-th spark. */
static double batch_before_spark(const pity_banner *banner, double count, double horizon) {
    double spark = banner->spark > 0 ? pity_spark_pull(banner, count) : INFINITY;
    return fmin(ceil(spark / banner->batch) - 1, ceil(horizon / banner->batch));
}

/* From spark to spark. Each finishes those who are one win short, at the end of its batch. */
static odds_status follow_sparks(finishing *table, const pity_banner *banner, odds_job *job,
                                 double horizon, tally *finished) {
    pity_powers *powers = &table->powers;
    double now = 0;
    for (size_t need = powers->layers; need > 0; need--) {
        double end = batch_before_spark(banner, banner->copies - (double)need + 1, horizon);
        for (int k = table->levels - 1; k >= 0 && now < end; k--) {
            if (ldexp(1, k) > end - now) {
                continue;
            }
            if (!odds_spend(job, step_work(banner))) {
                return ODDS_TOO_MUCH_WORK;
            }
            tally_add(finished, time_of(table, powers->row, need, k, now));
            pity_advance(powers, job, k, need);
            now += ldexp(1, k);
        }
        now = end;
        for (size_t i = (need - 1) * powers->places; i < need * powers->places; i++) {
            tally_add(finished, (pity_part){powers->row[i], now + 1, 0});
        }
    }
    return ODDS_OK;
}

odds_status pity_moments_by_powers(const pity_banner *banner, odds_job *job, double horizon,
                                   odds_moments *out) {
    finishing table = {.levels = levels_needed(banner, horizon)};
    tally finished = {0};
    odds_status status = pity_batch_powers(&table.powers, banner, job, table.levels);
    status = status == ODDS_OK ? fill_table(&table, job) : status;
    status = status == ODDS_OK ? follow_sparks(&table, banner, job, horizon, &finished) : status;
    *out = in_pulls(&finished, banner->batch);
    return status;
}
