#include "core/family/loot/poisson_binomial.h"

#include "core/numeric/vector_math.h"

#include <math.h>

static const double WORK_PER_ROW = 6, WORK_PER_ENTRY = 0.25, WORK_PER_FACTOR = 1.5;

/* A product with a chance below this may be denormal, and so many times slower. */
static const double TINY_CHANCE = 1e-275, DENORMAL_DRAG = 100;

/* So few terms can be added without compensation. */
enum { ROWS_PER_PLAIN_SUM = 16 };

/* From the top down, so that each entry is read before it is replaced. */
static void spread_entries(double *first, size_t entries, double adds, double stays) {
    double *top = first + entries;
    *top = top[-1] * adds;
    for (; top - first > ODDS_LANES; top -= ODDS_LANES) {
        double *here = top - ODDS_LANES;
        odds_store(here,
                   odds_muladd(odds_load(here), odds_splat(stays), odds_load(here - 1) * adds));
    }
    while (--top > first) {
        *top = *top * stays + top[-1] * adds;
    }
    *first *= stays;
}

/* By how much a row's two chances pass 1. Thousands of equal rows would all round the same way. */
static double surplus_of(double adds, double stays) {
    double small = adds < stays ? adds : stays, large = adds > stays ? adds : stays;
    return (large - 1) + small;
}

/* One count, with no row left to spare, is a plain product. So is every whole set. */
static double multiply_rows(loot_count *count, const double *done, const double *pending,
                            size_t rows, double surplus) {
    double entry = *count->open.weight;
    for (size_t i = 0; i < rows && entry >= count->faint;) {
        size_t end = rows - i < ROWS_PER_PLAIN_SUM ? rows : i + ROWS_PER_PLAIN_SUM;
        double lost = 0, share = 1 - surplus;
        for (; i < end; i++) {
            lost += entry * pending[i];
            entry *= done[i];
            surplus += surplus_of(pending[i], done[i]);
        }
        odds_sum_add(&count->pending, lost * share);
    }
    *count->open.weight = entry;
    return surplus;
}

/* Meanwhile the weights are out of PMF_ONE squared, so that few products are denormal. */
bool ODDS_KERNEL(loot_count_rows)(odds_job *job, loot_count *count, const double *done,
                                  const double *pending, size_t rows) {
    loot_count c = *count;
    double surplus = 0, work = WORK_PER_FACTOR * (double)rows;
    *c.open.weight = PMF_ONE * PMF_ONE;
    c.faint *= PMF_ONE;
    size_t i = 0;
    for (; i < rows && c.open.count > 0 && !(c.lumps && c.open.first == c.spare); i++) {
        double smaller = done[i] < pending[i] ? done[i] : pending[i];
        double drag = smaller > 0 && smaller < TINY_CHANCE ? DENORMAL_DRAG : 1;
        c.to_come--;
        if (smaller > 0 || done[i] == 0) {
            work += WORK_PER_ROW + WORK_PER_ENTRY * (double)c.open.count * drag;
            spread_entries(c.open.weight, (size_t)c.open.count++, pending[i], done[i]);
            surplus += surplus_of(pending[i], done[i]);
            loot_count_settle(&c, 1 - surplus);
        }
        if (work > job->work_left) {
            return false;
        }
    }
    if (c.open.count > 0 && i < rows) {
        surplus = multiply_rows(&c, done + i, pending + i, rows - i, surplus);
    }
    for (int64_t j = 0; j < c.open.count; j++) {
        c.open.weight[j] *= (1 - surplus) / PMF_ONE;
    }
    count->open = c.open;
    count->to_come -= (int64_t)rows;
    count->done.rounded = odds_sum_value(c.done) / PMF_ONE;
    count->pending.rounded = odds_sum_value(c.pending) / PMF_ONE;
    return odds_spend(job, work);
}

void ODDS_KERNEL(loot_lone_tails)(loot_lanes lanes, size_t rows, double rolls, double depth,
                                  double *done, double *pending) {
    /* This much deeper, and 2 more for each term, the terms cannot make up for miss^n. */
    static const double DEPTH_OF_TERMS = 110, MOST_VECTOR_DEPTH = 700;
    const odds_vector zero = odds_splat(0), one = odds_splat(1);
    for (size_t i = 0; i < rows; i += ODDS_LANES) {
        odds_vector exponent = odds_load(lanes.log_miss + i) * rolls,
                    terms = odds_load(lanes.terms + i);
        odds_vector term = one, sum = zero, odds = odds_load(lanes.odds + i);
        odds_vector deepest = depth + vector_choose(terms > 0, DEPTH_OF_TERMS + 2 * terms, zero);
        odds_bits matters = exponent > vector_at_least(-deepest, -MOST_VECTOR_DEPTH);
        for (int j = 1; vector_any(matters & (terms >= (double)j)); j++) {
            term *=
                vector_choose(matters & (terms >= (double)j), odds * ((rolls - (j - 1)) / j), zero);
            sum += term;
        }
        vector_growth none = vector_grow(vector_at_least(exponent, -MOST_VECTOR_DEPTH));
        odds_vector first =
            vector_choose(matters, odds_muladd(none.scale, none.rest, none.scale), zero);
        odds_store(
            done + i,
            vector_at_least(odds_muladd(-none.scale, none.rest, 1 - none.scale) - first * sum, 0));
        odds_store(pending + i, odds_muladd(first, sum, first));
    }
    /* Many chances just below 1e-300 add up to one above it. */
    for (size_t i = 0; i < rows && depth > MOST_VECTOR_DEPTH; i++) {
        if (pending[i] == 0 && lanes.log_miss[i] * rolls > -depth) {
            pending[i] = exp(lanes.log_miss[i] * rolls);
        }
    }
}
