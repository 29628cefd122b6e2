/* Given the order of the useful drops, the rolls are a sum of geometric waits. Each wait divides
 * the unevenness, which is the rolls' generating function at the roots of unity, by at least
 * sqrt(1 + 4 miss (sin(pi / rolls) / chance)^2). The waits are shortest, and so the bound is
 * weakest, when the rarest rows are finished first and the spare copies come before any is. */
#include "core/family/coupon/evenly.h"

#include "core/numeric/constants.h"

static const double NEGLIGIBLE_EXPONENT = 38;

static const double WORK_PER_GROUP = 200, WORK_PER_ROW = 20;

static int commonest_first(const void *left, const void *right) {
    const coupon_group *a = left, *b = right;
    return (a->chance < b->chance) - (a->chance > b->chance);
}

static double exponent_of_wait(double chance, double miss, double chord) {
    double ratio = fmin(chord / chance, 1e100);
    return log1p(fmax(miss, 0) * ratio * ratio) / 2;
}

odds_status coupon_ends_evenly(odds_job *job, const coupon_rows *rows, double fewest_rolls,
                               double rolls, bool *evenly) {
    if (!odds_spend(job, WORK_PER_GROUP * (double)rows->groups + WORK_PER_ROW * rows->count)) {
        return ODDS_TOO_MUCH_WORK;
    }
    coupon_group *sorted = coupon_sorted_groups(job, rows, commonest_first);
    if (!sorted) {
        return ODDS_NO_MEMORY;
    }

    double chord = 2 * sin(ODDS_PI / rolls), useful = 0, exponent = 0;
    double finished = rows->count;
    for (const coupon_group *group = sorted; group < sorted + rows->groups; group++) {
        for (int64_t row = 0; row < (int64_t)group->count; row++) {
            useful += group->chance;
            finished--;
            exponent +=
                finished < rows->to_finish ? exponent_of_wait(useful, 1 - useful, chord) : 0;
        }
    }
    odds_free(job, sorted);
    exponent +=
        (fewest_rolls - rows->to_finish) * exponent_of_wait(useful, rows->nothing.hi, chord);
    *evenly = exponent > NEGLIGIBLE_EXPONENT;
    return ODDS_OK;
}
