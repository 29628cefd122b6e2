/* SIM, by the upgrade's own rules and not the chain's, so that it checks the states too. */
#include "core/chain/play.h"
#include "core/family/upgrade/ladder.h"

static const double WORK_PER_ATTEMPT = 9, WORK_PER_VARYING_ATTEMPT = 50, WORK_PER_LEVEL = 20;

/* Plain attempts are paid for afterwards, this much at a time. */
static const double WORK_ON_CREDIT = 1e4;

/* A uniform draw is a success below the first mark, else a drop, else a destruction, else a stay.
 */
struct upgrade_dice {
    double success_below, down_below, destroy_below, cost;
    chain_stays stays;
    bool varies; /* with the drops or stays counted, so these are made for each attempt */
};

static upgrade_dice dice_for(const upgrade_level *level, bool varies) {
    double moving = level->success + level->down, leaving = moving + level->destroy;
    if (leaving == 0) {
        return (upgrade_dice){.cost = level->cost, .varies = varies};
    }
    chain_stays stays = varies ? (chain_stays){0} : chain_stays_for(level->stay, leaving);
    double whole = stays.skips_stays ? leaving : leaving + level->stay;
    return (upgrade_dice){
        level->success / whole, moving / whole, leaving / whole, level->cost, stays, varies};
}

static odds_status make_dice(upgrade_ladder *self, odds_job *job) {
    if (!odds_spend(job, WORK_PER_LEVEL * (double)self->rules.to)) {
        return ODDS_TOO_MUCH_WORK;
    }
    self->dice = odds_alloc(job, self->rules.to, sizeof *self->dice);
    for (size_t k = 0; self->dice && k < self->rules.to; k++) {
        const upgrade_level *level = &self->rules.level[k];
        self->dice[k] = dice_for(level, upgrade_counts_stay(level, 0) || level->sells_protection);
    }
    return self->dice ? ODDS_OK : ODDS_NO_MEMORY;
}

typedef struct {
    size_t level;
    double drops, paid;
} player;

/* One attempt, or a run of stays and the attempt that ends it. Returns whether it was a stay. */
static inline bool attempt(const upgrade_rules *rules, const upgrade_dice *marks,
                           odds_random *random, player *p) {
    bool is_sure = rules->mercy > 0 && p->drops == rules->mercy;
    double attempts =
        marks->stays.skips_stays && !is_sure ? odds_random_wait(random, marks->stays.wait) : 1;
    double drops_before = attempts == 1 ? p->drops : 0, draw = odds_random_unit(random);
    p->paid += marks->cost > 0 ? marks->cost * attempts : 0;
    p->drops = 0;
    if (is_sure || draw < marks->success_below) {
        p->level++;
    } else if (draw < marks->down_below) {
        p->level = rules->level[p->level].down_to;
        p->drops = drops_before + 1;
    } else if (draw < marks->destroy_below) {
        p->level = rules->restart;
        p->paid += rules->replace;
    } else {
        return true;
    }
    return false;
}

/* Attempts at a level whose dice vary, up to the first that is no stay. */
static bool attempt_until_moved(const upgrade_ladder *self, odds_job *job, odds_random *random,
                                player *p) {
    const upgrade_rules *rules = &self->rules;
    int64_t at[] = {(int64_t)p->level, rules->mercy > 0 ? (int64_t)p->drops : 0, 0};
    while (odds_spend(job, WORK_PER_VARYING_ATTEMPT)) {
        upgrade_level now = upgrade_attempt(rules, at, upgrade_is_planned(&self->plan, at));
        upgrade_dice marks = dice_for(&now, true);
        if (!attempt(rules, &marks, random, p)) {
            return true;
        }
        at[AT_DROPS] = 0;
        at[AT_STAYS] += upgrade_counts_stay(&rules->level[p->level], at[AT_STAYS]);
    }
    return false;
}

odds_status upgrade_play(void *ladder, odds_job *job, odds_random *random, double *paid) {
    upgrade_ladder *self = ladder;
    odds_status status = self->dice ? ODDS_OK : make_dice(self, job);
    if (status != ODDS_OK) {
        return status;
    }
    player p = {.level = self->rules.from};
    while (p.level < self->rules.to) {
        double work = 0;
        while (p.level < self->rules.to && !self->dice[p.level].varies && work < WORK_ON_CREDIT) {
            const upgrade_dice *marks = &self->dice[p.level];
            work += marks->stays.skips_stays ? WORK_PER_ATTEMPT + ODDS_WAIT_WORK : WORK_PER_ATTEMPT;
            attempt(&self->rules, marks, random, &p);
        }
        player moved = p; /* so that `p` can stay in registers */
        bool varies = p.level < self->rules.to && self->dice[p.level].varies;
        if (!odds_spend(job, work) || (varies && !attempt_until_moved(self, job, random, &moved))) {
            return ODDS_TOO_MUCH_WORK;
        }
        p = moved;
    }
    *paid = p.paid;
    return ODDS_OK;
}
