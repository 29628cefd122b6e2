/* A try that gains anything is a hit, and K hits are needed. Hits come at geometric waits, so
 *
 *     E T = E K / hit,    Var T = (miss E K + Var K) / hit^2,
 *     P(T <= n) = sum over j of P(j hits in n tries) P(K <= j),    P(K <= j) = P(S_j >= need),
 *
 * where S_j is the gain of j hits. Where that table over j would be dear, P(T <= n) is one
 * convolution power of a try's gain instead, and INV searches by Fourier inversion. */
#include "core/model/first_passage.h"

#include "core/dist/normal.h"
#include "core/dist/spectrum.h"
#include "core/model/moments_from_tails.h"
#include "core/model/rolls.h"
#include "core/numeric/double_double.h"
#include "core/numeric/search.h"
#include "core/numeric/sum.h"
#include "core/numeric/whole.h"

#include <assert.h>
#include <float.h>

/* Most tails need only the shallower of two depths, which is several times quicker. */
enum { DEPTHS = 2 };
static const double CUT[DEPTHS] = {1e-34 * PMF_ONE, PMF_DEEPEST}, LEAST_SHALLOW_TAIL = 1e-12;

static const double MOST_TABLE_WORK = 2.5e9, WORK_PER_ENTRY = 3, WORK_PER_PRODUCT = 0.06;

/* From this length on, a run of equal weights is quicker as a moving sum. */
enum { LONG_RUN = 64 };

/* The renewal equation is solved this many places at a time. */
enum { BLOCK = 32 };

/* P(K <= j) and P(K > j), for j from `first` on. */
typedef struct {
    odds_tails *at;
    int64_t first, count;
} hits_table;

/* Gains are in units of their greatest common divisor, and out of PMF_ONE. */
typedef struct {
    odds_pmf of_try, of_hit;
    int64_t need;
    double hit, miss;
    double mean, variance, runs; /* of a hit's gain */
    hits_table table[DEPTHS];
    odds_spectrum spectrum;
    odds_pmf scratch;
} passage;

/* Scales to a total of PMF_ONE, so that rounding does not build up, and drops the ends. */
static void tidy(odds_pmf *pmf, double cut) {
    double factor = PMF_ONE / pmf_total(*pmf);
    odds_pmf kept = pmf_trim(*pmf, cut / factor);
    for (int64_t i = 0; i < kept.count; i++) {
        pmf->weight[i] = kept.weight[i] * factor;
    }
    pmf->first = kept.first;
    pmf->count = kept.count;
}

/* Adds `row` convolved with a run of equal weights. A window covers the end of one block of the row
 * and the start of the next, so nothing is subtracted (after van Herk, 1992). */
static void add_moving_sum(odds_pmf sum, odds_pmf row, odds_pmf run) {
    int64_t shift = row.first + run.first - sum.first;
    for (int64_t start = 0; start < row.count && start + shift < sum.count; start += run.count) {
        odds_sum head = {0}, tail = {0};
        for (int64_t i = start, j = start + run.count - 1; j >= start; i++, j--) {
            odds_sum_add(&head, i < row.count ? row.weight[i] : 0);
            odds_sum_add(&tail, j < row.count ? row.weight[j] : 0);
            if (i + shift < sum.count) {
                sum.weight[i + shift] += *run.weight * odds_sum_value(head);
            }
            if (j > start && j + run.count - 1 + shift < sum.count) {
                sum.weight[j + run.count - 1 + shift] += *run.weight * odds_sum_value(tail);
            }
        }
    }
}

/* As pmf_convolve, for a `sum` that starts where the product does. */
static bool convolve_by_runs(odds_job *job, odds_pmf sum, odds_pmf row, odds_pmf gain) {
    int64_t added = gain.first;
    for (int64_t start = 0, end = 0; start < gain.count; start = end) {
        while (end < gain.count && gain.weight[end] == gain.weight[start]) {
            end++;
        }
        if (end - start >= LONG_RUN) {
            odds_pmf run = pmf_part(gain, gain.first + start, gain.first + end - 1);
            if (!pmf_convolve(job, sum, row, pmf_part(gain, added, run.first - 1)) ||
                !odds_spend(job, WORK_PER_ENTRY * (double)(row.count + run.count))) {
                return false;
            }
            add_moving_sum(sum, row, run);
            added = pmf_last(run) + 1;
        }
    }
    return pmf_convolve(job, sum, row, pmf_part(gain, added, INT64_MAX));
}

/* `*sum` becomes its capped sum with `gain`, which may be a view of it. */
static odds_status add_gain(odds_job *job, odds_pmf *sum, odds_pmf gain, int64_t cap, double cut,
                            odds_pmf *spare) {
    odds_pmf was = *sum;
    int64_t first = was.first + gain.first, last = pmf_last(was) + pmf_last(gain);
    first = first < cap ? first : cap;
    odds_status status = pmf_zeros(spare, job, first, (last < cap ? last : cap) - first + 1);
    if (status != ODDS_OK) {
        return status;
    }
    if (!odds_spend(job, WORK_PER_ENTRY * (double)(spare->count + gain.count + 30)) ||
        (first < cap && !convolve_by_runs(job, pmf_part(*spare, first, cap - 1), was, gain))) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_pmf near = pmf_part(was, cap - pmf_last(gain), cap);
    odds_dd enough = {0}, capped = {0};
    for (int64_t i = 0, next = pmf_last(gain); i < near.count; i++) {
        for (; next >= gain.first && near.first + i + next >= cap; next--) {
            enough = dd_add_double(enough, gain.weight[next - gain.first]);
        }
        capped = dd_add_double(capped, near.weight[i] * enough.hi);
    }
    spare->weight[spare->count - 1] += capped.hi;
    tidy(spare, cut);
    *sum = *spare;
    *spare = was;
    return ODDS_OK;
}

/* By squaring, from the highest binary digit down. */
odds_status odds_capped_sum(odds_job *job, odds_pmf gain, double times, int64_t cap, double cut,
                            odds_pmf *sum) {
    assert(gain.first >= 0 && pmf_last(gain) <= cap);
    odds_pmf spare = {0};
    odds_status status = pmf_zeros(sum, job, 0, 1);
    if (status == ODDS_OK) {
        sum->weight[0] = PMF_ONE;
    }
    for (int digit = times > 0 ? ilogb(times) : -1; digit >= 0 && status == ODDS_OK; digit--) {
        status = add_gain(job, sum, *sum, cap, cut, &spare);
        if (status == ODDS_OK && fmod(ldexp(times, -digit), 2) >= 1) {
            status = add_gain(job, sum, pmf_trim(gain, cut), cap, cut, &spare);
        }
    }
    odds_free(job, spare.weight);
    return status;
}

static odds_tails tails_of(odds_pmf sum, int64_t need) {
    odds_tails below = pmf_tails(sum, need - 1);
    return odds_tails_in_proportion((odds_tails){below.pending, below.done});
}

/* Bernstein's bound on how far the gain of `hits` hits strays from its mean. */
static double reach_of(const passage *p, double hits, double cut) {
    double span = (double)p->of_hit.count;
    return span * pmf_reach(hits * p->variance / (span * span), log(PMF_ONE) - log(cut));
}

/* The fewest hits that are enough with the best luck (`side` 1) or the worst (-1) that matters. */
static double hits_enough(const passage *p, double side, double cut) {
    odds_search hits = {.fails = ceil((double)p->need / (double)pmf_last(p->of_hit)) - 1,
                        .holds = ceil((double)p->need / (double)p->of_hit.first)};
    while (odds_search_whole(&hits)) {
        double gain = hits.at * p->mean + side * reach_of(p, hits.at, cut);
        odds_search_tell(&hits, gain >= (double)p->need);
    }
    return hits.holds;
}

static bool is_table_dear(const passage *p, double cut) {
    double first = hits_enough(p, 1, cut), steps = hits_enough(p, -1, cut) - first + 1;
    double width = fmin(reach_of(p, first, cut), (double)p->need);
    double products = fmin((double)p->of_hit.count, LONG_RUN * p->runs);
    return steps * width * (WORK_PER_ENTRY + WORK_PER_PRODUCT * products) > MOST_TABLE_WORK;
}

/* Leaves the table empty where it would be too dear. */
static odds_status fill_table(passage *p, odds_job *job, double cut, hits_table *table) {
    if (is_table_dear(p, cut)) {
        return ODDS_OK;
    }
    double first = hits_enough(p, 1, cut), steps = hits_enough(p, -1, cut) - first + 1;
    hits_table made = {odds_alloc(job, (size_t)steps, sizeof *made.at), (int64_t)first, 0};
    odds_pmf sum = {0};
    odds_status status =
        made.at ? odds_capped_sum(job, p->of_hit, first - 1, p->need, cut, &sum) : ODDS_NO_MEMORY;
    while (status == ODDS_OK && made.count < (int64_t)steps && sum.first < p->need) {
        status = add_gain(job, &sum, p->of_hit, p->need, cut, &p->scratch);
        made.at[made.count++] = tails_of(sum, p->need);
    }
    odds_free(job, sum.weight);
    *table = status == ODDS_OK ? made : *table;
    return status;
}

static odds_status mix_over_hits(passage *p, odds_job *job, double tries, double cut,
                                 hits_table table, odds_tails *out) {
    double mean = tries * p->hit, ahead = mean - (double)(table.first + table.count);
    *out = (odds_tails){1, 0};
    if (ahead > 0 && ahead * (ahead / mean) > 2 * (log(PMF_ONE) - log(cut))) { /* Chernoff */
        return ODDS_OK;
    }
    odds_status status =
        pmf_binomial(&p->scratch, job, (pmf_rolls){tries, p->hit, p->miss, 0, INFINITY}, cut);
    odds_pmf hits = pmf_part(p->scratch, table.first, table.first + table.count - 1);
    if (status != ODDS_OK || !odds_spend(job, 2 * (double)p->scratch.count)) {
        return status != ODDS_OK ? status : ODDS_TOO_MUCH_WORK;
    }
    odds_tails sum = {pmf_tails(p->scratch, table.first + table.count - 1).pending,
                      pmf_tails(p->scratch, table.first - 1).done};
    for (int64_t i = 0; i < hits.count; i++) {
        odds_tails at = table.at[hits.first + i - table.first];
        sum.done += hits.weight[i] * at.done;
        sum.pending += hits.weight[i] * at.pending;
    }
    *out = odds_tails_in_proportion(sum);
    return ODDS_OK;
}

static odds_status tails_to_depth(passage *p, odds_job *job, double tries, int depth,
                                  odds_tails *out) {
    hits_table *table = &p->table[depth];
    odds_status status = table->at ? ODDS_OK : fill_table(p, job, CUT[depth], table);
    if (status == ODDS_OK && table->at) {
        return mix_over_hits(p, job, tries, CUT[depth], *table, out);
    }
    /* What is dropped from a short run of tries is missed in every such run. */
    double cut = fmax(CUT[depth] / tries, PMF_DEEPEST);
    status = status == ODDS_OK ? odds_capped_sum(job, p->of_try, tries, p->need, cut, &p->scratch)
                               : status;
    *out = status == ODDS_OK ? tails_of(p->scratch, p->need) : *out;
    return status;
}

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    odds_status status = tails_to_depth(model->state, job, tries, 0, out);
    bool is_deep =
        status == ODDS_OK &&
        (out->done < LEAST_SHALLOW_TAIL ||
         (out->pending < LEAST_SHALLOW_TAIL && !job->ignores_far_tail && !job->is_searching));
    return is_deep ? tails_to_depth(model->state, job, tries, 1, out) : status;
}

static odds_status rough_tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    passage *p = model->state;
    double pending = 1;
    odds_status status = p->spectrum.log_of_gain
                             ? ODDS_OK
                             : spectrum_make(&p->spectrum, job, p->of_hit, p->hit, p->need);
    status = status == ODDS_OK ? spectrum_below(&p->spectrum, job, tries, &pending) : status;
    *out = (odds_tails){1 - pending, pending};
    return status;
}

/* u(x), the chance that the total is ever x, from u(x) = 1 - sum over d of P(gain > d) u(x - d).
 * Unlike the plain renewal equation, this lets no rounding build up. */
static bool find_visits(odds_job *job, odds_pmf beyond, odds_pmf visits) {
    for (int64_t start = 0; start < visits.count; start += BLOCK) {
        odds_pmf block = pmf_part(visits, start, start + BLOCK - 1);
        if (start > 0 &&
            !pmf_convolve(job, block, pmf_part(visits, start - beyond.count, start - 1), beyond)) {
            return false;
        }
        for (int64_t x = 0; x < block.count; x++) {
            double passed = block.weight[x];
            for (int64_t d = x < beyond.count ? x : beyond.count; d > 0; d--) {
                passed += beyond.weight[d - 1] * block.weight[x - d];
            }
            block.weight[x] = passed < 1 ? 1 - passed : 0;
        }
    }
    return true;
}

/* With U the running sum of u, E K = U(need - 1) and E K (K + 1) / 2 = sum of u(x) U(need - 1 - x).
 */
static odds_status hits_needed(const passage *p, odds_job *job, odds_dd *mean,
                               odds_dd *half_square) {
    odds_pmf beyond = {0}, visits = {0};
    double need = (double)p->need, width = (double)pmf_last(p->of_hit);
    double ahead = WORK_PER_PRODUCT * width * (need - width / 2);
    if (ahead > job->work_left || !odds_spend(job, need * (20 + fmin(width, BLOCK / 2.0)))) {
        return ODDS_TOO_MUCH_WORK;
    }
    if (pmf_zeros(&beyond, job, 1, pmf_last(p->of_hit)) != ODDS_OK ||
        pmf_zeros(&visits, job, 0, p->need) != ODDS_OK) {
        return ODDS_NO_MEMORY;
    }
    odds_dd more = {0};
    for (int64_t gain = pmf_last(p->of_hit); gain > 1; gain--) {
        more = dd_add_double(more, pmf_total(pmf_part(p->of_hit, gain, gain)) / PMF_ONE);
        beyond.weight[gain - 2] = more.hi;
    }
    bool is_paid = find_visits(job, beyond, visits);
    for (int64_t x = 0; x < p->need; x++) {
        *mean = dd_add_double(*mean, visits.weight[x]);
        *half_square =
            dd_add_quickly(*half_square, dd_mul_double(*mean, visits.weight[p->need - 1 - x]));
    }
    odds_free(job, beyond.weight);
    odds_free(job, visits.weight);
    return is_paid ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    const passage *p = model->state;
    odds_dd hits = {0}, half_square = {0};
    odds_status status = hits_needed(p, job, &hits, &half_square);
    double variance = dd_sub(dd_scale(half_square, 2), dd_mul(hits, dd_add_double(hits, 1))).hi;
    *out = (odds_moments){hits.hi / p->hit, sqrt(p->miss * hits.hi + fmax(variance, 0)) / p->hit};
    /* A nearly certain outcome leaves that difference few digits, and has few tails to sum. */
    return status == ODDS_OK && with_sd && out->sd < 1e-3 * out->mean && out->sd < 1
               ? odds_moments_from_tails(model, job, *out, out)
               : status;
}

/* The renewal theorem's mean and variance, with the skew of a gamma curve. */
static odds_status guess(odds_model *model, odds_job *job, double chance, double *tries) {
    (void)job;
    const passage *p = model->state;
    double spread = p->variance / (p->mean * p->mean), hits = (double)p->need / p->mean;
    double mean = fmax(hits + (1 + spread - 1 / p->mean) / 2, 1);
    double sd = sqrt(p->miss * mean + spread * hits);
    *tries = (mean + sd * rough_gamma_score(chance, (1 + p->miss) * sd / mean)) / p->hit - 0.5;
    return ODDS_OK;
}

/* `gain` in steps of `unit`, from `least` on, out of PMF_ONE. */
static odds_status copy_gain(odds_job *job, odds_pmf gain, int64_t least, int64_t unit,
                             odds_pmf *out) {
    gain = pmf_part(gain, least, INT64_MAX);
    int64_t first = (gain.first + unit - 1) / unit;
    odds_status status = pmf_zeros(out, job, first, (pmf_last(gain) + unit - 1) / unit - first + 1);
    double total = pmf_total(gain);
    int doublings = ilogb(PMF_ONE) - ilogb(total);
    for (int64_t i = 0; i < gain.count && status == ODDS_OK; i++) {
        out->weight[(gain.first + i + unit - 1) / unit - first] += ldexp(gain.weight[i], doublings);
    }
    if (status == ODDS_OK) {
        tidy(out, DBL_MIN);
    }
    return status;
}

odds_status odds_first_passage(odds_job *job, odds_pmf gain, double need, odds_model *out) {
    static const odds_methods METHODS = {.moments = moments, .tails = tails, .guess = guess};
    static const odds_methods WITHOUT_TABLE = {.moments = moments,
                                               .tails = tails,
                                               .guess = guess,
                                               .rough_tails = rough_tails,
                                               .rough_error = SPECTRUM_ERROR};
    assert(gain.first >= 0 && (double)pmf_last(gain) <= need);
    odds_tails weight = pmf_tails(gain, 0);
    *out = (odds_model){.methods = &METHODS, .progress_never_hurts = true};
    if (need == 0 || weight.pending == 0) {
        out->may_never_finish = need > 0;
        out->worst = need > 0 ? INFINITY : 0;
        return ODDS_OK;
    }
    if (!odds_spend(job, 60 * (double)gain.count)) {
        return ODDS_TOO_MUCH_WORK;
    }
    double unit = 0; /* a gain of the whole need may be called any multiple past it */
    for (int64_t i = 0; i < gain.count && unit != 1 && (double)(gain.first + i) < need; i++) {
        unit = gain.weight[i] > 0 ? odds_gcd((double)(gain.first + i), unit) : unit;
    }
    unit = unit > 0 ? unit : need;
    passage *p = out->state = odds_alloc(job, 1, sizeof *p);
    if (!p || copy_gain(job, gain, 0, (int64_t)unit, &p->of_try) != ODDS_OK ||
        copy_gain(job, gain, 1, (int64_t)unit, &p->of_hit) != ODDS_OK) {
        return ODDS_NO_MEMORY;
    }
    p->need = (int64_t)odds_tries_for(need, unit);
    p->hit = weight.pending / (weight.done + weight.pending);
    p->miss = weight.done / (weight.done + weight.pending);
    double square = 0, least = (double)p->of_hit.first;
    for (int64_t i = 0; i < p->of_hit.count; i++) {
        p->runs += i == 0 || p->of_hit.weight[i] != p->of_hit.weight[i - 1];
        p->mean += p->of_hit.weight[i] / PMF_ONE * (double)i;
        square += p->of_hit.weight[i] / PMF_ONE * (double)i * (double)i;
    }
    p->variance = fmax(square - p->mean * p->mean, 0);
    p->mean += least;
    if (p->need <= SPECTRUM_MAX_BOUND && is_table_dear(p, CUT[0])) {
        out->methods = &WITHOUT_TABLE;
    }
    out->least = odds_tries_for((double)p->need, (double)pmf_last(p->of_hit));
    out->worst = p->miss > 0 ? INFINITY : odds_tries_for((double)p->need, least);
    return ODDS_OK;
}
