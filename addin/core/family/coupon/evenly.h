/* Tries of several rolls, where the last roll is as likely to fall in one place of its try as in
 * another. The moments of the tries then follow from those of the rolls. */
#ifndef LOOTODDS_CORE_FAMILY_COUPON_EVENLY_H
#define LOOTODDS_CORE_FAMILY_COUPON_EVENLY_H

#include "core/family/coupon/rows.h"

/* `evenly` is true only where that is proved to the last digit. */
odds_status coupon_ends_evenly(odds_job *job, const coupon_rows *rows, double fewest_rolls,
                               double rolls, bool *evenly);

#endif
