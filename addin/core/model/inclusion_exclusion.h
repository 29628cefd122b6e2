/* A wait whose tail is a signed sum of geometric ones, P(T > n) = the sum of weight * miss^n, as
 * inclusion-exclusion gives for a set of single copies (Flajolet, Gardy and Thimonier, 1992). Its
 * cost does not grow with n. The sum cancels, so it is made in double-double beside a bound on its
 * error, and an answer that the bound does not vouch for is left to another model. */
#ifndef LOOTODDS_CORE_MODEL_INCLUSION_EXCLUSION_H
#define LOOTODDS_CORE_MODEL_INCLUSION_EXCLUSION_H

#include "core/model/standby.h"
#include "core/numeric/double_double.h"

/* The chances that a try gives some of a set, and none. Each has its own relative accuracy. */
typedef struct {
    odds_dd hit, miss;
} odds_trial;

/* Two independent tries as one. */
odds_trial odds_trial_both(odds_trial a, odds_trial b);
odds_trial odds_trial_times(odds_trial once, double times);
#define ODDS_WORK_PER_BOTH 25.0

typedef struct {
    odds_dd weight;
    odds_trial trial;
} odds_term;

typedef struct {
    const odds_term *term; /* borrowed */
    size_t terms;
    double roundings; /* in a term, as the square root of their number and a margin */
    odds_standby other;
} odds_signed_sum;

/* T is at least `least`, and has no worst case. The model has no `play`. ODDS_OUT_OF_RANGE if the
 * terms do not suit the method. */
odds_status odds_inclusion_exclusion(odds_job *job, odds_signed_sum sum, double least,
                                     odds_model *model);

#endif
