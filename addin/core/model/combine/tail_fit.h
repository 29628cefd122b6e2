/* Many neighbouring tails of a smooth model, from a few of them. */
#ifndef LOOTODDS_CORE_MODEL_COMBINE_TAIL_FIT_H
#define LOOTODDS_CORE_MODEL_COMBINE_TAIL_FIT_H

#include "core/model/model.h"

/* A shorter stretch than TAIL_FIT_SHORTEST would have two nodes at one try. */
enum { TAIL_FIT_NODES = 21, TAIL_FIT_SHORTEST = 256 };

/* The work of one tail_fit_at. */
#define TAIL_FIT_WORK 80.0

typedef struct {
    double tries[TAIL_FIT_NODES], log_odds[TAIL_FIT_NODES], weight[TAIL_FIT_NODES];
} tail_fit;

/* Fits the whole tries from `first` to `last`. False unless the fit foretells the tails between its
 * nodes, each to a relative 2e-12, or if the model gives no answer. */
bool tail_fit_find(odds_model *model, odds_job *job, double first, double last, tail_fit *out);

odds_status tail_fit_at(const tail_fit *fit, odds_job *job, double tries, odds_tails *out);

#endif
