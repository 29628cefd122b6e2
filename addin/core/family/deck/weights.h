/* Weights by number of cards: what the convolutions work on.
 *
 * Let each card be seen by itself, with one chance for all. The groups' counts X(i) are then
 * independent binomials, and given their total they are those of a hand (as Levin, 1981, has it for
 * the multinomial):
 *
 *     P(hand of n is within bounds) = P(all X(i) within bounds, sum X(i) = n) / P(sum X(i) = n),
 *
 * whatever the chance was. With it near n / deck nothing overflows, and nothing cancels. */
#ifndef LOOTODDS_CORE_FAMILY_DECK_WEIGHTS_H
#define LOOTODDS_CORE_FAMILY_DECK_WEIGHTS_H

#include "core/dist/pmf.h"
#include "core/family/deck/list.h"

/* A weight below `cut`, which is e^-depth of the whole, is dropped. */
typedef struct {
    double cut, depth;
} deck_precision;

/* Enough for a chance of 1e-300. */
#define DECK_FINE ((deck_precision){0x1p-720, 832})

/* From `least` to `most` of a pile's `cards` are seen. */
typedef struct {
    double cards, least, most;
    double hit, miss; /* the chance for each card, and 1 less that */
    deck_precision precision;
} deck_draw;

deck_draw deck_draw_of(double cards, double least, double most, deck_precision precision);

/* A row with no weights yet: the counts of `copies` cards that are not negligible. */
odds_pmf deck_likely_span(const deck_draw *draw, double copies);

/* Those of them that the rest of the pile can make up to the number seen. */
odds_pmf deck_fitting_span(const deck_draw *draw, double copies);

/* The work of one convolution that adds a group of `copies` to `cards` others. */
double deck_step_work(const deck_draw *draw, double cards, double copies);

/* Fills `out` with the binomial weights of `copies` cards, within `span`. */
odds_status deck_weigh(odds_job *job, const deck_draw *draw, double copies, odds_pmf span,
                       odds_pmf *out);

/* `rows` rows of zeros over `span`, end to end in the job's memory. */
odds_status deck_make_rows(odds_job *job, double rows, odds_pmf span, odds_pmf *first);

static inline odds_pmf deck_row_after(odds_pmf first, size_t rows) {
    return (odds_pmf){first.weight + rows * (size_t)first.count, first.first, first.count, 0};
}

/* pmf_lower, for that many rows. */
static inline void deck_lower(const deck_draw *draw, odds_pmf first, size_t rows) {
    first.count *= (int64_t)rows;
    pmf_lower(first, draw->precision.cut);
}

#endif
