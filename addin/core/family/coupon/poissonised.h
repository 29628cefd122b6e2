/* Poissonisation (Holst, 1986). Rolls made at random times, one to a unit of time on average, leave
 * the rows independent: by time t a row has had a Poisson number of drops with mean chance * t.
 * This is the set on that clock. */
#ifndef LOOTODDS_CORE_FAMILY_COUPON_POISSONISED_H
#define LOOTODDS_CORE_FAMILY_COUPON_POISSONISED_H

#include "core/base/kernel.h"
#include "core/family/coupon/rows.h"

/* Times are counted in this many rolls, so that the rarest row's wait does not overflow. */
#define COUPON_TIME_UNIT 0x1p64

enum { COUPON_READINGS = ODDS_MAX_LANES };

/* Readings at the times centre * e^place, with the places rising. The chances are within an
 * absolute 1e-15 or so. */
typedef struct {
    double centre, place[COUPON_READINGS];
    double past[COUPON_READINGS]; /* e^place - 1 */
    double done[COUPON_READINGS], pending[COUPON_READINGS];
} coupon_readings;

/* Given `centre` and `place`, fills in the rest. */
ODDS_DECLARE_KERNEL(odds_status, coupon_read_clock,
                    (odds_job * job, const coupon_rows *rows, coupon_readings *at));

/* For one copy of every row, and a grid with `nodes` (a multiple of ODDS_MAX_LANES) to each
 * doubling of time: the sums over it of x d and x (x - 1) d, where x is time / `centre` and d is
 * what the chance of being pending differs by from a step down at the centre. */
ODDS_DECLARE_KERNEL(odds_status, coupon_sum_octaves,
                    (odds_job * job, const coupon_rows *rows, double centre, int nodes,
                     double sums[2]));
#define COUPON_OCTAVE_CENTRE 1.6

/* Entry j of line i becomes the chance that a row of group i is the j-th to drop, from 1 up. The
 * lines start at 0, and have an entry more than there are rows. */
ODDS_DECLARE_KERNEL(odds_status, coupon_integrate_order,
                    (odds_job * job, const coupon_rows *rows, double *sums));

/* Where the clock's chance of being done passes a level. */
typedef struct {
    double time;
    double width; /* of the curve there, in ln time */
    double rolls; /* about where the chance in whole rolls passes that level */
} coupon_crossing;

odds_status coupon_find_crossing(odds_job *job, const coupon_rows *rows, double chance,
                                 coupon_crossing *out);

/* The mean and SD of the rolls needed. */
odds_status coupon_roll_moments(odds_job *job, const coupon_rows *rows, odds_moments *out);

#endif
