/* A banner as a step function for the state engine, one pull a step: for `share`, `sure_at` and
 * `sure_after`. */
#include "core/chain/rewards.h"
#include "core/chain/states.h"
#include "core/family/pity/methods.h"

#include <math.h>

static const double WORK_PER_PULL = 20;

/* MADE counts the pulls for as long as a guarantee depends on them, and is LAPSED afterwards. */
enum { MISSING, STATE, AGE, MADE, TO_SPARK, IN_BATCH, COUNTERS };
enum { LAPSED = -1 };

typedef struct {
    int64_t at[COUNTERS];
} player;

/* The outcome of a hit. */
static player after_hit(player next, size_t state, bool gives_copy) {
    next.at[AGE] = 0;
    next.at[STATE] = (int64_t)state;
    next.at[MISSING] -= gives_copy;
    next.at[MADE] = gives_copy ? LAPSED : next.at[MADE];
    return next;
}

/* What every pull changes, whatever it gives, with the age as after a miss. */
static player after_pull(const pity_banner *banner, const int64_t *now) {
    player next;
    memcpy(next.at, now, sizeof next.at);
    next.at[AGE] += (size_t)now[AGE] + 1 < banner->ages;
    next.at[MADE] +=
        now[MADE] != LAPSED && (double)now[MADE] < fmax(banner->sure_at, banner->sure_after);
    next.at[IN_BATCH] = (now[IN_BATCH] + 1) % (int64_t)banner->batch;
    if (banner->spark > 0 && --next.at[TO_SPARK] == 0) {
        next.at[TO_SPARK] = (int64_t)banner->spark;
        next.at[MISSING]--;
    }
    return next;
}

/* A batch is paid for on its first pull. With no goal, copies are a tally instead of a counter. */
static odds_status pull(void *source, const int64_t *now, odds_job *job, chain_finder *out) {
    const pity_banner *banner = &((const pity_model *)source)->banner;
    const pity_node *state = &banner->state[now[STATE]];
    double number = (double)now[MADE] + 1, cost = now[IN_BATCH] == 0 ? banner->batch : 0;
    bool must_hit = now[MADE] != LAPSED && number == banner->sure_at;
    bool must_give = now[MADE] != LAPSED && pity_is_sure_copy(banner, number);
    double hit = must_hit ? 1 : banner->rate[now[AGE]],
           miss = must_hit ? 0 : banner->miss[now[AGE]];
    double win = must_give ? 1 : state->chance, wanted = must_give ? 1 : banner->share;

    player next = after_pull(banner, now);
    player outcome[] = {next, after_hit(next, state->after_loss, false),
                        after_hit(next, state->after_win, false),
                        after_hit(next, state->after_win, true)};
    double chance[] = {miss, hit * (1 - win), hit * win * (1 - wanted), hit * win * wanted};
    for (size_t i = 0; i < sizeof chance / sizeof *chance; i++) {
        outcome[i].at[MISSING] = banner->copies > 0 ? outcome[i].at[MISSING] : 1;
        chain_go(out, chance[i], cost, outcome[i].at[MISSING] > 0 ? outcome[i].at : CHAIN_DONE);
    }
    chain_gain(out, hit * win * wanted);
    return odds_spend(job, WORK_PER_PULL) ? ODDS_OK : ODDS_TOO_MUCH_WORK;
}

static odds_status find_states(pity_model *pity, odds_job *job, chain_states *out) {
    const pity_banner *banner = &pity->banner;
    int64_t start[COUNTERS] = {[MISSING] = (int64_t)fmax(banner->copies, 1),
                               [AGE] = (int64_t)banner->pity,
                               [MADE] = pity_has_sure_copy(banner) ? 0 : LAPSED,
                               [TO_SPARK] = (int64_t)pity_spark_pull(banner, 1)};
    chain_process process = {COUNTERS, start, pull, pity, PITY_MAX_STATES};
    return chain_find_states(&process, job, out);
}

odds_status pity_prepare_chain(pity_model *pity, odds_job *job, odds_model *model) {
    chain_states states;
    odds_status status = find_states(pity, job, &states);
    states.chain.play = pity_play;
    return status == ODDS_OK ? chain_prepare(&states.chain, job, model) : status;
}

odds_status pity_copies_by_chain(pity_model *pity, odds_job *job, double pulls, double *mean) {
    chain_states states;
    odds_status status = find_states(pity, job, &states);
    return status == ODDS_OK ? chain_mean_reward(&states.chain, (chain_reward){states.gain, NULL},
                                                 pulls, job, mean)
                             : status;
}
