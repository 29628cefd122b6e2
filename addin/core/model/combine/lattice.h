/* A distribution on evenly spaced points, with its masses and both tails, grown on demand.
 *
 * A model gives tails alone. Each mass is a difference of the smaller tail, so it may lose digits;
 * but in a sum over masses the errors cancel again (Abel's summation by parts), and a tail of the
 * result is as accurate, relatively, as the tails that went in. */
#ifndef LOOTODDS_CORE_MODEL_COMBINE_LATTICE_H
#define LOOTODDS_CORE_MODEL_COMBINE_LATTICE_H

#include "core/dist/pmf.h"
#include "core/model/model.h"

enum { LATTICE_MAX_POINTS = 1 << 21 };

/* Point i is origin + i * step. Start one that is not a model's at {.origin, .step}. */
typedef struct {
    odds_model *model;
    double origin, step;
    odds_pmf mass; /* out of PMF_ONE, from point 0 */
    odds_tails *tails;
    double end;       /* the points that make it complete, where they have been looked for; or 0 */
    bool is_complete; /* what lies past the last point is too little to matter */
} odds_lattice;

/* `step` divides every T of the model. Nothing is filled yet. */
odds_lattice lattice_of(odds_model *model, double step);

/* How many of the points are at most `tries`. */
double lattice_points_to(const odds_lattice *lattice, double tries);

/* Sets `end`, if a model's tails settle within `points`. Long lattices do so by themselves. */
void lattice_look_for_end(odds_lattice *lattice, odds_job *job, double points);

/* How many of its first `points` a model's lattice is likely to need, at little cost. */
double lattice_span(odds_lattice *lattice, odds_job *job, double points);

/* Fills a model's lattice to at least `points`, or until it is complete. */
odds_status lattice_fill(odds_lattice *lattice, odds_job *job, double points);

/* For a lattice that is worked out from others: lengthens it with masses of 0. Once they are in,
 * and the last point's `pending` is known, lattice_add_up gives the tails. */
odds_status lattice_lengthen(odds_lattice *lattice, odds_job *job, double points);
void lattice_add_up(odds_lattice *lattice, int64_t from, double last_pending);

/* The larger tail from the smaller, which has the digits. */
static inline odds_tails lattice_settle(odds_tails tails) {
    return tails.done < tails.pending ? (odds_tails){tails.done, 1 - tails.done}
                                      : (odds_tails){1 - tails.pending, tails.pending};
}

/* At any point that is filled, before the first, or past the last of a complete lattice. */
static inline odds_tails lattice_tails(const odds_lattice *lattice, double point) {
    double last = (double)lattice->mass.count - 1;
    return point < 0 ? (odds_tails){0, 1} : lattice->tails[(size_t)(point < last ? point : last)];
}

/* The sum over k of weight[k] times the tails at `point` - k, for k up to `point`. The weights are
 * out of PMF_ONE, and the result is out of 1. */
odds_status lattice_mix_tails(const odds_lattice *lattice, odds_job *job, odds_pmf weights,
                              double point, odds_tails *out);

/* Whether the caller is about to ask for so many tails that a whole curve is quicker. */
bool lattice_is_wanted(const odds_job *job, double tries, double points);

#endif
