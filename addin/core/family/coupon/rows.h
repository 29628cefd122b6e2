/* A set as it is given, and its rows that can still be finished, with equal ones grouped. */
#ifndef LOOTODDS_CORE_FAMILY_COUPON_ROWS_H
#define LOOTODDS_CORE_FAMILY_COUPON_ROWS_H

#include "core/dist/cauchy.h"
#include "core/numeric/double_double.h"

/* One roll gives row i with chance[i], or nothing. The chances and `nothing` sum to 1 but for
 * rounding, and count in proportion, so a small one keeps its precision beside one near 1. */
typedef struct {
    const double *chance;
    const double *missing; /* copies still to find; 0 for a row that is unwanted or finished */
    size_t rows;
    double nothing;
    size_t rows_to_finish; /* among those with copies missing; 0 when already done */
    double rolls;          /* in a try */
} coupon_set;

typedef struct {
    odds_kind *group; /* in the order of their first rows, and then one for `nothing` */
    size_t groups;
    double repeated; /* the groups of more than one row */
    double count, to_finish;
    double most_need, rarest;
    odds_dd nothing; /* the chance of a roll that helps no row */
    odds_dd total;   /* of all chances: 1 but for rounding */
} coupon_rows;

odds_status coupon_group_rows(odds_job *job, const coupon_set *set, coupon_rows *out);

/* A copy of the groups in the job's memory, or NULL. The caller pays for the sorting. */
odds_kind *coupon_sorted_groups(odds_job *job, const coupon_rows *rows,
                                int (*order)(const void *, const void *));

/* The fewest rolls that can finish the set, given that it can be finished. */
odds_status coupon_fewest_rolls(odds_job *job, const coupon_rows *rows, double *rolls);

/* The most rolls that it can take, or INFINITY. */
double coupon_most_rolls(const coupon_rows *rows);

/* Whether the last roll is as likely to fall in one place of its try as in another, as can be
 * proved to the last digit. The moments of the tries then follow from those of the rolls. */
odds_status coupon_remainder_is_uniform(odds_job *job, const coupon_rows *rows, double fewest_rolls,
                                        double rolls, bool *is_uniform);

/* About the least that one tail in the bulk costs, for needs too large for any quick way. */
double coupon_large_needs_work(const odds_kind *kind, size_t kinds, double rolls);

#endif
