#include "core/family/upgrade/compile.h"

#include "core/family/upgrade/mercy.h"

/* Mostly for later: states are numbered by drops but visited by level, which misses the cache. */
static const double WORK_PER_STATE = 150;
enum { OUTCOMES = 4 };

typedef struct {
    const upgrade_rules *rules;
    odds_job *job;
    size_t states, room, moves;
    upgrade_state *state;
    size_t *first;
    chain_move *move;
    double *cost;
    size_t *latest; /* each level's state with the most drops so far */
} compiler;

/* For `more` states. */
static odds_status make_room(compiler *c, size_t more) {
    if (!odds_spend(c->job, WORK_PER_STATE * (double)more)) {
        return ODDS_TOO_MUCH_WORK;
    }
    if (c->states + more <= c->room) {
        return ODDS_OK;
    }
    c->room = c->states + c->states / 2 + more;
    c->state = odds_resize(c->job, c->state, c->room, sizeof *c->state);
    c->first = odds_resize(c->job, c->first, c->room + 1, sizeof *c->first);
    c->move = odds_resize(c->job, c->move, c->room, OUTCOMES * sizeof *c->move);
    c->cost = odds_resize(c->job, c->cost, c->room, sizeof *c->cost);
    return c->state && c->first && c->move && c->cost ? ODDS_OK : ODDS_NO_MEMORY;
}

static size_t plain_state(const upgrade_rules *rules, size_t level) {
    return level < rules->to ? level : rules->to;
}

static size_t wreck_state(const upgrade_rules *rules) {
    return rules->to + 1;
}

static void add_move(compiler *c, size_t to, double weight) {
    if (weight > 0) {
        c->move[c->moves++] = (chain_move){to, weight};
    }
}

/* The state after drop number `drops`, which is added if it is new. Such states start at `layer`.
 */
static size_t dropped_state(compiler *c, size_t level, double drops, size_t layer) {
    if (c->rules->mercy == 0 || level >= c->rules->to) {
        return plain_state(c->rules, level);
    }
    if (c->latest[level] < layer) {
        c->latest[level] = c->states;
        c->state[c->states++] = (upgrade_state){level, drops == c->rules->mercy};
    }
    return c->latest[level];
}

static void write_state(compiler *c, size_t state, double drops, size_t next_layer) {
    const upgrade_rules *rules = c->rules;
    size_t level = c->state[state].level;
    if (state == wreck_state(rules)) {
        c->cost[state] = rules->replace;
        add_move(c, plain_state(rules, rules->restart), 1);
    } else if (c->state[state].is_sure) {
        c->cost[state] = rules->level[level].cost;
        add_move(c, level + 1, 1);
    } else if (level < rules->to) {
        const upgrade_level *attempt = &rules->level[level];
        c->cost[state] = attempt->cost;
        add_move(c, level + 1, attempt->success);
        if (attempt->down > 0) {
            add_move(c, dropped_state(c, attempt->down_to, drops + 1, next_layer), attempt->down);
        }
        add_move(c, wreck_state(rules), attempt->destroy);
        add_move(c, level, attempt->stay);
    }
    c->first[state + 1] = c->moves;
}

/* A layer is the states with one count of drops. Each of them adds at most one to the next. */
static odds_status write_layers(compiler *c) {
    for (size_t layer = 0, drops = 0; layer < c->states; drops++) {
        size_t next_layer = c->states;
        if (next_layer > UPGRADE_MAX_STATES + 2) {
            return ODDS_TOO_MUCH_WORK;
        }
        odds_status status = c->rules->mercy > 0 ? make_room(c, next_layer - layer) : ODDS_OK;
        if (status != ODDS_OK) {
            return status;
        }
        for (; layer < next_layer; layer++) {
            write_state(c, layer, (double)drops, next_layer);
        }
    }
    return ODDS_OK;
}

odds_status upgrade_compile(const upgrade_rules *rules, odds_job *job, upgrade_chain *out) {
    if (rules->to > UPGRADE_MAX_LEVELS) {
        return ODDS_TOO_MUCH_WORK;
    }
    compiler c = {.rules = rules, .job = job};
    c.latest = odds_alloc(job, rules->to, sizeof *c.latest);
    odds_status status = c.latest ? make_room(&c, wreck_state(rules) + 1) : ODDS_NO_MEMORY;
    if (status != ODDS_OK) {
        return status;
    }
    for (; c.states <= wreck_state(rules); c.states++) {
        c.state[c.states].level = plain_state(rules, c.states);
    }
    status = write_layers(&c);
    odds_free(job, c.latest);
    if (status != ODDS_OK) {
        return status;
    }
    out->rules = rules;
    out->state = c.state;
    out->chain = (chain_rules){.states = c.states,
                               .first = c.first,
                               .move = c.move,
                               .cost = c.cost,
                               .from = plain_state(rules, rules->from),
                               .goal = rules->to,
                               .abridge = upgrade_abridge,
                               .source = out};
    return ODDS_OK;
}
