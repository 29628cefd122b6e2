/* DROP: copies of one item, which every roll gives with the same chance. */
#ifndef LOOTODDS_CORE_FAMILY_DROP_DROP_H
#define LOOTODDS_CORE_FAMILY_DROP_DROP_H

#include "core/model/model.h"
#include "core/numeric/sum.h"

typedef struct {
    double chance, miss; /* they sum to 1, and the smaller carries full precision */
    double need;         /* copies */
    double rolls;        /* to a try; at least 1 */
} drop_item;

/* The model borrows `item`, and takes no memory of its own. */
odds_model drop_model(drop_item *item);

/* Each drop is a stack, equally likely from `min` to `max`, and `need` counts units. The model
 * lives in the job's memory. */
odds_status drop_stacks(odds_job *job, drop_item item, double min, double max, odds_model *model);

/* Adds the mean number of `count` such items that are finished after whole `tries`. */
odds_status drop_add_finished(odds_job *job, drop_item item, double count, double tries,
                              odds_sum *sum);

/* The mean and SD of the tries, but for their rounding up. */
odds_moments drop_unrounded_moments(const drop_item *item);

/* About where `chance` is reached, for a search to start from. */
double drop_rough_quantile(const drop_item *item, double chance);

/* The chance a roll at which `share` of players have `need` copies, 1 or more, after `rolls` in
 * all. ODDS_UNREACHABLE if the rolls are fewer than the copies, and ODDS_OUT_OF_RANGE if the share
 * or the chance is too small to hold its digits. */
odds_status drop_rate_for(odds_job *job, double share, double need, double rolls, double *chance);

#endif
