/* Constants of the hypergeometric kernels. A pair of arrays _hi and _lo holds double-doubles. */
#ifndef LOOTODDS_CORE_DIST_HYPER_TABLES_H
#define LOOTODDS_CORE_DIST_HYPER_TABLES_H

#include "core/numeric/double_double.h"

/* Entry HYPER_WEIGHT_PAD + n is 64^n / n!. The powers cancel in every chance, and keep products of
 * four entries far from overflow and underflow. The zeros in front stand for negative n. */
enum { HYPER_WEIGHT_PAD = 3, HYPER_WEIGHTS = HYPER_WEIGHT_PAD + 256 };
extern const double hyper_weight_hi[HYPER_WEIGHTS], hyper_weight_lo[HYPER_WEIGHTS];

/* 2^(j / 32), from which both log and exp start. */
enum { HYPER_STEP_BITS = 5, HYPER_STEPS = 1 << HYPER_STEP_BITS };
extern const double hyper_step_hi[HYPER_STEPS], hyper_step_lo[HYPER_STEPS];

/* The rest(n) in n! = (n/e)^n sqrt(2 pi (n + 1/6 + rest(n))), where its series is too slow. */
enum { HYPER_STIRLING_TABLED = 64 };
extern const double hyper_stirling_rest[HYPER_STIRLING_TABLED];

#define HYPER_LOG_STEP ((odds_dd){0x1.62e42fefa39efp-6, 0x1.abc9e3b39803fp-61}) /* ln(2) / 32 */
#define HYPER_TWO_PI ((odds_dd){0x1.921fb54442d18p+2, 0x1.1a62633145c07p-52})
#define HYPER_THIRD ((odds_dd){0x1.5555555555555p-2, 0x1.5555555555555p-56})

#endif
