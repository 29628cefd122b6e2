/* The order in which rows first drop, on the clock of clock.h. Row i is the j-th (from 0) with
 * chance
 *
 *     integral of  chance_i e^(-chance_i t) P(exactly j other rows have dropped by t) dt,
 *
 * taken by the trapezoid rule in ln t. Every term is positive, so the smallest entries keep their
 * digits. */
#ifndef LOOTODDS_CORE_FAMILY_COUPON_ORDER_H
#define LOOTODDS_CORE_FAMILY_COUPON_ORDER_H

#include "core/base/kernel.h"
#include "core/family/coupon/rows.h"

/* Times are e^(node * spacing) for whole nodes from `first` to `last`, and the groups' chances are
 * in the matching unit. */
typedef struct {
    double spacing;
    int first, last;
} coupon_order_grid;

/* Adds to `sums`, which has a line of rows->count places for each group. */
ODDS_DECLARE_KERNEL(odds_status, coupon_integrate_order,
                    (odds_job * job, const coupon_rows *rows, coupon_order_grid grid,
                     double *sums));

#endif
