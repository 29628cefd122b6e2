/* A few states, such as those after a hit, lie on every cycle. Kahn's topological sort (1962) finds
 * such a feedback set: whenever it stalls, the states with the most ways in, to a factor of two,
 * are cut out. The others come first and lead only onward, so eliminating them adds nothing. Where
 * many are cut, as on a ladder, they go farthest from the way out first, which keeps the moves in a
 * band (Cuthill and McKee, 1969). */
#include "core/chain/ordering.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

static const double WORK_PER_RELAXATION = 2.5, WORK_PER_SORTED_STATE = 60;

/* So few cuts cost little in any order. */
enum { FEW_CUTS = 64 };

/* A state with more ways in than this times the root of the states is in no band, and stays last.
 */
static const double HUB = 10;

/* Bellman and Ford's passes, down the order and up it in turn (Yen, 1970), so that few are needed.
 */
odds_status chain_find_distances(const chain_layout *layout, size_t component, const double *cost,
                                 odds_job *job, double *distance) {
    const chain_rules *rules = &layout->rules;
    const size_t *member = layout->order + layout->opening[component];
    size_t count = layout->opening[component + 1] - layout->opening[component], moves = 0;
    for (size_t i = 0; i < count; i++) {
        distance[member[i]] = INFINITY;
        moves += rules->first[member[i] + 1] - rules->first[member[i]];
    }
    for (bool improved = true, backward = true; improved; backward = !backward) {
        if (!odds_spend(job, WORK_PER_RELAXATION * (double)moves)) {
            return ODDS_TOO_MUCH_WORK;
        }
        improved = false;
        for (size_t i = 0; i < count; i++) {
            size_t state = member[backward ? count - 1 - i : i];
            for (size_t m = rules->first[state]; m < rules->first[state + 1]; m++) {
                double far = (cost ? cost[state] : 1) + distance[rules->move[m].to];
                improved |= far < distance[state] && count > 1;
                distance[state] = far < distance[state] ? far : distance[state];
            }
        }
    }
    return ODDS_OK;
}

typedef struct {
    double rank;
    size_t state;
} ranked;

static int highest_first(const void *left, const void *right) {
    const ranked *a = left, *b = right;
    return a->rank != b->rank ? (a->rank < b->rank ? 1 : -1) : (a->state > b->state ? 1 : -1);
}

typedef struct {
    chain_layout *layout;
    size_t begin, end, placed;
    size_t *ways_in; /* of each state, from others of its component that are not yet placed */
    ranked *cut;
    double *distance;
} sorter;

static bool is_inner(const sorter *s, size_t from, size_t to) {
    return to != from && s->layout->place[to] < s->end;
}

/* Every cycle passes through one of these. Returns how many there are. */
static size_t list_joins(sorter *s) {
    const chain_rules *rules = &s->layout->rules;
    const size_t *order = s->layout->order;
    for (size_t row = s->begin; row < s->end; row++) {
        for (size_t m = rules->first[order[row]]; m < rules->first[order[row] + 1]; m++) {
            s->ways_in[rules->move[m].to] += is_inner(s, order[row], rules->move[m].to);
        }
    }
    size_t joins = 0;
    for (size_t row = s->begin; row < s->end; row++) {
        if (s->ways_in[order[row]] > 1 || row == s->begin) {
            s->cut[joins++] = (ranked){(double)s->ways_in[order[row]], order[row]};
        }
    }
    return joins;
}

static void place_those_freed_by(sorter *s, size_t state) {
    const chain_rules *rules = &s->layout->rules;
    for (size_t m = rules->first[state]; m < rules->first[state + 1]; m++) {
        size_t to = rules->move[m].to;
        if (is_inner(s, state, to) && s->ways_in[to] > 0 && --s->ways_in[to] == 0) {
            s->layout->order[s->placed++] = to;
        }
    }
}

/* Fills the order from both ends. Returns how many states were cut, and leaves them in `cut`. */
static size_t sort_topologically(sorter *s, size_t joins) {
    size_t cuts = 0, next = s->placed = s->begin;
    qsort(s->cut, joins, sizeof *s->cut, highest_first);
    for (size_t i = 0; i < joins;) {
        size_t first_cut = cuts;
        for (double most = s->cut[i].rank; i < joins && s->cut[i].rank > most / 2; i++) {
            if (s->ways_in[s->cut[i].state] > 0) {
                s->ways_in[s->cut[i].state] = 0;
                s->cut[cuts++] = s->cut[i];
                s->layout->order[s->end - cuts] = s->cut[i].state;
            }
        }
        while (first_cut < cuts || next < s->placed) {
            place_those_freed_by(s, first_cut < cuts ? s->cut[first_cut++].state
                                                     : s->layout->order[next++]);
        }
    }
    assert(s->placed + cuts == s->end);
    return cuts;
}

/* The states in `cut` take the places still open, from the highest rank down. */
static void place_by_rank(sorter *s, size_t count) {
    qsort(s->cut, count, sizeof *s->cut, highest_first);
    for (size_t i = 0; i < count; i++) {
        s->layout->order[s->placed + i] = s->cut[i].state;
    }
}

static odds_status follow_ranks(sorter *s, odds_job *job) {
    const chain_rules *rules = &s->layout->rules;
    size_t count = s->end - s->begin;
    s->placed = s->begin;
    for (size_t i = 0; i < count; i++) {
        size_t state = s->layout->order[s->begin + i];
        s->cut[i] = (ranked){rules->rank(rules->source, state), state};
    }
    place_by_rank(s, count);
    return odds_spend(job, WORK_PER_SORTED_STATE * (double)count) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

static odds_status band_the_cuts(sorter *s, size_t component, size_t cuts, odds_job *job) {
    odds_status status = chain_find_distances(s->layout, component, NULL, job, s->distance);
    double hub = HUB * sqrt((double)(s->end - s->begin));
    for (ranked *cut = s->cut; cut < s->cut + cuts; cut++) {
        cut->rank = cut->rank > hub ? -cut->rank : s->distance[cut->state];
    }
    place_by_rank(s, cuts);
    return status;
}

static odds_status order_component(sorter *s, size_t component, odds_job *job) {
    if (s->layout->rules.rank) {
        return follow_ranks(s, job);
    }
    size_t joins = list_joins(s);
    if (!odds_spend(job, WORK_PER_SORTED_STATE * (double)joins)) {
        return ODDS_TOO_MUCH_WORK;
    }
    size_t cuts = sort_topologically(s, joins);
    return cuts > FEW_CUTS ? band_the_cuts(s, component, cuts, job) : ODDS_OK;
}

/* In order, so that each finds the distances of the later components still at 0. */
odds_status chain_order_components(chain_layout *layout, odds_job *job) {
    if (layout->components == layout->live) {
        return ODDS_OK;
    }
    odds_mark mark = odds_take_mark(job);
    sorter s = {.layout = layout};
    s.ways_in = odds_alloc(job, layout->rules.states, sizeof *s.ways_in);
    s.cut = odds_alloc(job, layout->live, sizeof *s.cut);
    s.distance = odds_alloc(job, layout->rules.states, sizeof *s.distance);
    odds_status status = s.ways_in && s.cut && s.distance ? ODDS_OK : ODDS_NO_MEMORY;
    for (size_t c = 0; c < layout->components && status == ODDS_OK; c++) {
        s.begin = layout->opening[c];
        s.end = layout->opening[c + 1];
        status = s.end - s.begin > 1 ? order_component(&s, c, job) : ODDS_OK;
    }
    chain_number_places(layout, layout->order, layout->place);
    odds_release(job, mark);
    return status;
}
