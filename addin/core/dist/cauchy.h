/* How many rows are still short of their copies after m rolls, where a roll gives at most one row.
 *
 * With a Poisson number of rolls, of mean x, the rows are independent, and the chance f(x) of each
 * count is built a row at a time. The chance after exactly m rolls is m! [x^m] e^x f(x) (Levin,
 * 1981; Flajolet, Gardy and Thimonier, 1992). Cauchy's integral for that coefficient, on a circle
 * of radius r near m, is summed by the trapezoid rule:
 *
 *     P = sum over angles a of  f(r e^(ia)) e^(r (e^(ia) - 1) - i m a)  /  (period Poisson(m; r)).
 *
 * The terms usually die away within twenty angles, and serve every m within sqrt(r) / 2 of r. The
 * error is about 1e-15 of the terms' size, plus 1e-20, which a far tail could not bear. */
#ifndef LOOTODDS_CORE_DIST_CAUCHY_H
#define LOOTODDS_CORE_DIST_CAUCHY_H

#include "core/dist/pmf.h"

/* `count` equal rows. */
typedef struct {
    double chance; /* of each, out of the total */
    double need, count;
} odds_kind;

/* Set the first four, and leave the rest at 0. */
typedef struct {
    const odds_kind *kind;
    size_t kinds;
    double total;      /* of all chances, that of no row included: 1 but for rounding */
    bool is_whole_set; /* only whether any row is short matters, so counts may be lumped */

    /* The answer, out of 1; empty where this way would be slow, as for a million copies. */
    odds_pmf unfinished;
    odds_pmf size; /* of the terms that made each count, over `scale` */
    double scale;

    /* The last circle. */
    double radius, period;
    int nodes;
    bool is_lumped;
    odds_pmf term, table; /* complex vectors */
} cauchy_sum;

/* A generous bound on the absolute error of any sum of counts. */
#define CAUCHY_MOST_ERROR 3e-13

ODDS_DECLARE_KERNEL(odds_status, cauchy_count_unfinished,
                    (odds_job * job, cauchy_sum *sum, double rolls));

#endif
