#include "core/family/pack/moments.h"

#include "core/family/pack/jumps.h"

#include <math.h>

static const double WORK_PER_STATE = 25, WORK_PER_JUMP = 5;

/* Rarer paths change neither moment, and the product of two such chances is still normal. */
static const double NEGLIGIBLE = 1e-100;

/* The players who ever own exactly so many pieces, and the useful packs they took to get there. */
typedef struct {
    double share, mean;
    double scatter; /* share * variance */
} arrivals;

/* Pools two groups as Chan, Golub and LeVeque do. Raw second moments would cancel when nearly
 * everyone takes the same number of packs. */
static inline void pool(arrivals *into, double share, double mean, double variance) {
    double total = into->share + share, gap = mean - into->mean, part = share / total;
    into->scatter += share * variance + gap * gap * into->share * part;
    into->mean = part > 0.5 ? mean - gap * (into->share / total) : into->mean + gap * part;
    into->share = total;
}

typedef struct {
    pack_jumps jumps;
    arrivals *ring; /* by pieces found, modulo its size */
    size_t ring_size;
    int64_t to_find;
    arrivals done;
    odds_sum steps; /* the mean again, as a sum that millions of states do not wear down */
} sweep;

/* They wait a geometric number of useful packs for one with something new, and then scatter. */
static void leave_state(sweep *s, int64_t found, arrivals here) {
    const pack_jumps *jumps = &s->jumps;
    double leave = pack_jumps_from(jumps, 1), stay = pack_jumps_stay(jumps);
    double wait = (leave + stay) / leave;
    double mean = here.mean + wait, variance = here.scatter / here.share + wait * (stay / leave);
    odds_sum_add(&s->steps, here.share * wait);

    double share_per_weight = here.share / leave;
    int64_t to_goal = s->to_find - found;
    for (int64_t j = jumps->low > 1 ? jumps->low : 1; j <= jumps->high && j < to_goal; j++) {
        arrivals *there = &s->ring[(size_t)(found + j) & (s->ring_size - 1)];
        pool(there, share_per_weight * pack_jump(jumps, j), mean, variance);
    }
    if (jumps->high >= to_goal) {
        pool(&s->done, share_per_weight * pack_jumps_from(jumps, to_goal), mean, variance);
    }
}

static odds_status sweep_states(sweep *s, odds_job *job) {
    s->ring_size = pack_ring_size(&s->jumps, (double)s->to_find);
    s->ring = odds_alloc(job, s->ring_size, sizeof *s->ring);
    if (!s->ring) {
        return ODDS_NO_MEMORY;
    }
    s->ring[0].share = 1;
    for (int64_t found = 0; found < s->to_find; found++) {
        if (!odds_spend(job, WORK_PER_JUMP * (double)(s->jumps.high - s->jumps.low + 1))) {
            return ODDS_TOO_MUCH_WORK;
        }
        arrivals *slot = &s->ring[(size_t)found & (s->ring_size - 1)], here = *slot;
        *slot = (arrivals){0};
        if (here.share > NEGLIGIBLE) {
            leave_state(s, found, here);
        }
        pack_jumps_advance(&s->jumps);
    }
    return ODDS_OK;
}

odds_status pack_moments(const pack_rules *rules, odds_job *job, odds_moments *out) {
    double to_find = rules->goal - rules->have;
    if (!odds_spend(job, WORK_PER_STATE * to_find)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_mark mark = odds_take_mark(job);
    sweep s = {.to_find = (int64_t)to_find};
    pack_usefulness useful;
    odds_status status = pack_jumps_start(&s.jumps, job, rules, rules->kinds - rules->have,
                                          NEGLIGIBLE * PMF_ONE, &useful);
    if (status == ODDS_OK) {
        status = sweep_states(&s, job);
    }
    odds_release(job, mark);
    if (status == ODDS_OK) {
        /* Each useful pack ends a geometric run of packs. */
        double steps = odds_sum_value(s.steps) / s.done.share;
        double spread = sqrt(steps * useful.idle + s.done.scatter / s.done.share);
        *out = (odds_moments){steps / useful.share / useful.filled,
                              spread / useful.share / useful.filled};
    }
    return status;
}
