/* The renewal equation's inner loop. A vector holds neighbouring nodes. */
#include "core/family/pity/renewal.h"

enum { ROW = ODDS_MAX_LANES };

typedef struct {
    odds_vector rounded, lost;
} vector_sum;

static inline vector_sum exact_sum(odds_vector a, odds_vector b) {
    odds_vector sum = a + b, taken = sum - a;
    return (vector_sum){sum, (a - (sum - taken)) + (b - taken)};
}

static inline odds_vector without_dust(odds_vector chance) {
    return (odds_vector)((odds_bits)chance & (odds_bits)(chance >= odds_splat(PITY_DUST)));
}

/* The node's first row, in an array of `rows` rows for each group. */
static inline double *column_of(double *array, size_t rows, size_t node) {
    return array + node / ROW * rows * ROW + node % ROW;
}

static inline odds_vector weigh(const double *oldest, const double *weight, size_t count) {
    odds_vector a = odds_splat(0), b = a, c = a, d = a;
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        a = odds_muladd(odds_load(oldest + i * ROW), odds_splat(weight[i]), a);
        b = odds_muladd(odds_load(oldest + (i + 1) * ROW), odds_splat(weight[i + 1]), b);
        c = odds_muladd(odds_load(oldest + (i + 2) * ROW), odds_splat(weight[i + 2]), c);
        d = odds_muladd(odds_load(oldest + (i + 3) * ROW), odds_splat(weight[i + 3]), d);
    }
    for (; i < count; i++) {
        a = odds_muladd(odds_load(oldest + i * ROW), odds_splat(weight[i]), a);
    }
    return ((a + b) + (c + d)) * odds_splat(1 / PITY_WEIGHT_ONE);
}

/* What `weigh` would give for the far ages, on each of the next PITY_PASS pulls. */
static void weigh_far_ages(const pity_renewal *walk) {
    size_t states = walk->banner->states, first_row = walk->now + 3 - walk->banner->ages;
    for (size_t node = walk->low * states / ODDS_LANES * ODDS_LANES; node < walk->high * states;
         node += ODDS_LANES) {
        const double *oldest = column_of(walk->history, walk->rows, node) + first_row * ROW;
        odds_vector sum[PITY_PASS] = {{0}};
        for (size_t i = 0; i < walk->far_ages; i++) {
#pragma GCC unroll 8
            for (size_t pull = 0; pull < PITY_PASS; pull++) {
                sum[pull] = odds_muladd(odds_load(oldest + (i + pull) * ROW),
                                        odds_splat(walk->hit_weight[i]), sum[pull]);
            }
        }
#pragma GCC unroll 8
        for (size_t pull = 0; pull < PITY_PASS; pull++) {
            odds_store(column_of(walk->far_hits, PITY_PASS, node) + pull * ROW,
                       sum[pull] * (1 / PITY_WEIGHT_ONE));
        }
    }
}

static void sum_earlier(const pity_renewal *walk, const double *newest, double *earlier) {
    odds_vector rounded = odds_splat(0), lost = rounded;
    for (size_t age = 0; age < walk->young; age++) {
        vector_sum sum = exact_sum(rounded, odds_load(newest - age * ROW) *
                                                odds_splat(walk->banner->later.survive[age]));
        rounded = sum.rounded;
        lost += sum.lost;
        odds_store(earlier + (walk->young - 1 - age) * ROW, rounded + lost);
    }
}

/* The young are the sum of S(j) a(t - j) over a window, with S(j) = S(1)^j. Sliding it by taking
 * off the oldest term would cancel. So it is cut at the last phase 0: the part before was summed
 * then for every phase to come, and the part since only grows. */
static inline odds_vector count_young(const pity_renewal *walk, size_t node, const double *newest,
                                      odds_vector arrived, double survive, double per_survivor) {
    double *earlier = column_of(walk->earlier, walk->young, node);
    if (walk->phase == 0) {
        sum_earlier(walk, newest, earlier);
        odds_store(walk->later + node, odds_splat(0));
        odds_store(walk->later_lost + node, odds_splat(0));
        return odds_load(earlier);
    }
    vector_sum since = {odds_load(walk->later + node), odds_load(walk->later_lost + node)};
    vector_sum later = exact_sum(since.rounded, arrived * odds_splat(per_survivor));
    odds_store(walk->later + node, later.rounded);
    odds_store(walk->later_lost + node, later.lost + since.lost);

    /* The next pull waits for the result, so the arrivals come in last. */
    odds_vector before = since.rounded + since.lost + odds_load(earlier + walk->phase * ROW);
    return odds_muladd(before, odds_splat(survive), arrived);
}

/* Admits those who have just grown old, counts the old, and takes off those who will hit next. The
 * sum is compensated, or a tiny rate would round the same way on every pull. */
static inline odds_vector count_old(const pity_renewal *walk, size_t node, odds_vector admitted,
                                    double rate, double miss) {
    if (miss == 0) {
        return admitted;
    }
    odds_vector rounded = odds_load(walk->old + node);
    odds_vector extra = odds_load(walk->old_lost + node) + admitted, all = rounded + extra;
    vector_sum left = rate < 0.5 ? exact_sum(rounded, extra - all * odds_splat(rate))
                                 : (vector_sum){all * odds_splat(miss), odds_splat(0)};
    odds_bits kept = (odds_bits)(left.rounded >= odds_splat(PITY_DUST));
    odds_store(walk->old + node, (odds_vector)((odds_bits)left.rounded & kept));
    odds_store(walk->old_lost + node, (odds_vector)((odds_bits)left.lost & kept));
    return all;
}

/* Files this pull's arrivals, and finds who hits on the next. */
static inline void find_hits(pity_renewal *walk, size_t pull, bool with_live) {
    const pity_banner *banner = walk->banner;
    size_t last = banner->ages - 1, end = walk->high * banner->states;
    double survive = banner->later.survive[walk->phase], per_survivor = 1 / survive;
    double young_rate = banner->rate[0], old_rate = banner->rate[last];
    double old_miss = banner->miss[last], grow_old = banner->later.survive[last];
    for (size_t node = walk->low * banner->states / ODDS_LANES * ODDS_LANES; node < end;
         node += ODDS_LANES) {
        double *newest = column_of(walk->history, walk->rows, node) + walk->now * ROW;
        const double *oldest = newest - last * ROW;
        odds_vector arrived = without_dust(odds_load(walk->arriving + node));
        odds_store(walk->arriving + node, odds_splat(0));
        odds_store(newest, arrived);
        odds_vector young = walk->young == 0
                                ? odds_splat(0)
                                : count_young(walk, node, newest, arrived, survive, per_survivor);
        odds_vector old =
            count_old(walk, node, odds_load(oldest) * odds_splat(grow_old), old_rate, old_miss);
        odds_vector hit = odds_load(column_of(walk->far_hits, PITY_PASS, node) + pull * ROW);
        if (walk->far_ages < walk->middle) {
            hit += weigh(oldest + (walk->far_ages + 1) * ROW, walk->hit_weight + walk->far_ages,
                         walk->middle - walk->far_ages);
        }
        hit = odds_muladd(old, odds_splat(old_rate), hit);
        odds_store(walk->hit + node, odds_muladd(young, odds_splat(young_rate), hit));
        if (with_live) {
            odds_store(walk->live + node,
                       young + old + weigh(oldest + ROW, walk->live_weight, walk->middle));
        }
    }
    walk->phase = walk->phase + 1 < walk->young ? walk->phase + 1 : 0;
}

static inline void add_first_hits(pity_renewal *walk) {
    const pity_banner *banner = walk->banner;
    size_t age = walk->waiting_age;
    if (walk->waiting.rounded < PITY_DUST) {
        walk->waiting = (odds_sum){0, 0};
        return;
    }
    walk->hit[0] += pity_take_hits(&walk->waiting, banner->rate[age], banner->miss[age]);
    walk->waiting_age += age + 1 < banner->ages;
}

/* Sends each hit to its next node, and returns the chance of finishing. */
static inline double settle_hits(pity_renewal *walk) {
    size_t states = walk->banner->states, low = walk->low * states, high = walk->high * states;
    for (size_t s = 0; s < states; s++) {
        pity_node state = walk->banner->state[s];
        double *won = walk->arriving + states + state.after_win;
        double *lost = walk->arriving + state.after_loss;
        for (size_t layer = low; layer < high; layer += states) {
            double hit = walk->hit[layer + s];
            won[layer] += hit * state.chance;
            lost[layer] += hit * (1 - state.chance);
        }
    }
    double beyond = 0;
    bool is_last = walk->high == walk->need;
    for (size_t s = 0; s < states; s++) {
        beyond += walk->arriving[high + s];
        walk->arriving[high + s] *= !is_last;
    }
    walk->high += !is_last && beyond >= PITY_DUST;
    return is_last ? beyond : 0;
}

void ODDS_KERNEL(pity_renewal_pulls)(pity_renewal *walk, size_t count, double *finish) {
    pity_renewal local = *walk; /* a copy that no store can alias stays in registers */
    for (size_t i = 0; i < count; i++) {
        if (i % PITY_PASS == 0 && local.far_ages > 0) {
            *walk = local;
            weigh_far_ages(walk);
        }
        add_first_hits(&local);
        finish[i] = settle_hits(&local);
        local.now++;
        find_hits(&local, i % PITY_PASS, i + 1 == count);
    }
    *walk = local;
}
