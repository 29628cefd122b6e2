#include "core/family/shard/tier_convolution.h"

#include "core/family/shard/tier.h"
#include "core/numeric/sum.h"
#include "core/numeric/whole.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

static const double WORK_PER_ROW = 100, WORK_PER_SPLIT = 10;

/* One tier's work grows with the square of its rows, and that of several with the tries. */
static const double MOST_PRICES_SPLIT = 6, TRIES_PER_ROW_SQUARED = 10;

/* A window is at first one goal. When another is asked about, it takes in as many goals again on
 * either side, and at least this many, which cost about as much as one. */
static const double LEAST_MARGIN = 64;

/* Levels call each other, and hosts' threads have small stacks. */
enum { MOST_LEVELS = 256 };

/* A row loses weight at fewer places than this, each time at most the cut. */
static const double LOSSES_PER_ROW = 12;

/* A tier's gains are quick to work out again, so no more than this many weights are kept. */
static const double TIER_CACHE_WEIGHTS = 1e6;
enum { FEWEST_SLOTS = 16, MOST_SLOTS = 1 << 16 };

typedef struct {
    double hits;
    bool is_filled;
    shard_gain_pmf gain;
} slot;

/* Slots by their hits, modulo their number. It grows until it may not, and then forgets. */
typedef struct {
    slot *slot;
    size_t slots, most_slots;
} cache;

/* A tier and all those below it. */
struct shard_level {
    shard_tier tier;
    double lower; /* the chance of the tiers below */
    cache own, joint;
    odds_pmf lower_hits;
    shard_mixture mixture;
};

static slot *slot_for(const cache *s, double hits) {
    return &s->slot[hits < ODDS_MAX_COUNT ? (size_t)((int64_t)hits & (int64_t)(s->slots - 1)) : 0];
}

static bool widen(cache *s, odds_job *job) {
    size_t before = s->slots, slots = before > 0 ? 2 * before : FEWEST_SLOTS;
    slot *wider = odds_resize(job, s->slot, slots, sizeof *wider);
    if (!wider) {
        return false;
    }
    s->slot = wider;
    s->slots = slots;
    for (slot *old = wider; old < wider + before; old++) {
        if (slot_for(s, old->hits) == old + before) {
            old[before] = *old;
            *old = (slot){0};
        }
    }
    return true;
}

/* The slot for these hits, filled or not. NULL means ODDS_NO_MEMORY. */
static inline slot *claim(cache *s, odds_job *job, double hits) {
    slot *at = s->slots > 0 ? slot_for(s, hits) : NULL;
    if (!at || (at->is_filled && at->hits != hits && s->slots < s->most_slots)) {
        at = widen(s, job) ? slot_for(s, hits) : NULL;
    }
    if (at && at->hits != hits) {
        at->hits = hits;
        at->is_filled = false;
    }
    return at;
}

bool shard_splits_by_price(const shard_gains *gains, double income) {
    double rows = 0, prices = 0, last = 0;
    for (size_t i = 0; i < gains->rows; last = gains->row[i++].first) {
        rows += gains->row[i].first > 0;
        prices += gains->row[i].first > last;
    }
    return gains->row[gains->rows - 1].repeat == 0 && prices <= MOST_PRICES_SPLIT &&
           gains->goal <= TRIES_PER_ROW_SQUARED * rows * rows * income;
}

static int by_chance(const void *left, const void *right) {
    const shard_gain *a = left, *b = right;
    return a->chance != b->chance ? (a->chance > b->chance) - (a->chance < b->chance)
                                  : (a->first > b->first) - (a->first < b->first);
}

static odds_status add_level(shard_convolution *c, odds_job *job, shard_gain *row, size_t rows,
                             shard_gain owned) {
    if (c->levels == MOST_LEVELS) {
        return ODDS_TOO_MUCH_WORK;
    }
    qsort(row, rows, sizeof *row, by_chance);
    shard_tier *tier = &c->level[c->levels++].tier;
    return shard_tier_start(tier, job, row, rows, owned, c->goal, c->cut);
}

/* For all the rows with one refund. Those with no bonus join the next tier, or the last. */
static odds_status add_levels(shard_convolution *c, odds_job *job, const shard_gain *row,
                              size_t rows, shard_gain *listed) {
    odds_sum owned = {0};
    double repeat = row->repeat;
    size_t count = 0;
    for (size_t i = 0; i < rows; i++) {
        if (row[i].first == repeat) {
            odds_sum_add(&owned, row[i].chance);
            continue;
        }
        if (count > 0 && listed->first != row[i].first && (repeat > 0 || c->splits_by_price)) {
            odds_status status = add_level(c, job, listed, count,
                                           (shard_gain){odds_sum_value(owned), repeat, repeat});
            if (status != ODDS_OK) {
                return status;
            }
            owned = (odds_sum){0};
            count = 0;
        }
        listed[count++] = row[i];
    }
    shard_gain no_bonus = {odds_sum_value(owned), repeat, repeat};
    return count == 0 && repeat == 0 ? ODDS_OK : add_level(c, job, listed, count, no_bonus);
}

/* A level costs more the more hits it gets, and the top one is the cheapest, since only a window of
 * it is wanted. So the commonest tier goes on top, unless one can take any number of hits. */
static double rank_of(const shard_convolution *c, const shard_tier *tier) {
    return tier->repeat > 0 || c->splits_by_price ? tier->chance : INFINITY;
}

static void order_levels(shard_convolution *c) {
    for (size_t i = 1; i < c->levels; i++) {
        shard_tier tier = c->level[i].tier;
        size_t place = i;
        for (; place > 0 && rank_of(c, &c->level[place - 1].tier) > rank_of(c, &tier); place--) {
            c->level[place].tier = c->level[place - 1].tier;
        }
        c->level[place].tier = tier;
    }
    odds_sum lower = {0};
    double step = 0, lower_step = 0;
    for (shard_level *level = c->level; level < c->level + c->levels; level++) {
        const shard_tier *tier = &level->tier;
        step = odds_gcd(tier->repeat, step);
        step = tier->layers > 0 ? odds_gcd(fabs(tier->column_gain), step) : step;
        level->mixture = (shard_mixture){.step = step, .many_step = lower_step};
        lower_step = level == c->level ? fabs(tier->column_gain) : step;
        level->lower = odds_sum_value(lower);
        level->own.most_slots =
            (size_t)fmin(TIER_CACHE_WEIGHTS / (double)tier->columns, MOST_SLOTS);
        level->joint.most_slots = MOST_SLOTS;
        odds_sum_add(&lower, tier->chance);
    }
}

static odds_status build(shard_convolution *c, odds_job *job, const shard_gains *gains) {
    size_t most_levels = gains->rows < MOST_LEVELS ? gains->rows : MOST_LEVELS;
    c->level = odds_alloc(job, most_levels, sizeof *c->level);
    shard_gain *listed = odds_alloc(job, gains->rows, sizeof *listed);
    odds_status status = c->level && listed ? ODDS_OK : ODDS_NO_MEMORY;
    for (size_t start = 0, end = 0; status == ODDS_OK && start < gains->rows; start = end) {
        while (end < gains->rows && gains->row[end].repeat == gains->row[start].repeat) {
            end++;
        }
        status = add_levels(c, job, gains->row + start, end - start, listed);
    }
    odds_free(job, listed);
    if (status == ODDS_OK) {
        order_levels(c);
    }
    return status;
}

odds_status shard_convolution_start(shard_convolution *c, odds_job *job, const shard_gains *gains,
                                    double income, double tolerance) {
    /* Sums of bonuses must be exact. */
    double rows = (double)gains->rows;
    if (gains->goal * (rows + 2) > ODDS_MAX_COUNT || !odds_spend(job, WORK_PER_ROW * rows)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_mark mark = odds_take_mark(job);
    *c = (shard_convolution){.goal = gains->goal,
                             .cut = tolerance / (LOSSES_PER_ROW * rows),
                             .splits_by_price = shard_splits_by_price(gains, income)};
    odds_status status = build(c, job, gains);
    if (status != ODDS_OK) {
        odds_release(job, mark);
        *c = (shard_convolution){0};
    } else if (c->levels == 1 && c->level->tier.repeat == 0 && !c->splits_by_price) {
        shard_tier_stand_alone(&c->level->tier, gains->goal - 1, income);
    }
    return status;
}

static void empty_cache(const cache *s, odds_job *job) {
    for (size_t i = 0; i < s->slots; i++) {
        odds_free(job, s->slot[i].gain.pmf.weight);
    }
    odds_free(job, s->slot);
}

void shard_convolution_end(shard_convolution *c, odds_job *job) {
    for (size_t i = 0; i < c->levels; i++) {
        shard_tier_end(&c->level[i].tier, job);
        empty_cache(&c->level[i].own, job);
        empty_cache(&c->level[i].joint, job);
        odds_free(job, c->level[i].mixture.rows.weight);
        odds_free(job, c->level[i].mixture.in_order.weight);
    }
    *c = (shard_convolution){0};
}

static odds_status convolve(shard_convolution *c, odds_job *job, shard_level *level, double hits,
                            shard_window window, shard_gain_pmf *out);

/* The whole gain of the level's own tier, or jointly with those below. */
static inline odds_status find_gain(shard_convolution *c, odds_job *job, shard_level *level,
                                    bool is_joint, double hits, const shard_gain_pmf **out) {
    slot *at = claim(is_joint ? &level->joint : &level->own, job, hits);
    odds_status status = at ? ODDS_OK : ODDS_NO_MEMORY;
    if (at && !at->is_filled) {
        status = is_joint ? convolve(c, job, level, hits, (shard_window){0, c->goal}, &at->gain)
                          : shard_tier_gain(&level->tier, job, hits, &at->gain);
        at->is_filled = status == ODDS_OK;
    }
    *out = at ? &at->gain : NULL;
    return status;
}

static odds_status add_split(shard_convolution *c, odds_job *job, shard_level *level, double hits,
                             int64_t i) {
    double lower_hits = (double)(level->lower_hits.first + i), weight = level->lower_hits.weight[i];
    const shard_gain_pmf *own, *lower;
    odds_status status = find_gain(c, job, level - 1, level - 1 > c->level, lower_hits, &lower);
    if (status == ODDS_OK && lower->pmf.count == 0) {
        level->mixture.over += weight * PMF_ONE;
        return ODDS_OK;
    }
    status = status == ODDS_OK ? find_gain(c, job, level, false, hits - lower_hits, &own) : status;
    double cut = c->cut / (double)level->lower_hits.count;
    return status != ODDS_OK || shard_mixture_add(&level->mixture, job, weight, own, lower, cut)
               ? status
               : ODDS_TOO_MUCH_WORK;
}

static odds_status convolve(shard_convolution *c, odds_job *job, shard_level *level, double hits,
                            shard_window window, shard_gain_pmf *out) {
    odds_status status = shard_mixture_start(&level->mixture, job, window);
    if (status == ODDS_OK) {
        status =
            shard_split(&level->lower_hits, job, hits, level->lower, level->tier.chance, c->cut);
    }
    for (int64_t i = 0; status == ODDS_OK && i < level->lower_hits.count; i++) {
        status = odds_spend(job, WORK_PER_SPLIT) ? add_split(c, job, level, hits, i)
                                                 : ODDS_TOO_MUCH_WORK;
    }
    return status == ODDS_OK ? shard_mixture_finish(&level->mixture, job, c->cut, out) : status;
}

static odds_status find_window(shard_convolution *c, odds_job *job, double hits, double goal,
                               const shard_gain_pmf **out) {
    shard_level *top = &c->level[c->levels - 1];
    slot *at = claim(&top->joint, job, hits);
    if (!at) {
        return ODDS_NO_MEMORY;
    }
    *out = &at->gain;
    shard_window window = {goal, goal}, had = at->gain.window;
    if (at->is_filled) {
        if (goal >= had.from && goal <= had.to) {
            return ODDS_OK;
        }
        double from = fmin(goal, had.from), to = fmax(goal, had.to);
        double margin = fmax(to - from, LEAST_MARGIN * top->mixture.step);
        window = (shard_window){fmax(from - margin, 0), fmin(to + margin, c->goal)};
    }
    at->gain.is_tails_only = true;
    odds_status status = convolve(c, job, top, hits, window, &at->gain);
    at->is_filled = status == ODDS_OK;
    return status;
}

odds_status shard_convolution_tails(shard_convolution *c, odds_job *job, double hits, double goal,
                                    odds_tails *out) {
    assert(c->levels > 0 && goal > 0 && goal <= c->goal);
    const shard_gain_pmf *gain = NULL;
    odds_status status = c->levels == 1 ? find_gain(c, job, c->level, false, hits, &gain)
                                        : find_window(c, job, hits, goal, &gain);
    if (status == ODDS_OK) {
        *out = shard_tails_at(gain, shard_entries_below(gain, goal));
    }
    return status;
}
