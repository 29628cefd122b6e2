/* A prepared banner, and the methods that choose.c picks from. */
#ifndef LOOTODDS_CORE_FAMILY_PITY_METHODS_H
#define LOOTODDS_CORE_FAMILY_PITY_METHODS_H

#include "core/family/pity/inversion.h"
#include "core/family/pity/powers.h"
#include "core/family/pity/renewal.h"

/* How many listed pulls miss, from the present age and after a hit. The last outcome is that they
 * all do, and the wait at the last rate follows. */
typedef struct {
    odds_alias first_misses, misses;
    odds_wait last_rate;
} pity_dice;

typedef struct {
    pity_banner banner;
    pity_wins wins;
    pity_outlook by_wins; /* for all the copies, without sparks or batches */

    /* Made when first needed, and kept for later questions. */
    pity_curve curve;
    pity_powers powers;
    pity_circle circle;
    pity_dice dice;
    double probed; /* the pulls that INV asked about last, or 0 */
    odds_tails at_probe;
} pity_model;

/* choose.c. `pulls` is 1 or more, below the worst case, and a whole number of batches. */
odds_status pity_tails(pity_model *pity, odds_job *job, double pulls, odds_tails *out);
odds_status pity_foresee(pity_model *pity, odds_job *job, double pulls);

/* Where only a long walk can answer at the guess `*pulls`, walks on until the chance is reached,
 * and moves the guess there. A search would leap far past it from a level stretch. */
odds_status pity_creep(pity_model *pity, odds_job *job, double chance, double *pulls);

odds_status pity_moments(const pity_model *pity, odds_job *job, double worst, odds_moments *out);

/* moments.c. Players who are not done by `horizon` pulls are too few to matter. */
odds_status pity_moments_by_renewal(const pity_banner *banner, odds_job *job, double horizon,
                                    double worst, odds_moments *out);
odds_status pity_moments_by_powers(const pity_banner *banner, odds_job *job, double horizon,
                                   odds_moments *out);
double pity_moments_by_powers_work(const pity_banner *banner, double horizon);

/* pulls.c. The model is then the engine's. */
odds_status pity_prepare_chain(pity_model *pity, odds_job *job, odds_model *model);

/* The mean copies that hits give within `pulls`, for a banner whose `copies` is 0. */
odds_status pity_copies_by_chain(pity_model *pity, odds_job *job, double pulls, double *mean);

/* play.c, for a pity_model. INFINITY for a player who can no longer finish. */
odds_status pity_play(void *model, odds_job *job, odds_random *random, double *pulls);

#endif
