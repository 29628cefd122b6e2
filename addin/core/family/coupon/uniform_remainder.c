/* Given the order of the useful drops, the rolls are a sum of geometric waits, each of which brings
 * their remainder nearer to uniform (model/rolls.h). The waits are shortest, and so the bound is
 * weakest, when the rarest rows are finished first and the spare copies come before any is. */
#include "core/family/coupon/rows.h"
#include "core/model/rolls.h"
#include "core/numeric/compare.h"

static const double WORK_PER_GROUP = 200, WORK_PER_ROW = 20;

static int commonest_first(const void *left, const void *right) {
    const odds_kind *a = left, *b = right;
    return odds_compare(b->chance, a->chance);
}

odds_status coupon_remainder_is_uniform(odds_job *job, const coupon_rows *rows, double fewest_rolls,
                                        double rolls, bool *is_uniform) {
    if (!odds_spend(job, WORK_PER_GROUP * (double)rows->groups + WORK_PER_ROW * rows->count)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_kind *sorted = coupon_sorted_groups(job, rows, commonest_first);
    if (!sorted) {
        return ODDS_NO_MEMORY;
    }

    double useful = 0, exponent = 0;
    double finished = rows->count;
    for (const odds_kind *group = sorted; group < sorted + rows->groups; group++) {
        for (int64_t row = 0; row < (int64_t)group->count; row++) {
            useful += group->chance;
            finished--;
            exponent +=
                finished < rows->to_finish ? odds_damping_of_wait(useful, 1 - useful, rolls) : 0;
        }
    }
    odds_free(job, sorted);
    exponent +=
        (fewest_rolls - rows->to_finish) * odds_damping_of_wait(useful, rows->nothing.hi, rolls);
    *is_uniform = exponent > ODDS_FULL_DAMPING;
    return ODDS_OK;
}
