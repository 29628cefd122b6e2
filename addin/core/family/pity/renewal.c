#include "core/family/pity/renewal.h"

#include <assert.h>
#include <math.h>

static const double WORK_PER_PULL = 22, WORK_PER_GROUP = 10, WORK_PER_WEIGHT = 0.23;

/* A longer history no longer fits in the processor's cache, and is this much slower to read. */
static const double CACHED_BYTES = 9e5, OUT_OF_CACHE = 2.5;

/* A shorter flat start is quicker weighted one by one. */
enum { FEWEST_YOUNG = PITY_PASS };

/* The sliding sum divides by the survival, and must stay below 2^1024. */
static const double LEAST_YOUNG_SURVIVAL = 0x1p-400;

/* Wins are spread over about 75 standard deviations before the rest is dust. */
static const double LAYERS_PER_ROOT = 50;

enum { NODE_ARRAYS = 7 };

static size_t young_ages(const pity_banner *banner) {
    size_t young = banner->later.flat;
    while (young >= FEWEST_YOUNG && banner->later.survive[young - 1] < LEAST_YOUNG_SURVIVAL) {
        young -= young / 8;
    }
    return young >= FEWEST_YOUNG ? young : 0;
}

/* The slack lets the rows be moved back only now and then. */
static size_t history_rows(const pity_banner *banner) {
    return banner->ages + banner->ages / 2 + PITY_STRIDE;
}

static double work_of_pull(double layers, const pity_banner *banner, size_t middle) {
    double groups = ceil(layers * (double)banner->states / ODDS_MAX_LANES);
    double bytes = groups * ODDS_MAX_LANES * (double)history_rows(banner) * sizeof(double);
    double per_group = WORK_PER_GROUP * (bytes > CACHED_BYTES ? OUT_OF_CACHE : 1);
    return WORK_PER_PULL + groups * (per_group + WORK_PER_WEIGHT * (double)middle);
}

/* With a layer more, where the winners arrive. */
static double padded_nodes(const pity_banner *banner) {
    return ceil((banner->copies + 1) * (double)banner->states / ODDS_MAX_LANES) * ODDS_MAX_LANES;
}

static size_t numbers_per_node(const pity_banner *banner) {
    return NODE_ARRAYS + PITY_PASS + history_rows(banner) + young_ages(banner);
}

static double bytes_needed(const pity_banner *banner) {
    return padded_nodes(banner) * (double)numbers_per_node(banner) * sizeof(double);
}

double pity_renewal_work(const pity_banner *banner, double pulls) {
    if (bytes_needed(banner) > (double)ODDS_MEMORY_LIMIT) {
        return INFINITY;
    }
    double layers = fmin(fmin(banner->copies, pulls + 1), LAYERS_PER_ROOT * sqrt(banner->copies));
    return work_of_pull(layers, banner, banner->ages - 1 - young_ages(banner));
}

static void weigh_middle_ages(pity_renewal *walk) {
    const pity_banner *banner = walk->banner;
    for (size_t i = 0; i < walk->middle; i++) {
        size_t age = banner->ages - 2 - i;
        walk->live_weight[i] = banner->later.survive[age] * PITY_WEIGHT_ONE;
        walk->hit_weight[i] = walk->live_weight[i] * banner->rate[age];
    }
}

odds_status pity_renewal_start(pity_renewal *walk, const pity_banner *banner, odds_job *job) {
    if (bytes_needed(banner) > (double)ODDS_MEMORY_LIMIT) {
        return ODDS_NO_MEMORY;
    }
    size_t nodes = (size_t)padded_nodes(banner), young = young_ages(banner);
    size_t middle = banner->ages - 1 - young, rows = history_rows(banner);
    size_t near_ages = young == 0 ? PITY_PASS : 0; /* the young outlast a pass */
    double *memory = odds_alloc(job, nodes * numbers_per_node(banner) + 2 * middle, sizeof *memory);
    if (!memory) {
        return ODDS_NO_MEMORY;
    }
    *walk = (pity_renewal){.banner = banner,
                           .need = (size_t)banner->copies,
                           .high = 1,
                           .young = young,
                           .middle = middle,
                           .far_ages = middle > near_ages ? middle - near_ages : 0,
                           .rows = rows,
                           .now = banner->ages - 1,
                           .waiting = {ODDS_ONE, 0},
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

static void move_history_back(pity_renewal *walk) {
    size_t ages = walk->banner->ages, states = walk->banner->states;
    for (size_t group = walk->low * states / ODDS_MAX_LANES;
         group * ODDS_MAX_LANES < walk->high * states; group++) {
        double *start = walk->history + group * walk->rows * ODDS_MAX_LANES;
        memmove(start, start + (walk->now + 1 - ages) * ODDS_MAX_LANES,
                ages * ODDS_MAX_LANES * sizeof *start);
    }
    walk->now = ages - 1;
}

static double players_in(const pity_renewal *walk, size_t layer) {
    size_t states = walk->banner->states;
    double players = layer == 0 ? odds_sum_value(walk->waiting) : 0;
    for (size_t s = 0; s < states; s++) {
        players += walk->live[layer * states + s];
    }
    return players;
}

/* A spark finishes those who were one win short. */
static double grant_spark(pity_renewal *walk) {
    walk->need--;
    if (walk->high <= walk->need) {
        return 0;
    }
    walk->high = walk->need;
    return walk->low <= walk->need ? players_in(walk, walk->need) : 0;
}

static double count_pending(pity_renewal *walk) {
    while (walk->low < walk->high && players_in(walk, walk->low) < PITY_DUST) {
        walk->low++;
    }
    double pending = 0;
    for (size_t layer = walk->low; layer < walk->high; layer++) {
        pending += players_in(walk, layer);
    }
    return pending;
}

static double pulls_to_spark(const pity_renewal *walk) {
    const pity_banner *banner = walk->banner;
    double count = banner->copies - (double)walk->need + 1;
    return banner->spark > 0 ? pity_spark_pull(banner, count) - walk->pulls : INFINITY;
}

odds_status pity_renewal_on(pity_renewal *walk, odds_job *job, pity_stride *stride) {
    bool anyone_left = walk->low < walk->high;
    double to_spark = anyone_left ? pulls_to_spark(walk) : INFINITY;
    double count = to_spark < PITY_STRIDE ? to_spark : PITY_STRIDE;
    double layers = anyone_left ? (double)(walk->high - walk->low) : 0;
    double paid_for = PITY_PASS * ceil(count / PITY_PASS) + 2;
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
    assert(walk->high <= walk->need && walk->now + stride->count < walk->rows);
    ODDS_PICK(job, pity_renewal_pulls)(walk, stride->count, stride->finish);
    if (count == to_spark) {
        stride->finish[stride->count - 1] += grant_spark(walk);
    }
    stride->pending = count_pending(walk);
    return ODDS_OK;
}

/* Those pending before a stride's end are those pending at it and those who finish in between: a
 * sum, where 1 less those done would cancel. */
static void extend_curve(pity_curve *curve, const pity_stride *stride) {
    odds_tails *at = curve->tails.at + curve->tails.count, before = at[-1];
    double pending = stride->pending;
    for (size_t i = stride->count; i-- > 0;) {
        at[i].pending = pending;
        pending += stride->finish[i];
    }
    for (size_t i = 0; i < stride->count; i++) {
        odds_sum_add(&curve->done, stride->finish[i]);
        odds_tails now = pity_tails_of(odds_sum_value(curve->done), at[i].pending);
        /* Rounding must not make the curve fall, nor move it on a pull where nobody finishes. */
        bool moved =
            stride->finish[i] > 0 && now.done >= before.done && now.pending <= before.pending;
        at[i] = before = moved ? now : before;
    }
    curve->tails.count += stride->count;
}

double pity_curve_work(const pity_curve *curve, const pity_banner *banner, double pulls) {
    return pulls + 1 + PITY_STRIDE <= ODDS_CURVE_LIMIT
               ? pity_renewal_work(banner, pulls) * fmax(pulls - curve->walk.pulls, 1)
               : INFINITY;
}

odds_status pity_curve_tails(pity_curve *curve, const pity_banner *banner, odds_job *job,
                             double pulls, odds_tails *out) {
    odds_status status = odds_curve_reserve(&curve->tails, job, pulls + 1 + PITY_STRIDE);
    if (status == ODDS_OK && curve->tails.count == 0) {
        status = pity_renewal_start(&curve->walk, banner, job);
        curve->tails.at[0] = (odds_tails){0, 1};
        curve->tails.count = status == ODDS_OK;
    }
    while (status == ODDS_OK && (double)curve->tails.count <= pulls) {
        pity_stride stride;
        status = pity_renewal_on(&curve->walk, job, &stride);
        if (status == ODDS_OK) {
            extend_curve(curve, &stride);
        }
    }
    if (status == ODDS_OK) {
        *out = curve->tails.at[(size_t)pulls];
    }
    return status;
}
