/* A gacha banner: a chance of a hit that depends on the pulls since the last one, and a chance
 * that a hit is the wanted one that depends on the wins and losses before it. */
#ifndef LOOTODDS_CORE_FAMILY_PITY_PITY_H
#define LOOTODDS_CORE_FAMILY_PITY_PITY_H

#include "core/model/model.h"

typedef struct {
    double chance; /* that a hit in this state is a win */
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

    /* Each is 0 where it is left off. The last two lapse once a hit has given a copy. */
    double share;      /* the chance that a win gives a copy */
    double sure_at;    /* this pull from now is a hit, and gives a copy */
    double sure_after; /* so does any hit after this many pulls */
} pity_rules;

/* Of the state engine, which takes the last three rules. */
enum { PITY_MAX_STATES = 500000 };

/* The first pull that cannot miss, counting from 1, or INFINITY. */
double pity_sure_pull(const double *miss, size_t pulls);

/* The model borrows `rate` and `miss`. */
odds_status pity_prepare(const pity_rules *rules, odds_job *job, odds_model *model);

/* The mean copies, sparks included, from the whole batches within `pulls`, whatever the goal. */
odds_status pity_mean_copies(const pity_rules *rules, odds_job *job, double pulls, double *mean);

/* Wanted hits per pull in the long run, from the present state. Where chance
 * decides which closed class of states the player ends in, it is the mean over them. */
odds_status pity_overall_rate(const pity_rules *rules, odds_job *job, double *rate);

#endif
