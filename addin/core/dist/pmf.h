/* A row of chances over neighbouring whole numbers: a probability mass function, or a part of one.
 * Nothing here subtracts, so a small chance in either tail keeps its relative accuracy. */
#ifndef LOOTODDS_CORE_DIST_PMF_H
#define LOOTODDS_CORE_DIST_PMF_H

#include "core/base/job.h"
#include "core/base/kernel.h"
#include "core/dist/tails.h"
#include "core/numeric/scaled.h"

/* The weight of a chance of 1. */
#define PMF_ONE ODDS_ONE

/* The weight of 3e-336: a trillion of these do not disturb an answer of 1e-300. */
#define PMF_DEEPEST 1e-191

/* Start one that is to be filled at {0}; it can be filled again and again, in the job's memory.
 * A view, such as {array, first, count} or a part of another row, has no room and is never filled.
 */
typedef struct {
    double *weight; /* of first, first + 1... */
    int64_t first, count;
    size_t room;
} odds_pmf;

static inline int64_t pmf_last(odds_pmf pmf) {
    return pmf.first + pmf.count - 1;
}

/* A view of the values from `low` to `high`, both included. It may be empty. */
static inline odds_pmf pmf_part(odds_pmf pmf, int64_t low, int64_t high) {
    low = low > pmf.first ? low : pmf.first;
    high = high < pmf_last(pmf) ? high : pmf_last(pmf);
    return low <= high ? (odds_pmf){pmf.weight + (low - pmf.first), low, high - low + 1, 0}
                       : (odds_pmf){pmf.weight, pmf.first, 0, 0};
}

/* A view without the weights below `cut` at either end. */
static inline odds_pmf pmf_trim(odds_pmf pmf, double cut) {
    int64_t start = 0, end = pmf.count;
    while (start < end && pmf.weight[end - 1] < cut) {
        end--;
    }
    while (start < end && pmf.weight[start] < cut) {
        start++;
    }
    return pmf_part(pmf, pmf.first + start, pmf.first + end - 1);
}

double pmf_total(odds_pmf pmf);

/* The weights of at most `value`, and of more. */
odds_tails pmf_tails(odds_pmf pmf, int64_t value);

/* Two weights as shares of their sum, which takes out any rounding that they have in common. */
static inline odds_tails pmf_shares(double done, double pending) {
    return (odds_tails){done / (done + pending), pending / (done + pending)};
}

/* Fills `pmf` with `count` zeros. */
odds_status pmf_zeros(odds_pmf *pmf, odds_job *job, int64_t first, int64_t count);

/* The hits among `rolls`, given that they are from `least` to `most`, which may be INFINITY. */
typedef struct {
    double rolls;
    double hit, miss; /* in proportion to the two chances, at any common scale */
    double least, most;
} pmf_rolls;

/* These fill `pmf` to a total of PMF_ONE, leaving out only weights below `cut`, which is above 0.
 */
odds_status pmf_binomial(odds_pmf *pmf, odds_job *job, pmf_rolls rolls, double cut);
odds_status pmf_hypergeometric(odds_pmf *pmf, odds_job *job, double deck, double wanted,
                               double drawn, double cut);

/* How far a count of independent hits strays from its mean with a chance of at most e^-depth. */
double pmf_reach(double variance, double depth);

ODDS_DECLARE_KERNEL(bool, pmf_add_products,
                    (odds_job * job, const odds_pmf *sum, const odds_pmf *a, const odds_pmf *b));

/* Each adds to `sum` as far as that reaches, so its span picks the values that are worked out.
 * Scales multiply: a sum of products is out of PMF_ONE squared until it is lowered, and a term
 * below 2^-1022 may count as 0. False, with nothing added, if the work is not left. */
static inline bool pmf_convolve(odds_job *job, odds_pmf sum, odds_pmf a, odds_pmf b) {
    return ODDS_PICK(job, pmf_add_products)(job, &sum, &a, &b);
}

static inline bool pmf_mix(odds_job *job, odds_pmf sum, double weight, odds_pmf part) {
    return pmf_convolve(job, sum, (odds_pmf){.weight = &weight, .count = 1}, part);
}

/* The products that pmf_convolve would add, and about the work that it would spend. No weight is
 * read. */
double pmf_pairs(odds_pmf sum, odds_pmf a, odds_pmf b);
double pmf_convolve_work(odds_pmf sum, odds_pmf a, odds_pmf b);

/* Divides by PMF_ONE, and sets to 0 each weight that would then be below `cut`. */
void pmf_lower(odds_pmf pmf, double cut);

#endif
