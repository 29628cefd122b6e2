/* The whole distribution of a group's finished rows at once, for sums over tries.
 *
 * With rolls at Poisson times the rows are independent, so the count is built a row at a time. To
 * hold the rolls at exactly m, each drop turns the chances by an angle, and the results are
 * averaged round the circle (Cauchy's integral, by the trapezoid rule). They die away within some
 * sixteen steps. The error is an absolute 1e-15, which a far tail could not bear. */
#ifndef LOOTODDS_CORE_FAMILY_LOOT_CIRCLE_H
#define LOOTODDS_CORE_FAMILY_LOOT_CIRCLE_H

#include "core/base/kernel.h"
#include "core/family/loot/state.h"

/* `open` rows are in doubt, and entry j of `chance` is that of `finished` + j finished in all. */
typedef struct {
    bool found; /* false where this way would be slow: very many copies of a few common rows */
    size_t finished, open;
    double *chance; /* the caller's, with an entry more than the group has rows */
} loot_counts;

/* A row whose doubt is below `faint` is taken as settled. */
odds_status loot_count_on_circle(loot_group *group, odds_job *job, double rolls, double faint,
                                 loot_counts *counts);

/* A row in doubt. Its drops are parted at the copies missing: the fringe is the side without the
 * mean, so its terms fall from the edge outward. */
struct loot_open_row {
    double mean, edge;
    bool fringe_is_finished;
    double fringe, edge_term; /* their chances */
    int terms;                /* that matter, past the edge */
};

typedef struct {
    const loot_open_row *row;
    size_t rows;
    double other_rolls; /* the mean of those that go to no open row */
    double step;        /* in radians */
    int nodes;          /* on half of the circle, from angle 0 */
    double *table;      /* scratch: 2 ODDS_MAX_LANES (rows + 1) */
} loot_circle;

/* Entry j of `weight` becomes the chance of j open rows finished, times one common factor. */
ODDS_DECLARE_KERNEL(void, loot_sum_circle, (const loot_circle *circle, double *weight));

#endif
