/* PITYRATE. The gaps between hits are independent of wins and losses, so by the renewal-reward
 * theorem (Smith, 1955)
 *
 *     overall rate = (the share of hits that win, in the long run) / E gap. */
#include "core/chain/rewards.h"
#include "core/chain/states.h"
#include "core/family/pity/wins.h"

#include <math.h>

/* The mean gap is (the listed survivals) + S / q. Multiplied through by q, it cannot overflow. */
static double hits_per_pull(const pity_banner *banner) {
    double listed = odds_sum_of(banner->later.survive, banner->ages - 1);
    double last = pity_last_rate(banner);
    return last == 0 ? 0 : last / (last * listed + banner->later.survive[banner->ages - 1]);
}

static odds_status one_hit(void *states, const int64_t *at, odds_job *job, chain_finder *out) {
    (void)job;
    const pity_node *state = (const pity_node *)states + *at;
    chain_go(out, state->chance, 1, (int64_t[]){(int64_t)state->after_win});
    chain_go(out, 1 - state->chance, 1, (int64_t[]){(int64_t)state->after_loss});
    chain_gain(out, state->chance);
    return ODDS_OK;
}

/* On a banner where every pull hits, pulls count hits. Where every win starts it afresh, as with
 * any list, the share is 1 / E(hits to a win). */
static odds_status share_won(const pity_banner *banner, odds_job *job, double *share) {
    double sure = 1, none = 0;
    pity_banner by_hits = {&sure,
                           &none,
                           1,
                           .later = {&sure, &none, &sure, 0, 0},
                           .state = banner->state,
                           .states = banner->states};
    pity_wins wins;
    odds_status status = pity_wins_start(&wins, &by_hits, job, 1, 1);
    if (status == ODDS_OK && wins.width == 2 && wins.stop_of[0] > 0) {
        pity_outlook one;
        status = pity_wins_outlook(&wins, 1, &one);
        *share = one.may_never_finish || !isfinite(one.moments.mean) ? 0 : 1 / one.moments.mean;
        return status;
    }
    chain_process process = {1, (int64_t[]){0}, one_hit, banner->state, banner->states};
    chain_states hits;
    status = status == ODDS_OK ? chain_find_states(&process, job, &hits) : status;
    return status == ODDS_OK ? chain_long_run_gain(&hits.chain, hits.gain, job, share) : status;
}

odds_status pity_overall_rate(const pity_rules *rules, odds_job *job, double *rate) {
    odds_mark mark = odds_take_mark(job);
    pity_banner banner;
    double share = 0;
    odds_status status = pity_banner_build(&banner, rules, job);
    if (status == ODDS_OK) {
        status = share_won(&banner, job, &share);
        *rate = fmin(share, 1) * hits_per_pull(&banner);
    }
    odds_release(job, mark);
    return status;
}
