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

/* With P the matrix of one batch, when[k][x] is the batch, among the next 2^k, on which a player at
 * place x finishes. It is when[k - 1][x], or else 2^(k - 1) + when[k - 1][y] for y drawn from row x
 * of P^(2^(k - 1)). */
typedef struct {
    odds_powers *powers;
    pity_part *when;
    size_t size;
    int levels;
} finishing;

/* When the players of `row` finish, in the 2^k batches after the first `before`. */
static pity_part time_of(const finishing *table, const double *row, int k, double before) {
    pity_part all = {0, 0, 0};
    for (size_t x = ODDS_POWERS_DONE + 1; x < table->size; x++) {
        pity_part part = table->when[(size_t)k * table->size + x];
        part.chance *= row[x];
        pity_part_add(&all, part);
    }
    return (pity_part){all.chance / ODDS_ONE, all.mean + before, all.variance};
}

static odds_status fill_table(finishing *table, const pity_banner *banner, odds_job *job) {
    size_t size = table->size;
    odds_status status = pity_batch_powers(banner, job, &table->powers);
    if (status == ODDS_OK) {
        status = odds_spend(job, WORK_PER_MERGE * table->levels * (double)(size * size))
                     ? odds_powers_reach(table->powers, job, table->levels - 1)
                     : ODDS_TOO_MUCH_WORK;
    }
    for (size_t x = 0; status == ODDS_OK && x < size; x++) {
        table->when[x] = (pity_part){odds_powers_row(table->powers, 0, x)[ODDS_POWERS_DONE], 1, 0};
    }
    for (int k = 0; status == ODDS_OK && k + 1 < table->levels; k++) {
        pity_part *half = table->when + (size_t)k * size, *whole = half + size;
        for (size_t x = 0; x < size; x++) {
            whole[x] = time_of(table, odds_powers_row(table->powers, k, x), k, ldexp(1, k));
            pity_part_add(&whole[x], half[x]);
        }
    }
    return status;
}

/* The most batches in a row without a spark. */
static double longest_run(const pity_banner *banner, double horizon) {
    return ceil((banner->spark > 0 ? fmin(banner->spark, horizon) : horizon) / banner->batch) + 1;
}

double pity_moments_by_powers_work(const pity_banner *banner, double horizon) {
    double size = pity_chain_size(banner), run = longest_run(banner, horizon);
    return odds_powers_work(NULL, size, run * banner->batch * banner->batch) +
           WORK_PER_MERGE * (log2(run) + 1) * size * size;
}

/* The last batch before the one that brings the `count`-th spark. */
static double batch_before_spark(const pity_banner *banner, double count, double horizon) {
    double spark = banner->spark > 0 ? pity_spark_pull(banner, count) : INFINITY;
    return fmin(ceil(spark / banner->batch) - 1, ceil(horizon / banner->batch));
}

/* Moves every player down a layer, and returns those who are then done. */
static double grant_spark(const pity_banner *banner, double *row, size_t size) {
    size_t places = banner->ages * banner->states;
    double done = 0;
    for (size_t x = ODDS_POWERS_DONE + 1; x < size; x++) {
        done += x <= places ? row[x] : 0;
        row[x] = x + places < size ? row[x + places] : 0;
    }
    row[ODDS_POWERS_DONE] += done;
    return done;
}

odds_status pity_moments_by_powers(const pity_banner *banner, odds_job *job, double horizon,
                                   odds_moments *out) {
    finishing table = {.size = (size_t)pity_chain_size(banner),
                       .levels = ilogb(longest_run(banner, horizon)) + 1};
    table.when = odds_alloc(job, (size_t)table.levels * table.size, sizeof *table.when);
    odds_status status = table.when ? fill_table(&table, banner, job) : ODDS_NO_MEMORY;
    size_t width = status == ODDS_OK ? odds_powers_width(table.powers) : 0;
    double *next = odds_alloc(job, width, sizeof *next), now = 0;
    if (status != ODDS_OK || !next) {
        return status != ODDS_OK ? status : ODDS_NO_MEMORY;
    }
    double *row = odds_powers_start(table.powers);
    tally finished = {0};
    for (size_t sparks = 1; (double)sparks <= banner->copies; sparks++) {
        double end = batch_before_spark(banner, (double)sparks, horizon);
        for (int k = table.levels - 1; k >= 0 && status == ODDS_OK; k--) {
            if (ldexp(1, k) <= end - now) {
                tally_add(&finished, time_of(&table, row, k, now));
                status = odds_powers_times(table.powers, job, row, k, next);
                memcpy(row, next, width * sizeof *row);
                now += ldexp(1, k);
            }
        }
        now = end;
        tally_add(&finished, (pity_part){grant_spark(banner, row, table.size), now + 1, 0});
    }
    *out = in_pulls(&finished, banner->batch);
    return status;
}
