/* The rows that can still be finished, with equal ones grouped. */
#ifndef LOOTODDS_CORE_FAMILY_COUPON_ROWS_H
#define LOOTODDS_CORE_FAMILY_COUPON_ROWS_H

#include "core/family/coupon/coupon.h"
#include "core/numeric/double_double.h"

typedef struct {
    double chance; /* of each row, out of the total */
    double need, count;
} coupon_group;

typedef struct {
    coupon_group *group; /* in the order of their first rows */
    size_t groups;
    double repeated; /* the groups of more than one row */
    double count, to_finish;
    double least_need, most_need;
    odds_dd nothing; /* the chance of a roll that helps no row */
    odds_dd total;   /* of all chances: 1 but for rounding */
} coupon_rows;

odds_status coupon_group_rows(odds_job *job, const coupon_set *set, coupon_rows *out);

/* A copy of the groups in the job's memory, or NULL. The caller pays for the sorting. */
coupon_group *coupon_sorted_groups(odds_job *job, const coupon_rows *rows,
                                   int (*order)(const void *, const void *));

/* The fewest rolls that can finish the set, given that it can be finished. */
odds_status coupon_fewest_rolls(odds_job *job, const coupon_rows *rows, double *rolls);

/* The most rolls that it can take, or INFINITY. */
double coupon_most_rolls(const coupon_rows *rows);

/* A count of independent rows strays further than this from its mean with a chance below
 * e^-`rarity` on each side (Bernstein's inequality). */
static inline double coupon_count_reach(double variance, double rarity) {
    return rarity / 3 + sqrt(rarity * rarity / 9 + 2 * rarity * variance);
}

#endif
