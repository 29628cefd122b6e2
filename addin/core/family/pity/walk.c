#include "core/family/pity/walk.h"

#include <math.h>

static const double WORK_PER_PULL = 14, WORK_PER_GROUP = 9, WORK_PER_WEIGHT = 0.4;

/* A longer history no longer fits in the processor's cache, and is this much slower to read. */
static const double CACHED_BYTES = 9e5, OUT_OF_CACHE = 2.5;

/* The far ages are read once for several pulls, so they hardly wait for memory. Fewer than these
 * are not worth a pass of their own. */
static const double WORK_PER_FAR_WEIGHT = 0.22;
enum { FEWEST_FAR = 128 };

/* A shorter flat start is quicker weighted one by one. */
enum { FEWEST_YOUNG = 8 };

/* The sliding sum divides by the survival, and must stay below 2^1024. */
static const double LEAST_YOUNG_SURVIVAL = 0x1p-400;

/* Wins are spread over about 75 standard deviations before the rest is dust. */
static const double LAYERS_PER_ROOT = 50;

enum { NODE_ARRAYS = 7 };

static size_t young_ages(const pity_banner *banner) {
    size_t young = banner->flat;
    while (young >= FEWEST_YOUNG && banner->survive[young - 1] < LEAST_YOUNG_SURVIVAL) {
        young -= young / 8;
    }
    return young >= FEWEST_YOUNG ? young : 0;
}

static size_t far_ages(const pity_banner *banner, size_t middle) {
    if (middle < FEWEST_FAR + PITY_STRIDE) {
        return 0;
    }
    size_t arrived_before = banner->ages - 1 - PITY_STRIDE;
    return middle < arrived_before ? middle : arrived_before;
}

/* The slack lets the rows be moved back only now and then. */
static size_t history_rows(const pity_banner *banner) {
    return banner->ages + banner->ages / 2 + PITY_STRIDE;
}

static double work_of_pull(double layers, const pity_banner *banner, size_t middle) {
    double groups = ceil(layers * (double)banner->states / ODDS_MAX_LANES);
    double bytes = groups * ODDS_MAX_LANES * (double)history_rows(banner) * sizeof(double);
    size_t distant = far_ages(banner, middle);
    double per_group = WORK_PER_GROUP + WORK_PER_WEIGHT * (double)(middle - distant);
    return WORK_PER_PULL + groups * (per_group * (bytes > CACHED_BYTES ? OUT_OF_CACHE : 1) +
                                     WORK_PER_FAR_WEIGHT * (double)distant);
}

/* With a layer more, where the winners arrive. */
static double padded_nodes(const pity_banner *banner) {
    return ceil((banner->copies + 1) * (double)banner->states / ODDS_MAX_LANES) * ODDS_MAX_LANES;
}

static size_t numbers_per_node(const pity_banner *banner) {
    size_t young = young_ages(banner);
    size_t far_rows = far_ages(banner, banner->ages - 1 - young) > 0 ? PITY_STRIDE : 0;
    return NODE_ARRAYS + history_rows(banner) + young + far_rows;
}

static double bytes_needed(const pity_banner *banner) {
    return padded_nodes(banner) * (double)numbers_per_node(banner) * sizeof(double);
}

double pity_walk_work(const pity_banner *banner, double pulls) {
    if (bytes_needed(banner) > (double)ODDS_MEMORY_LIMIT) {
        return INFINITY;
    }
    double layers = fmin(fmin(banner->copies, pulls + 1), LAYERS_PER_ROOT * sqrt(banner->copies));
    return work_of_pull(layers, banner, banner->ages - 1 - young_ages(banner));
}

static void weigh_middle_ages(pity_walk *walk) {
    const pity_banner *banner = walk->banner;
    for (size_t i = 0; i < walk->middle; i++) {
        size_t age = banner->ages - 2 - i;
        walk->live_weight[i] = banner->survive[age] * PITY_WALK_WEIGHT;
        walk->hit_weight[i] = walk->live_weight[i] * banner->rate[age];
    }
}

odds_status pity_walk_start(pity_walk *walk, const pity_banner *banner, odds_job *job) {
    if (bytes_needed(banner) > (double)ODDS_MEMORY_LIMIT) {
        return ODDS_NO_MEMORY;
    }
    size_t nodes = (size_t)padded_nodes(banner), young = young_ages(banner);
    size_t middle = banner->ages - 1 - young, rows = history_rows(banner);
    double *memory = odds_alloc(job, nodes * numbers_per_node(banner) + 2 * middle, sizeof *memory);
    if (!memory) {
        return ODDS_NO_MEMORY;
    }
    *walk = (pity_walk){.banner = banner,
                        .need = (size_t)banner->copies,
                        .high = 1,
                        .young = young,
                        .middle = middle,
                        .far_ages = far_ages(banner, middle),
                        .rows = rows,
                        .now = banner->ages - 1,
                        .waiting = {PITY_WALK_ALL, 0},
                        .waiting_age = banner->pity};
    double **by_node[NODE_ARRAYS] = {&walk->arriving,   &walk->hit, &walk->live,    &walk->later,
                                     &walk->later_lost, &walk->old, &walk->old_lost};
    for (size_t i = 0; i < NODE_ARRAYS; i++) {
        *by_node[i] = memory + i * nodes;
    }
    walk->history = memory + NODE_ARRAYS * nodes;
    walk->earlier = walk->history + rows * nodes;
    walk->far_hits = walk->earlier + young * nodes;
    walk->hit_weight = memory + nodes * numbers_per_node(banner);
    walk->live_weight = walk->hit_weight + middle;
    weigh_middle_ages(walk);
    return ODDS_OK;
}

static void move_history_back(pity_walk *walk) {
    size_t ages = walk->banner->ages, states = walk->banner->states;
    for (size_t group = walk->low * states / ODDS_MAX_LANES;
         group * ODDS_MAX_LANES < walk->high * states; group++) {
        double *start = walk->history + group * walk->rows * ODDS_MAX_LANES;
        memmove(start, start + (walk->now + 1 - ages) * ODDS_MAX_LANES,
                ages * ODDS_MAX_LANES * sizeof *start);
    }
    walk->now = ages - 1;
}

static double players_in(const pity_walk *walk, size_t layer) {
    size_t states = walk->banner->states;
    double players = layer == 0 ? odds_sum_value(walk->waiting) : 0;
    for (size_t s = 0; s < states; s++) {
        players += walk->live[layer * states + s];
    }
    return players;
}

/* A spark finishes those who were one win short. */
static double grant_spark(pity_walk *walk) {
    walk->need--;
    if (walk->high <= walk->need) {
        return 0;
    }
    walk->high = walk->need;
    return walk->low <= walk->need ? players_in(walk, walk->need) : 0;
}

static double count_pending(pity_walk *walk) {
    while (walk->low < walk->high && players_in(walk, walk->low) < PITY_WALK_DUST) {
        walk->low++;
    }
    double pending = 0;
    for (size_t layer = walk->low; layer < walk->high; layer++) {
        pending += players_in(walk, layer);
    }
    return pending;
}

static double pulls_to_spark(const pity_walk *walk) {
    const pity_banner *banner = walk->banner;
    double count = banner->copies - (double)walk->need + 1;
    return banner->spark > 0 ? pity_spark_pull(banner, count) - walk->pulls : INFINITY;
}

odds_status pity_walk_on(pity_walk *walk, odds_job *job, pity_stride *stride) {
    bool anyone_left = walk->low < walk->high;
    double to_spark = anyone_left ? pulls_to_spark(walk) : INFINITY;
    double count = to_spark < PITY_STRIDE ? to_spark : PITY_STRIDE;
    double layers = anyone_left ? (double)(walk->high - walk->low) : 0;
    double paid_for = count + (walk->far_ages > 0 ? PITY_PULLS_PER_PASS : 1);
    if (!odds_spend(job, paid_for * work_of_pull(layers, walk->banner, walk->middle))) {
        return ODDS_TOO_MUCH_WORK;
    }
    *stride = (pity_stride){.count = (size_t)count};
    walk->pulls += count;
    if (!anyone_left) {
        return ODDS_OK;
    }
    if (walk->now + stride->count >= walk->rows) {
        move_history_back(walk);
    }
    ODDS_PICK(job, pity_walk_pulls)(walk, stride->count, stride->finish);
    if (count == to_spark) {
        stride->finish[stride->count - 1] += grant_spark(walk);
    }
    stride->pending = count_pending(walk);
    return ODDS_OK;
}
