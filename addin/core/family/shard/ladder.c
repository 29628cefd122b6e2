#include "core/family/shard/ladder.h"

#include "core/family/shard/tier.h"
#include "core/numeric/sum.h"

#include <math.h>
#include <stdlib.h>

static const double WORK_PER_ROW = 100, WORK_PER_SPLIT = 6;

/* Rungs call each other, and hosts' threads have small stacks. */
enum { MOST_RUNGS = 256 };

/* A row loses weight at fewer places than this, each time at most the cut. */
static const double LOSSES_PER_ROW = 12;

/* A tier's spreads are quick to make again, so no more than this many weights are kept. */
static const double TIER_SHELF_WEIGHTS = 1e6;
enum { FEWEST_SLOTS = 64, MOST_SLOTS = 1 << 16 };

typedef struct {
    double hits;
    shard_spread spread;
} slot;

/* Spreads by their hits, modulo the number of slots. It grows until it may not, and then forgets.
 */
typedef struct {
    slot *slot;
    size_t slots, most_slots;
} shelf;

struct shard_rung {
    shard_tier tier;
    double lower; /* the chance of all the tiers below */
    double step;  /* divides every gain of this tier and those */
    shelf own, with_lower;
    odds_bell lower_hits;
    shard_tally tally;
};

static slot *slot_for(const shelf *s, double hits) {
    return &s->slot[hits < ODDS_MAX_COUNT ? (size_t)((int64_t)hits & (int64_t)(s->slots - 1)) : 0];
}

static bool widen(shelf *s, odds_job *job) {
    size_t before = s->slots, slots = before > 0 ? 2 * before : FEWEST_SLOTS;
    slot *wider = odds_resize(job, s->slot, slots, sizeof *wider);
    if (!wider) {
        return false;
    }
    s->slot = wider;
    s->slots = slots;
    for (slot *old = wider; old < wider + before; old++) {
        slot moved = *old;
        if (moved.spread.weight) {
            *old = (slot){0};
            *slot_for(s, moved.hits) = moved;
        }
    }
    return true;
}

/* NULL if it is not there. */
static const shard_spread *recall(const shelf *s, double hits) {
    const slot *at = s->slots > 0 ? slot_for(s, hits) : NULL;
    return at && at->spread.weight && at->hits == hits ? &at->spread : NULL;
}

/* The slot for the spread of these hits. NULL means ODDS_NO_MEMORY. */
static slot *claim(shelf *s, odds_job *job, double hits) {
    if (s->slots == 0 && !widen(s, job)) {
        return NULL;
    }
    slot *at = slot_for(s, hits);
    if (at->spread.weight && at->hits != hits && s->slots < s->most_slots) {
        at = widen(s, job) ? slot_for(s, hits) : NULL;
    }
    return at;
}

static bool pays_only_once(const shard_gain *row) {
    return row->repeat == 0 && row->first > 0;
}

shard_hit_chance shard_hit_chance_of(const shard_race *race) {
    odds_sum hit = {0}, miss = {0};
    for (const shard_gain *row = race->row; row < race->row + race->rows; row++) {
        if (pays_only_once(row)) {
            return (shard_hit_chance){1, 0};
        }
        odds_sum_add(row->repeat > 0 ? &hit : &miss, row->chance);
    }
    double whole = odds_sum_value(hit) + odds_sum_value(miss);
    return (shard_hit_chance){odds_sum_value(hit) / whole, odds_sum_value(miss) / whole};
}

/* Rows without a refund can take any number of hits, so they make one tier whatever their prices.
 */
static bool share_a_tier(const shard_gain *a, const shard_gain *b) {
    return a->repeat == b->repeat && (a->first == b->first || a->repeat == 0);
}

static int by_chance(const void *left, const void *right) {
    const shard_gain *a = left, *b = right;
    return a->chance != b->chance ? (a->chance > b->chance) - (a->chance < b->chance)
                                  : (a->first > b->first) - (a->first < b->first);
}

static odds_status add_rung(shard_ladder *ladder, odds_job *job, shard_gain *row, size_t rows,
                            shard_gain owned) {
    if (ladder->rungs == MOST_RUNGS) {
        return ODDS_TOO_MUCH_WORK;
    }
    qsort(row, rows, sizeof *row, by_chance);
    shard_tier *tier = &ladder->rung[ladder->rungs++].tier;
    return shard_tier_start(tier, job, row, rows, owned, ladder->goal, ladder->cut);
}

/* For all the rows with one refund. Those with no bonus join the last tier. */
static odds_status add_rungs(shard_ladder *ladder, odds_job *job, const shard_gain *row,
                             size_t rows, shard_gain *listed) {
    odds_sum owned = {0};
    double repeat = row->repeat;
    size_t count = 0;
    odds_status status = ODDS_OK;
    for (size_t i = 0; i < rows && status == ODDS_OK; i++) {
        if (row[i].first == repeat) {
            odds_sum_add(&owned, row[i].chance);
            continue;
        }
        if (count > 0 && !share_a_tier(listed, &row[i])) {
            status = add_rung(ladder, job, listed, count, (shard_gain){0, repeat, repeat});
            count = 0;
        }
        listed[count++] = row[i];
    }
    if (status != ODDS_OK || (count == 0 && repeat == 0)) {
        return status;
    }
    shard_gain no_bonus = {odds_sum_value(owned), repeat, repeat};
    return add_rung(ladder, job, listed, count, no_bonus);
}

static double rank_of(const shard_tier *tier) {
    return tier->repeat > 0 ? tier->chance : INFINITY;
}

/* A rung costs more the more hits it gets, and the top one is the cheapest, since only a window of
 * its spread is wanted. So the commonest tier goes on top, unless one has no refund. */
static void order_rungs(shard_ladder *ladder) {
    for (size_t i = 1; i < ladder->rungs; i++) {
        shard_tier tier = ladder->rung[i].tier;
        size_t place = i;
        for (; place > 0 && rank_of(&ladder->rung[place - 1].tier) > rank_of(&tier); place--) {
            ladder->rung[place].tier = ladder->rung[place - 1].tier;
        }
        ladder->rung[place].tier = tier;
    }
    odds_sum lower = {0};
    double step = 0;
    for (shard_rung *rung = ladder->rung; rung < ladder->rung + ladder->rungs; rung++) {
        const shard_tier *tier = &rung->tier;
        step = shard_common_unit(tier->repeat, step);
        step = tier->layers > 0 ? shard_common_unit(fabs(tier->column_gain), step) : step;
        rung->step = step;
        rung->lower = odds_sum_value(lower);
        rung->own.most_slots = (size_t)fmin(TIER_SHELF_WEIGHTS / (double)tier->columns, MOST_SLOTS);
        rung->with_lower.most_slots = MOST_SLOTS;
        odds_sum_add(&lower, tier->chance);
    }
}

static odds_status build(shard_ladder *ladder, odds_job *job, const shard_race *race) {
    size_t most_rungs = race->rows < MOST_RUNGS ? race->rows : MOST_RUNGS;
    ladder->rung = odds_alloc(job, most_rungs, sizeof *ladder->rung);
    shard_gain *listed = odds_alloc(job, race->rows, sizeof *listed);
    odds_status status = ladder->rung && listed ? ODDS_OK : ODDS_NO_MEMORY;
    for (size_t start = 0, end = 0; status == ODDS_OK && start < race->rows; start = end) {
        while (end < race->rows && race->row[end].repeat == race->row[start].repeat) {
            end++;
        }
        status = add_rungs(ladder, job, race->row + start, end - start, listed);
    }
    odds_free(job, listed);
    if (status == ODDS_OK) {
        order_rungs(ladder);
    }
    return status;
}

odds_status shard_ladder_start(shard_ladder *ladder, odds_job *job, const shard_race *race,
                               double income, double tolerance) {
    if (ladder->rungs > 0) {
        return ODDS_OK;
    }
    /* Sums of bonuses must be exact. */
    double rows = (double)race->rows;
    if (race->goal * (rows + 2) > ODDS_MAX_COUNT || !odds_spend(job, WORK_PER_ROW * rows)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_mark mark = odds_take_mark(job);
    *ladder = (shard_ladder){.goal = race->goal, .cut = tolerance / (LOSSES_PER_ROW * rows)};
    odds_status status = build(ladder, job, race);
    if (status != ODDS_OK) {
        odds_release(job, mark);
        *ladder = (shard_ladder){0};
    } else if (ladder->rungs == 1 && ladder->rung->tier.repeat == 0) {
        shard_tier_stand_alone(&ladder->rung->tier, race->goal - 1, income);
    }
    return status;
}

static odds_status tier_spread(shard_rung *rung, odds_job *job, double hits,
                               const shard_spread **out) {
    *out = recall(&rung->own, hits);
    if (*out) {
        return ODDS_OK;
    }
    slot *at = claim(&rung->own, job, hits);
    odds_status status =
        at ? shard_tier_spread(&rung->tier, job, hits, &at->spread) : ODDS_NO_MEMORY;
    if (status == ODDS_OK) {
        at->hits = hits;
        *out = &at->spread;
    }
    return status;
}

static const shard_spread *recall_rung(const shard_ladder *ladder, const shard_rung *rung,
                                       double hits) {
    return recall(rung == ladder->rung ? &rung->own : &rung->with_lower, hits);
}

static odds_status rung_spread(shard_ladder *ladder, odds_job *job, shard_rung *rung, double hits,
                               shard_window window, const shard_spread **out);

static odds_status add_splits(shard_ladder *ladder, odds_job *job, shard_rung *rung, double hits) {
    const odds_bell *bell = &rung->lower_hits;
    shard_window whole = {0, ladder->goal};
    double cut = ladder->cut / (double)bell->count;
    odds_status status =
        odds_spend(job, WORK_PER_SPLIT * (double)bell->count) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
    for (size_t i = 0; i < bell->count && status == ODDS_OK; i++) {
        double lower_hits = bell->first + (double)i;
        const shard_spread *own = NULL, *lower = recall_rung(ladder, rung - 1, lower_hits);
        status = lower ? ODDS_OK : rung_spread(ladder, job, rung - 1, lower_hits, whole, &lower);
        if (status == ODDS_OK && lower->count == 0) {
            rung->tally.over += bell->weight[i] * BELL_ONE;
            continue;
        }
        status = status == ODDS_OK ? tier_spread(rung, job, hits - lower_hits, &own) : status;
        if (status == ODDS_OK) {
            status = shard_tally_add(&rung->tally, job, bell->weight[i], own, lower, cut);
        }
    }
    return status;
}

static odds_status rung_spread(shard_ladder *ladder, odds_job *job, shard_rung *rung, double hits,
                               shard_window window, const shard_spread **out) {
    if (rung == ladder->rung) {
        return tier_spread(rung, job, hits, out);
    }
    slot *at = claim(&rung->with_lower, job, hits);
    if (!at) {
        return ODDS_NO_MEMORY;
    }
    *out = &at->spread;
    window.from = floor(window.from / rung->step) * rung->step;
    odds_status status = shard_tally_start(&rung->tally, job, window, rung->step);
    if (status == ODDS_OK) {
        status =
            shard_split(&rung->lower_hits, job, hits, rung->lower, rung->tier.chance, ladder->cut);
    }
    status = status == ODDS_OK ? add_splits(ladder, job, rung, hits) : status;
    if (status == ODDS_OK) {
        status = shard_tally_finish(&rung->tally, job, ladder->cut, &at->spread);
    }
    at->hits = status == ODDS_OK ? hits : at->hits;
    return status;
}

bool shard_ladder_recall(const shard_ladder *ladder, double hits, double goal, odds_tails *out) {
    const shard_spread *spread =
        ladder->rungs > 0 ? recall_rung(ladder, &ladder->rung[ladder->rungs - 1], hits) : NULL;
    if (!spread || goal < spread->window.from || goal > spread->window.to) {
        return false;
    }
    *out = shard_spread_tails(spread, goal);
    return true;
}

odds_status shard_ladder_tails(shard_ladder *ladder, odds_job *job, double hits, double goal,
                               shard_window wanted, odds_tails *out) {
    shard_rung *top = &ladder->rung[ladder->rungs - 1];
    const shard_spread *spread = NULL;
    odds_status status = rung_spread(ladder, job, top, hits, wanted, &spread);
    if (status == ODDS_OK) {
        *out = shard_spread_tails(spread, goal);
    }
    return status;
}
