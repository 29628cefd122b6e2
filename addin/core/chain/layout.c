#include "core/chain/layout.h"

#include "core/chain/ordering.h"
#include "core/numeric/whole.h"

static const double WORK_PER_STATE = 60, WORK_PER_MOVE = 10;

static odds_status find_least(chain_layout *layout, odds_job *job) {
    const chain_rules *rules = &layout->rules;
    double *least = odds_alloc(job, rules->states, sizeof *least);
    if (!least) {
        return ODDS_NO_MEMORY;
    }
    for (size_t state = 0; state < rules->states; state++) {
        least[state] = state == rules->goal ? 0 : INFINITY;
    }
    odds_status status = ODDS_OK;
    for (size_t c = layout->components; c-- > 0 && status == ODDS_OK;) {
        status = chain_find_distances(layout, c, layout->cost, job, least);
    }
    layout->least = least[rules->from];
    odds_free(job, least);
    return status;
}

static void find_unit(chain_layout *layout) {
    chain_facts *facts = &layout->facts;
    double unit = 0;
    for (size_t i = 0; i < layout->live; i++) {
        size_t state = layout->order[i];
        double cost = layout->cost[state];
        facts->steps.dearest = cost > facts->steps.dearest ? cost : facts->steps.dearest;
        if (cost != floor(cost)) {
            facts->fractional = state < facts->fractional ? state : facts->fractional;
        } else if (unit != 1 && cost != unit) {
            unit = odds_gcd(cost, unit);
        }
    }
    facts->steps.unit = unit > 0 ? unit : 1;
}

odds_status chain_lay_out(const chain_rules *rules, chain_scope scope, odds_job *job,
                          chain_layout *layout) {
    double moves = (double)rules->first[rules->states];
    if (!odds_spend(job, WORK_PER_STATE * (double)rules->states + WORK_PER_MOVE * moves)) {
        return ODDS_TOO_MUCH_WORK;
    }
    *layout = (chain_layout){.rules = *rules,
                             .facts = {.stuck = CHAIN_NO_STATE, .fractional = CHAIN_NO_STATE}};
    layout->order = odds_alloc(job, rules->states, sizeof *layout->order);
    layout->opening = odds_alloc(job, rules->states + 1, sizeof *layout->opening);
    layout->place = odds_alloc(job, rules->states, sizeof *layout->place);
    layout->cost = odds_alloc(job, rules->states, sizeof *layout->cost);
    if (!layout->order || !layout->opening || !layout->place || !layout->cost) {
        return ODDS_NO_MEMORY;
    }
    for (size_t state = 0; state < rules->states; state++) {
        layout->cost[state] = state == rules->goal ? 0 : odds_snap(rules->cost[state]);
    }
    odds_status status = chain_find_components(layout, scope, job);
    status = status == ODDS_OK ? find_least(layout, job) : status;
    find_unit(layout);
    layout->facts.live_state = layout->order;
    layout->facts.live = layout->live;
    return status == ODDS_OK ? chain_order_components(layout, job) : status;
}
