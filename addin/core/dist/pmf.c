#include "core/dist/pmf.h"

#include "core/numeric/sum.h"

#include <assert.h>
#include <math.h>

static const double WORK_PER_CALL = 20, WORK_PER_WEIGHT = 4, WORK_PER_VALUE = 1;
static const double WORK_PER_PRODUCT = 0.07, WORK_PER_LONE_PRODUCT = 0.2;

/* Fewer sums than this leave much of the kernel's blocks idle. */
enum { SHORT_ROW = 128 };

double pmf_total(odds_pmf pmf) {
    return odds_sum_of(pmf.weight, (size_t)pmf.count);
}

odds_tails pmf_tails(odds_pmf pmf, int64_t value) {
    return (odds_tails){pmf_total(pmf_part(pmf, pmf.first, value)),
                        pmf_total(pmf_part(pmf, value + 1, INT64_MAX))};
}

static odds_status reserve(odds_pmf *pmf, odds_job *job, int64_t count) {
    assert(count >= 0 && (pmf->room > 0 || !pmf->weight));
    if (count < (int64_t)pmf->room) {
        return ODDS_OK;
    }
    if (count > (int64_t)ODDS_MEMORY_LIMIT) {
        return ODDS_NO_MEMORY;
    }
    size_t room = (size_t)count + pmf->room / 4 + 1;
    double *weight = odds_resize(job, pmf->weight, room, sizeof *weight);
    if (!weight) {
        return ODDS_NO_MEMORY;
    }
    pmf->weight = weight;
    pmf->room = room;
    return ODDS_OK;
}

odds_status pmf_zeros(odds_pmf *pmf, odds_job *job, int64_t first, int64_t count) {
    odds_status status = reserve(pmf, job, count);
    if (status == ODDS_OK) {
        memset(pmf->weight, 0, (size_t)count * sizeof *pmf->weight);
        pmf->first = first;
        pmf->count = count;
    }
    return status;
}

/* Bernstein's inequality: P(X - mean > x) <= exp(-x^2 / (2 variance + 2x / 3)), and so below. */
double pmf_reach(double variance, double depth) {
    return depth / 3 + sqrt(depth * (depth / 9 + 2 * variance));
}

/* at_zero + slope * k. */
typedef struct {
    double at_zero, slope;
} factor;

/* weight(k + 1) / weight(k) = scale * a(k) * b(k) / ((k + 1) * c(k)). */
typedef struct {
    double scale;
    factor a, b, c;
    double least, mode, most, variance;
} term_ratio;

static inline double numerator(const term_ratio *r, double k) {
    return r->scale * ((r->a.at_zero + r->a.slope * k) * (r->b.at_zero + r->b.slope * k));
}

static inline double denominator(const term_ratio *r, double k) {
    return (k + 1) * (r->c.at_zero + r->c.slope * k);
}

/* Outward from the mode, and then divided by its own sum, the row needs no factorial or
 * exponential (Fox and Glynn, 1988). A weight d places from the mode is within about sqrt(d) ulps.
 */
static odds_status fill(odds_pmf *pmf, odds_job *job, term_ratio r, double cut) {
    assert(cut > 0 && r.least <= r.most);
    double mode = r.mode < r.least ? r.least : r.mode < r.most ? r.mode : r.most;
    double reach = ceil(pmf_reach(r.variance, fmax(log(PMF_ONE) - log(cut), 0))) + 1;
    r.least = fmax(r.least, mode - reach);
    r.most = fmin(r.most, mode + reach);
    double span = r.most - r.least + 1;
    if (!(r.most <= ODDS_MAX_COUNT && span * sizeof(double) <= (double)ODDS_MEMORY_LIMIT)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_status status = reserve(pmf, job, (int64_t)span);
    if (status != ODDS_OK) {
        return status;
    }
    double *low = pmf->weight + (int64_t)(mode - r.least), *high = low, k = mode, weight = PMF_ONE;
    double total = *low = weight;
    while (k < r.most && (weight *= numerator(&r, k) / denominator(&r, k)) >= cut) {
        total += *++high = weight;
        k++;
    }
    k = mode - 1;
    weight = PMF_ONE;
    while (k >= r.least && (weight *= denominator(&r, k) / numerator(&r, k)) >= cut) {
        total += *--low = weight;
        k--;
    }
    pmf->first = (int64_t)k + 1;
    pmf->count = high - low + 1;
    double scale = PMF_ONE / total;
    for (int64_t i = 0; i < pmf->count; i++) {
        pmf->weight[i] = low[i] * scale;
    }
    /* Memory has bounded the loops, so they can be paid for now that their length is known. */
    double work = WORK_PER_CALL + WORK_PER_WEIGHT * (double)pmf->count;
    return odds_spend(job, work) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

odds_status pmf_binomial(odds_pmf *pmf, odds_job *job, pmf_rolls rolls, double cut) {
    /* The ratio is (hit / miss) (n - k) / (k + 1). A power of two, which rounds nothing, moves from
     * a huge n to the odds, which alone might underflow. */
    double n = rolls.rolls, shrink = n > 0x1p200 ? 0x1p-200 : 1, whole = rolls.hit + rolls.miss;
    double mean = n * rolls.hit / whole, most = rolls.most < n ? rolls.most : n;
    term_ratio r = {.scale = rolls.hit / shrink / rolls.miss,
                    .a = {n * shrink, -shrink},
                    .b = {1, 0},
                    .c = {1, 0},
                    .least = rolls.miss > 0 ? rolls.least : most,
                    .mode = floor(mean + rolls.hit / whole),
                    .most = most,
                    .variance = mean * (rolls.miss / whole)};
    return fill(pmf, job, r, cut);
}

odds_status pmf_hypergeometric(odds_pmf *pmf, odds_job *job, double deck, double wanted,
                               double drawn, double cut) {
    double spare = (deck - wanted) - drawn, share = wanted / deck;
    term_ratio r = {.scale = 1,
                    .a = {wanted, -1},
                    .b = {drawn, -1},
                    .c = {spare + 1, 1},
                    .least = fmax(0, -spare),
                    .mode = floor((wanted + 1) * (drawn + 1) / (deck + 2)),
                    .most = fmin(wanted, drawn),
                    .variance = drawn * share * (1 - share) * (deck - drawn) / fmax(deck - 1, 1)};
    return fill(pmf, job, r, cut);
}

/* The pairs i, j >= 0 with i + j < n. */
static double triangle(int64_t n) {
    return n > 0 ? 0.5 * (double)n * (double)(n + 1) : 0;
}

static double pairs_below(odds_pmf a, odds_pmf b, int64_t value) {
    int64_t n = value - a.first - b.first, all = a.count + b.count;
    n = n < all ? n : all;
    return triangle(n) - triangle(n - a.count) - triangle(n - b.count);
}

double pmf_pairs(odds_pmf sum, odds_pmf a, odds_pmf b) {
    return pairs_below(a, b, sum.first + sum.count) - pairs_below(a, b, sum.first);
}

double pmf_convolve_work(odds_pmf sum, odds_pmf a, odds_pmf b) {
    int64_t values = sum.count < a.count + b.count ? sum.count : a.count + b.count;
    return WORK_PER_CALL + WORK_PER_VALUE * (double)values +
           pmf_pairs(sum, a, b) * (values < SHORT_ROW ? WORK_PER_LONE_PRODUCT : WORK_PER_PRODUCT);
}

void pmf_lower(odds_pmf pmf, double cut) {
    for (int64_t i = 0; i < pmf.count; i++) {
        pmf.weight[i] = (pmf.weight[i] >= cut * PMF_ONE ? pmf.weight[i] : 0) * (1 / PMF_ONE);
    }
}
