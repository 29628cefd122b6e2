#include "core/chain/frontier_rows.h"

#include "core/chain/eliminate.h"
#include "core/numeric/sum.h"

#include <stdlib.h>

static const double WORK_PER_STATE = 40, WORK_PER_MOVE = 10, WORK_PER_SORTED_COST = 150;

typedef struct {
    const chain_layout *layout;
    const double *gain;
    size_t *place;
    chain_rows unlooped; /* of the free states, where they have cycles */
    chain_frontier_rows *out;
    size_t legs;
} packer;

static int by_size(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double steps_at(const packer *p, size_t place) {
    return p->layout->cost[p->out->order[place]] / p->layout->facts.steps.unit;
}

static void add_lane(chain_frontier_rows *out, double steps) {
    if (out->lanes == 0 || out->steps[out->lanes - 1] != steps) {
        out->steps[out->lanes++] = steps;
    }
}

static bool find_lanes(const packer *p, odds_job *job) {
    chain_frontier_rows *out = p->out;
    for (size_t place = out->free_places; place < out->places; place++) {
        add_lane(out, steps_at(p, place));
    }
    size_t listed = out->lanes;
    if (!odds_spend(job, WORK_PER_SORTED_COST * (double)listed)) {
        return false;
    }
    qsort(out->steps, listed, sizeof *out->steps, by_size);
    out->lanes = 0;
    for (size_t i = 0; i < listed; i++) {
        add_lane(out, out->steps[i]);
    }
    for (size_t place = out->free_places; place < out->places; place++) {
        double steps = steps_at(p, place);
        const double *lane = bsearch(&steps, out->steps, out->lanes, sizeof steps, by_size);
        out->row[place].lane = (unsigned)(lane - out->steps) & INT32_MAX;
    }
    return true;
}

static bool has_free_cycles(const packer *p) {
    const chain_rules *rules = &p->layout->rules;
    for (size_t place = 0; place < p->out->free_places; place++) {
        size_t state = p->out->order[place];
        for (size_t m = rules->first[state]; m < rules->first[state + 1]; m++) {
            if (p->place[rules->move[m].to] < place) {
                return true;
            }
        }
    }
    return false;
}

static void add_leg(packer *p, size_t place, size_t to, double chance) {
    chain_frontier_rows *out = p->out;
    if (to < out->places) {
        out->chance[p->legs] = chance;
        out->to[p->legs++] = (uint32_t)to;
    } else {
        (to == out->places ? out->done : out->stuck)[place] += chance;
        out->row[place].can_end = 1;
    }
}

/* Returns the gain of a visit. A free state's stays are folded in: NaN if it has nothing else. */
static double pack_moves(packer *p, size_t place) {
    const chain_rules *rules = &p->layout->rules;
    size_t state = p->out->order[place];
    size_t folded = place < p->out->free_places ? state : CHAIN_NO_STATE;
    odds_sum leaving = {0}, staying = {0};
    for (size_t m = rules->first[state]; m < rules->first[state + 1]; m++) {
        odds_sum_add(rules->move[m].to == folded ? &staying : &leaving, rules->move[m].weight);
    }
    double whole = odds_sum_value(leaving);
    for (size_t m = rules->first[state]; m < rules->first[state + 1]; m++) {
        if (rules->move[m].to != folded) {
            add_leg(p, place, p->place[rules->move[m].to], rules->move[m].weight / whole);
        }
    }
    double gain = p->gain ? p->gain[state] : 0;
    return whole > 0 ? gain + gain * odds_sum_value(staying) / whole : NAN;
}

static double pack_unlooped(packer *p, size_t place) {
    const chain_rows *rows = &p->unlooped;
    for (size_t l = rows->first[place]; l < rows->first[place + 1]; l++) {
        add_leg(p, place, rows->leg[l].to, scaled_dd_value(rows->leg[l].chance).hi);
    }
    return scaled_dd_value(rows->gain[place]).hi;
}

static odds_status pack(packer *p, odds_job *job) {
    chain_frontier_rows *out = p->out;
    size_t legs = p->layout->rules.first[p->layout->rules.states];
    legs += p->unlooped.first ? p->unlooped.first[out->free_places] : 0;
    out->chance = odds_alloc(job, legs, sizeof *out->chance);
    out->to = odds_alloc(job, legs, sizeof *out->to);
    if (!out->chance || !out->to) {
        return ODDS_NO_MEMORY;
    }
    for (size_t place = 0; place < out->places; place++) {
        bool is_unlooped = p->unlooped.first && place < out->free_places;
        double gain = is_unlooped ? pack_unlooped(p, place) : pack_moves(p, place);
        if (isnan(gain)) {
            return ODDS_NEVER;
        }
        if (out->gain) {
            out->gain[place] = gain;
        }
        out->row[place + 1].first = (uint32_t)p->legs;
    }
    return find_lanes(p, job) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

odds_status chain_frontier_rows_of(const chain_layout *layout, const double *gain, odds_job *job,
                                   chain_frontier_rows *out) {
    const chain_rules *rules = &layout->rules;
    size_t live = layout->live, moves = rules->first[rules->states];
    if (!odds_spend(job, WORK_PER_STATE * (double)live + WORK_PER_MOVE * (double)moves)) {
        return ODDS_TOO_MUCH_WORK;
    }
    packer p = {layout, gain, odds_alloc(job, rules->states, sizeof *p.place), .out = out};
    *out = (chain_frontier_rows){.places = live};
    out->order = odds_alloc(job, live, sizeof *out->order);
    out->row = odds_alloc(job, live + 1, sizeof *out->row);
    out->done = odds_alloc(job, live, sizeof *out->done);
    out->stuck = odds_alloc(job, live, sizeof *out->stuck);
    out->steps = odds_alloc(job, live, sizeof *out->steps);
    out->gain = gain ? odds_alloc(job, live, sizeof *out->gain) : NULL;
    if (!p.place || !out->order || !out->row || !out->done || !out->stuck || !out->steps ||
        (gain && !out->gain)) {
        return ODDS_NO_MEMORY;
    }
    out->free_places = chain_put_free_first(layout, out->order);
    chain_number_places(layout, out->order, p.place);
    out->start = p.place[rules->from];
    odds_status status = ODDS_OK;
    if (has_free_cycles(&p)) {
        status = chain_remove_cycles(layout, out->order, out->free_places, gain, job, &p.unlooped);
    }
    status = status == ODDS_OK ? pack(&p, job) : status;
    odds_free(job, p.place);
    odds_free(job, p.unlooped.first);
    odds_free(job, p.unlooped.leg);
    odds_free(job, p.unlooped.gain);
    return status;
}
