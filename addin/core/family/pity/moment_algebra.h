/* A random number of pulls, known by its range and its first two moments. In a sum of independent
 * laws the means add, and so do the variances. In a mixture, by the law of total variance,
 *
 *     Var T = E Var(T | branch) + Var E(T | branch).
 *
 * Neither cancels, so a sum of a billion waits of 1e15 pulls keeps its digits.
 *
 * To round up to whole batches at the end, a law is split by the pulls' remainder on division by
 * `period`. Its chances may sum to less than 1: it is then one branch of the story. */
#ifndef LOOTODDS_CORE_FAMILY_PITY_MOMENT_ALGEBRA_H
#define LOOTODDS_CORE_FAMILY_PITY_MOMENT_ALGEBRA_H

#include "core/base/job.h"

/* An event's chance, and the mean and variance of the pulls given that it happens. */
typedef struct {
    double chance, mean, variance;
} pity_part;

/* Adds an event that excludes those already in `into` (the update of Chan, Golub and LeVeque,
 * 1979). */
static inline void pity_part_add(pity_part *into, pity_part other) {
    if (other.chance == 0) {
        return;
    }
    pity_part big = into->chance >= other.chance ? *into : other;
    pity_part small = into->chance >= other.chance ? other : *into;
    double chance = big.chance + small.chance, share = small.chance / chance;
    double apart = small.mean - big.mean;
    *into = (pity_part){chance, big.mean + share * apart,
                        big.variance + share * (small.variance - big.variance) +
                            share * apart * (1 - share) * apart};
}

typedef struct {
    double least, most; /* exact, whatever underflows; `least` is INFINITY if it cannot happen */
    pity_part *part;    /* by remainder */
} pity_law;

/* The first failure stays in `status` and makes later steps do nothing. */
typedef struct {
    odds_job *job;
    size_t period;
    double unit; /* one pull, in the parts' means: below 1 where a variance would overflow */
    odds_status status;
} pity_algebra;

/* Laws of what cannot happen, or NULL with the status set. */
pity_law *pity_laws_new(pity_algebra *algebra, size_t count);

/* Pays, or sets the status. */
bool pity_algebra_spend(pity_algebra *algebra, double work);

bool pity_law_is_possible(const pity_law *law);
double pity_law_chance(const pity_algebra *algebra, const pity_law *law);

void pity_law_clear(pity_algebra *algebra, pity_law *law);
void pity_law_set_certain(pity_algebra *algebra, pity_law *law, size_t pulls);

/* Scales the chances of `count` laws to sum to 1, and returns what they summed to. */
double pity_laws_normalise(pity_algebra *algebra, pity_law *laws, size_t count);

/* Adds the branch of `law`, taken with chance `weight`. */
void pity_law_add(pity_algebra *algebra, pity_law *into, const pity_law *law, double weight);

/* Adds the branch of `first` and then, independently, `second`. */
void pity_law_add_both(pity_algebra *algebra, pity_law *into, const pity_law *first,
                       const pity_law *second, double weight);

/* Replaces `law` by itself and then `next`. `spare` is overwritten. */
void pity_law_extend(pity_algebra *algebra, pity_law *law, const pity_law *next, double weight,
                     pity_law *spare);

/* Replaces `lap`, whose chances sum to 1, by k laps with chance `leave` * `stay`^k, from k = 0. */
void pity_law_repeat(pity_algebra *algebra, pity_law *lap, double stay, double leave);

#endif
