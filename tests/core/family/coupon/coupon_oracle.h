/* Sets by plain methods that share nothing with the core's. */
#ifndef LOOTODDS_TESTS_CORE_FAMILY_COUPON_COUPON_ORACLE_H
#define LOOTODDS_TESTS_CORE_FAMILY_COUPON_COUPON_ORACLE_H

#include "core/family/coupon/coupon.h"

/* A state for every list of copies missing, in MPFR. For a few hundred states. */
odds_moments coupon_oracle_chain_moments(const coupon_set *set);

/* Shares the rolls out row by row, in long double, adding only positive terms. For up to a few
 * thousand rolls, at a cost of rows * rows_to_finish * rolls^2. */
odds_tails coupon_oracle_shared_tails(const coupon_set *set, int rolls);

/* Inclusion and exclusion over the unfinished rows, in MPFR. For a few rows with a few copies each,
 * and any number of tries. */
odds_tails coupon_oracle_subset_tails(const coupon_set *set, double tries);

/* Two rows that share every roll, in MPFR, at a cost of the root of the rolls. */
odds_tails coupon_oracle_pair_tails(const coupon_set *set, double rolls);

/* Any `goal` of `rows` equal rows, out of `slots` equally likely outcomes, in MPFR. */
odds_tails coupon_oracle_equal_tails(int rows, int goal, double slots, double rolls);
odds_moments coupon_oracle_equal_moments(int rows, int goal, double slots);

/* The mean for one copy of every row, where row i has chance weight[i] / total, in exact sums. */
double coupon_oracle_weighted_mean(const int *weight, int rows, double total);

/* The table of orders by a walk over the subsets already found, in long double. */
void coupon_oracle_order(const double *chance, int rows, double *table);

#endif
