/* The distribution after very many pulls, by squaring the matrix of one pull.
 *
 * A place is a state and an age. The rules do not depend on the wins so far, so one row for each
 * place says where its players go and how many wins they gain. Every term is positive. Each row is
 * rescaled to sum to 1, since 1 - rate rounds, and its n-th power would be off by n ulps. */
#ifndef LOOTODDS_CORE_FAMILY_PITY_LEAP_H
#define LOOTODDS_CORE_FAMILY_PITY_LEAP_H

#include "core/base/kernel.h"
#include "core/family/pity/banner.h"

#include <math.h>

/* Chances are held times this, so that the products of tiny ones are rarely denormal. */
#define PITY_LEAP_ALL 0x1p500

/* A spread of players is indexed by wins * places + place, for wins below `layers`. */
typedef struct {
    double *move; /* by place: the spread of its players */
    double *gain; /* by place, then by k: the chance of more than k wins */
} pity_leap;

typedef struct {
    const pity_banner *banner;
    size_t places, layers;
    pity_leap *by_level; /* [i] makes 2^i pulls; made when first needed */
    size_t levels;
    double *spread, *next;
} pity_leaps;

static inline bool pity_has_digit(double count, int level) {
    double above = floor(ldexp(count, -level));
    return above != 2 * floor(above / 2);
}

/* The work of carrying one spread through a leap. Making a leap takes one for each place. */
double pity_leap_work(const pity_banner *banner);

/* The work of making `count` leaps; INFINITY if they would not fit in memory. */
double pity_leaps_work(const pity_banner *banner, double count);

odds_status pity_leaps_start(pity_leaps *leaps, const pity_banner *banner, odds_job *job);

/* Puts every player at the present place. */
void pity_leaps_reset(pity_leaps *leaps);

/* Carries the first `need` layers of `spread` through a leap, which the caller has paid for, and
 * returns the chance of passing them. */
double pity_leaps_take(pity_leaps *leaps, odds_job *job, const pity_leap *leap, size_t need);

/* `first` and then `second`, in new memory. */
odds_status pity_leap_join(const pity_leaps *leaps, odds_job *job, const pity_leap *first,
                           const pity_leap *second, pity_leap *out);

/* The leap of `pulls` pulls. */
odds_status pity_leap_of(pity_leaps *leaps, odds_job *job, double pulls, pity_leap *out);

/* The chances of `wins` wins, and of fewer, in `pulls` pulls. */
odds_status pity_leaps_tails(pity_leaps *leaps, odds_job *job, double pulls, double wins,
                             odds_tails *out);

/* to += factor * from. */
ODDS_DECLARE_KERNEL(void, pity_add_scaled,
                    (double *to, const double *from, double factor, size_t count));

#endif
