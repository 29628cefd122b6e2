/* The distribution of a gain, and the sum of two independent gains. Every term is positive, so a
 * small chance keeps its digits. All chances are weights out of BELL_ONE. */
#ifndef LOOTODDS_CORE_FAMILY_SHARD_SPREAD_H
#define LOOTODDS_CORE_FAMILY_SHARD_SPREAD_H

#include "core/dist/bell.h"
#include "core/model/model.h"

/* The gains from `from` up to, but not including, `to`. */
typedef struct {
    double from, to;
} shard_window;

/* Place p is the gain low + p * step. Gains outside the window are kept only as two totals. */
typedef struct {
    double low, step;
    size_t count;
    double *weight;        /* owns all the memory; NULL in a spread that is not yet filled */
    double *below, *above; /* the sums on either side of every 2^`grain`th entry */
    int grain;
    uint32_t *place; /* of each entry, where most places are empty; else NULL: entry i is at i */
    shard_window window;
} shard_spread;

static inline size_t shard_spread_place(const shard_spread *spread, size_t entry) {
    return spread->place ? spread->place[entry] : entry;
}

static inline double shard_spread_gain(const shard_spread *spread, size_t entry) {
    return spread->low + spread->step * (double)(int64_t)shard_spread_place(spread, entry);
}

/* The first entry whose gain is at least `gain`, or `count`. */
static inline size_t shard_spread_find(const shard_spread *spread, double gain) {
    if (gain <= spread->low || spread->count == 0) {
        return 0;
    }
    if (gain > shard_spread_gain(spread, spread->count - 1)) {
        return spread->count;
    }
    double exact = (gain - spread->low) / spread->step;
    size_t place = (size_t)((int64_t)exact + ((double)(int64_t)exact < exact)), first = 0;
    if (!spread->place) {
        return place;
    }
    for (size_t left = spread->count; left > 1; left -= left / 2) {
        first += spread->place[first + left / 2 - 1] < place ? left / 2 : 0;
    }
    return first;
}

/* The weight of all before this entry, which may be `count`. */
static inline double shard_spread_below(const shard_spread *spread, size_t entry) {
    size_t mark = entry >> spread->grain;
    double sum = spread->below[mark];
    for (size_t i = mark << spread->grain; i < entry; i++) {
        sum += spread->weight[i];
    }
    return sum;
}

/* The weight of this entry and all after it. */
static inline double shard_spread_above(const shard_spread *spread, size_t entry) {
    size_t mark = (entry + ((size_t)1 << spread->grain) - 1) >> spread->grain;
    double sum = spread->above[mark];
    for (size_t i = entry; i < mark << spread->grain && i < spread->count; i++) {
        sum += spread->weight[i];
    }
    return sum;
}

/* `done` is the weight of `goal` or more. The goal is within the window, or at its end. */
static inline odds_tails shard_spread_tails(const shard_spread *spread, double goal) {
    size_t entry = shard_spread_find(spread, goal);
    return (odds_tails){shard_spread_above(spread, entry), shard_spread_below(spread, entry)};
}

/* Gives `spread` room for `count` weights, which the caller sets before it seals them. */
odds_status shard_spread_reserve(shard_spread *spread, odds_job *job, size_t count,
                                 bool with_places);
void shard_spread_seal(shard_spread *spread, double under, double over);

/* Where a spread is added up. Start it at {0}; it can be used again and again. */
typedef struct {
    double *weight;          /* of window.from, and on up by `step`; out of BELL_ONE squared */
    size_t room, first, end; /* only entries from `first` to before `end` are above 0 */
    shard_window window;
    double step;
    double under, over;
} shard_tally;

/* `window.from`, and every gain to be added, is a multiple of `step`. */
odds_status shard_tally_start(shard_tally *tally, odds_job *job, shard_window window, double step);

/* Adds `weight` times the distribution of the sum of two gains, leaving out at most `cut`. Neither
 * has any weight under its window, and what either has over it is over the tally's too. */
odds_status shard_tally_add(shard_tally *tally, odds_job *job, double weight,
                            const shard_spread *few, const shard_spread *many, double cut);

/* Leaves out at most `cut`. */
odds_status shard_tally_finish(const shard_tally *tally, odds_job *job, double cut,
                               shard_spread *out);

#endif
