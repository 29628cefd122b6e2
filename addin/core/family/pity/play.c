/* One player's pulls, by the rules and with dice. */
#include "core/family/pity/methods.h"

#include <math.h>

static const double WORK_PER_AGE = 4, WORK_PER_HIT = 22;

/* A die this large no longer fits in the processor's cache, and a throw costs more. */
static const double LARGE_DIE = 32768, WORK_PER_LARGE_THROW = 50;

/* No seed could draw a rarer run of misses. */
static const double NEVER_DRAWN = 1e-30;

/* It multiplies the misses itself, so that it checks the banner's own survivals. */
static odds_status make_die(const pity_gap *gap, odds_job *job, odds_alias *die) {
    size_t listed = gap->listed;
    if (!odds_spend(job, WORK_PER_AGE * (double)listed)) {
        return ODDS_TOO_MUCH_WORK;
    }
    double *weight = odds_alloc(job, listed + 1, sizeof *weight);
    if (!weight) {
        return ODDS_NO_MEMORY;
    }
    double unlucky = 1;
    for (size_t k = 0; k <= listed && unlucky > NEVER_DRAWN; k++) {
        weight[k] = k < listed ? unlucky * gap->rate[k] : unlucky;
        unlucky *= gap->miss[k];
    }
    odds_status status = odds_alias_build(die, job, weight, listed + 1);
    odds_free(job, weight);
    return status;
}

static odds_status make_dice(pity_model *pity, odds_job *job) {
    const pity_banner *banner = &pity->banner;
    if (pity_last_rate(banner) > 0) {
        pity->dice.last_rate =
            odds_wait_for(pity_last_rate(banner), banner->miss[banner->ages - 1]);
    }
    odds_status status = make_die(&banner->later, job, &pity->dice.misses);
    if (status != ODDS_OK || banner->pity == 0) {
        pity->dice.first_misses = pity->dice.misses;
        return status;
    }
    return make_die(&banner->first, job, &pity->dice.first_misses);
}

/* The pulls to the next hit, or INFINITY. Adds its cost to `work`. */
static inline double pull_until_hit(const pity_model *pity, odds_random *random,
                                    const odds_alias *die, double *work) {
    size_t listed = die->count - 1, misses = listed > 0 ? odds_alias_draw(die, random) : 0;
    *work += (double)listed > LARGE_DIE ? WORK_PER_LARGE_THROW : 0;
    if (misses < listed || pity_last_rate(&pity->banner) == 1) {
        return (double)misses + 1;
    }
    *work += ODDS_WAIT_WORK;
    return pity_last_rate(&pity->banner) > 0
               ? (double)listed + odds_random_wait(random, pity->dice.last_rate)
               : INFINITY;
}

/* On a flat curve, a loss that leads back to its own state is just another miss. */
static bool losses_change_nothing(const pity_banner *banner, size_t s) {
    double win = banner->rate[0] * banner->state[s].chance;
    return banner->ages == 1 && banner->state[s].after_loss == s && win > 0 &&
           banner->state[s].chance < 0.25;
}

/* Plays up to the next hit that matters. Returns its pulls, and whether it won. */
static double next_hit(const pity_model *pity, odds_random *random, size_t s, const odds_alias *die,
                       bool *won, double *work) {
    const pity_banner *banner = &pity->banner;
    double chance = banner->state[s].chance;
    if (banner->state[s].barren) {
        return INFINITY;
    }
    if (losses_change_nothing(banner, s)) {
        double win = banner->rate[0] * chance;
        *won = true;
        *work += 2 * ODDS_WAIT_WORK;
        return odds_random_wait(random, odds_wait_for(win, 1 - win));
    }
    double pulls = pull_until_hit(pity, random, die, work);
    *won = odds_random_unit(random) < chance;
    return pulls;
}

/* The same while `sure_at` or `sure_after` still holds. Returns the hit's pull from the start. */
static double next_watched_hit(const pity_model *pity, odds_random *random, size_t s,
                               const odds_alias *die, double now, bool *won, double *work) {
    const pity_banner *banner = &pity->banner;
    double hit = now + pull_until_hit(pity, random, die, work);
    hit = banner->sure_at > 0 && hit > banner->sure_at ? banner->sure_at : hit;
    *won = pity_is_sure_copy(banner, hit) || odds_random_unit(random) < banner->state[s].chance;
    return hit;
}

odds_status pity_play(void *model, odds_job *job, odds_random *random, double *pulls) {
    pity_model *pity = model;
    const pity_banner *banner = &pity->banner;
    odds_status status = pity->dice.first_misses.slot ? ODDS_OK : make_dice(pity, job);
    if (status != ODDS_OK) {
        return status;
    }
    const odds_alias *die = &pity->dice.first_misses;
    bool has_sure_copy = pity_has_sure_copy(banner);
    double now = 0, missing = banner->copies;
    for (size_t s = 0; missing > 0; die = &pity->dice.misses) {
        double by_sparks = banner->spark > 0 ? pity_spark_pull(banner, missing) : INFINITY;
        double work = WORK_PER_HIT;
        bool won = false, is_watched = has_sure_copy && missing == banner->copies;
        double hit = is_watched ? next_watched_hit(pity, random, s, die, now, &won, &work)
                                : now + next_hit(pity, random, s, die, &won, &work);
        if (!odds_spend(job, work)) {
            return ODDS_TOO_MUCH_WORK;
        }
        if (hit >= by_sparks) {
            now = fmax(now, by_sparks);
            break;
        }
        now = hit;
        missing -= won;
        if (banner->share < 1 && won && !(is_watched && pity_is_sure_copy(banner, hit))) {
            missing += odds_random_unit(random) >= banner->share;
        }
        size_t after[] = {banner->state[s].after_loss, banner->state[s].after_win};
        s = after[won]; /* no branch to mispredict */
    }
    *pulls = pity_round_up(banner, now);
    return ODDS_OK;
}
