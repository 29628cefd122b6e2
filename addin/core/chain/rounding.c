#include "core/chain/rounding.h"

#include "core/numeric/sum.h"
#include "core/numeric/whole.h"

#include <float.h>

static const double WORK_PER_STATE = 60, WORK_PER_MOVE = 4;

static size_t count_moves(const chain_rules *rules, size_t state) {
    return rules->first[state + 1] - rules->first[state];
}

double chain_odd_share(const chain_rules *rules, size_t state) {
    bool pays = rules->unit > 0 && state != rules->goal && count_moves(rules, state) > 0;
    return pays ? fmod(odds_snap(rules->cost[state]), rules->unit) / rules->unit : 0;
}

/* Copies a state's moves, times `share`. Returns the sum of the weights that they had. */
static double copy_moves(const chain_rules *rules, size_t state, double share, chain_move *to) {
    odds_sum whole = {0};
    for (size_t m = rules->first[state]; m < rules->first[state + 1]; m++) {
        *to++ = (chain_move){rules->move[m].to, fmax(rules->move[m].weight * share, DBL_TRUE_MIN)};
        odds_sum_add(&whole, rules->move[m].weight);
    }
    return odds_sum_value(whole);
}

odds_status chain_round_costs(const chain_rules *rules, odds_job *job, chain_rules *out) {
    size_t added = 0, added_moves = 0, moves = rules->first[rules->states];
    *out = *rules;
    for (size_t state = 0; rules->unit > 0 && state < rules->states; state++) {
        bool is_rounded = chain_odd_share(rules, state) > 0;
        added += is_rounded;
        added_moves += is_rounded ? count_moves(rules, state) : 0;
    }
    if (added == 0) {
        return ODDS_OK;
    }
    if (!odds_spend(job, WORK_PER_STATE * (double)rules->states + WORK_PER_MOVE * (double)moves)) {
        return ODDS_TOO_MUCH_WORK;
    }
    size_t *first = odds_alloc(job, rules->states + added + 1, sizeof *first);
    chain_move *move = odds_alloc(job, moves + added + added_moves, sizeof *move);
    double *cost = odds_alloc(job, rules->states + added, sizeof *cost);
    if (!first || !move || !cost) {
        return ODDS_NO_MEMORY;
    }
    first[rules->states] = moves + added;
    for (size_t state = 0; state < rules->states; state++) {
        double paid = odds_snap(rules->cost[state]), unit = rules->unit;
        double odd = chain_odd_share(rules, state) > 0 ? fmod(paid, unit) : 0;
        double whole = copy_moves(rules, state, (unit - odd) / unit, move + first[state]);
        cost[state] = paid - odd;
        first[state + 1] = first[state] + count_moves(rules, state) + (odd > 0);
        if (odd > 0) {
            size_t extra = out->states++;
            move[first[state + 1] - 1] =
                (chain_move){extra, fmax(whole * (odd / unit), DBL_TRUE_MIN)};
            copy_moves(rules, state, 1, move + first[extra]);
            first[extra + 1] = first[extra] + count_moves(rules, state);
            cost[extra] = unit;
        }
    }
    *out = (chain_rules){out->states, first, move, cost, rules->from, .goal = rules->goal};
    return ODDS_OK;
}
