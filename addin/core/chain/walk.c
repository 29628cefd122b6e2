/* Players who reach a state wait in its queue for as many steps as it costs, and are then shared
 * among its legs. */
#include "core/chain/walk.h"

#include "core/chain/queue.h"
#include "core/model/curve.h"

/* For each step. A state or a leg is dearer where it is taken step by step. */
static const double WORK_PER_STEP = 15, WORK_PER_STATE = 0.9, WORK_PER_LEG = 0.4,
                    WORK_PER_QUICK_STATE = 3, WORK_PER_QUICK_LEG = 1.4;
static const double WORK_PER_SLOT = 0.7;

/* Queues and legs of more bytes than this no longer fit the processor's cache. */
static const double CACHED_BYTES = 2e6, UNCACHED_SLOWDOWN = 1.5;

/* A leg this unlikely can make denormal products. */
static const double FAINT = 0x1p-700, WORK_PER_FAINT_LEG = 50;

/* Those still playing are counted at the end of a stretch. It is at least a sixteenth of the walk
 * so far: long enough for the count to cost little, and overshooting the question by little. */
static const double LEAST_STRETCH = 1.0 / 16;

static const chain_share START[CHAIN_BATCH] = {{CHAIN_EVERYONE, 0}};

/* The targets of `flows` are the states, done and stuck; its sources are the states and the start.
 */
struct chain_walk {
    size_t states, echoes;
    chain_queue *queue;
    chain_flows flows;
    chain_share finishing[CHAIN_BATCH], sticking[CHAIN_BATCH];
    bool needs_room;
    size_t walked; /* points past `curve.count` hold the step's arrivals in `pending` */
    odds_curve curve;
    odds_sum done, stuck;
    double step_work;
};

static inline void point_at_queue(chain_walk *walk, size_t state) {
    walk->flows.arriving[state] = chain_queue_arriving(&walk->queue[state]);
    walk->flows.leaving[state] = chain_queue_leaving(&walk->queue[state]);
}

static bool grow_queues(chain_walk *walk, odds_job *job) {
    for (size_t state = 0; state < walk->states; state++) {
        chain_queue *q = &walk->queue[state];
        if (q->at == q->room) {
            if (!chain_queue_grow(q, job)) {
                return false;
            }
            point_at_queue(walk, state);
        }
    }
    walk->needs_room = false;
    return true;
}

static void take_batch(chain_walk *walk, const odds_job *job) {
    walk->flows.leaving[walk->states] = walk->walked == 0 ? START : CHAIN_NOBODY;
    ODDS_PICK(job, chain_flow)(&walk->flows);
    for (size_t state = 0; state < walk->states; state++) {
        chain_queue *q = &walk->queue[state];
        chain_queue_turn(q);
        walk->needs_room |= q->at == q->room;
        point_at_queue(walk, state);
    }
    odds_sum done = walk->done;
    for (size_t step = 0; step < CHAIN_BATCH; step++) {
        double finishing = walk->finishing[step].head + walk->finishing[step].rest;
        odds_sum_add(&done, finishing);
        walk->curve.at[walk->walked++] =
            (odds_tails){odds_sum_value(done) / CHAIN_EVERYONE, finishing};
    }
    walk->done = done;
    chain_add_shares(&walk->stuck, walk->sticking, CHAIN_BATCH);
}

/* The upper tail is those still playing now, plus the later arrivals: never 1 minus the lower. */
static odds_status close_stretch(chain_walk *walk, odds_job *job) {
    odds_sum pending = walk->stuck;
    for (size_t state = 0; state < walk->states - walk->echoes; state++) {
        if (!odds_spend(job, WORK_PER_SLOT * (double)walk->queue[state].room)) {
            return ODDS_TOO_MUCH_WORK;
        }
        chain_queue_add_waiting(&walk->queue[state], &pending);
    }
    for (size_t t = walk->walked; t-- > walk->curve.count;) {
        double finishing = walk->curve.at[t].pending;
        walk->curve.at[t].pending = odds_sum_value(pending) / CHAIN_EVERYONE;
        odds_sum_add(&pending, finishing);
    }
    walk->curve.count = walk->walked;
    return ODDS_OK;
}

/* How long the curve is once a stretch has taken it past `steps`. */
static double end_of_stretch(const chain_walk *walk, double steps) {
    double last = walk ? fmax(steps, (double)walk->walked * (1 + LEAST_STRETCH)) : steps;
    return fmin(CHAIN_BATCH * (floor(last / CHAIN_BATCH) + 1), ODDS_CURVE_LIMIT);
}

static odds_status walk_a_stretch(chain_walk *walk, odds_job *job, double steps) {
    double end = end_of_stretch(walk, steps);
    if (steps >= end || !odds_spend(job, walk->step_work * (end - (double)walk->walked))) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_status status = odds_curve_reserve(&walk->curve, job, end);
    if (status != ODDS_OK) {
        return status;
    }
    for (size_t points = (size_t)end; walk->walked < points;) {
        if (walk->needs_room && !grow_queues(walk, job)) {
            return ODDS_NO_MEMORY;
        }
        take_batch(walk, job);
    }
    return close_stretch(walk, job);
}

static bool is_quick(const chain_paid *chain, size_t target) {
    return target < chain->states && chain->steps[target] < CHAIN_BATCH;
}

static void order_targets(chain_flows *flows, const chain_paid *chain) {
    for (size_t to = 0; to < flows->targets; to++) {
        flows->quick_targets += is_quick(chain, to);
    }
    for (size_t to = 0, quick = 0, slow = flows->quick_targets; to < flows->targets; to++) {
        flows->order[is_quick(chain, to) ? quick++ : slow++] = to;
    }
}

/* Files the legs under their targets. */
static void file_legs(chain_flows *flows, const chain_paid *chain) {
    for (size_t l = 0; l < chain->first[chain->states + 1]; l++) {
        flows->first[chain->leg[l].to]++;
    }
    for (size_t to = 1; to <= flows->targets; to++) {
        flows->first[to] += flows->first[to - 1];
    }
    for (size_t row = 0; row <= chain->states; row++) {
        for (size_t l = chain->first[row]; l < chain->first[row + 1]; l++) {
            odds_dd chance = scaled_dd_value(chain->leg[l].chance);
            flows->inflow[--flows->first[chain->leg[l].to]] =
                (chain_inflow){chain_share_of(chance.hi, chance.lo), chance.hi, row};
        }
    }
}

double chain_walk_step_work(const chain_paid *chain) {
    size_t legs = chain->first[chain->states + 1];
    double work = WORK_PER_STEP, bytes = (double)legs * sizeof(chain_inflow);
    for (size_t state = 0; state < chain->states; state++) {
        work += is_quick(chain, state) ? WORK_PER_QUICK_STATE : WORK_PER_STATE;
        bytes += (chain_slots_of(chain, state) + 2 * CHAIN_BATCH) * sizeof(chain_share);
    }
    for (size_t l = 0; l < legs; l++) {
        work += is_quick(chain, chain->leg[l].to) ? WORK_PER_QUICK_LEG : WORK_PER_LEG;
        work += fabs(scaled_dd_value(chain->leg[l].chance).hi) < FAINT ? WORK_PER_FAINT_LEG : 0;
    }
    return bytes > CACHED_BYTES ? UNCACHED_SLOWDOWN * work : work;
}

static bool start_flows(chain_flows *flows, const chain_paid *chain, odds_job *job) {
    size_t targets = chain->states + 2;
    flows->targets = targets;
    flows->order = odds_alloc(job, targets, sizeof *flows->order);
    flows->first = odds_alloc(job, targets + 1, sizeof *flows->first);
    flows->inflow = odds_alloc(job, chain->first[chain->states + 1], sizeof *flows->inflow);
    flows->leaving = odds_alloc(job, chain->states + 1, sizeof(chain_share *));
    flows->arriving = odds_alloc(job, targets, sizeof(chain_share *));
    if (!flows->order || !flows->first || !flows->inflow || !flows->leaving || !flows->arriving) {
        return false;
    }
    order_targets(flows, chain);
    file_legs(flows, chain);
    return true;
}

static chain_walk *start_walk(const chain_paid *chain, odds_job *job) {
    chain_walk *walk = odds_alloc(job, 1, sizeof *walk);
    chain_queue *queue = odds_alloc(job, chain->states, sizeof *queue);
    if (!walk || !queue || !start_flows(&walk->flows, chain, job)) {
        return NULL;
    }
    for (size_t state = 0; state < chain->states; state++) {
        queue[state] = chain_queue_for((size_t)fmin(chain->steps[state], ODDS_CURVE_LIMIT + 1));
        if (chain_slots_of(chain, state) < chain->steps[state]) {
            chain_queue_make_tape(&queue[state], (size_t)chain_slots_of(chain, state));
        }
    }
    walk->states = chain->states;
    walk->echoes = chain->echoes;
    walk->queue = queue;
    walk->needs_room = true;
    walk->step_work = chain_walk_step_work(chain);
    walk->flows.arriving[chain->states] = walk->finishing;
    walk->flows.arriving[chain->states + 1] = walk->sticking;
    return walk;
}

double chain_walk_steps_left(const chain_walk *walk, double steps) {
    if (steps >= ODDS_CURVE_LIMIT) {
        return INFINITY;
    }
    double points = walk ? (double)walk->curve.count : 0;
    return steps < points ? 0 : end_of_stretch(walk, steps) - points;
}

odds_status chain_walk_to(chain_walk **walk, const chain_paid *chain, odds_job *job, double steps,
                          odds_tails *out) {
    if (!*walk) {
        odds_mark mark = odds_take_mark(job);
        *walk = start_walk(chain, job);
        if (!*walk) {
            odds_release(job, mark);
            return ODDS_NO_MEMORY;
        }
    }
    odds_status status =
        steps < (double)(*walk)->curve.count ? ODDS_OK : walk_a_stretch(*walk, job, steps);
    if (status == ODDS_OK) {
        *out = (*walk)->curve.at[(size_t)steps];
    }
    return status;
}
