/* A model's latest tails, so that a column of percentiles or of fractional tries, which asks for
 * the same few over and over, pays for each once. */
#ifndef LOOTODDS_CORE_MODEL_RECALL_H
#define LOOTODDS_CORE_MODEL_RECALL_H

#include "core/model/model.h"

/* More than one search by INV asks for. */
enum { ODDS_RECALLED = 16 };

/* Set `found` to 0 for each new model. */
typedef struct {
    odds_model *model;
    size_t found;
    double tries[ODDS_RECALLED];
    odds_tails tails[ODDS_RECALLED];
} odds_recall;

/* Stands in for `model` in odds_tails_at and odds_quantile. It borrows both arguments. */
odds_model odds_recalling(odds_model *model, odds_recall *recall);

#endif
