/* SIM, by the upgrade's own rules and not the chain's, so that it checks the states too. */
#include "core/chain/play.h"
#include "core/family/upgrade/ladder.h"

static const double WORK_PER_ATTEMPT = 9, WORK_PER_VARYING_ATTEMPT = 50, WORK_PER_LEVEL = 20;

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
    int64_t drops, stays;
    double paid;
} player;

/* One attempt, or a run of stays and the attempt that ends it. */
static inline void attempt(const upgrade_rules *rules, const upgrade_dice *marks,
                           odds_random *random, player *p) {
    bool is_sure = rules->mercy > 0 && (double)p->drops == rules->mercy;
    double attempts =
        marks->stays.skips_stays && !is_sure ? odds_random_wait(random, marks->stays.wait) : 1;
    double draw = odds_random_unit(random);
    player before = *p;
    *p = (player){before.level,
                  .paid = before.paid + (marks->cost > 0 ? marks->cost * attempts : 0)};
    if (is_sure || draw < marks->success_below) {
        p->level++;
    } else if (draw < marks->down_below) {
        p->level = rules->level[p->level].down_to;
        p->drops = rules->mercy > 0 ? (attempts == 1 ? before.drops : 0) + 1 : 0;
    } else if (draw < marks->destroy_below) {
        p->level = rules->restart;
        p->paid += rules->replace;
    } else {
        p->stays = before.stays +
                   (marks->varies && upgrade_counts_stay(&rules->level[p->level], before.stays));
    }
}

static upgrade_dice dice_in_state(const upgrade_ladder *self, player p) {
    int64_t at[] = {(int64_t)p.level, p.drops, p.stays};
    upgrade_level now = upgrade_attempt(&self->rules, at, upgrade_is_planned(&self->plan, at));
    return dice_for(&now, true);
}

odds_status upgrade_play(void *ladder, odds_job *job, odds_random *random, double *paid) {
    upgrade_ladder *self = ladder;
    odds_status status = self->dice ? ODDS_OK : make_dice(self, job);
    if (status != ODDS_OK) {
        return status;
    }
    player p = {.level = self->rules.from};
    while (p.level < self->rules.to) {
        const upgrade_dice *marks = &self->dice[p.level];
        double work = marks->varies ? WORK_PER_VARYING_ATTEMPT : WORK_PER_ATTEMPT;
        if (!odds_spend(job, marks->stays.skips_stays ? work + ODDS_WAIT_WORK : work)) {
            return ODDS_TOO_MUCH_WORK;
        }
        upgrade_dice now;
        if (marks->varies) {
            now = dice_in_state(self, p);
            marks = &now;
        }
        attempt(&self->rules, marks, random, &p);
    }
    *paid = p.paid;
    return ODDS_OK;
}
