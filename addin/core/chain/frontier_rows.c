#include "core/chain/frontier_rows.h"

#include "core/chain/eliminate.h"
#include "core/numeric/compare.h"
#include "core/numeric/sum.h"

#include <stdlib.h>

static const double WORK_PER_STATE = 60, WORK_PER_MOVE = 20, WORK_PER_SORTED_COST = 150;

/* A strip costs about as much as this many lone moves. */
enum { LEAST_IN_STRIP = 3 };

/* How many of the group in hand's moves lie on one diagonal or column, and 1 + their strip. */
typedef struct {
    uint32_t group, moves, strip;
} line_count;

typedef struct {
    const chain_layout *layout;
    const double *gain;
    odds_job *job;
    size_t *order, free_states; /* the free states first */
    size_t *place, places; /* of each state; `places` for the goal, and one more for the lost */
    chain_rows unlooped;   /* of the free states, where they have cycles */
    line_count *count;     /* the columns, and then the diagonals */
    chain_frontier_rows *out;
    size_t legs, strips, strip_room;
} packer;

static double steps_of(const packer *p, size_t state) {
    return p->layout->cost[state] / p->layout->facts.steps.unit;
}

static void add_lane(chain_frontier_rows *out, double steps) {
    if (out->lanes == 0 || out->steps[out->lanes - 1] != steps) {
        out->steps[out->lanes++] = steps;
    }
}

static bool find_lanes(const packer *p) {
    chain_frontier_rows *out = p->out;
    for (size_t i = p->free_states; i < p->layout->live; i++) {
        add_lane(out, steps_of(p, p->order[i]));
    }
    size_t listed = out->lanes;
    if (!odds_spend(p->job, WORK_PER_SORTED_COST * (double)listed)) {
        return false;
    }
    qsort(out->steps, listed, sizeof *out->steps, odds_by_size);
    out->lanes = 0;
    for (size_t i = 0; i < listed; i++) {
        add_lane(out, out->steps[i]);
    }
    return true;
}

static size_t lane_of(const packer *p, size_t state) {
    double steps = steps_of(p, state);
    const double *lane = bsearch(&steps, p->out->steps, p->out->lanes, sizeof steps, odds_by_size);
    return (size_t)(lane - p->out->steps);
}

static size_t groups_for(size_t places) {
    return (places + CHAIN_GROUP - 1) / CHAIN_GROUP;
}

/* A counting sort by lane, each of which starts a group. `next` is scratch for the lanes. */
static void number_places(packer *p, size_t *next) {
    const chain_layout *layout = p->layout;
    chain_frontier_rows *out = p->out;
    for (size_t i = p->free_states; i < layout->live; i++) {
        next[lane_of(p, p->order[i])]++;
    }
    out->groups = out->free_groups = 1 + groups_for(p->free_states);
    for (size_t lane = 0; lane < out->lanes; lane++) {
        size_t begin = out->groups;
        out->groups += groups_for(next[lane]);
        next[lane] = begin * CHAIN_GROUP;
    }
    p->places = ++out->groups * CHAIN_GROUP;
    for (size_t state = 0; state < layout->rules.states; state++) {
        p->place[state] = p->places + (state != layout->rules.goal);
    }
    for (size_t i = 0; i < layout->live; i++) {
        p->place[p->order[i]] =
            i < p->free_states ? CHAIN_GROUP + i : next[lane_of(p, p->order[i])]++;
    }
}

static bool has_free_cycles(const packer *p) {
    const chain_rules *rules = &p->layout->rules;
    for (const size_t *state = p->order; state < p->order + p->free_states; state++) {
        for (size_t m = rules->first[*state]; m < rules->first[*state + 1]; m++) {
            if (p->place[rules->move[m].to] < p->place[*state]) {
                return true;
            }
        }
    }
    return false;
}

static void add_leg(packer *p, size_t place, size_t to, double chance) {
    chain_frontier_rows *out = p->out;
    if (to < p->places) {
        out->chance[p->legs] = chance;
        out->to[p->legs++] = (uint32_t)to;
    } else {
        (to == p->places ? out->done : out->stuck)[place] += chance;
        out->group[place / CHAIN_GROUP].can_end = true;
    }
}

/* Returns the gain of a visit. A free state's stays are folded in: NaN if it has nothing else. */
static double pack_moves(packer *p, size_t state) {
    const chain_rules *rules = &p->layout->rules;
    size_t folded = p->layout->cost[state] == 0 ? state : CHAIN_NO_STATE;
    odds_sum leaving = {0}, staying = {0};
    for (size_t m = rules->first[state]; m < rules->first[state + 1]; m++) {
        odds_sum_add(rules->move[m].to == folded ? &staying : &leaving, rules->move[m].weight);
    }
    double whole = odds_sum_value(leaving);
    for (size_t m = rules->first[state]; m < rules->first[state + 1]; m++) {
        if (rules->move[m].to != folded) {
            add_leg(p, p->place[state], p->place[rules->move[m].to], rules->move[m].weight / whole);
        }
    }
    double gain = p->gain ? p->gain[state] : 0;
    return whole > 0 ? gain + gain * odds_sum_value(staying) / whole : NAN;
}

static double pack_unlooped(packer *p, size_t place) {
    const chain_rows *rows = &p->unlooped;
    size_t row = place - CHAIN_GROUP, live = p->layout->live;
    for (const chain_leg *leg = rows->leg + rows->first[row];
         leg < rows->leg + rows->first[row + 1]; leg++) {
        size_t to = leg->to < live ? p->place[p->order[leg->to]] : p->places + (leg->to - live);
        add_leg(p, place, to, scaled_dd_value(leg->chance).hi);
    }
    return scaled_dd_value(rows->gain[row]).hi;
}

/* The column, or the diagonal, of a leg from the place i of `group`. */
static line_count *count_of(const packer *p, size_t group, size_t i, size_t to, bool is_column) {
    line_count *count = &p->count[is_column ? to : p->places + to - i];
    *count = count->group == group ? *count : (line_count){.group = (uint32_t)group};
    return count;
}

/* False if the leg is left alone. */
static bool add_to_strip(packer *p, size_t group, size_t i, size_t leg) {
    size_t to = p->out->to[leg];
    bool is_column =
        count_of(p, group, i, to, true)->moves > count_of(p, group, i, to, false)->moves;
    line_count *count = count_of(p, group, i, to, is_column);
    if (count->moves < LEAST_IN_STRIP) {
        return false;
    }
    if (!count->strip) {
        p->out->strip[p->strips++] = (chain_strip){.to = is_column ? to : to - i, is_column};
        count->strip = (uint32_t)p->strips;
    }
    p->out->strip[count->strip - 1].chance[i] += p->out->chance[leg];
    return true;
}

/* Moves what it can of the group just packed into strips. */
static bool find_strips(packer *p, size_t group) {
    chain_frontier_rows *out = p->out;
    size_t *first = out->first + group * CHAIN_GROUP, most = p->strips + p->legs - first[0];
    if (most > p->strip_room) {
        p->strip_room = most + most / 4;
        out->strip = odds_resize(p->job, out->strip, p->strip_room, sizeof *out->strip);
    }
    for (size_t i = 0; i < CHAIN_GROUP; i++) {
        for (size_t l = first[i]; l < first[i + 1]; l++) {
            count_of(p, group, i, out->to[l], true)->moves++;
            count_of(p, group, i, out->to[l], false)->moves++;
        }
    }
    p->legs = first[0];
    for (size_t i = 0, l = first[0]; i < CHAIN_GROUP && out->strip; first[++i] = p->legs) {
        for (; l < first[i + 1]; l++) {
            if (!add_to_strip(p, group, i, l)) {
                add_leg(p, 0, out->to[l], out->chance[l]);
            }
        }
    }
    return out->strip || most == 0;
}

static odds_status pack_group(packer *p, size_t group) {
    chain_frontier_rows *out = p->out;
    bool is_free = group < out->free_groups;
    for (size_t place = group * CHAIN_GROUP; place < (group + 1) * CHAIN_GROUP; place++) {
        size_t state = out->state[place];
        double gain = 0;
        if (p->place[state] == place) {
            gain = is_free && p->unlooped.first ? pack_unlooped(p, place) : pack_moves(p, state);
            out->group[group].lane = is_free ? 0 : lane_of(p, state);
        }
        if (isnan(gain)) {
            return ODDS_NEVER;
        }
        if (out->gain) {
            out->gain[place] = gain;
        }
        out->first[place + 1] = p->legs;
    }
    bool has_memory = is_free || find_strips(p, group);
    out->group[group + 1].first_strip = p->strips;
    return has_memory ? ODDS_OK : ODDS_NO_MEMORY;
}

/* A place that has no state is given state 0, and never any players. */
static odds_status pack(packer *p) {
    chain_frontier_rows *out = p->out;
    odds_job *job = p->job;
    size_t legs = p->layout->rules.first[p->layout->rules.states];
    legs += p->unlooped.first ? p->unlooped.first[p->free_states] : 0;
    out->group = odds_alloc(job, out->groups + 1, sizeof *out->group);
    out->state = odds_alloc(job, p->places, sizeof *out->state);
    out->first = odds_alloc(job, p->places + 1, sizeof *out->first);
    out->done = odds_alloc(job, p->places, sizeof *out->done);
    out->stuck = odds_alloc(job, p->places, sizeof *out->stuck);
    out->gain = p->gain ? odds_alloc(job, p->places, sizeof *out->gain) : NULL;
    out->chance = odds_alloc(job, legs, sizeof *out->chance);
    out->to = odds_alloc(job, legs, sizeof *out->to);
    p->count = odds_alloc(job, 2 * p->places, sizeof *p->count);
    if (!out->group || !out->state || !out->first || !out->done || !out->stuck ||
        (p->gain && !out->gain) || !out->chance || !out->to || !p->count) {
        return ODDS_NO_MEMORY;
    }
    for (size_t i = 0; i < p->layout->live; i++) {
        out->state[p->place[p->order[i]]] = p->order[i];
    }
    odds_status status = ODDS_OK;
    for (size_t group = 0; group < out->groups && status == ODDS_OK; group++) {
        status = pack_group(p, group);
    }
    return status;
}

odds_status chain_frontier_rows_of(const chain_layout *layout, const double *gain, odds_job *job,
                                   chain_frontier_rows *out) {
    const chain_rules *rules = &layout->rules;
    size_t live = layout->live, moves = rules->first[rules->states];
    if (!odds_spend(job, WORK_PER_STATE * (double)live + WORK_PER_MOVE * (double)moves)) {
        return ODDS_TOO_MUCH_WORK;
    }
    packer p = {layout, gain, job, odds_alloc(job, live, sizeof *p.order), .out = out};
    p.place = odds_alloc(job, rules->states, sizeof *p.place);
    size_t *next = odds_alloc(job, live, sizeof *next);
    *out = (chain_frontier_rows){.steps = odds_alloc(job, live, sizeof *out->steps)};
    if (!p.order || !p.place || !next || !out->steps) {
        return ODDS_NO_MEMORY;
    }
    p.free_states = chain_put_free_first(layout, p.order);
    if (!find_lanes(&p)) {
        return ODDS_TOO_MUCH_WORK;
    }
    number_places(&p, next);
    out->start = p.place[rules->from];
    odds_status status = has_free_cycles(&p) ? chain_remove_cycles(layout, p.order, p.free_states,
                                                                   gain, job, &p.unlooped)
                                             : ODDS_OK;
    status = status == ODDS_OK ? pack(&p) : status;
    void *scratch[] = {p.order,          p.place,        next,           p.count,
                       p.unlooped.first, p.unlooped.leg, p.unlooped.gain};
    for (size_t i = 0; i < sizeof scratch / sizeof *scratch; i++) {
        odds_free(job, scratch[i]);
    }
    return status;
}
