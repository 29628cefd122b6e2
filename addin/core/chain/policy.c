#include "core/chain/policy.h"

#include "core/chain/rewards.h"

#include <assert.h>
#include <string.h>

/* Means tie within this share of a step's cost, which the chances' own rounding could make, plus
 * this share of themselves, which double-double could. */
static const double TIE = 1e-13, NOISE = 1e-28;

/* `now` has the moves of the present policy: a choice leads where it chose, by both its moves. */
typedef struct {
    const chain_rules *rules;
    const bool *is_choice;
    chain_rules now;
    chain_move *move;
    odds_dd *mean;
} policy;

static size_t option(const policy *p, size_t state, size_t which) {
    return p->rules->move[p->rules->first[state] + which].to;
}

static void lead_to(const policy *p, size_t state, size_t to) {
    for (size_t m = p->now.first[state]; m < p->now.first[state + 1]; m++) {
        p->move[m].to = to;
    }
}

static bool is_lost(const policy *p, size_t state) {
    return !isfinite(p->mean[state].hi);
}

/* A state that can lead to a lost one is lost too, unless it is a choice with another option. */
static bool shun_the_lost(const policy *p) {
    bool has_changed = false;
    for (size_t state = 0; state < p->now.states; state++) {
        for (size_t m = p->now.first[state]; m < p->now.first[state + 1]; m++) {
            if (!is_lost(p, state) && is_lost(p, p->move[m].to)) {
                size_t other = p->is_choice[state] ? p->move[2 * p->now.first[state] + 1 - m].to
                                                   : p->move[m].to;
                p->mean[state] = is_lost(p, other) ? dd_of(INFINITY) : p->mean[state];
                lead_to(p, state, is_lost(p, other) ? state : other);
                has_changed = true;
            }
        }
    }
    return has_changed;
}

/* Starts from a policy that surely finishes wherever any does: the second option throughout or
 * else, at random, every option that is safe. */
static odds_status start(const policy *p, odds_job *job) {
    size_t moves = p->now.first[p->now.states];
    memcpy(p->move, p->rules->move, moves * sizeof *p->move);
    for (size_t state = 0; state < p->now.states; state++) {
        if (p->is_choice[state]) {
            assert(p->now.first[state + 1] - p->now.first[state] == 2 && p->now.cost[state] == 0);
            lead_to(p, state, option(p, state, 1));
        }
    }
    odds_status status = chain_mean_from_each(&p->now, job, p->mean);
    bool is_unsure = false;
    for (size_t state = 0; state < p->now.states; state++) {
        is_unsure |= is_lost(p, state);
    }
    if (is_unsure) {
        memcpy(p->move, p->rules->move, moves * sizeof *p->move);
    }
    while (status == ODDS_OK && is_unsure) {
        status = chain_mean_from_each(&p->now, job, p->mean);
        is_unsure = status == ODDS_OK && shun_the_lost(p);
    }
    return status;
}

typedef enum { FIRST, SECOND, TIED, UNCLEAR } verdict;

static verdict compare(const policy *p, size_t state) {
    size_t first = option(p, state, 0), second = option(p, state, 1);
    if (is_lost(p, first) || is_lost(p, second)) {
        return is_lost(p, second) ? FIRST : SECOND;
    }
    double saving = dd_sub(p->mean[first], p->mean[second]).hi;
    double tie = TIE * p->now.cost[second], noise = NOISE * p->mean[first].hi;
    if (fabs(saving) > tie + noise) {
        return saving > 0 ? SECOND : FIRST;
    }
    return tie > 0 && noise > tie ? UNCLEAR : TIED;
}

/* A tie changes nothing, or the choices could go round for ever. */
static bool improve(const policy *p) {
    bool has_changed = false;
    for (size_t state = 0; state < p->now.states; state++) {
        verdict better = p->is_choice[state] && !is_lost(p, state) ? compare(p, state) : TIED;
        if (better == FIRST || better == SECOND) {
            size_t to = option(p, state, better == SECOND), m = p->now.first[state];
            has_changed |= p->move[m].to != to || p->move[m + 1].to != to;
            lead_to(p, state, to);
        }
    }
    return has_changed;
}

odds_status chain_choose(const chain_rules *rules, bool *is_choice, odds_job *job) {
    odds_mark mark = odds_take_mark(job);
    policy p = {rules, is_choice, .now = *rules};
    p.now.move = p.move = odds_alloc(job, rules->first[rules->states], sizeof *p.move);
    p.mean = odds_alloc(job, rules->states, sizeof *p.mean);
    odds_status status = p.move && p.mean ? start(&p, job) : ODDS_NO_MEMORY;
    while (status == ODDS_OK && improve(&p)) {
        status = chain_mean_from_each(&p.now, job, p.mean);
    }
    for (size_t state = 0; status == ODDS_OK && state < rules->states; state++) {
        verdict better = is_choice[state] ? compare(&p, state) : FIRST;
        is_choice[state] = better == SECOND;
        status = better == UNCLEAR ? ODDS_NO_CONVERGENCE : ODDS_OK;
    }
    odds_release(job, mark);
    return status;
}
