#include "core/family/loot/tally.h"

#include "core/numeric/vector_math.h"

#include <math.h>

static const double WORK_PER_ROW = 6, WORK_PER_ENTRY = 0.25, WORK_PER_FACTOR = 1.5;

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

/* A table of one entry, just short of the goal, is a plain product. So is every whole set. */
static void multiply_rows(loot_tally *tally, const double *adds, const double *stays, size_t rows) {
    double entry = tally->at[tally->low];
    for (size_t i = 0; i < rows && entry >= tally->least;) {
        size_t end = rows - i < ROWS_PER_PLAIN_SUM ? rows : i + ROWS_PER_PLAIN_SUM;
        double reached = 0, surplus = 0;
        for (; i < end; i++) {
            reached += entry * adds[i];
            entry *= stays[i];
            surplus += surplus_of(adds[i], stays[i]);
        }
        odds_sum_add(&tally->reached, reached * (1 - tally->surplus));
        tally->surplus += surplus;
    }
    tally->at[tally->low] = entry;
    tally_trim(tally);
}

bool ODDS_KERNEL(loot_tally_rows)(odds_job *job, loot_tally *tally, const double *adds,
                                  const double *stays, size_t rows) {
    loot_tally t = *tally;
    size_t i = 0;
    for (; i < rows && t.low < t.end && t.low + 1 < t.goal; i++) {
        if (adds[i] == 0) {
            continue;
        }
        double drag = tally_drag(adds[i] < stays[i] ? adds[i] : stays[i]);
        double entries = (double)(int64_t)(t.end - t.low);
        if (!odds_spend(job, WORK_PER_ROW + WORK_PER_ENTRY * entries * drag)) {
            return false;
        }
        spread_entries(t.at + t.low, t.end++ - t.low, adds[i], stays[i]);
        t.surplus += surplus_of(adds[i], stays[i]);
        tally_trim(&t);
    }
    if (t.low < t.end && i < rows) {
        if (!odds_spend(job, WORK_PER_FACTOR * (double)(int64_t)(rows - i))) {
            return false;
        }
        multiply_rows(&t, adds + i, stays + i, rows - i);
    }
    *tally = t;
    return true;
}

void ODDS_KERNEL(loot_single_tails)(const double *log_miss, size_t rows, double rolls,
                                    double faintest, double *done, double *pending) {
    static const double LEAST_VECTOR_EXPONENT = -700;
    double least = -faintest > LEAST_VECTOR_EXPONENT ? -faintest : LEAST_VECTOR_EXPONENT;
    for (size_t i = 0; i < rows; i += ODDS_LANES) {
        odds_vector exponent = odds_load(log_miss + i) * rolls;
        vector_growth none = vector_grow(vector_at_least(exponent, least));
        odds_store(done + i, odds_muladd(-none.scale, none.rest, 1 - none.scale));
        odds_store(pending + i,
                   vector_choose(exponent > least, odds_muladd(none.scale, none.rest, none.scale),
                                 odds_splat(0)));
    }
    /* Many chances just below 1e-300 add up to one above it. */
    for (size_t i = 0; i < rows && -faintest < least; i++) {
        if (pending[i] == 0 && log_miss[i] * rolls > -faintest) {
            pending[i] = exp(log_miss[i] * rolls);
        }
    }
}
