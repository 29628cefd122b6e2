/* The distribution after very many pulls of a short curve, by binary powering.
 *
 * A place is a state and an age. The rules do not depend on the wins so far, so n pulls are a
 * matrix M_n(u) over places alone, whose entries are polynomials in u, the mark of a win:
 *
 *     M_(a + b)(u) = M_a(u) M_b(u), cut off below u^copies.
 *
 * That is `copies` times quicker than numeric/matrix_power.h on a chain of places and wins. As
 * there, no term is negative, and each row is scaled back to its sum. */
#ifndef LOOTODDS_CORE_FAMILY_PITY_POWERS_H
#define LOOTODDS_CORE_FAMILY_PITY_POWERS_H

#include "core/base/kernel.h"
#include "core/family/pity/banner.h"
#include "core/numeric/scaled.h"

/* Sums are made this many at a time, and so many zeros lie on either side of each row of M. */
enum { PITY_BLOCK = 4 * ODDS_MAX_LANES };

/* M_n. A row of players is indexed by wins * places + place. Chances are times ODDS_ONE. */
typedef struct {
    double *rows;   /* by place: where its players go */
    double *passes; /* [k * places + place]: their chance of more than k wins */
} pity_power;

/* Start it at {0}. */
typedef struct {
    size_t places, layers, stride; /* the last is from one of a power's rows to the next */
    pity_power *square;            /* [k] is M_(2^k) */
    int squares;
    double *row, *spare; /* the players being followed, and scratch */
} pity_powers;

/* The work of moving one row on by a power. */
double pity_row_work(const pity_banner *banner);

/* The work of so many products of two powers; INFINITY if they would not fit in memory. */
double pity_products_work(const pity_banner *banner, double count);

/* The chances of `wins` wins, and of fewer. */
odds_status pity_tails_by_powers(pity_powers *powers, const pity_banner *banner, odds_job *job,
                                 double pulls, double wins, odds_tails *out);

/* Makes `square[k]` the power for 2^k batches, for k below `count`, and puts `row` at the start. */
odds_status pity_batch_powers(pity_powers *powers, const pity_banner *banner, odds_job *job,
                              int count);

/* Moves on the players of `row` who are short of `need` wins, and returns the chance that they get
 * them. The caller pays. */
double pity_advance(pity_powers *powers, const odds_job *job, int k, size_t need);

/* Sets the first `count` of `out` to those of `row` times M, and may write a block past them. */
ODDS_DECLARE_KERNEL(void, pity_row_times,
                    (const pity_powers *powers, const double *row, const pity_power *power,
                     size_t count, double *out));

#endif
