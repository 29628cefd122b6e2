/* A banner as a plain chain in MPFR, with a place for each count of wins, state and age. */
#ifndef LOOTODDS_TESTS_CORE_FAMILY_PITY_PITY_ORACLE_H
#define LOOTODDS_TESTS_CORE_FAMILY_PITY_PITY_ORACLE_H

#include "core/family/pity/pity.h"
#include "core/family/pity/ramp.h"

/* The first pull with a chance of being done, and the first with none of not; else INFINITY. */
typedef struct {
    double least, worst;
} pity_range;

/* Pull by pull: the tails after 0 to `pulls` pulls. The range is that seen within them. */
pity_range pity_oracle_curve(const pity_rules *rules, size_t pulls, odds_tails *at);

/* By powers of the matrix of one batch, for a few dozen places. The moments mean nothing where the
 * player may never be done. */
typedef struct pity_powers pity_powers;
pity_powers *pity_powers_new(const pity_rules *rules);
odds_tails pity_powers_tails(pity_powers *powers, double pulls);
odds_moments pity_powers_moments(pity_powers *powers);
void pity_powers_free(pity_powers *powers);

/* The chance that a very late pull wins. */
double pity_oracle_rate(const pity_rules *rules);

/* The relative distance from the ramp's base, or its step, to the one that gives `overall`. */
double pity_oracle_root_error(pity_ramp ramp, bool of_step, double overall);

#endif
