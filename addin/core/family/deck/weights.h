/* Weights by number of cards: what the convolutions work on.
 *
 * Let each card be seen by itself, with one chance for all. The groups' counts are then independent
 * binomials, and given their total they are those of a hand of that size, whatever the chance was.
 * So the chance of a hand is its share of a convolution at that total. With the chance near
 * seen / deck nothing overflows, and since every term is positive nothing cancels. */
#ifndef LOOTODDS_CORE_FAMILY_DECK_WEIGHTS_H
#define LOOTODDS_CORE_FAMILY_DECK_WEIGHTS_H

#include "core/base/kernel.h"
#include "core/family/deck/deck.h"

/* Weights sum to DECK_LIFT rather than 1, so that those behind a chance of 1e-300 are normal
 * numbers. One below DECK_NEGLIGIBLE, which is 1e-361 of the sum, is dropped. */
#define DECK_LIFT 0x1p500
#define DECK_NEGLIGIBLE 0x1p-700

/* `count` numbers of cards in a row. */
typedef struct {
    int64_t first, count;
} deck_span;

typedef struct {
    double *weight; /* of span.first cards, span.first + 1, ... */
    deck_span span;
} deck_row;

/* From `least` to `most` of a pile's `cards` are seen. */
typedef struct {
    double cards, least, most;
    double hit, miss, odds; /* the chance for each card, 1 less that, and their ratio */
} deck_draw;

deck_draw deck_draw_of(double cards, double least, double most);

/* The counts of `copies` cards whose binomial weights are not negligible. */
deck_span deck_likely_span(const deck_draw *draw, double copies);

/* Those of them that the rest of the pile can make up to the number seen. */
deck_span deck_fitting_span(const deck_draw *draw, double copies);

/* The binomial weights of `copies` cards over `span`, in the job's memory. */
odds_status deck_weigh(odds_job *job, const deck_draw *draw, double copies, deck_span span,
                       deck_row *out);

/* `rows` rows of zeros over `span`, end to end in the job's memory. */
odds_status deck_make_rows(odds_job *job, double rows, deck_span span, deck_row *first);

static inline deck_row deck_row_after(deck_row first, size_t rows) {
    return (deck_row){first.weight + rows * (size_t)first.span.count, first.span};
}

/* The part of a row from `low` to `high` cards, which may be empty. */
deck_row deck_part(deck_row row, double low, double high);

/* A row without the zeros at its ends. */
deck_row deck_trim(deck_row row);

/* Adds the convolution of two rows to `sum`, as far as that reaches. False if out of work. */
bool deck_add_product(odds_job *job, deck_row sum, deck_row one, deck_row other);

/* A product has been lifted twice. This takes one lift off `rows` rows. */
void deck_lower(deck_row first, size_t rows);

/* The loop of deck_add_product, which is quickest with the longer row as `one`. */
ODDS_DECLARE_KERNEL(void, deck_convolve,
                    (const deck_row *sum, const deck_row *one, const deck_row *other));

#endif
