/* A gacha banner: a chance of a hit that depends on the pulls since the last one, and a chance
 * that a hit is the wanted one that depends on the wins and losses before it. */
#ifndef LOOTODDS_CORE_FAMILY_PITY_PITY_H
#define LOOTODDS_CORE_FAMILY_PITY_PITY_H

#include "core/model/model.h"

typedef struct {
    double chance; /* that a hit in this state is the wanted one */
    size_t after_win, after_loss;
} pity_state;

typedef struct {
    const double *rate; /* of a hit on pull 1, 2... since the last; the last entry repeats */
    const double *miss; /* 1 - rate */
    size_t pulls;
    const pity_state *state;
    size_t states;
    size_t losses; /* the present state */
    double copies;
    double pity;  /* pulls missed so far, below pity_sure_pull */
    double spark; /* 0 for none */
    double spent; /* below `spark` */
    double batch; /* 1 or more */
} pity_rules;

/* The first pull that cannot miss, counting from 1, or INFINITY. */
double pity_sure_pull(const double *miss, size_t pulls);

/* The model borrows `rate` and `miss`. */
odds_status pity_prepare(const pity_rules *rules, odds_job *job, odds_model *model);

/* Wanted hits per pull in the long run, from the present state. Where chance decides which closed
 * class of states the player ends in, it is the mean over them. */
odds_status pity_overall_rate(const pity_rules *rules, odds_job *job, double *rate);

#endif
