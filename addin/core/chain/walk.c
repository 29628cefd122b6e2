#include "core/chain/walk.h"

#include "core/chain/queue.h"
#include "core/model/curve.h"

/* For each step. A state or a leg is dearer where it is taken step by step. */
static const double WORK_PER_STEP = 15, WORK_PER_STATE = 0.9, WORK_PER_LEG = 0.4,
                    WORK_PER_QUICK_STATE = 3, WORK_PER_QUICK_LEG = 1.4;
static const double WORK_PER_SLOT = 0.7, WORK_PER_FILED_LEG = 20, PLAIN_SHARE = 0.6;

/* Queues and legs of more bytes than this no longer fit the processor's cache. */
static const double CACHED_BYTES = 2e6, UNCACHED_SLOWDOWN = 1.5;

/* A leg this unlikely can make denormal products. One that rounds to 0 cannot. */
static const double FAINT = 0x1p-850, WORK_PER_FAINT_LEG = 25;

/* Those still playing are counted at the end of a stretch. It is at least a sixteenth of the walk
 * so far: long enough for the count to cost little, and overshooting the question by little. It is
 * at most half, so that states are retired soon after their players have left for good. */
static const double LEAST_STRETCH = 1.0 / 16, MOST_STRETCH = 0.5, FIRST_STRETCH = 256;

/* A rough walk leaves out this share of those who are done. */
static const double ROUGH = 1e-20;

/* Plain doubles lose about 1e-16 at each move. A slow state is left after a batch at the soonest,
 * which keeps 10,000 steps within 1e-12, and this many moves keep any walk within 1e-10. */
static const double MOST_PLAIN_MOVES = 1e5;

static const chain_share START[CHAIN_BATCH] = {{CHAIN_EVERYONE, 0}};

/* The targets of `flows` are the states, done and stuck; its sources are the states and the start.
 */
struct chain_walk {
    const chain_paid *chain;
    chain_queue *queue;
    bool *is_retired;
    chain_flows flows;
    chain_share finishing[CHAIN_BATCH], sticking[CHAIN_BATCH];
    bool is_rough, needs_room;
    size_t walked; /* points past `curve.count` hold the step's arrivals in `pending` */
    odds_curve curve;
    odds_sum done, stuck;
    double step_work, plain_until;
};

static bool is_quick(const chain_paid *chain, size_t target) {
    return target < chain->states && chain->steps[target] < CHAIN_BATCH;
}

/* `is_retired` may be NULL. */
static double work_of_step(const chain_paid *chain, const bool *is_retired) {
    double work = WORK_PER_STEP, faint_work = 0, bytes = 0;
    for (size_t state = 0; state < chain->states; state++) {
        if (is_retired && is_retired[state]) {
            continue;
        }
        work += is_quick(chain, state) ? WORK_PER_QUICK_STATE : WORK_PER_STATE;
        bytes += (chain_slots_of(chain, state) + 2 * CHAIN_BATCH) * sizeof(chain_share);
        for (size_t l = chain->first[state]; l < chain->first[state + 1]; l++) {
            double chance = fabs(scaled_dd_value(chain->leg[l].chance).hi);
            work += is_quick(chain, chain->leg[l].to) ? WORK_PER_QUICK_LEG : WORK_PER_LEG;
            faint_work += chance > 0 && chance < FAINT ? WORK_PER_FAINT_LEG : 0;
            bytes += sizeof(chain_inflow);
        }
    }
    return faint_work + (bytes > CACHED_BYTES ? UNCACHED_SLOWDOWN * work : work);
}

double chain_walk_step_work(const chain_paid *chain) {
    return work_of_step(chain, NULL);
}

/* Files the legs of the states that are not retired under their targets. */
static void file_legs(chain_walk *walk) {
    const chain_paid *chain = walk->chain;
    size_t *first = walk->flows.first;
    memset(first, 0, (chain->states + 3) * sizeof *first);
    for (size_t row = 0; row <= chain->states; row++) {
        for (size_t l = chain->first[row]; l < chain->first[row + 1] && !walk->is_retired[row];
             l++) {
            first[chain->leg[l].to]++;
        }
    }
    for (size_t to = 1; to <= chain->states + 2; to++) {
        first[to] += first[to - 1];
    }
    for (size_t row = 0; row <= chain->states; row++) {
        for (size_t l = chain->first[row]; l < chain->first[row + 1] && !walk->is_retired[row];
             l++) {
            odds_dd chance = scaled_dd_value(chain->leg[l].chance);
            walk->flows.inflow[--first[chain->leg[l].to]] =
                (chain_inflow){chain_share_of(chance.hi, chance.lo), chance.hi, row};
        }
    }
}

typedef enum { EARLY, STEPPED, SLOW, RETIRED } turn;

static turn turn_of(const chain_walk *walk, size_t to) {
    if (to < walk->chain->states && walk->is_retired[to]) {
        return RETIRED;
    }
    turn found = is_quick(walk->chain, to) ? EARLY : SLOW;
    for (size_t l = walk->flows.first[to]; l < walk->flows.first[to + 1] && found == EARLY; l++) {
        found = is_quick(walk->chain, walk->flows.inflow[l].from) ? STEPPED : EARLY;
    }
    return found;
}

/* Done and stuck come last. */
static void arrange_flows(chain_walk *walk) {
    const chain_paid *chain = walk->chain;
    chain_flows *flows = &walk->flows;
    size_t *end[] = {&flows->early, &flows->quick, &flows->targets}, count = 0;
    double shortest = INFINITY;
    file_legs(walk);
    for (int now = EARLY; now <= SLOW; now++) {
        for (size_t to = 0; to < chain->states + 2; to++) {
            if ((int)turn_of(walk, to) == now) {
                flows->order[count++] = to;
                shortest =
                    now == SLOW && to < chain->states ? fmin(shortest, chain->steps[to]) : shortest;
            }
        }
        *end[now] = count;
    }
    bool can_be_plain = flows->early == flows->quick && chain->echoes == 0;
    walk->plain_until = can_be_plain ? MOST_PLAIN_MOVES * shortest : 0;
    walk->step_work = work_of_step(chain, walk->is_retired);
}

static inline void point_at_queue(chain_walk *walk, size_t state) {
    walk->flows.arriving[state] = chain_queue_arriving(&walk->queue[state]);
    walk->flows.leaving[state] = chain_queue_leaving(&walk->queue[state]);
}

static bool grow_queues(chain_walk *walk, odds_job *job) {
    for (size_t state = 0; state < walk->chain->states; state++) {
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
    walk->flows.leaving[walk->chain->states] = walk->walked == 0 ? START : CHAIN_NOBODY;
    ODDS_PICK(job, chain_flow)(&walk->flows);
    for (size_t i = 0; i + 2 < walk->flows.targets; i++) {
        chain_queue *q = &walk->queue[walk->flows.order[i]];
        chain_queue_turn(q);
        walk->needs_room |= q->at == q->room;
        point_at_queue(walk, walk->flows.order[i]);
    }
    double before = odds_sum_value(walk->done), since = 0;
    odds_tails *point = walk->curve.at + walk->walked;
    for (size_t step = 0; step < CHAIN_BATCH; step++) {
        double finishing = walk->finishing[step].head + walk->finishing[step].rest;
        since += finishing;
        point[step] = (odds_tails){(before + since) / CHAIN_EVERYONE, finishing};
    }
    walk->walked += CHAIN_BATCH;
    odds_sum_add(&walk->done, since);
    chain_add_shares(&walk->stuck, walk->sticking, CHAIN_BATCH);
}

/* Retires all but the `count` states at the head of `flows.order` and those that they lead to. */
static void keep_what_is_reached(chain_walk *walk, size_t count) {
    const chain_paid *chain = walk->chain;
    size_t *kept = walk->flows.order;
    for (size_t i = 0; i < count; i++) {
        for (size_t l = chain->first[kept[i]]; l < chain->first[kept[i] + 1]; l++) {
            if (chain->leg[l].to < chain->states && walk->is_retired[chain->leg[l].to]) {
                walk->is_retired[chain->leg[l].to] = false;
                kept[count++] = chain->leg[l].to;
            }
        }
    }
    arrange_flows(walk);
}

/* Adds up the players in the queues, and retires the states that none will be in again. */
static double count_players(chain_walk *walk) {
    const chain_paid *chain = walk->chain;
    double nobody = walk->is_rough ? ROUGH * walk->done.rounded / (double)chain->states : 0;
    odds_sum players = {0};
    size_t holding = 0;
    for (size_t state = 0; state < chain->states - chain->echoes; state++) {
        odds_sum here = {0};
        if (!walk->is_retired[state]) {
            chain_queue_add_waiting(&walk->queue[state], &here);
        }
        odds_sum_add(&players, odds_sum_value(here));
        walk->is_retired[state] = chain->echoes == 0 && here.rounded <= nobody;
        if (!walk->is_retired[state] && chain->echoes == 0) {
            walk->flows.order[holding++] = state;
        }
    }
    if (chain->echoes == 0) {
        keep_what_is_reached(walk, holding);
    }
    return odds_sum_value(players);
}

/* The upper tail is those still playing now, plus the later arrivals: never 1 minus the lower. */
static void close_stretch(chain_walk *walk) {
    odds_sum pending = walk->stuck;
    odds_sum_add(&pending, count_players(walk));
    for (size_t end = walk->walked; end > walk->curve.count; end -= CHAIN_BATCH) {
        double after = odds_sum_value(pending), since = 0;
        for (size_t t = end; t-- > end - CHAIN_BATCH;) {
            double finishing = walk->curve.at[t].pending;
            walk->curve.at[t].pending = (after + since) / CHAIN_EVERYONE;
            since += finishing;
        }
        odds_sum_add(&pending, since);
    }
    walk->curve.count = walk->walked;
}

static odds_status walk_a_stretch(chain_walk *walk, odds_job *job, double end) {
    const chain_paid *chain = walk->chain;
    walk->flows.is_plain = end <= walk->plain_until;
    double work = CHAIN_BATCH * walk->step_work * (walk->flows.is_plain ? PLAIN_SHARE : 1);
    while ((double)walk->walked < end) {
        if (!odds_spend(job, work)) {
            return ODDS_TOO_MUCH_WORK;
        }
        if (walk->needs_room && !grow_queues(walk, job)) {
            return ODDS_NO_MEMORY;
        }
        take_batch(walk, job);
    }
    work = WORK_PER_FILED_LEG * (double)chain->first[chain->states];
    for (size_t state = 0; state < chain->states; state++) {
        work += WORK_PER_SLOT * (double)walk->queue[state].room;
    }
    if (!odds_spend(job, work)) {
        return ODDS_TOO_MUCH_WORK;
    }
    close_stretch(walk);
    return ODDS_OK;
}

static chain_walk *start_walk(const chain_paid *chain, bool is_rough, odds_job *job) {
    size_t targets = chain->states + 2;
    chain_walk *walk = odds_alloc(job, 1, sizeof *walk);
    chain_queue *queue = odds_alloc(job, chain->states, sizeof *queue);
    bool *is_retired = odds_alloc(job, targets, sizeof *is_retired);
    chain_flows flows = {.order = odds_alloc(job, targets, sizeof *flows.order)};
    flows.first = odds_alloc(job, targets + 1, sizeof *flows.first);
    flows.inflow = odds_alloc(job, chain->first[chain->states + 1] + 1, sizeof *flows.inflow);
    flows.leaving = odds_alloc(job, targets, sizeof(chain_share *));
    flows.arriving = odds_alloc(job, targets, sizeof(chain_share *));
    if (!walk || !queue || !is_retired || !flows.order || !flows.first || !flows.inflow ||
        !flows.leaving || !flows.arriving) {
        return NULL;
    }
    for (size_t state = 0; state < chain->states; state++) {
        queue[state] = chain_queue_for((size_t)fmin(chain->steps[state], ODDS_CURVE_LIMIT + 1));
        if (chain_slots_of(chain, state) < chain->steps[state]) {
            chain_queue_make_tape(&queue[state], (size_t)chain_slots_of(chain, state));
        }
    }
    flows.arriving[chain->states] = walk->finishing;
    flows.arriving[chain->states + 1] = walk->sticking;
    *walk = (chain_walk){chain, queue, is_retired, flows, .is_rough = is_rough, .needs_room = true};
    arrange_flows(walk);
    return walk;
}

/* How long the curve is once it has been taken past `steps`. */
static double length_past(double steps) {
    return fmin(CHAIN_BATCH * (floor(steps / CHAIN_BATCH) + 1), ODDS_CURVE_LIMIT);
}

double chain_walk_steps_left(const chain_walk *walk, double steps) {
    if (steps >= ODDS_CURVE_LIMIT) {
        return INFINITY;
    }
    double points = walk ? (double)walk->curve.count : 0;
    return steps < points ? 0 : length_past(fmax(steps, points * (1 + LEAST_STRETCH))) - points;
}

odds_status chain_walk_to(chain_walk **walk, const chain_paid *chain, bool is_rough, odds_job *job,
                          double steps, odds_tails *out) {
    if (!*walk) {
        odds_mark mark = odds_take_mark(job);
        *walk = start_walk(chain, is_rough, job);
        if (!*walk) {
            odds_release(job, mark);
            return ODDS_NO_MEMORY;
        }
    }
    odds_curve *curve = &(*walk)->curve;
    double end = (double)curve->count + chain_walk_steps_left(*walk, steps);
    odds_status status = odds_curve_reserve(curve, job, end);
    while (status == ODDS_OK && (double)curve->count < end) {
        double furthest = length_past(FIRST_STRETCH + (double)(*walk)->walked * (1 + MOST_STRETCH));
        status = walk_a_stretch(*walk, job, fmin(end, furthest));
    }
    if (status == ODDS_OK) {
        *out = curve->at[(size_t)steps];
    }
    return status;
}
