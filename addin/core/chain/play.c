#include "core/chain/play.h"

static const double WORK_PER_STEP = 14;

/* With more stays than this to each leaving, one logarithm is quicker than a draw for each. */
static const double LONG_STAY = 3;

/* One state's, made when it is first reached. */
struct chain_dice {
    odds_alias moves;
    chain_stays stays;
};

chain_stays chain_stays_for(double stay, double leave) {
    if (stay <= LONG_STAY * leave) {
        return (chain_stays){0};
    }
    return (chain_stays){true, odds_wait_for(leave / (stay + leave), stay / (stay + leave))};
}

static odds_status make_dice(const chain_rules *rules, size_t state, odds_job *job,
                             chain_dice *dice) {
    const chain_move *move = rules->move + rules->first[state];
    size_t count = rules->first[state + 1] - rules->first[state];
    double *weight = odds_alloc(job, count, sizeof *weight);
    if (!weight) {
        return ODDS_NO_MEMORY;
    }
    double heaviest = 0, stay = 0, leave = 0;
    for (size_t m = 0; m < count; m++) {
        heaviest = move[m].weight > heaviest ? move[m].weight : heaviest;
    }
    for (size_t m = 0; m < count; m++) {
        weight[m] = move[m].weight / heaviest;
        *(move[m].to == state ? &stay : &leave) += weight[m];
    }
    odds_status status = ODDS_OUT_OF_RANGE;
    if (leave > 0) {
        dice->stays = chain_stays_for(stay, leave);
        for (size_t m = 0; m < count && dice->stays.skips_stays; m++) {
            weight[m] = move[m].to == state ? 0 : weight[m];
        }
        status = odds_alias_build(&dice->moves, job, weight, count);
    }
    odds_free(job, weight);
    return status;
}

odds_status chain_play(const chain_layout *layout, chain_dice **dice, odds_job *job,
                       odds_random *random, double *paid) {
    const chain_rules *rules = &layout->rules;
    if (!*dice) {
        *dice = odds_alloc(job, rules->states, sizeof **dice);
    }
    if (!*dice) {
        return ODDS_NO_MEMORY;
    }
    double total = 0;
    size_t state = rules->from;
    while (layout->place[state] < layout->live) {
        chain_dice *here = *dice + state;
        odds_status status = here->moves.slot ? ODDS_OK : make_dice(rules, state, job, here);
        if (status != ODDS_OK) {
            return status;
        }
        bool waits = here->stays.skips_stays && rules->cost[state] > 0;
        if (!odds_spend(job, waits ? WORK_PER_STEP + ODDS_WAIT_WORK : WORK_PER_STEP)) {
            return ODDS_TOO_MUCH_WORK;
        }
        total += rules->cost[state] * (waits ? odds_random_wait(random, here->stays.wait) : 1);
        state = rules->move[rules->first[state] + odds_alias_draw(&here->moves, random)].to;
    }
    *paid = state == rules->goal ? total : INFINITY;
    return ODDS_OK;
}
