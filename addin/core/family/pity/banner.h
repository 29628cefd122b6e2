/* A banner's rules in their shortest form, and the facts that every method needs. */
#ifndef LOOTODDS_CORE_FAMILY_PITY_BANNER_H
#define LOOTODDS_CORE_FAMILY_PITY_BANNER_H

#include "core/family/pity/pity.h"
#include "core/numeric/sum.h"

typedef struct {
    double chance;
    size_t after_win, after_loss; /* a move that cannot happen leads back here */
    bool barren;                  /* no win can ever follow */
    bool in_loop;                 /* losses alone can lead back here */
} pity_node;

/* The pulls to the next hit, from some age on. */
typedef struct {
    const double *rate, *miss;
    double *survive;     /* [k]: the chance of k misses in a row, for k up to `listed` */
    size_t flat, listed; /* the pulls before the last rate, of which the first `flat` are alike */
} pity_gap;

/* A pull's age is the number of misses before it, up to `ages` - 1, which serves for all later. */
typedef struct {
    const double *rate, *miss;
    size_t ages;
    size_t pity;           /* the age of the next pull */
    pity_gap first, later; /* from that age, and after a hit */

    pity_node *state; /* those that can be reached; the present one is 0 */
    size_t states;

    double copies, spark, spent, batch;
    double share, sure_at, sure_after; /* with a single state, `share` is part of its chance */

    /* From any age and state, the mean wait until the player wins or can win no more is at most
     * this many hits, and this many pulls. */
    double most_hits, longest_wait;
} pity_banner;

odds_status pity_banner_build(pity_banner *banner, const pity_rules *rules, odds_job *job);

static inline double pity_last_rate(const pity_banner *banner) {
    return banner->rate[banner->ages - 1];
}

static inline bool pity_has_sure_copy(const pity_banner *banner) {
    return banner->sure_at > 0 || banner->sure_after > 0;
}

/* Whether the rules are past what the gaps and the states alone can say. */
static inline bool pity_needs_chain(const pity_banner *banner) {
    return banner->share < 1 || pity_has_sure_copy(banner);
}

/* Whether a hit on this pull from now gives a copy, if none has yet. */
static inline bool pity_is_sure_copy(const pity_banner *banner, double pull) {
    return pull == banner->sure_at || (banner->sure_after > 0 && pull > banner->sure_after);
}

/* One pull for the share `left` of the players: takes those who hit out of it, and returns them. */
static inline double pity_take_hits(odds_sum *left, double rate, double miss) {
    double all = odds_sum_value(*left);
    if (rate < 0.5) {
        odds_sum rest = {left->rounded, 0};
        odds_sum_add(&rest, left->lost - all * rate);
        *left = rest;
    } else {
        *left = (odds_sum){all * miss, 0};
    }
    return all * rate;
}

/* Two sums on any one scale as chances. Dividing by their total cancels the drift that they share,
 * and the larger follows from the smaller. */
static inline odds_tails pity_tails_of(double done, double pending) {
    double smaller = (done < pending ? done : pending) / (done + pending);
    return done < pending ? (odds_tails){smaller, 1 - smaller} : (odds_tails){1 - smaller, smaller};
}

/* The pull that brings the `count`-th spark. */
static inline double pity_spark_pull(const pity_banner *banner, double count) {
    return count * banner->spark - banner->spent;
}

/* Pulls are bought in whole batches. */
double pity_round_up(const pity_banner *banner, double pulls);
double pity_round_down(const pity_banner *banner, double pulls);

double pity_sparks_by(const pity_banner *banner, double pulls);

/* The copies that must come from wins for the player to be done at `pulls`. */
static inline double pity_wins_needed(const pity_banner *banner, double pulls) {
    return banner->copies - pity_sparks_by(banner, pulls);
}

/* An upper bound on the logarithm of the chance that, after `pulls`, the player is short of `wins`
 * and can still win. */
double pity_log_unsettled(const pity_banner *banner, double wins, double pulls);

/* A count of pulls past which too few players are unsettled to move the mean or the variance by
 * 1e-40. It may be INFINITY. */
double pity_horizon(const pity_banner *banner);

#endif
