/* A breadth-first search, with the states met so far in a hash table (linear probing). */
#include "core/chain/states.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static const double WORK_PER_STATE = 60, WORK_PER_MOVE = 20, WORK_PER_COUNTER = 2;

enum { GOAL, START, FIRST_ROOM = 64 };

/* A chain's cost belongs to the state. So where the moves of a step differ in cost, the step is
 * free, and each move that is not passes through a toll: a state with that cost and one move. */
typedef struct {
    uint32_t latest_move; /* 1 + the last move made to this state */
    uint32_t toll_to;     /* 1 + where it leads if it is a toll, else 0 */
} state_note;

struct chain_finder {
    chain_states *out;
    odds_job *job;
    odds_status status;
    size_t most_states, state; /* the one whose step is being taken */

    size_t room; /* for states; the table has twice as many slots, and 0 marks an empty one */
    uint32_t *table;
    state_note *note;
    size_t *first;
    double *cost;

    size_t moves, move_room, step_room;
    chain_move *move;
    double *move_cost; /* of this step's moves */
};

static bool fail(chain_finder *f, odds_status status) {
    f->status = status;
    return false;
}

/* Leaves `items` as it is on failure, so that what was found can still be told. */
static void *grown(chain_finder *f, void *items, size_t count, size_t size) {
    void *more = odds_resize(f->job, items, count, size);
    f->status = more ? f->status : ODDS_NO_MEMORY;
    return more ? more : items;
}

static bool is_same(const int64_t *a, const int64_t *b, size_t counters) {
    size_t same = 0;
    while (same < counters && a[same] == b[same]) {
        same++;
    }
    return same == counters;
}

/* The slot that holds these counters, or the empty one where they belong. */
static uint32_t *slot_for(const chain_finder *f, const int64_t *counter) {
    size_t counters = f->out->counters, mask = 2 * f->room - 1;
    uint64_t hash = 0;
    for (size_t i = 0; i < counters; i++) {
        hash = (hash ^ (uint64_t)counter[i]) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    size_t at = (size_t)hash & mask;
    while (f->table[at] && !is_same(chain_counters_of(f->out, f->table[at]), counter, counters)) {
        at = (at + 1) & mask;
    }
    return f->table + at;
}

static bool double_the_room(chain_finder *f) {
    chain_states *out = f->out;
    size_t room = f->room > 0 ? 2 * f->room : FIRST_ROOM;
    out->counter = grown(f, out->counter, room, out->counters * sizeof *out->counter);
    out->gain = grown(f, out->gain, room, sizeof *out->gain);
    f->note = grown(f, f->note, room, sizeof *f->note);
    f->first = grown(f, f->first, room + 1, sizeof *f->first);
    f->cost = grown(f, f->cost, room, sizeof *f->cost);
    odds_free(f->job, f->table);
    f->table = grown(f, NULL, 2 * room, sizeof *f->table);
    if (f->status != ODDS_OK || !f->table) {
        return false;
    }
    f->room = room;
    for (size_t state = START; state < out->chain.states; state++) {
        if (!f->note[state].toll_to) {
            *slot_for(f, chain_counters_of(out, state)) = (uint32_t)state;
        }
    }
    return true;
}

static bool has_room_for_a_state(chain_finder *f) {
    return f->out->chain.states < f->room || double_the_room(f);
}

static size_t add_state(chain_states *out, const int64_t *counter) {
    memcpy(out->counter + out->chain.states * out->counters, counter,
           out->counters * sizeof *counter);
    return out->chain.states++;
}

static bool find_state(chain_finder *f, const int64_t *counter, size_t *state) {
    if (!has_room_for_a_state(f)) {
        return false;
    }
    uint32_t *slot = slot_for(f, counter);
    if (!*slot && f->out->found == f->most_states) {
        f->out->has_too_many = true;
        return fail(f, ODDS_TOO_MUCH_WORK);
    }
    if (!*slot) {
        *slot = (uint32_t)add_state(f->out, counter);
        f->out->found++;
    }
    *state = *slot;
    return true;
}

static bool add_move(chain_finder *f, size_t to, double weight, double cost) {
    size_t begin = f->first[f->state], latest = f->note[to].latest_move;
    if (latest > begin && f->move_cost[latest - 1 - begin] == cost) {
        f->move[latest - 1].weight += weight;
        return true;
    }
    if (f->moves == f->move_room) {
        f->move_room += f->move_room / 2;
        f->move = grown(f, f->move, f->move_room, sizeof *f->move);
    }
    if (f->moves - begin == f->step_room) {
        f->step_room *= 2;
        f->move_cost = grown(f, f->move_cost, f->step_room, sizeof *f->move_cost);
    }
    if (f->status != ODDS_OK) {
        return false;
    }
    f->move_cost[f->moves - begin] = cost;
    f->move[f->moves++] = (chain_move){to, weight};
    f->note[to].latest_move = (uint32_t)f->moves;
    return true;
}

bool chain_go(chain_finder *out, double weight, double cost, const int64_t *next) {
    assert(weight >= 0 && cost >= 0);
    if (out->status != ODDS_OK || weight == 0) {
        return out->status == ODDS_OK;
    }
    if (!odds_spend(out->job, WORK_PER_MOVE + WORK_PER_COUNTER * (double)out->out->counters)) {
        return fail(out, ODDS_TOO_MUCH_WORK);
    }
    size_t to = GOAL;
    return (next == CHAIN_DONE || find_state(out, next, &to)) && add_move(out, to, weight, cost);
}

void chain_gain(chain_finder *out, double mean) {
    out->out->gain[out->state] += mean;
}

static void settle_cost(chain_finder *f, const int64_t *counter) {
    size_t begin = f->first[f->state], count = f->moves - begin, alike = 0;
    while (alike < count && f->move_cost[alike] == f->move_cost[0]) {
        alike++;
    }
    f->cost[f->state] = count > 0 && alike == count ? f->move_cost[0] : 0;
    for (size_t m = 0; alike < count && m < count; m++) {
        if (f->move_cost[m] > 0 && has_room_for_a_state(f)) {
            size_t toll = add_state(f->out, counter);
            f->cost[toll] = f->move_cost[m];
            f->note[toll].toll_to = (uint32_t)f->move[begin + m].to + 1;
            f->move[begin + m].to = toll;
        }
        if (f->status != ODDS_OK) {
            return;
        }
    }
}

/* `counter` is scratch: the state's own counters move when more states are found. */
static void take_step(chain_finder *f, const chain_process *process, int64_t *counter) {
    if (f->note[f->state].toll_to) {
        add_move(f, f->note[f->state].toll_to - 1, 1, 0);
        return;
    }
    memcpy(counter, chain_counters_of(f->out, f->state), process->counters * sizeof *counter);
    odds_status status = odds_spend(f->job, WORK_PER_STATE)
                             ? process->step(process->rules, counter, f->job, f)
                             : ODDS_TOO_MUCH_WORK;
    f->status = f->status == ODDS_OK ? status : f->status;
    if (f->status == ODDS_OK) {
        settle_cost(f, counter);
    }
}

odds_status chain_find_states(const chain_process *process, odds_job *job, chain_states *out) {
    *out = (chain_states){.chain = {.states = START, .source = process->rules},
                          .counters = process->counters};
    chain_finder f = {
        .out = out, .job = job, .move_room = 4 * (size_t)FIRST_ROOM, .step_room = FIRST_ROOM};
    f.most_states = process->most_states > 0 ? process->most_states : CHAIN_MAX_STATES;
    int64_t *counter = grown(&f, NULL, process->counters, sizeof *counter);
    f.move_cost = grown(&f, NULL, f.step_room, sizeof *f.move_cost);
    f.move = grown(&f, NULL, f.move_room, sizeof *f.move);
    if (!counter || !f.move_cost || !f.move || !double_the_room(&f) ||
        !find_state(&f, process->start, &out->chain.from)) {
        return f.status;
    }
    for (f.state = START; f.state < out->chain.states && f.status == ODDS_OK; f.state++) {
        take_step(&f, process, counter);
        f.first[f.state + 1] = f.moves;
    }
    out->chain.goal = GOAL;
    out->chain.first = f.first;
    out->chain.move = grown(&f, f.move, f.moves, sizeof *f.move);
    out->chain.cost = f.cost;
    odds_free(job, counter);
    odds_free(job, f.table);
    odds_free(job, f.note);
    odds_free(job, f.move_cost);
    return f.status;
}

/* Each state that widens the range scores its number, so that late ones count for most. */
static double growth_of(const chain_states *states, size_t counter) {
    double score = 0;
    int64_t least = INT64_MAX, most = INT64_MIN;
    for (size_t state = START; state < states->chain.states; state++) {
        int64_t value = chain_counters_of(states, state)[counter];
        score += state > START && (value < least || value > most) ? (double)state : 0;
        least = value < least ? value : least;
        most = value > most ? value : most;
    }
    return score;
}

size_t chain_growing_counter(const chain_states *states) {
    size_t growing = 0;
    double best = 0;
    for (size_t counter = 0; counter < states->counters; counter++) {
        double score = growth_of(states, counter);
        growing = score > best ? counter : growing;
        best = fmax(score, best);
    }
    return growing;
}
