/* The hypergeometric distribution the plain way, in MPFR. */
#ifndef LOOTODDS_TESTS_CORE_DIST_HYPER_ORACLE_H
#define LOOTODDS_TESTS_CORE_DIST_HYPER_ORACLE_H

#include "core/dist/hyper/hyper.h"
#include "core/numeric/double_double.h"

#include <mpfr.h>

typedef struct {
    odds_dd exactly, at_least, at_most; /* each times ORACLE_LIFT, so that `lo` cannot underflow */
} hyper_truth;
#define ORACLE_LIFT 0x1p200

/* Takes about 0.1 microseconds for each of ten standard deviations' worth of terms. */
hyper_truth hyper_oracle(hyper_table table);

/* The chance of exactly `a` wanted cards, to the precision of `out`, up to 128 bits. */
void hyper_oracle_point(mpfr_t out, hyper_table table);

odds_dd oracle_to_dd(const mpfr_t x);

/* The error in units of the last place of `lifted_truth`, or of 1e-300 if that is larger. */
double oracle_ulps(double got, odds_dd lifted_truth);

/* The table with these margins and about `sds` standard deviations more wanted cards than the
 * mean, or the nearest that is possible. */
hyper_table hyper_table_near(double deck, double wanted, double drawn, double sds);

#endif
