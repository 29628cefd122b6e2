#include "core/family/upgrade/upgrade.h"

#include "core/chain/play.h"
#include "core/family/upgrade/compile.h"

static const double WORK_PER_ATTEMPT = 9, WORK_PER_LEVEL = 20;

/* A uniform draw is a success below the first mark, else a drop, else a destruction, else a stay.
 */
typedef struct {
    double success_below, down_below, destroy_below;
    chain_stays stays;
} dice;

typedef struct {
    upgrade_rules rules;
    upgrade_chain compiled;
    odds_model chain;
    dice *dice;
} upgrade;

static odds_model *chain_of(const odds_model *model) {
    return &((upgrade *)model->state)->chain;
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    return chain_of(model)->methods->moments(chain_of(model), job, with_sd, out);
}

static odds_status tails(odds_model *model, odds_job *job, double budget, odds_tails *out) {
    return chain_of(model)->methods->tails(chain_of(model), job, budget, out);
}

static odds_status guess(odds_model *model, odds_job *job, double chance, double *budget) {
    return chain_of(model)->methods->guess(chain_of(model), job, chance, budget);
}

static odds_status foresee(odds_model *model, odds_job *job, double budget) {
    return chain_of(model)->methods->foresee(chain_of(model), job, budget);
}

static dice dice_for(const upgrade_level *level) {
    double moving = level->success + level->down, leaving = moving + level->destroy;
    if (leaving == 0) {
        return (dice){0};
    }
    chain_stays stays = chain_stays_for(level->stay, leaving);
    double whole = stays.skips_stays ? leaving : leaving + level->stay;
    return (dice){level->success / whole, moving / whole, leaving / whole, stays};
}

static odds_status make_dice(upgrade *self, odds_job *job) {
    if (!odds_spend(job, WORK_PER_LEVEL * (double)self->rules.to)) {
        return ODDS_TOO_MUCH_WORK;
    }
    self->dice = odds_alloc(job, self->rules.to, sizeof *self->dice);
    for (size_t level = 0; self->dice && level < self->rules.to; level++) {
        self->dice[level] = dice_for(&self->rules.level[level]);
    }
    return self->dice ? ODDS_OK : ODDS_NO_MEMORY;
}

typedef struct {
    size_t level;
    double drops, paid;
} player;

/* One attempt, or a run of stays and the attempt that ends it. */
static void attempt(const upgrade *self, odds_random *random, player *p) {
    const upgrade_rules *rules = &self->rules;
    const upgrade_level *level = &rules->level[p->level];
    const dice *marks = &self->dice[p->level];
    bool is_sure = rules->mercy > 0 && p->drops == rules->mercy;
    double attempts =
        marks->stays.skips_stays && !is_sure ? odds_random_wait(random, marks->stays.wait) : 1;
    double drops_before = attempts == 1 ? p->drops : 0, draw = odds_random_unit(random);
    p->paid += level->cost > 0 ? level->cost * attempts : 0;
    p->drops = 0;
    if (is_sure || draw < marks->success_below) {
        p->level++;
    } else if (draw < marks->down_below) {
        p->level = level->down_to;
        p->drops = drops_before + 1;
    } else if (draw < marks->destroy_below) {
        p->level = rules->restart;
        p->paid += rules->replace;
    }
}

/* By the upgrade's own rules, not the chain's, so that SIM checks the compilation too. */
static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *paid) {
    upgrade *self = model->state;
    odds_status status = self->dice ? ODDS_OK : make_dice(self, job);
    if (status != ODDS_OK) {
        return status;
    }
    player p = {.level = self->rules.from};
    while (p.level < self->rules.to) {
        bool waits = self->dice[p.level].stays.skips_stays;
        if (!odds_spend(job, waits ? WORK_PER_ATTEMPT + ODDS_WAIT_WORK : WORK_PER_ATTEMPT)) {
            return ODDS_TOO_MUCH_WORK;
        }
        attempt(self, random, &p);
    }
    *paid = p.paid;
    return ODDS_OK;
}

static const odds_methods METHODS = {moments, tails, play, guess, foresee};

odds_status upgrade_prepare(const upgrade_rules *rules, odds_job *job, odds_model *model) {
    upgrade *self = odds_alloc(job, 1, sizeof *self);
    if (!self) {
        return ODDS_NO_MEMORY;
    }
    self->rules = *rules;
    odds_status status = upgrade_compile(&self->rules, job, &self->compiled);
    if (status == ODDS_OK) {
        status = chain_prepare(&self->compiled.chain, job, &self->chain);
    }
    *model = self->chain;
    model->methods = &METHODS;
    model->state = self;
    return status;
}

/* A player is stuck only below a level that never succeeds. */
static size_t blocking_level(const upgrade *self, size_t stuck_state) {
    const upgrade_rules *rules = &self->rules;
    size_t level = self->compiled.state[stuck_state].level;
    level = level < rules->to ? level : rules->restart;
    while (level + 1 < rules->to && rules->level[level].success > 0) {
        level++;
    }
    return level;
}

upgrade_facts upgrade_facts_of(const odds_model *model) {
    const upgrade *self = model->state;
    chain_facts chain = chain_facts_of(&self->chain);
    upgrade_facts facts = {.rules = self->rules,
                           .stuck = UPGRADE_NO_LEVEL,
                           .drops_up = UPGRADE_NO_LEVEL,
                           .fractional = UPGRADE_NO_LEVEL,
                           .steps = chain.steps};
    if (chain.stuck != CHAIN_NO_STATE) {
        facts.stuck = blocking_level(self, chain.stuck);
    }
    if (chain.fractional != CHAIN_NO_STATE) {
        facts.fractional = self->compiled.state[chain.fractional].level;
    }
    for (size_t i = 0; i < chain.live; i++) {
        upgrade_state state = self->compiled.state[chain.live_state[i]];
        if (state.level == self->rules.to) {
            facts.can_destroy = true;
        } else if (!state.is_sure && self->rules.level[state.level].down > 0) {
            facts.can_drop = true;
            bool rises = self->rules.level[state.level].down_to > state.level;
            facts.drops_up = rises && state.level < facts.drops_up ? state.level : facts.drops_up;
        }
    }
    return facts;
}
