/* A step is a whole try where it can be: its rolls are followed together, as a few branches that
 * merge where their counters agree. A branch that would make them many is parked, as a state within
 * the try that costs nothing. So a state is its next roll, and then the counters that it holds. */
#include "core/family/rules/search.h"

#include <math.h>
#include <string.h>

static const double WORK_PER_BRANCH = 15, WORK_PER_COUNTER = 3, WORK_PER_COMPARISON = 4;

/* Past FEW branches, one that a roll would split is parked. MOST is the room for them. Fewer
 * suits many independent rolls, and more would spare a banner the states within its tries. */
enum { FEW_BRANCHES = 8, MOST_BRANCHES = 64 };

/* A branch is parked too before its weight would underflow, and its move be lost. */
static const double FAINTEST = 1e-290;

/* States within a try, and those that are done, count towards this limit alone. */
enum { MOST_STATES_IN_ALL = 4 * RULES_MAX_STATES };

/* In place of a state's next roll. */
enum { DONE = -1 };

typedef struct {
    size_t count;
    double weight[MOST_BRANCHES];
    double *counter; /* by branch, with room for one more */
} branches;

typedef struct {
    rules_search *search;
    size_t tally, kept; /* the counter that is asked is one of these */

    /* States come nearest the start first, so their depth in steps can be counted off. */
    double tries, depth;
    size_t stepped, depth_ends;
    bool has_parked;

    chain_finder *finder;
    double cost; /* of this step */
    branches lists[2];
    int64_t *state;
} stepper;

static double *counters_of(const stepper *s, const branches *list, size_t branch) {
    return list->counter + branch * s->search->table.counters;
}

static const int64_t *pack(stepper *s, size_t roll, const double *counter) {
    const rules_search *search = s->search;
    const bool *is_live = rules_live_before(&search->liveness, roll);
    s->state[0] = (int64_t)roll;
    for (size_t i = 0; i < search->held_count; i++) {
        size_t held = search->held[i];
        s->state[i + 1] = is_live[held] ? (int64_t)counter[held] : 0;
    }
    return s->state;
}

static const int64_t *pack_done(stepper *s, const double *counter) {
    const rules_search *search = s->search;
    s->state[0] = DONE;
    for (size_t i = 0; i < search->held_count; i++) {
        s->state[i + 1] = search->held[i] == s->kept ? (int64_t)counter[s->kept] : 0;
    }
    return s->state;
}

static void unpack(const rules_search *search, const int64_t *state, double *counter) {
    memset(counter, 0, search->table.counters * sizeof *counter);
    for (size_t i = 0; i < search->held_count; i++) {
        counter[search->held[i]] = (double)state[i + 1];
    }
}

static void park(stepper *s, size_t roll, double weight, const double *counter) {
    s->has_parked = true;
    chain_go(s->finder, weight, s->cost, pack(s, roll, counter));
}

static bool end_try(stepper *s, double weight, const double *counter) {
    bool is_done;
    if (!rules_test_done(&s->search->referee, counter, &is_done)) {
        return false;
    }
    const int64_t *next = !is_done                      ? pack(s, 0, counter)
                          : s->kept != RULES_NO_COUNTER ? pack_done(s, counter)
                                                        : CHAIN_DONE;
    chain_go(s->finder, weight, s->cost, next);
    return true;
}

/* Adds the branch whose counters stand just after the list's last. */
static void add_branch(stepper *s, branches *list, size_t roll, double weight) {
    rules_search *search = s->search;
    size_t counters = search->table.counters, same = 0;
    const bool *is_live = rules_live_before(&search->liveness, roll);
    double *counter = counters_of(s, list, list->count);
    for (size_t i = 0; i < counters; i++) {
        counter[i] = is_live[i] ? counter[i] : 0;
    }
    while (same < list->count &&
           memcmp(counters_of(s, list, same), counter, counters * sizeof *counter) != 0) {
        same++;
    }
    search->referee.scope.work += (WORK_PER_COMPARISON + (double)counters / 8) * (double)same;
    if (same < list->count) {
        list->weight[same] += weight;
    } else if (list->count < MOST_BRANCHES) {
        list->weight[list->count++] = weight;
    } else {
        park(s, roll, weight, counter);
    }
}

static void note_row(stepper *s, size_t at, double weight, const double *counter) {
    rules_search *search = s->search;
    const rules_row *row = &search->table.row[at];
    search->has_happened[at] = true;
    for (size_t i = 0; i < row->assignments; i++) {
        rules_range *range = &search->range[row->then[i].counter];
        double value = counter[row->then[i].counter];
        range->least = value < range->least ? value : range->least;
        range->most = value > range->most ? value : range->most;
    }
    /* A tally is never live, so it was 0 before the row. */
    if (s->tally != RULES_NO_COUNTER && counter[s->tally] != 0) {
        chain_gain(s->finder, weight * counter[s->tally]);
    }
}

static bool must_park(const rules_referee *referee, size_t branch_count, double weight) {
    bool is_faint = false;
    for (size_t i = 0; i < referee->outcomes; i++) {
        is_faint = is_faint || weight * referee->outcome[i].chance < FAINTEST;
    }
    return referee->outcomes > 1 && (branch_count > FEW_BRANCHES || (is_faint && weight < 1));
}

/* Takes one branch through a roll. False on a fault. */
static bool follow(stepper *s, size_t roll, const branches *from, size_t branch, branches *to) {
    rules_referee *referee = &s->search->referee;
    const rules_table *table = referee->table;
    const double *before = counters_of(s, from, branch);
    if (!rules_weigh_roll(referee, roll, before)) {
        return false;
    }
    if (must_park(referee, from->count, from->weight[branch])) {
        park(s, roll, from->weight[branch], before);
        return true;
    }
    for (size_t i = 0; i < referee->outcomes; i++) {
        size_t row = referee->outcome[i].row;
        double weight = from->weight[branch] * referee->outcome[i].chance;
        double *after = counters_of(s, to, to->count);
        referee->scope.work += WORK_PER_BRANCH + WORK_PER_COUNTER * (double)table->counters;
        if (!rules_carry_out(referee, row, before, after)) {
            return false;
        }
        if (row != RULES_NO_ROW) {
            note_row(s, row, weight, after);
        }
        if (roll + 1 < table->rolls) {
            add_branch(s, to, roll + 1, weight);
        } else if (!end_try(s, weight, after)) {
            return false;
        }
    }
    return true;
}

static odds_status make_rolls(stepper *s, size_t roll, odds_job *job) {
    branches *from = &s->lists[0], *to = &s->lists[1];
    from->count = 1;
    from->weight[0] = 1;
    for (; from->count > 0; roll++) {
        to->count = 0;
        for (size_t branch = 0; branch < from->count; branch++) {
            follow(s, roll, from, branch, to);
            odds_status status = rules_settle(&s->search->referee, job, 0);
            if (status != ODDS_OK) {
                return status;
            }
        }
        branches *emptied = from;
        from = to;
        to = emptied;
    }
    return ODDS_OK;
}

/* A try is one step or, once a branch has been parked, at most one for each roll. */
static bool is_past_the_tries(stepper *s) {
    if (s->stepped++ == s->depth_ends) {
        s->depth++;
        s->depth_ends = s->search->states.found;
    }
    return s->depth >= s->tries * (s->has_parked ? (double)s->search->table.rolls : 1);
}

static odds_status step(void *rules, const int64_t *state, odds_job *job, chain_finder *out) {
    stepper *s = rules;
    rules_search *search = s->search;
    double *counter = s->lists[0].counter;
    if (is_past_the_tries(s) && state[0] == 0) {
        return ODDS_OK;
    }
    if (state[0] == DONE) {
        chain_go(out, 1, 0, CHAIN_DONE);
        return ODDS_OK;
    }
    s->finder = out;
    s->cost = 0;
    unpack(search, state, counter);
    if (state[0] == 0 && ++search->starts > RULES_MAX_STATES) {
        return ODDS_TOO_MUCH_WORK;
    }
    if (state[0] == 0 && !rules_find_cost(&search->referee, counter, &s->cost)) {
        return ODDS_OUT_OF_RANGE;
    }
    return make_rolls(s, (size_t)state[0], job);
}

static bool is_ever_live(const rules_search *search, size_t counter) {
    size_t roll = 0;
    while (roll < search->table.rolls && !rules_live_before(&search->liveness, roll)[counter]) {
        roll++;
    }
    return roll < search->table.rolls;
}

static odds_status start_search(odds_job *job, rules_search *search) {
    const rules_table *table = &search->table;
    search->range = odds_alloc(job, table->counters, sizeof *search->range);
    search->has_happened = odds_alloc(job, table->rows, sizeof *search->has_happened);
    search->held = odds_alloc(job, table->counters, sizeof *search->held);
    search->scratch = odds_alloc(job, 2 * table->counters, sizeof *search->scratch);
    if (!search->range || !search->has_happened || !search->held || !search->scratch) {
        return ODDS_NO_MEMORY;
    }
    odds_status status = rules_start_referee(table, job, &search->referee);
    if (status == ODDS_OK) {
        status = rules_find_liveness(table, search->asked, job, &search->liveness);
    }
    for (size_t counter = 0; status == ODDS_OK && counter < table->counters; counter++) {
        search->range[counter] = (rules_range){table->start[counter], table->start[counter]};
        if (is_ever_live(search, counter)) {
            search->held[search->held_count++] = counter;
        }
    }
    return status;
}

static odds_status run_search(stepper *s, odds_job *job) {
    rules_search *search = s->search;
    const double *start = search->table.start;
    bool is_done;
    if (!rules_test_done(&search->referee, start, &is_done)) {
        return ODDS_OUT_OF_RANGE;
    }
    chain_process process = {.counters = search->held_count + 1,
                             .start = is_done ? pack_done(s, start) : pack(s, 0, start),
                             .step = step,
                             .rules = s,
                             .most_states = MOST_STATES_IN_ALL};
    odds_status status = chain_find_states(&process, job, &search->states);
    search->states.chain.source = search;
    search->is_too_large = status == ODDS_TOO_MUCH_WORK || status == ODDS_NO_MEMORY;
    return status;
}

odds_status rules_find_states(const rules_table *table, size_t asked, double tries, odds_job *job,
                              rules_search *out) {
    *out = (rules_search){.table = *table, .asked = asked};
    odds_status status = start_search(job, out);
    if (status != ODDS_OK) {
        return status;
    }
    bool is_tally = asked != RULES_NO_COUNTER && out->liveness.is_tally[asked];
    stepper s = {.search = out,
                 .tally = is_tally ? asked : RULES_NO_COUNTER,
                 .kept = is_tally ? RULES_NO_COUNTER : asked,
                 .tries = tries,
                 .depth_ends = 1};
    size_t room = (MOST_BRANCHES + 1) * table->counters;
    double *counters = odds_alloc(job, 2 * room, sizeof *counters);
    s.state = odds_alloc(job, out->held_count + 1, sizeof *s.state);
    if (!counters || !s.state) {
        return ODDS_NO_MEMORY;
    }
    s.lists[0].counter = counters;
    s.lists[1].counter = counters + room;
    status = run_search(&s, job);
    odds_free(job, counters);
    odds_free(job, s.state);
    return status;
}

size_t rules_read_state(const rules_search *search, size_t state, double *counter) {
    const int64_t *packed = chain_counters_of(&search->states, state);
    unpack(search, packed, counter);
    return packed[0] == DONE ? 0 : (size_t)packed[0];
}

size_t rules_growing_counter(const rules_search *search) {
    size_t place = chain_growing_counter(&search->states);
    return place > 0 ? search->held[place - 1] : RULES_NO_COUNTER;
}
