#include "core/chain/walk.h"

#include "core/chain/delay_line.h"
#include "core/model/curve.h"

/* For each step. A state or a leg is dearer where it is taken step by step. */
static const double WORK_PER_STEP = 13, WORK_PER_STATE = 0.8, WORK_PER_LEG = 0.35,
                    WORK_PER_QUICK_STATE = 2.6, WORK_PER_QUICK_LEG = 1.2;
static const double WORK_PER_SLOT = 0.7, WORK_PER_FILED_LEG = 20;
static const double PLAIN_SHARE = 0.45; /* of a small chain's work: a large one waits for memory */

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

/* Plain doubles lose up to 2e-16 at each move, though seldom the same way. They serve until the sum
 * of all players has drifted by this much, and for these many moves at most. That sum does not show
 * a far tail's drift, so a walk that needs one takes fewer. */
static const double MOST_DRIFT = 1e-13, PLAIN_MOVES = 2000, ROUGH_PLAIN_MOVES = 2e5;

/* With fewer than this still playing, 1 less them has less drift than the sum of those done. */
static const double NEARLY_DONE = 0.125;

static const double START[CHAIN_LONGEST_SPAN] = {CHAIN_EVERYONE};

enum { DONE, STUCK, ENDS };

/* The targets of `flows` are the states and the ends; its sources are the states and the start. */
struct chain_walk {
    const chain_paid *chain;
    delay_line *line;
    bool *is_retired;
    chain_flows flows;
    double ending[CHAIN_PARTS][ENDS][CHAIN_LONGEST_SPAN];
    bool is_rough, needs_room;
    size_t walked; /* points past `curve.count` hold the step's arrivals in `pending` */
    odds_curve curve;
    odds_sum done, stuck;
    double step_work, moves_per_step; /* the most, for the states that are not retired */
    double plain_moves, drift;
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
        bytes += (chain_slots_of(chain, state) + 2 * CHAIN_BATCH) * CHAIN_PARTS * sizeof(double);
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
    memset(first, 0, (chain->states + ENDS + 1) * sizeof *first);
    for (size_t row = 0; row <= chain->states; row++) {
        for (size_t l = chain->first[row]; l < chain->first[row + 1] && !walk->is_retired[row];
             l++) {
            first[chain->leg[l].to]++;
        }
    }
    for (size_t to = 1; to <= chain->states + ENDS; to++) {
        first[to] += first[to - 1];
    }
    for (size_t row = 0; row <= chain->states; row++) {
        for (size_t l = chain->first[row]; l < chain->first[row + 1] && !walk->is_retired[row];
             l++) {
            odds_dd chance = scaled_dd_value(chain->leg[l].chance);
            double head = chain_head_of(chance.hi);
            walk->flows.inflow[--first[chain->leg[l].to]] =
                (chain_inflow){head, (chance.hi - head) + chance.lo, chance.hi, row};
        }
    }
}

/* Lists the quick targets and then the others, so that the ends come last. */
static void arrange_flows(chain_walk *walk) {
    const chain_paid *chain = walk->chain;
    chain_flows *flows = &walk->flows;
    double shortest = INFINITY;
    file_legs(walk);
    flows->quick = 0;
    for (size_t to = 0; to < chain->states; to++) {
        flows->quick += !walk->is_retired[to] && is_quick(chain, to);
    }
    flows->targets = flows->quick;
    for (size_t to = 0, quick = 0; to < chain->states + ENDS; to++) {
        if (to >= chain->states || !walk->is_retired[to]) {
            flows->order[is_quick(chain, to) ? quick++ : flows->targets++] = to;
            shortest = to < chain->states ? fmin(shortest, chain->steps[to]) : shortest;
        }
    }
    walk->moves_per_step = 1 / shortest;
    walk->step_work = work_of_step(chain, walk->is_retired);
}

static inline void point_at_line(chain_walk *walk, size_t state) {
    for (int p = 0; p < CHAIN_PARTS; p++) {
        walk->flows.arriving[p][state] = line_arriving(&walk->line[state], p);
        walk->flows.leaving[p][state] = line_leaving(&walk->line[state], p);
    }
}

static bool grow_lines(chain_walk *walk, odds_job *job) {
    for (size_t state = 0; state < walk->chain->states; state++) {
        if (walk->line[state].at == walk->line[state].room) {
            if (!line_grow(&walk->line[state], job)) {
                return false;
            }
            point_at_line(walk, state);
        }
    }
    walk->needs_room = false;
    return true;
}

static void take_span(chain_walk *walk, const odds_job *job) {
    size_t span = walk->flows.span;
    walk->flows.leaving[CHAIN_HEAD][walk->chain->states] = walk->walked == 0 ? START : CHAIN_NOBODY;
    ODDS_PICK(job, chain_flow)(&walk->flows);
    for (size_t i = 0; i + ENDS < walk->flows.targets; i++) {
        delay_line *line = &walk->line[walk->flows.order[i]];
        line_turn(line, walk->flows.is_plain ? 1 : CHAIN_PARTS);
        walk->needs_room |= line->at == line->room;
        point_at_line(walk, walk->flows.order[i]);
    }
    const double *head = walk->ending[CHAIN_HEAD][DONE], *rest = walk->ending[CHAIN_REST][DONE];
    odds_tails *point = walk->curve.at + walk->walked;
    odds_sum done = walk->done;
    for (size_t batch = 0; batch < span; batch += CHAIN_BATCH) {
        double before = odds_sum_value(done), since = 0;
        for (size_t step = batch; step < batch + CHAIN_BATCH; step++) {
            since += head[step] + rest[step];
            point[step] = (odds_tails){before + since, head[step] + rest[step]};
        }
        odds_sum_add(&done, since);
    }
    walk->done = done;
    walk->walked += span;
    if (walk->flows.first[walk->chain->states + STUCK] <
        walk->flows.first[walk->chain->states + ENDS]) {
        chain_add_up(&walk->stuck, walk->ending[CHAIN_HEAD][STUCK], walk->ending[CHAIN_REST][STUCK],
                     span);
    }
}

/* Adds up the players in the lines, and retires the states that none will be in again: all but
 * those that hold some, and those that they lead to. An echo may yet bring any state to life. */
static double count_players(chain_walk *walk) {
    const chain_paid *chain = walk->chain;
    double nobody = walk->is_rough ? ROUGH * walk->done.rounded / (double)chain->states : 0;
    odds_sum players = {0};
    size_t *kept = walk->flows.order, count = 0;
    for (size_t state = 0; state < chain->states - chain->echoes; state++) {
        double here = walk->is_retired[state] ? 0 : line_waiting(&walk->line[state]);
        odds_sum_add(&players, here);
        walk->is_retired[state] = chain->echoes == 0 && here <= nobody;
        kept[count] = state;
        count += !walk->is_retired[state];
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t l = chain->first[kept[i]]; l < chain->first[kept[i] + 1]; l++) {
            if (chain->leg[l].to < chain->states && walk->is_retired[chain->leg[l].to]) {
                walk->is_retired[chain->leg[l].to] = false;
                kept[count++] = chain->leg[l].to;
            }
        }
    }
    arrange_flows(walk);
    return odds_sum_value(players);
}

/* The upper tail is those still playing now, plus the later arrivals: never 1 minus the lower. */
static void close_stretch(chain_walk *walk) {
    odds_sum pending = walk->stuck;
    odds_sum_add(&pending, count_players(walk));
    walk->drift = fabs((odds_sum_value(walk->done) + odds_sum_value(pending)) / CHAIN_EVERYONE - 1);
    for (size_t end = walk->walked; end > walk->curve.count; end -= CHAIN_BATCH) {
        double after = odds_sum_value(pending), since = 0;
        for (size_t t = end; t-- > end - CHAIN_BATCH;) {
            double finishing = walk->curve.at[t].pending;
            walk->curve.at[t].pending = after + since;
            since += finishing;
        }
        odds_sum_add(&pending, since);
    }
    walk->curve.count = walk->walked;
}

/* An echo subtracts, and so needs every digit. */
static void choose_precision(chain_walk *walk, double end) {
    double moves = walk->plain_moves + (end - (double)walk->walked) * walk->moves_per_step;
    bool is_plain = walk->chain->echoes == 0 && walk->drift <= MOST_DRIFT &&
                    moves <= (walk->is_rough ? ROUGH_PLAIN_MOVES : PLAIN_MOVES);
    if (is_plain && !walk->flows.is_plain) {
        for (size_t state = 0; state < walk->chain->states; state++) {
            line_fold(&walk->line[state]);
        }
        memset(walk->ending, 0, sizeof walk->ending);
    }
    walk->flows.is_plain = is_plain;
    walk->plain_moves = is_plain ? moves : walk->plain_moves;
}

static odds_status walk_a_stretch(chain_walk *walk, odds_job *job, double end) {
    const chain_paid *chain = walk->chain;
    choose_precision(walk, end);
    double work = (double)walk->flows.span * walk->step_work *
                  (walk->flows.is_plain && walk->flows.span > CHAIN_BATCH ? PLAIN_SHARE : 1);
    while ((double)walk->walked < end) {
        if (!odds_spend(job, work)) {
            return ODDS_TOO_MUCH_WORK;
        }
        if (walk->needs_room && !grow_lines(walk, job)) {
            return ODDS_NO_MEMORY;
        }
        take_span(walk, job);
    }
    work = WORK_PER_FILED_LEG * (double)chain->first[chain->states];
    for (size_t state = 0; state < chain->states; state++) {
        work += WORK_PER_SLOT * (double)walk->line[state].room;
    }
    if (!odds_spend(job, work)) {
        return ODDS_TOO_MUCH_WORK;
    }
    close_stretch(walk);
    return ODDS_OK;
}

static bool start_flows(chain_walk *walk, odds_job *job) {
    size_t states = walk->chain->states, targets = states + ENDS;
    chain_flows *flows = &walk->flows;
    for (int p = 0; p < CHAIN_PARTS; p++) {
        flows->leaving[p] = odds_alloc(job, targets, sizeof(double *));
        flows->arriving[p] = odds_alloc(job, targets, sizeof(double *));
        if (!flows->leaving[p] || !flows->arriving[p]) {
            return false;
        }
        flows->leaving[p][states] = CHAIN_NOBODY;
        flows->arriving[p][states + DONE] = walk->ending[p][DONE];
        flows->arriving[p][states + STUCK] = walk->ending[p][STUCK];
    }
    flows->order = odds_alloc(job, targets, sizeof *flows->order);
    flows->first = odds_alloc(job, targets + 1, sizeof *flows->first);
    flows->inflow = odds_alloc(job, walk->chain->first[states + 1], sizeof *flows->inflow);
    return flows->order && flows->first && flows->inflow;
}

static chain_walk *start_walk(const chain_paid *chain, bool is_rough, odds_job *job, double steps) {
    bool is_short = !job->is_searching && fmax(steps, job->furthest_tries) < FIRST_STRETCH;
    chain_walk *walk = odds_alloc(job, 1, sizeof *walk);
    if (!walk) {
        return NULL;
    }
    *walk = (chain_walk){chain, .flows.span = is_short ? CHAIN_BATCH : chain_span_of(chain),
                         .is_rough = is_rough, .needs_room = true};
    walk->line = odds_alloc(job, chain->states, sizeof *walk->line);
    walk->is_retired = odds_alloc(job, chain->states + 1, sizeof *walk->is_retired);
    if (!walk->line || !walk->is_retired || !start_flows(walk, job)) {
        return NULL;
    }
    for (size_t state = 0; state < chain->states; state++) {
        walk->line[state] =
            line_for(walk->flows.span, (size_t)fmin(chain->steps[state], ODDS_CURVE_LIMIT + 1),
                     (size_t)fmin(chain_slots_of(chain, state), ODDS_CURVE_LIMIT + 1));
    }
    arrange_flows(walk);
    return walk;
}

/* How long the curve is once it has been taken past `steps`. */
static double length_past(const chain_walk *walk, double steps) {
    double span = walk ? (double)walk->flows.span : CHAIN_BATCH;
    return fmin(span * (floor(steps / span) + 1), ODDS_CURVE_LIMIT);
}

double chain_walk_steps_left(const chain_walk *walk, double steps) {
    if (steps >= ODDS_CURVE_LIMIT) {
        return INFINITY;
    }
    double points = walk ? (double)walk->curve.count : 0;
    return steps < points ? 0
                          : length_past(walk, fmax(steps, points * (1 + LEAST_STRETCH))) - points;
}

odds_status chain_walk_to(chain_walk **walk, const chain_paid *chain, bool is_rough, odds_job *job,
                          double steps, odds_tails *out) {
    if (!*walk) {
        odds_mark mark = odds_take_mark(job);
        *walk = start_walk(chain, is_rough, job, steps);
        if (!*walk) {
            odds_release(job, mark);
            return ODDS_NO_MEMORY;
        }
    }
    odds_curve *curve = &(*walk)->curve;
    double end = (double)curve->count + chain_walk_steps_left(*walk, steps);
    odds_status status = odds_curve_reserve(curve, job, end);
    while (status == ODDS_OK && (double)curve->count < end) {
        double furthest =
            length_past(*walk, FIRST_STRETCH + (double)(*walk)->walked * (1 + MOST_STRETCH));
        status = walk_a_stretch(*walk, job, fmin(end, furthest));
    }
    if (status == ODDS_OK) {
        odds_tails at = curve->at[(size_t)steps];
        double pending = at.pending / CHAIN_EVERYONE;
        *out =
            (odds_tails){pending < NEARLY_DONE ? 1 - pending : at.done / CHAIN_EVERYONE, pending};
    }
    return status;
}
