/* The quick way to the tails, for few copies a row, few rows to spare, and chances not remote.
 *
 * With S the chance of being pending on the clock of clock.h, P(T > m) is m! times the coefficient
 * of x^m in e^x S(x). Cauchy's integral on the circle of radius r, near m, takes about sixteen
 * values of S, and the same values serve every m within about sqrt(r) / 2 of r. */
#ifndef LOOTODDS_CORE_FAMILY_COUPON_NEAR_H
#define LOOTODDS_CORE_FAMILY_COUPON_NEAR_H

#include "core/base/kernel.h"
#include "core/family/coupon/rows.h"

enum { COUPON_MOST_NEAR_NODES = 48 };

/* Start it at {0}. */
typedef struct {
    double radius, period;
    int nodes; /* 0 where the sum did not end in time */
    double re[COUPON_MOST_NEAR_NODES], im[COUPON_MOST_NEAR_NODES];
    double magnitude;
} coupon_circle;

/* P(T > `rolls`), and the size of the terms that made it, to which its error is proportional. A
 * magnitude of INFINITY means that this way does not serve. */
typedef struct {
    double pending, magnitude;
} coupon_near_tail;

ODDS_DECLARE_KERNEL(odds_status, coupon_find_near_tail,
                    (odds_job * job, const coupon_rows *rows, double rolls, coupon_circle *circle,
                     coupon_near_tail *out));

#endif
