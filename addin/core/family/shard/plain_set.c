#include "core/family/shard/plain_set.h"

#include "core/family/coupon/coupon.h"

#include <math.h>

/* How many rows win the race whichever they are; 0 where it matters which. */
static size_t rows_to_finish(const shard_race *race) {
    double wanted = 0, total = 0, cheapest = INFINITY, dearest = 0;
    for (const shard_gain *row = race->row; row < race->row + race->rows; row++) {
        if (row->repeat > 0) {
            return 0;
        }
        if (row->first > 0) {
            wanted++;
            total += row->first;
            cheapest = fmin(cheapest, row->first);
            dearest = fmax(dearest, row->first);
        }
    }
    if (cheapest == dearest) {
        return (size_t)ceil(race->goal / cheapest);
    }
    return total - cheapest < race->goal ? (size_t)wanted : 0;
}

odds_status shard_plain_set(const shard_race *race, odds_job *job, odds_model *set) {
    coupon_set coupon = {.rows = race->rows, .rows_to_finish = rows_to_finish(race), .rolls = 1};
    *set = (odds_model){0};
    if (coupon.rows_to_finish == 0) {
        return ODDS_OK;
    }
    double *chance = odds_alloc(job, race->rows, 2 * sizeof *chance);
    if (!chance) {
        return ODDS_NO_MEMORY;
    }
    double *missing = chance + race->rows;
    for (size_t i = 0; i < race->rows; i++) {
        chance[i] = race->row[i].chance;
        missing[i] = race->row[i].first > 0;
    }
    coupon.chance = chance;
    coupon.missing = missing;
    odds_status status = coupon_prepare(job, &coupon, set);
    odds_free(job, chance);
    return status;
}
