/* The players who are in a state, by the step at which they came. They wait `delay` steps.
 *
 * A line grows only once someone is in it, and only as the walk goes on, so a cost beyond the
 * budget takes no more memory than the budget does. Full-grown, it becomes a ring. A tape
 * instead keeps its first arrivals alone, and plays them once. */
#ifndef LOOTODDS_CORE_CHAIN_DELAY_LINE_H
#define LOOTODDS_CORE_CHAIN_DELAY_LINE_H

#include "core/chain/walk_kernel.h"
#include "core/numeric/sum.h"

/* Each part opens with a copy of the ring's last span, so that none is read in two pieces. The
 * sizes leave that copy out, and are whole spans. */
typedef struct {
    double *part[CHAIN_PARTS];
    size_t span, delay, at, room, length;
    size_t tape; /* the slots kept, before a span of no one and a span of scratch; or 0 */
    bool is_used, is_ring;
} delay_line;

static const double CHAIN_NOBODY[CHAIN_LONGEST_SPAN];

/* A long span saves time on each line, and takes two spans of memory for it. So many lines have it
 * only where they leave room. */
static inline size_t chain_span_of(const chain_paid *chain) {
    enum { FEW_LINES = 250, MOST_LINES = 10000, ROOMY_SLOTS = 4000000 };
    double slots = 0;
    for (size_t state = 0; state < chain->states; state++) {
        slots += chain_slots_of(chain, state);
    }
    bool has_room =
        chain->states <= FEW_LINES || (chain->states <= MOST_LINES && slots <= ROOMY_SLOTS);
    return has_room ? CHAIN_LONGEST_SPAN : CHAIN_BATCH;
}

/* A span's arrivals must not overwrite those who leave in it, unless the copy still has them. With
 * fewer `slots` than the delay it is a tape. */
static inline delay_line line_for(size_t span, size_t delay, size_t slots) {
    size_t tape = slots < delay ? (slots / span + 1) * span : 0;
    size_t spans = tape > 0 ? tape / span + 2 : delay <= span ? 1 : (delay - 1) / span + 2;
    return (delay_line){.span = span, .delay = delay, .length = spans * span, .tape = tape};
}

/* Called when `at` has reached `room`. */
static inline bool line_grow(delay_line *line, odds_job *job) {
    size_t room = line->room + (line->room / line->span / 4 + 1) * line->span;
    room = room < (line->tape > 0 ? line->tape : line->length) ? room : line->length;
    for (int p = 0; p < CHAIN_PARTS; p++) {
        double *part = odds_resize(job, line->part[p], line->span + room, sizeof *part);
        if (!part) {
            return false;
        }
        line->part[p] = part;
    }
    line->room = room;
    return true;
}

static inline double *line_arriving(const delay_line *line, int p) {
    bool is_full = line->tape > 0 && line->at >= line->tape;
    return line->part[p] + line->span + (is_full ? line->tape + line->span : line->at);
}

static inline const double *line_leaving(const delay_line *line, int p) {
    if (line->delay <= line->span + line->at) {
        bool is_played_out = line->tape > 0 && line->at >= line->tape + line->delay;
        return is_played_out ? CHAIN_NOBODY : line->part[p] + (line->span + line->at - line->delay);
    }
    return line->is_ring ? line_arriving(line, p) + (line->length - line->delay) : CHAIN_NOBODY;
}

/* Moves past the span that has just arrived. A plain walk has only the first of the `parts`. */
static inline void line_turn(delay_line *line, int parts) {
    for (size_t step = 0; step < line->span && !line->is_used; step++) {
        line->is_used = line_arriving(line, CHAIN_HEAD)[step] > 0;
    }
    line->at += line->is_used ? line->span : 0;
    if (line->at == line->length && line->tape == 0) {
        size_t unread = line->delay < line->span ? line->span - line->delay : 0;
        for (int p = 0; p < parts; p++) {
            for (size_t i = unread / CHAIN_BATCH * CHAIN_BATCH; i < line->span; i += CHAIN_BATCH) {
                memcpy(line->part[p] + i, line->part[p] + line->length + i,
                       CHAIN_BATCH * sizeof(double));
            }
        }
        line->at = 0;
        line->is_ring = true;
    }
}

/* Rounds each number to its head, for a walk that turns plain. */
static inline void line_fold(delay_line *line) {
    for (size_t i = 0; line->room > 0 && i < line->span + line->room; i++) {
        line->part[CHAIN_HEAD][i] += line->part[CHAIN_REST][i];
        line->part[CHAIN_REST][i] = 0;
    }
}

/* A batch is summed plainly, which loses an ulp or two of a sum of positive terms. */
static inline void chain_add_up(odds_sum *sum, const double *head, const double *rest,
                                size_t count) {
    for (size_t begin = 0; begin < count; begin += CHAIN_BATCH) {
        double few = 0;
        for (size_t i = begin; i < begin + CHAIN_BATCH && i < count; i++) {
            few += head[i] + rest[i];
        }
        odds_sum_add(sum, few);
    }
}

/* Not for a tape. */
static inline double line_waiting(const delay_line *line) {
    const double *head = line->part[CHAIN_HEAD] + line->span,
                 *rest = line->part[CHAIN_REST] + line->span;
    size_t this_lap = line->at < line->delay ? line->at : line->delay;
    size_t last_lap = line->is_ring ? line->delay - this_lap : 0,
           end = line->is_ring ? line->length : 0;
    odds_sum sum = {0};
    chain_add_up(&sum, head + line->at - this_lap, rest + line->at - this_lap, this_lap);
    chain_add_up(&sum, head + end - last_lap, rest + end - last_lap, last_lap);
    return odds_sum_value(sum);
}

#endif
