/* Tarjan's search (1972), which closes each component only after all that it leads to. */
#include "core/chain/components.h"

#include <math.h>

typedef struct {
    size_t number; /* in order of discovery, from 1; 0 until then */
    size_t lowest; /* the least number known to be in its component */
    size_t next_move, parent;
    size_t below; /* the state under it on the stack of those not yet in a component */
    bool is_closed, can_finish;
    double worst; /* the most that is still to pay from here */
} visit;

/* `order` and `opening` are filled from their ends. */
typedef struct {
    chain_layout *layout;
    chain_scope scope;
    visit *at;
    size_t found, top;
} search;

static void enter(search *s, size_t state, size_t parent) {
    s->found++;
    s->at[state] = (visit){.number = s->found,
                           .lowest = s->found,
                           .next_move = s->layout->rules.first[state],
                           .parent = parent,
                           .below = s->top};
    s->top = state;
}

/* A move within a component can be repeated at will: there is no worst case unless it is free. */
static void close_component(search *s, size_t root) {
    chain_layout *layout = s->layout;
    const chain_rules *rules = &layout->rules;
    size_t end = s->at[root].below;
    bool can_finish = false;
    double worst = 0;
    for (size_t state = s->top; state != end; state = s->at[state].below) {
        double cost = layout->cost[state];
        for (size_t m = rules->first[state]; m < rules->first[state + 1]; m++) {
            const visit *next = &s->at[rules->move[m].to];
            double most = next->is_closed ? cost + next->worst : cost > 0 ? INFINITY : 0;
            worst = most > worst ? most : worst;
            can_finish |= next->can_finish;
        }
    }
    bool is_live =
        s->scope == CHAIN_REACHED ? rules->first[root] < rules->first[root + 1] : can_finish;
    for (; s->top != end; s->top = s->at[s->top].below) {
        visit *member = &s->at[s->top];
        member->is_closed = true;
        member->can_finish = can_finish;
        member->worst = can_finish ? worst : INFINITY;
        if (is_live) {
            layout->order[rules->states - ++layout->live] = s->top;
        }
    }
    if (is_live) {
        layout->opening[rules->states - ++layout->components] = layout->live;
    }
    if (!can_finish && layout->facts.stuck == CHAIN_NO_STATE) {
        layout->facts.stuck = root;
    }
}

static void explore(search *s, size_t from) {
    const chain_rules *rules = &s->layout->rules;
    enter(s, from, CHAIN_NO_STATE);
    for (size_t state = from; state != CHAIN_NO_STATE;) {
        visit *here = &s->at[state];
        if (here->next_move == rules->first[state + 1]) {
            if (here->lowest == here->number) {
                close_component(s, state);
            }
            state = here->parent;
            continue;
        }
        size_t to = rules->move[here->next_move].to;
        const visit *next = &s->at[to];
        if (next->number == 0) {
            enter(s, to, state);
            state = to;
            continue;
        }
        here->lowest =
            !next->is_closed && next->lowest < here->lowest ? next->lowest : here->lowest;
        here->next_move++;
    }
}

odds_status chain_find_components(chain_layout *layout, chain_scope scope, odds_job *job) {
    const chain_rules *rules = &layout->rules;
    search s = {.layout = layout, .scope = scope, .top = CHAIN_NO_STATE};
    s.at = odds_alloc(job, rules->states, sizeof *s.at);
    if (!s.at) {
        return ODDS_NO_MEMORY;
    }
    s.at[rules->goal] = (visit){.number = SIZE_MAX, .is_closed = true, .can_finish = true};
    for (size_t state = 0; state < rules->states; state++) {
        if (s.at[state].number == 0 && (state == rules->from || scope == CHAIN_ANY_START)) {
            explore(&s, state);
        }
    }
    layout->worst = s.at[rules->from].worst;
    odds_free(job, s.at);
    layout->order += rules->states - layout->live;
    layout->opening += rules->states - layout->components;
    for (size_t c = 0; c <= layout->components; c++) {
        layout->opening[c] = layout->live - layout->opening[c];
    }
    chain_number_places(layout, layout->order, layout->place);
    return ODDS_OK;
}

void chain_number_places(const chain_layout *layout, const size_t *order, size_t *place) {
    for (size_t state = 0; state < layout->rules.states; state++) {
        place[state] = state == layout->rules.goal ? layout->live : layout->live + 1;
    }
    for (size_t row = 0; row < layout->live; row++) {
        place[order[row]] = row;
    }
}

size_t chain_put_free_first(const chain_layout *layout, size_t *order) {
    size_t free_states = 0;
    for (size_t i = 0; i < layout->live; i++) {
        free_states += layout->cost[layout->order[i]] == 0;
    }
    for (size_t i = 0, front = 0, back = free_states; i < layout->live; i++) {
        order[layout->cost[layout->order[i]] == 0 ? front++ : back++] = layout->order[i];
    }
    return free_states;
}
