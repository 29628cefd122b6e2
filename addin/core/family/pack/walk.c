#include "core/family/pack/walk.h"

#include <math.h>

/* For one block of steps. */
static const double WORK_PER_BLOCK = 60, WORK_PER_STATE = 50, WORK_PER_JUMP = 3;

/* Slices of the walk that its cost is estimated from. */
enum { ESTIMATE_SLICES = 24 };

static odds_status abandon(pack_walk *walk, odds_job *job, odds_status status) {
    odds_free(job, walk->mass);
    odds_free(job, walk->rear_jumps.entry);
    odds_free(job, walk->jumps.entry);
    odds_free(job, walk->inflow);
    odds_free(job, walk->curve.at);
    *walk = (pack_walk){.cut = walk->cut};
    return status;
}

odds_status pack_walk_start(pack_walk *walk, odds_job *job, const pack_rules *rules) {
    if (walk->mass) {
        return ODDS_OK;
    }
    double to_find = rules->goal - rules->have;
    if (to_find > (double)ODDS_MEMORY_LIMIT) {
        return ODDS_NO_MEMORY;
    }
    const pack_jumps *jumps = &walk->rear_jumps;
    odds_status status = pack_jumps_start(&walk->rear_jumps, job, rules, rules->kinds - rules->have,
                                          walk->cut, &walk->useful);
    if (status != ODDS_OK) {
        return abandon(walk, job, status);
    }
    walk->to_find = (int64_t)to_find;
    walk->ring_size = pack_ring_size(jumps, to_find);
    walk->inflow = odds_alloc(job, walk->ring_size, sizeof *walk->inflow);
    walk->jumps.entry = odds_alloc(job, (size_t)(jumps->high - jumps->base + 1), sizeof(odds_sum));
    walk->mass = odds_alloc(job, (size_t)to_find, sizeof *walk->mass);
    if (!walk->inflow || !walk->jumps.entry || !walk->mass) {
        return abandon(walk, job, ODDS_NO_MEMORY);
    }
    walk->mass[0] = PMF_ONE;
    return ODDS_OK;
}

static double state_work(const pack_jumps *jumps) {
    return WORK_PER_STATE + WORK_PER_JUMP * (double)(jumps->high - jumps->low + 1);
}

/* Dividing by the total takes out the drift that both tails share. */
static void record(pack_walk *walk, const pack_block *pending, const pack_block *finished) {
    for (int t = 0; t < PACK_BLOCK; t++) {
        double done = odds_sum_value(walk->done), total = done + pending->at[t];
        walk->curve.at[walk->curve.count++] = (odds_tails){done / total, pending->at[t] / total};
        odds_sum_add(&walk->done, finished->at[t] / PMF_ONE);
    }
}

static odds_status take_block(pack_walk *walk, odds_job *job) {
    odds_status status =
        odds_curve_reserve(&walk->curve, job, (double)(walk->curve.count + PACK_BLOCK));
    if (status != ODDS_OK) {
        return status;
    }
    pack_block pending = {{0}}, finished = {{0}};
    pack_jumps_copy(&walk->jumps, &walk->rear_jumps);
    for (int64_t found = walk->rear; found <= walk->front; found++) {
        double work = state_work(&walk->jumps) + (found == walk->rear ? WORK_PER_BLOCK : 0);
        if (!odds_spend(job, work)) {
            return ODDS_TOO_MUCH_WORK;
        }
        ODDS_PICK(job, pack_pass_state)(walk, found, &pending, &finished);
        pack_jumps_advance(&walk->jumps);
    }
    record(walk, &pending, &finished);
    for (; walk->rear <= walk->front && walk->mass[walk->rear] == 0; walk->rear++) {
        pack_jumps_advance(&walk->rear_jumps);
    }
    return ODDS_OK;
}

odds_status pack_walk_tails(pack_walk *walk, odds_job *job, double steps, odds_tails *out) {
    while (steps >= (double)walk->curve.count && walk->rear <= walk->front) {
        odds_status status = take_block(walk, job);
        if (status != ODDS_OK) {
            return abandon(walk, job, status);
        }
    }
    bool all_done = steps >= (double)walk->curve.count;
    *out = all_done ? (odds_tails){1, 0} : walk->curve.at[(size_t)steps];
    return ODDS_OK;
}

/* After x useful packs' worth of pieces for each one missing, the number still missing has mean
 * m e^-x and a variance of about m e^-x (1 - (1 + x) e^-x), or more where slots may be empty. The
 * live states are those within `depth` nats of the likeliest, short of the goal. */
double pack_walk_work(const pack_walk *walk, const pack_rules *rules, double steps) {
    double missing = rules->kinds - rules->have, spare = rules->kinds - rules->goal;
    double pace = rules->size * (rules->fill / walk->useful.filled) / walk->useful.share;
    double depth = log(PMF_ONE) - log(walk->cut), start = (double)walk->curve.count;
    double last = rules->kinds / pace * (log(missing / (spare + 1)) + depth / (spare + 1) + 1);
    double slice = (fmin(steps, last) - start) / ESTIMATE_SLICES, states = 0;
    for (int i = 0; i < ESTIMATE_SLICES && slice > 0; i++) {
        double x = (start + (i + 0.5) * slice) * pace / rules->kinds, left = exp(-x);
        double variance = missing * left * fmax(0, 1 - (1 + rules->fill * x) * left);
        double reach = sqrt(2 * depth * variance) + 1;
        double most = fmin(missing * left + reach, missing);
        states += fmax(0, most - fmax(missing * left - reach, spare));
    }
    return states * slice / PACK_BLOCK * state_work(&walk->rear_jumps);
}
