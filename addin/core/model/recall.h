/* Distributions that the job has worked out for one set of rules. They outlive the model, so the
 * cells of a table over `any`, `rolls` or the chance pay for each number of rolls once. */
#ifndef LOOTODDS_CORE_MODEL_RECALL_H
#define LOOTODDS_CORE_MODEL_RECALL_H

#include "core/dist/pmf.h"

typedef struct {
    const void *rules; /* with `at`, these bytes settle the answer */
    size_t bytes;
    double at;
} odds_question;

/* The answer, as a view that lasts until the next one is kept. False if it is not known. */
bool odds_recall(odds_job *job, const odds_question *question, odds_pmf *answer);

/* Keeps an answer that odds_recall has just failed to find, if there is memory for it. */
void odds_remember(odds_job *job, const odds_question *question, const odds_pmf *answer);

#endif
