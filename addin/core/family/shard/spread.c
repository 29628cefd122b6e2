#include "core/family/shard/spread.h"

#include "core/family/shard/kernels.h"

#include <math.h>
#include <string.h>

static const double WORK_PER_SPREAD = 60, WORK_PER_ENTRY = 4, WORK_PER_PLACE = 1.5,
                    WORK_PER_PAIR = 15;
static const double WORK_PER_SHIFT = 10, WORK_PER_NEIGHBOUR = 0.25, WORK_PER_SCATTERED = 1;

/* Long spreads take most of the memory, so they keep only every eighth running sum. */
enum { LONG_SPREAD = 512, LONG_GRAIN = 3 };

/* Below this share of places in use, a list of them is smaller and quicker than the empty ones. */
static const double SPARSE_SHARE = 0.3;

odds_status shard_spread_reserve(shard_spread *spread, odds_job *job, size_t count,
                                 bool with_places) {
    if (!odds_spend(job, WORK_PER_SPREAD + WORK_PER_ENTRY * (double)count)) {
        return ODDS_TOO_MUCH_WORK;
    }
    int grain = count > LONG_SPREAD ? LONG_GRAIN : 0;
    size_t sums = (count >> grain) + 2, weights = count + 2 * sums;
    size_t room = weights + (with_places ? (count + 1) / 2 : 0);
    double *weight = odds_resize(job, spread->weight, room, sizeof *weight);
    if (!weight) {
        return ODDS_NO_MEMORY;
    }
    spread->count = count;
    spread->weight = weight;
    spread->below = weight + count;
    spread->above = weight + count + sums;
    spread->grain = grain;
    spread->place = with_places ? (uint32_t *)(weight + weights) : NULL;
    return ODDS_OK;
}

void shard_spread_seal(shard_spread *spread, double under, double over) {
    size_t count = spread->count, marks = (count >> spread->grain) + 1;
    for (size_t mark = 0; mark < marks; mark++) {
        size_t first = mark << spread->grain, end = (mark + 1) << spread->grain;
        double between = 0;
        for (size_t i = first; i < end && i < count; i++) {
            between += spread->weight[i];
        }
        spread->below[mark] = under;
        spread->above[mark] = between;
        under += between;
    }
    spread->above[marks] = over;
    for (size_t mark = marks; mark-- > 0;) {
        spread->above[mark] += spread->above[mark + 1];
    }
}

odds_status shard_tally_start(shard_tally *tally, odds_job *job, shard_window window, double step) {
    if (tally->first < tally->end) {
        memset(tally->weight + tally->first, 0, (tally->end - tally->first) * sizeof(double));
    }
    *tally = (shard_tally){tally->weight, tally->room, .first = SIZE_MAX, .window = window,
                           .step = step};
    double entries = ceil((window.to - window.from) / step);
    if (entries > (double)tally->room) {
        double *weight = entries < (double)ODDS_MEMORY_LIMIT
                             ? odds_resize(job, tally->weight, (size_t)entries, sizeof *weight)
                             : NULL;
        if (!weight) {
            return ODDS_NO_MEMORY;
        }
        tally->weight = weight;
        tally->room = (size_t)entries;
    }
    return ODDS_OK;
}

/* Adds the entries from `first` to before `last`, with `shift` more gain. Returns the work. */
static double add_run(shard_tally *tally, const odds_job *job, double scale, double shift,
                      const shard_spread *from, size_t first, size_t last) {
    double gain = shift + shard_spread_gain(from, first);
    size_t count = last - first, origin = shard_spread_place(from, first);
    size_t start = (size_t)(int64_t)((gain - tally->window.from) / tally->step);
    size_t stride = count > 1 ? (size_t)(int64_t)(from->step / tally->step) : 1;
    size_t end = start + (shard_spread_place(from, last - 1) - origin) * stride + 1;
    tally->first = start < tally->first ? start : tally->first;
    tally->end = end > tally->end ? end : tally->end;
    double *to = tally->weight + start;
    if (stride == 1 && !from->place) {
        ODDS_PICK(job, shard_add_multiple)(to, scale, from->weight + first, count);
        return WORK_PER_SHIFT + WORK_PER_NEIGHBOUR * (double)count;
    }
    for (size_t i = first; i < last; i++) {
        to[(shard_spread_place(from, i) - origin) * stride] += scale * from->weight[i];
    }
    return WORK_PER_SHIFT + WORK_PER_SCATTERED * (double)count;
}

odds_status shard_tally_add(shard_tally *tally, odds_job *job, double weight,
                            const shard_spread *few, const shard_spread *many, double cut) {
    /* Before `start` every sum is under the window, and from `end` on every sum is over it. */
    shard_window window = tally->window;
    double most = many->count > 0 ? shard_spread_gain(many, many->count - 1) : many->low;
    size_t start = shard_spread_find(few, window.from - most);
    size_t end = shard_spread_find(few, window.to - many->low);
    double short_of = weight * shard_spread_below(few, start) / BELL_ONE;
    double under = start > 0 ? short_of * shard_spread_below(many, many->count) : 0;
    double over =
        short_of * shard_spread_above(many, many->count) + weight * shard_spread_above(few, end);

    double work = WORK_PER_PAIR, least_scale = cut / (double)(int64_t)(few->count + 1);
    for (size_t i = start; i < end && work <= job->work_left; i++) {
        double scale = weight * few->weight[i] / BELL_ONE;
        work++;
        if (scale < least_scale) {
            continue;
        }
        double shift = shard_spread_gain(few, i);
        size_t first = shard_spread_find(many, window.from - shift);
        size_t last = window.to > window.from ? shard_spread_find(many, window.to - shift) : first;
        under += scale * shard_spread_below(many, first);
        over += scale * shard_spread_above(many, last);
        work += WORK_PER_SHIFT;
        if (first < last) {
            work += add_run(tally, job, scale, shift, many, first, last);
        }
    }
    tally->under += under;
    tally->over += over;
    return odds_spend(job, work) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

odds_status shard_tally_finish(const shard_tally *tally, odds_job *job, double cut,
                               shard_spread *out) {
    size_t end = tally->end, first = tally->first < end ? tally->first : end;
    if (!odds_spend(job, WORK_PER_PLACE * (double)(end - first))) {
        return ODDS_TOO_MUCH_WORK;
    }
    double least = cut * BELL_ONE / (double)(end - first + 1);
    while (first < end && tally->weight[first] < least) {
        first++;
    }
    while (first < end && tally->weight[end - 1] < least) {
        end--;
    }
    size_t used = 0;
    for (size_t i = first; i < end; i++) {
        used += tally->weight[i] >= least;
    }
    bool is_sparse = (double)used < SPARSE_SHARE * (double)(end - first);
    odds_status status = shard_spread_reserve(out, job, is_sparse ? used : end - first, is_sparse);
    if (status != ODDS_OK) {
        return status;
    }
    for (size_t i = first, entry = 0; i < end; i++) {
        if (!is_sparse) {
            out->weight[entry++] = tally->weight[i] < least ? 0 : tally->weight[i] / BELL_ONE;
        } else if (tally->weight[i] >= least) {
            out->place[entry] = (uint32_t)(i - first);
            out->weight[entry++] = tally->weight[i] / BELL_ONE;
        }
    }
    out->window = tally->window;
    out->step = tally->step;
    out->low = first < end ? tally->window.from + tally->step * (double)first : tally->window.to;
    shard_spread_seal(out, tally->under / BELL_ONE, tally->over / BELL_ONE);
    return ODDS_OK;
}
