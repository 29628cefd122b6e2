/* The distribution of a gain on a lattice, and mixtures of sums of two independent gains. All
 * chances are weights out of PMF_ONE. */
#ifndef LOOTODDS_CORE_FAMILY_SHARD_GAIN_PMF_H
#define LOOTODDS_CORE_FAMILY_SHARD_GAIN_PMF_H

#include "core/dist/pmf.h"

/* The gains from `from` up to, but not including, `to`. */
typedef struct {
    double from, to;
} shard_window;

/* Place p is the gain low + p * step. Gains outside the window count only in the tails. */
typedef struct {
    odds_pmf pmf;
    uint32_t *place; /* of each entry, where most places are empty; else NULL: entry i is at i */
    double low, step;
    shard_window window;

    /* The entries are in blocks of 2^`grain`. For i up to `median`, tail[i] is the weight before
     * block i, and then that from it on. */
    double *tail;
    int64_t median;
    int grain;
    bool is_tails_only; /* set before it is filled, to keep no weights */
} shard_gain_pmf;

/* Keeps a copy of `weights`, each at its place. `over` is what lies past them. */
odds_status shard_gain_fill(shard_gain_pmf *gain, odds_job *job, odds_pmf weights, double over);

static inline int64_t shard_entries_before(const shard_gain_pmf *gain, int64_t place) {
    int64_t count = gain->pmf.count, before = 0;
    if (!gain->place || place <= 0) {
        return place < 0 ? 0 : place < count ? place : count;
    }
    for (int64_t left = count + 1; left > 1; left -= left / 2) {
        before += gain->place[before + left / 2 - 1] < place ? left / 2 : 0;
    }
    return before;
}

/* How many entries fall short of `goal`. */
static inline int64_t shard_entries_below(const shard_gain_pmf *gain, double goal) {
    double exact = (goal - gain->low) / gain->step;
    exact = exact < 0 ? 0 : exact < UINT32_MAX ? exact : UINT32_MAX;
    return shard_entries_before(gain, (int64_t)exact + ((double)(int64_t)exact < exact));
}

odds_tails shard_tails_within_block(const shard_gain_pmf *gain, int64_t entry);

/* `done` is the weight from this entry on. Only the larger tail is found by subtraction. */
static inline odds_tails shard_tails_at(const shard_gain_pmf *gain, int64_t entry) {
    int64_t block = entry >> gain->grain;
    if (block << gain->grain != entry) {
        return shard_tails_within_block(gain, entry);
    }
    double tail = gain->tail[block];
    return block <= gain->median ? (odds_tails){PMF_ONE - tail, tail}
                                 : (odds_tails){tail, PMF_ONE - tail};
}

/* Where a mixture is added up, out of PMF_ONE squared. It is kept in polyphase order: place p is
 * in row p % phases, so that gains `phases` places apart are neighbours, and are added as vectors.
 */
typedef struct {
    double step, many_step; /* set once: of the mixture, and of each `many` that is added to it */
    shard_window window;
    double low; /* place p is the gain low + p * step */
    int64_t places, phases, row_length;
    int64_t spacing; /* of the places of a `many`, in columns: above 1 only with a single phase */
    odds_pmf rows, in_order;
    int64_t first, end; /* only the places from `first` to before `end` are above 0 */
    double under, over;
} shard_mixture;

odds_status shard_mixture_start(shard_mixture *mixture, odds_job *job, shard_window window);

/* Adds `weight` times the distribution of the sum of two gains, leaving out at most `cut`. Their
 * windows start at 0 and reach as far as the mixture's. False if out of work. */
bool shard_mixture_add(shard_mixture *mixture, odds_job *job, double weight,
                       const shard_gain_pmf *few, const shard_gain_pmf *many, double cut);

/* Leaves out at most `cut`, and leaves the mixture empty. */
odds_status shard_mixture_finish(shard_mixture *mixture, odds_job *job, double cut,
                                 shard_gain_pmf *out);

#endif
