/* The players who are in a state, by the step at which they came. They wait `delay` steps.
 *
 * A queue grows only once someone is in it, and only as the walk goes on, so a cost beyond the
 * budget takes no more memory than the budget does. Full-grown, it becomes a ring. A tape
 * instead keeps its first arrivals alone, and plays them once. */
#ifndef LOOTODDS_CORE_CHAIN_QUEUE_H
#define LOOTODDS_CORE_CHAIN_QUEUE_H

#include "core/base/job.h"
#include "core/chain/walk_kernel.h"
#include "core/numeric/sum.h"

/* `slot` opens with a copy of the ring's last batch, so that no batch is read in two pieces. The
 * sizes leave that copy out, and are whole batches. */
typedef struct {
    chain_share *slot;
    size_t delay, at, room, length;
    size_t tape; /* the slots kept, before a batch of no one and a batch of scratch; or 0 */
    bool is_used, is_ring;
} chain_queue;

/* A batch's arrivals must not overwrite those who leave in it, unless the copy still has them. */
static inline chain_queue chain_queue_for(size_t delay) {
    size_t batches = delay <= CHAIN_BATCH ? 1 : (delay - 1) / CHAIN_BATCH + 2;
    return (chain_queue){.delay = delay, .length = batches * CHAIN_BATCH};
}

static inline void chain_queue_make_tape(chain_queue *q, size_t slots) {
    q->tape = (slots / CHAIN_BATCH + 1) * CHAIN_BATCH;
    q->length = q->tape + 2 * (size_t)CHAIN_BATCH;
}

/* Called when `at` has reached `room`. */
static inline bool chain_queue_grow(chain_queue *q, odds_job *job) {
    size_t room = q->room + (q->room / CHAIN_BATCH / 4 + 1) * CHAIN_BATCH;
    room = room < (q->tape > 0 ? q->tape : q->length) ? room : q->length;
    chain_share *slot = odds_resize(job, q->slot, CHAIN_BATCH + room, sizeof *slot);
    if (slot) {
        q->slot = slot;
        q->room = room;
    }
    return slot != NULL;
}

static inline chain_share *chain_queue_arriving(const chain_queue *q) {
    return q->slot + CHAIN_BATCH +
           (q->tape > 0 && q->at >= q->tape ? q->tape + CHAIN_BATCH : q->at);
}

static inline const chain_share *chain_queue_leaving(const chain_queue *q) {
    if (q->delay <= CHAIN_BATCH + q->at) {
        bool is_played_out = q->tape > 0 && q->at >= q->tape + q->delay;
        return is_played_out ? CHAIN_NOBODY : q->slot + (CHAIN_BATCH + q->at - q->delay);
    }
    return q->is_ring ? chain_queue_arriving(q) + (q->length - q->delay) : CHAIN_NOBODY;
}

/* Those who leave next are at most this far past those who arrive. */
enum { CHAIN_LOOK_AHEAD = 3 * CHAIN_BATCH };

/* Moves past the batch that has just arrived. */
static inline void chain_queue_turn(chain_queue *q) {
    for (size_t step = 0; step < CHAIN_BATCH && !q->is_used; step++) {
        q->is_used = chain_queue_arriving(q)[step].head > 0;
    }
    q->at += q->is_used ? CHAIN_BATCH : 0;
    if (q->at == q->length && q->tape == 0) {
        memcpy(q->slot, q->slot + q->length, CHAIN_BATCH * sizeof *q->slot);
        q->at = 0;
        q->is_ring = true;
    }
    /* There are too many queues for the processor to see where each is going. */
    if (q->at + CHAIN_LOOK_AHEAD + CHAIN_BATCH <= q->room) {
        const chain_share *soon = q->slot + CHAIN_BATCH + q->at + CHAIN_LOOK_AHEAD;
        __builtin_prefetch(soon);
        __builtin_prefetch(soon + CHAIN_BATCH / 2);
    }
}

/* A few are summed plainly, which loses an ulp or two of a sum of positive terms. */
static inline void chain_add_shares(odds_sum *sum, const chain_share *share, size_t count) {
    for (size_t begin = 0; begin < count; begin += CHAIN_BATCH) {
        size_t end = begin + CHAIN_BATCH < count ? begin + CHAIN_BATCH : count;
        chain_share few = {0};
        for (size_t i = begin; i < end; i++) {
            few.head += share[i].head;
            few.rest += share[i].rest;
        }
        odds_sum_add(sum, few.head + few.rest);
    }
}

static inline void chain_queue_add_waiting(const chain_queue *q, odds_sum *sum) {
    size_t this_lap = q->at < q->delay ? q->at : q->delay, last_lap = q->delay - this_lap;
    chain_add_shares(sum, chain_queue_arriving(q) - this_lap, this_lap);
    if (q->is_ring) {
        chain_add_shares(sum, q->slot + CHAIN_BATCH + q->length - last_lap, last_lap);
    }
}

#endif
