#include "core/family/upgrade/mercy.h"

#include "core/family/upgrade/ladder.h"
#include "core/model/curve.h"
#include "core/numeric/search.h"

static const double WORK_PER_LEVEL = 300, WORK_PER_DROP = 12;

/* Past this many drops to follow, there are too many levels for any walk to go far. */
static const double MOST_DROPS = 1e7;

/* The echoes' slots that fit in a job's memory beside a curve. An echo takes half as many as the
 * expiry at most, so 25 levels always last a million steps. */
static const double MOST_SLOTS = 12.6e6;

/* An attempt has seven legs at most, a sure one two, and an echo two. */
enum { STATES_PER_LEVEL = 3, LEGS_PER_LEVEL = 11 };

typedef struct {
    bool is_entered, is_tried, is_sure; /* afresh; with mercy not due; with it due */
    size_t tried, sure, echo;           /* its states, or CHAIN_NO_STATE */
    double steps;
    odds_scaled_dd whole; /* of its weights */
} rung;

/* `mercy` drops in a row. */
typedef struct {
    size_t from, to;
    odds_scaled_dd chance;
    double steps;
} run;

typedef struct {
    const upgrade_rules *rules;
    rung *rung;
    run *run;
    size_t runs, legs;
    size_t wreck; /* CHAIN_NO_STATE where none is reached, or it is free */
    double wreck_steps;
    chain_paid chain;
} builder;

static bool is_plain_rung(const upgrade_rules *rules, size_t level, const rung *at) {
    const upgrade_level *attempt = &rules->level[level];
    bool leads_up = (attempt->down > 0 && attempt->down_to > level) ||
                    (attempt->destroy > 0 && rules->restart > level);
    return at->steps >= 1 && !(at->is_tried && leads_up);
}

/* Marks what the player can reach. False if the ladder cannot be abridged. */
static bool survey(builder *b, const chain_facts *facts) {
    const upgrade_ladder *ladder = facts->rules->source;
    for (size_t i = 0; i < facts->live; i++) {
        size_t state = facts->live_state[i];
        const int64_t *counter = chain_counters_of(&ladder->states, state);
        size_t level = (size_t)counter[AT_LEVEL];
        double steps = round(facts->rules->cost[state]) / facts->steps.unit;
        if (level == b->rules->to) {
            b->wreck_steps = steps;
            continue;
        }
        rung *at = &b->rung[level];
        at->steps = steps;
        at->is_entered |= counter[AT_DROPS] == 0;
        *((double)counter[AT_DROPS] == b->rules->mercy ? &at->is_sure : &at->is_tried) = true;
        if (!is_plain_rung(b->rules, level, at)) {
            return false;
        }
    }
    return true;
}

static odds_scaled_dd sum_of_weights(const upgrade_level *level) {
    return scaled_dd_plus(scaled_dd_plus(scaled_dd_of(level->success), scaled_dd_of(level->down)),
                          scaled_dd_plus(scaled_dd_of(level->destroy), scaled_dd_of(level->stay)));
}

static odds_scaled_dd chance_of(const builder *b, size_t level, double weight) {
    return scaled_dd_over(scaled_dd_of(weight), b->rung[level].whole);
}

static void add_run(builder *b, size_t level) {
    run found = {.from = level, .to = level, .chance = scaled_dd_of(1)};
    for (size_t drops = 0; drops < (size_t)b->rules->mercy; drops++) {
        const upgrade_level *attempt = &b->rules->level[found.to];
        if (attempt->down == 0) {
            return;
        }
        found.chance = scaled_dd_times(found.chance, chance_of(b, found.to, attempt->down));
        found.steps += b->rung[found.to].steps;
        found.to = attempt->down_to;
    }
    b->run[b->runs++] = found;
}

static double slots_until(const builder *b, double expiry) {
    double slots = 0;
    for (size_t i = 0; i < b->runs; i++) {
        slots += chain_echo_slots(b->run[i].steps, expiry);
    }
    return slots;
}

/* The latest that memory allows. */
static double find_expiry(const builder *b) {
    odds_search fits = {.fails = ODDS_CURVE_LIMIT + 1, .holds = 0};
    while (odds_search_whole(&fits)) {
        odds_search_tell(&fits, slots_until(b, fits.at) <= MOST_SLOTS);
    }
    return fits.holds;
}

static void find_runs(builder *b) {
    for (size_t level = 0; level < b->rules->to; level++) {
        b->rung[level].whole = sum_of_weights(&b->rules->level[level]);
        if (b->rung[level].is_entered) {
            add_run(b, level);
        }
    }
    b->chain.expiry = find_expiry(b);
}

static size_t state_if(builder *b, bool is_needed, double steps) {
    if (!is_needed) {
        return CHAIN_NO_STATE;
    }
    b->chain.steps[b->chain.states] = steps;
    return b->chain.states++;
}

static void number_states(builder *b) {
    for (size_t level = 0; level < b->rules->to; level++) {
        rung *at = &b->rung[level];
        at->tried = state_if(b, at->is_tried, at->steps);
        at->sure = state_if(b, at->is_sure, at->steps);
        at->echo = CHAIN_NO_STATE;
    }
    b->wreck = state_if(b, b->wreck_steps > 0, b->wreck_steps);
    for (size_t i = 0; i < b->runs; i++) {
        b->rung[b->run[i].from].echo = state_if(b, true, b->run[i].steps);
    }
    b->chain.echoes = b->runs;
}

static void add_leg(builder *b, size_t to, odds_scaled_dd chance) {
    if (to != CHAIN_NO_STATE && chance.digits.hi != 0) {
        b->chain.leg[b->legs++] = (chain_leg){chance, to};
    }
}

static void enter_afresh(builder *b, size_t level, odds_scaled_dd chance) {
    if (level >= b->rules->to) {
        add_leg(b, b->chain.states, chance);
        return;
    }
    add_leg(b, b->rung[level].tried, chance);
    add_leg(b, b->rung[level].echo, chance);
}

/* Where only sure attempts are made, those who drop in are held as stuck until the echo takes them
 * back. So no one goes missing even once the echo has expired. */
static size_t after_drop(const builder *b, size_t level) {
    return b->rung[level].is_tried ? b->rung[level].tried : b->chain.states + 1;
}

static void write_attempt(builder *b, size_t level) {
    const upgrade_level *attempt = &b->rules->level[level];
    enter_afresh(b, level + 1, chance_of(b, level, attempt->success));
    enter_afresh(b, level, chance_of(b, level, attempt->stay));
    if (attempt->down > 0) {
        add_leg(b, after_drop(b, attempt->down_to), chance_of(b, level, attempt->down));
    }
    if (b->wreck == CHAIN_NO_STATE) {
        enter_afresh(b, b->rules->restart, chance_of(b, level, attempt->destroy));
    } else {
        add_leg(b, b->wreck, chance_of(b, level, attempt->destroy));
    }
}

/* In the order of number_states, and then the start. */
static void write_legs(builder *b) {
    size_t *first = b->chain.first;
    odds_scaled_dd sure = scaled_dd_of(1);
    for (size_t level = 0; level < b->rules->to; level++) {
        if (b->rung[level].is_tried) {
            write_attempt(b, level);
            *++first = b->legs;
        }
        if (b->rung[level].is_sure) {
            enter_afresh(b, level + 1, sure);
            *++first = b->legs;
        }
    }
    if (b->wreck != CHAIN_NO_STATE) {
        enter_afresh(b, b->rules->restart, sure);
        *++first = b->legs;
    }
    for (size_t i = 0; i < b->runs; i++) {
        size_t end = b->run[i].to;
        odds_scaled_dd chance = b->run[i].chance;
        add_leg(b, b->rung[end].sure, chance);
        add_leg(b, after_drop(b, end), (odds_scaled_dd){dd_scale(chance.digits, -1), chance.band});
        *++first = b->legs;
    }
    enter_afresh(b, b->rules->from, sure);
    *++first = b->legs;
}

odds_status upgrade_abridge(const chain_facts *facts, odds_job *job, chain_paid *out) {
    const upgrade_rules *rules = &((const upgrade_ladder *)facts->rules->source)->rules;
    size_t rows = rules->to + 1, states = STATES_PER_LEVEL * rows;
    double drops = rules->mercy * (double)rules->to;
    if (facts->stuck != CHAIN_NO_STATE || facts->live <= states || drops > MOST_DROPS) {
        return ODDS_OK;
    }
    if (!odds_spend(job, WORK_PER_LEVEL * (double)rows + WORK_PER_DROP * drops)) {
        return ODDS_TOO_MUCH_WORK;
    }
    builder b = {.rules = rules};
    b.rung = odds_alloc(job, rows, sizeof *b.rung);
    b.run = odds_alloc(job, rows, sizeof *b.run);
    b.chain.first = odds_alloc(job, states, sizeof *b.chain.first);
    b.chain.steps = odds_alloc(job, states, sizeof *b.chain.steps);
    b.chain.leg = odds_alloc(job, rows, LEGS_PER_LEVEL * sizeof *b.chain.leg);
    if (!b.rung || !b.run || !b.chain.first || !b.chain.steps || !b.chain.leg) {
        return ODDS_NO_MEMORY;
    }
    if (survey(&b, facts)) {
        find_runs(&b);
        number_states(&b);
        write_legs(&b);
        *out = b.chain;
    }
    odds_free(job, b.rung);
    odds_free(job, b.run);
    return ODDS_OK;
}
