#include "core/model/recall.h"

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    odds_recall *recall = model->state;
    for (size_t i = 0; i < recall->found && i < ODDS_RECALLED; i++) {
        if (recall->tries[i] == tries) {
            *out = recall->tails[i];
            return ODDS_OK;
        }
    }
    odds_status status = recall->model->methods->tails(recall->model, job, tries, out);
    if (status == ODDS_OK) {
        size_t oldest = recall->found++ % ODDS_RECALLED;
        recall->tries[oldest] = tries;
        recall->tails[oldest] = *out;
    }
    return status;
}

static odds_status guess(odds_model *model, odds_job *job, double chance, double *tries) {
    const odds_recall *recall = model->state;
    return recall->model->methods->guess(recall->model, job, chance, tries);
}

odds_model odds_recalling(odds_model *model, odds_recall *recall) {
    static const odds_methods METHODS = {.tails = tails, .guess = guess};
    odds_model recalling = *model;
    /* A model with no guess keeps its whole curve already. */
    if (model->methods && model->methods->guess) {
        recall->model = model;
        recalling.methods = &METHODS;
        recalling.state = recall;
    }
    return recalling;
}
