/* A reward takes the place of the cost, so the chain's own methods find its mean. They never
 * subtract, so its parts above and below 0 are taken one at a time. */
#include "core/chain/rewards.h"

#include "core/chain/frontier.h"
#include "core/chain/rounding.h"
#include "core/chain/solve.h"

static const double WORK_PER_MOVE = 5;

static double part_of(const double *values, size_t state, double sign) {
    return values && sign * values[state] > 0 ? sign * values[state] : 0;
}

static bool has_part(const double *values, size_t states, double sign) {
    for (size_t state = 0; values && state < states; state++) {
        if (sign * values[state] > 0) {
            return true;
        }
    }
    return false;
}

/* A step's gain, and the worth of those whose play it ends. */
static double gain_of_step(const chain_layout *layout, chain_reward reward, size_t state,
                           double sign) {
    const chain_rules *rules = &layout->rules;
    double whole = 0, ending = 0;
    for (size_t m = rules->first[state]; m < rules->first[state + 1]; m++) {
        size_t to = rules->move[m].to;
        whole += rules->move[m].weight;
        if (layout->place[to] >= layout->live) {
            ending +=
                rules->move[m].weight * part_of(reward.worth, to == rules->goal ? state : to, sign);
        }
    }
    return part_of(reward.gain, state, sign) + ending / whole;
}

static odds_status mean_to_the_end(chain_layout layout, double *gain, odds_job *job, double *mean) {
    chain_outlook outlook = {0};
    layout.cost = gain;
    odds_status status = chain_solve(&layout, job, &outlook, NULL);
    *mean = outlook.mean;
    return status;
}

static odds_status mean_within(const chain_layout *layout, chain_reward reward, double budget,
                               odds_job *job, double *mean) {
    double steps = chain_steps_within(layout, budget), bound = INFINITY;
    chain_frontier *frontier = NULL;
    odds_status status = chain_frontier_bound(layout, job, &bound);
    status = status == ODDS_OK
                 ? chain_frontier_new(layout, reward.gain, CHAIN_BOTH_TAILS, job, &frontier)
                 : status;
    while (status == ODDS_OK && !chain_frontier_has(frontier, steps)) {
        bool is_hopeless = chain_frontier_spent(frontier) > CHAIN_FRONTIER_TRIAL &&
                           fmin(chain_frontier_work(frontier, steps), bound) > job->work_left;
        status = is_hopeless ? ODDS_TOO_MUCH_WORK : chain_frontier_advance(frontier, job, steps);
    }
    *mean = status == ODDS_OK ? chain_frontier_reward(frontier, reward.worth) : 0;
    return status;
}

/* Kac's bound, as in budget.c, leaves no one playing at this many times the longest mean. */
static const double ALL_DONE = 750;

static odds_status mean_of_part(const chain_layout *layout, chain_reward reward, double sign,
                                double budget, odds_job *job, double *mean) {
    size_t states = layout->rules.states;
    if (!has_part(reward.gain, states, sign) && !has_part(reward.worth, states, sign)) {
        return ODDS_OK;
    }
    odds_mark mark = odds_take_mark(job);
    double *gain = odds_alloc(job, states, sizeof *gain);
    double *worth = odds_alloc(job, states, sizeof *worth);
    if (!gain || !worth || !odds_spend(job, WORK_PER_MOVE * (double)layout->rules.first[states])) {
        return gain && worth ? ODDS_TOO_MUCH_WORK : ODDS_NO_MEMORY;
    }
    for (size_t row = 0; row < layout->live; row++) {
        size_t state = layout->order[row];
        gain[state] = gain_of_step(layout, reward, state, sign);
        worth[state] = part_of(reward.worth, state, sign);
    }
    odds_status status = isinf(budget)
                             ? mean_to_the_end(*layout, gain, job, mean)
                             : mean_within(layout, (chain_reward){gain, worth}, budget, job, mean);
    odds_release(job, mark);
    return status;
}

/* Only a budget this long is worth comparing with the whole of play. */
static const double LONG_BUDGET = 1e4;

static bool outlasts_play(const chain_layout *layout, double budget, odds_job *job) {
    chain_outlook outlook;
    if (budget >= layout->worst) {
        return true;
    }
    return layout->facts.stuck == CHAIN_NO_STATE &&
           budget > LONG_BUDGET * layout->facts.steps.unit &&
           chain_solve(layout, job, &outlook, NULL) == ODDS_OK &&
           budget > ALL_DONE * outlook.longest;
}

static odds_status mean_reward(const chain_rules *rules, chain_reward reward, double budget,
                               odds_job *job, double *mean) {
    chain_layout layout;
    odds_status status = chain_lay_out(rules, CHAIN_REACHED, job, &layout);
    if (status != ODDS_OK) {
        return status;
    }
    if (isinf(budget) && layout.facts.stuck != CHAIN_NO_STATE) {
        return ODDS_NEVER;
    }
    if (layout.live == 0) {
        *mean = reward.worth ? reward.worth[rules->from] : 0;
        return ODDS_OK;
    }
    if (isfinite(budget) && layout.facts.fractional != CHAIN_NO_STATE) {
        return ODDS_FRACTIONAL_COST;
    }
    budget = outlasts_play(&layout, budget, job) ? INFINITY : budget;
    double above = 0, below = 0;
    status = mean_of_part(&layout, reward, 1, budget, job, &above);
    status = status == ODDS_OK ? mean_of_part(&layout, reward, -1, budget, job, &below) : status;
    *mean = above - below;
    return status == ODDS_OK && !isfinite(*mean) ? ODDS_OUT_OF_RANGE : status;
}

/* A rounded step gains only once all of it is paid, and until then is worth what its state is. */
static bool round_reward(const chain_rules *rules, size_t states, odds_job *job,
                         chain_reward *reward) {
    double *gain = odds_alloc(job, states, sizeof *gain);
    double *worth = odds_alloc(job, states, sizeof *worth);
    for (size_t state = 0, extra = rules->states; gain && worth && state < rules->states; state++) {
        double odd = chain_odd_share(rules, state), whole = reward->gain ? reward->gain[state] : 0;
        gain[state] = (1 - odd) * whole;
        worth[state] = reward->worth ? reward->worth[state] : 0;
        if (odd > 0) {
            gain[extra] = whole;
            worth[extra++] = worth[state];
        }
    }
    *reward = (chain_reward){gain, worth};
    return gain && worth;
}

odds_status chain_mean_reward(const chain_rules *rules, chain_reward reward, double budget,
                              odds_job *job, double *mean) {
    odds_mark mark = odds_take_mark(job);
    chain_rules rounded = *rules;
    odds_status status = isinf(budget) ? ODDS_OK : chain_round_costs(rules, job, &rounded);
    if (rounded.states > rules->states && !round_reward(rules, rounded.states, job, &reward)) {
        status = ODDS_NO_MEMORY;
    }
    status = status == ODDS_OK ? mean_reward(&rounded, reward, budget, job, mean) : status;
    odds_release(job, mark);
    return status;
}
