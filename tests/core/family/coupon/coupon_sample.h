/* Sets for tests: seeded ones biased to corners, and large regular ones. */
#ifndef LOOTODDS_TESTS_CORE_FAMILY_COUPON_COUPON_SAMPLE_H
#define LOOTODDS_TESTS_CORE_FAMILY_COUPON_COUPON_SAMPLE_H

#include "core/family/coupon/coupon.h"

/* Each lives until the next is made. */

/* `weight` is on any scale, and `missing` may be NULL for one copy of each. A goal of 0 is all. */
coupon_set coupon_sample_of(const double *weight, const double *missing, size_t rows,
                            double nothing, size_t goal);

/* It can be finished, and no weight is below `least_weight` of the largest possible. */
coupon_set coupon_sample_corner(int most_rows, int most_need, double least_weight);

/* `rows` of `slots` equally likely outcomes. With `uneven`, pairs of rows trade up to 1e-10 of
 * their chance: no two are then equal, yet the answers move only by the square of that. */
coupon_set coupon_sample_equal(int rows, int goal, double slots, bool uneven);

/* The model, in a restarted check_job. */
odds_model coupon_sample_model(const coupon_set *set);

void coupon_sample_print(const coupon_set *set, double tries);

#endif
