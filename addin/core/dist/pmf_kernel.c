/* sum(k) += the sum over i of shorter(i) longer(k - i), term by term. A Fourier transform would be
 * quicker for long rows, but its error is a share of the largest weight, and would drown the tails.
 */
#include "core/dist/pmf.h"
#include "core/numeric/axpy.h"
#include "core/numeric/subnormals.h"

/* A block of sums stays in registers. */
enum { VECTORS = 8, BLOCK = VECTORS * ODDS_LANES };

/* Terms are added in runs of this many, which suits the cache and keeps rounding from piling up. */
enum { RUN = 512 };

/* Up to this many terms, on a row or sums that are short too, are quicker a term at a time. */
enum { FEW_TERMS = 24, SHORT_ROW = 32 };
static const double WORK_PER_CALL = 10, WORK_PER_TERM = 5;

/* block[k] = the sum over i of term[i] row[k - i]. */
static void sum_block(double *block, const double *term, int64_t terms, const double *row) {
    odds_vector sum[VECTORS] = {0};
    for (int64_t i = 0; i < terms; i++) {
#pragma GCC unroll 8
        for (int v = 0; v < VECTORS; v++) {
            sum[v] = odds_muladd(odds_splat(term[i]), odds_load(row - i + v * ODDS_LANES), sum[v]);
        }
    }
#pragma GCC unroll 8
    for (int v = 0; v < VECTORS; v++) {
        odds_store(block + v * ODDS_LANES, sum[v]);
    }
}

/* For at most BLOCK sums and RUN terms. Past its ends, the row is read from a copy with zeros. */
static void add_block(odds_pmf sum, odds_pmf terms, odds_pmf row) {
    double padded[RUN + BLOCK], block[BLOCK];
    int64_t low = sum.first - pmf_last(terms), count = terms.count - 1 + BLOCK;
    row = pmf_part(row, low, low + count - 1);
    if (row.count < count) {
        memset(padded, 0, (size_t)count * sizeof *padded);
        memcpy(padded + (row.first - low), row.weight, (size_t)row.count * sizeof *padded);
        row.weight = padded;
    }
    sum_block(block, terms.weight, terms.count, row.weight + terms.count - 1);
    for (int64_t k = 0; k < sum.count; k++) {
        sum.weight[k] += block[k];
    }
}

static void add_runs(odds_pmf sum, odds_pmf shorter, odds_pmf longer) {
    sum = pmf_part(sum, shorter.first + longer.first, pmf_last(shorter) + pmf_last(longer));
    for (int64_t start = shorter.first; start <= pmf_last(shorter); start += RUN) {
        odds_pmf run = pmf_part(shorter, start, start + RUN - 1);
        odds_pmf reached = pmf_part(sum, start + longer.first, pmf_last(run) + pmf_last(longer));
        for (int64_t k = reached.first; k <= pmf_last(reached); k += BLOCK) {
            odds_pmf sums = pmf_part(reached, k, k + BLOCK - 1);
            odds_pmf terms = pmf_part(run, k - pmf_last(longer), pmf_last(sums) - longer.first);
            add_block(sums, terms, longer);
        }
    }
}

static bool add_few_terms(odds_job *job, const odds_pmf *sum, const odds_pmf *shorter,
                          const odds_pmf *longer) {
    odds_pmf terms =
        pmf_part(*shorter, sum->first - pmf_last(*longer), pmf_last(*sum) - longer->first);
    if (!odds_spend(job, WORK_PER_CALL + WORK_PER_TERM * (double)terms.count)) {
        return false;
    }
    for (int64_t i = 0, shift = terms.first; i < terms.count; i++, shift++) {
        odds_pmf row = pmf_part(*longer, sum->first - shift, pmf_last(*sum) - shift);
        if (row.count > 0) {
            vector_axpy(sum->weight + (row.first + shift - sum->first), terms.weight[i], row.weight,
                        (size_t)row.count);
        }
    }
    return true;
}

bool ODDS_KERNEL(pmf_add_products)(odds_job *job, const odds_pmf *sum, const odds_pmf *a,
                                   const odds_pmf *b) {
    const odds_pmf *shorter = a->count < b->count ? a : b, *longer = shorter == a ? b : a;
    if (shorter->count <= FEW_TERMS && (longer->count <= SHORT_ROW || sum->count <= SHORT_ROW)) {
        return add_few_terms(job, sum, shorter, longer);
    }
    if (!odds_spend(job, pmf_convolve_work(*sum, *a, *b))) {
        return false;
    }
    unsigned mode = odds_flush_subnormals();
    add_runs(*sum, *shorter, *longer);
    odds_restore_subnormals(mode);
    return true;
}
