/* The banner as a model, and its exact range. */
#include "core/family/pity/methods.h"
#include "core/numeric/search.h"

#include <math.h>

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    (void)with_sd;
    odds_mark mark = odds_take_mark(job);
    odds_status status = pity_moments(model->state, job, model->worst, out);
    odds_release(job, mark);
    return status;
}

/* A search may ask about one batch many times. */
static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    pity_model *pity = model->state;
    double pulls = pity_round_down(&pity->banner, tries);
    if (!job->is_searching) {
        return pity_tails(pity, job, pulls, out);
    }
    odds_status status =
        pulls == pity->probed ? ODDS_OK : pity_tails(pity, job, pulls, &pity->at_probe);
    pity->probed = status == ODDS_OK ? pulls : 0;
    *out = pity->at_probe;
    return status;
}

static odds_status foresee(odds_model *model, odds_job *job, double tries) {
    pity_model *pity = model->state;
    if (tries < model->least || tries >= model->worst) {
        return ODDS_OK;
    }
    return pity_foresee(pity, job, pity_round_down(&pity->banner, tries));
}

static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *tries) {
    return pity_play(model->state, job, random, tries);
}

/* The logistic distribution with the mean and SD of so many wins, but no earlier than a gamma
 * distribution's lower tail allows: rough, but never far out. */
static double rough_pulls(const pity_model *pity, double wins, double chance) {
    static const double SD_PER_LOG_ODDS = 0.55, MOST_SDS = 3;
    odds_moments all = pity->by_wins.moments;
    double share = wins / pity->banner.copies;
    double sds = fmin(SD_PER_LOG_ODDS * log(chance / (1 - chance)), MOST_SDS);
    double early = fmax(chance, exp(log(chance) / wins - 1));
    return wins < 1 ? 0
                    : fmax(share * all.mean + sqrt(share) * sds * all.sd, early * share * all.mean);
}

/* For the wins that sparks leave to be won. */
static odds_status guess(odds_model *model, odds_job *job, double chance, double *tries) {
    pity_model *pity = model->state;
    const pity_banner *banner = &pity->banner;
    double by_wins = rough_pulls(pity, banner->copies, chance);
    odds_search pulls = {.fails = 0, .holds = ceil(fmin(by_wins, model->worst))};
    while (banner->spark > 0 && odds_search_whole(&pulls)) {
        double wins = pity_wins_needed(banner, pulls.at);
        odds_search_tell(&pulls, pulls.at >= rough_pulls(pity, wins, chance));
    }
    *tries = fmin(fmax(pulls.holds, model->least), fmin(model->worst - 1, ODDS_MAX_COUNT));
    return pity_creep(pity, job, chance, tries);
}

static const odds_methods METHODS = {
    .moments = moments, .tails = tails, .play = play, .guess = guess, .foresee = foresee};

/* The first or the last pull on which a player can finish. With k sparks that is the later of the
 * k-th spark, which rises with k, and the other copies' wins, which fall: the best k is where they
 * cross. */
static odds_status extreme_with_sparks(pity_model *pity, bool last, double *pulls) {
    const pity_banner *banner = &pity->banner;
    odds_search sparks = {.fails = 0, .holds = banner->copies};
    double by_wins = last ? pity->by_wins.most : pity->by_wins.least;
    while (odds_search_whole(&sparks)) {
        pity_outlook outlook;
        odds_status status = pity_wins_outlook(&pity->wins, banner->copies - sparks.at, &outlook);
        if (status != ODDS_OK) {
            return status;
        }
        double wins = last ? outlook.most : outlook.least;
        odds_search_tell(&sparks, wins <= pity_spark_pull(banner, sparks.at));
        by_wins = sparks.fails == sparks.at ? wins : by_wins;
    }
    *pulls = fmin(by_wins, pity_spark_pull(banner, sparks.holds));
    return ODDS_OK;
}

static odds_status find_range(pity_model *pity, odds_model *model) {
    const pity_banner *banner = &pity->banner;
    odds_status status = pity_wins_outlook(&pity->wins, banner->copies, &pity->by_wins);
    double least = pity->by_wins.least, worst = pity->by_wins.most;
    if (status == ODDS_OK && banner->spark > 0) {
        status = extreme_with_sparks(pity, false, &least);
    }
    if (status == ODDS_OK && banner->spark > 0) {
        status = extreme_with_sparks(pity, true, &worst);
    }
    model->least = isinf(least) ? 0 : pity_round_up(banner, least);
    model->worst = pity_round_up(banner, worst);
    model->may_never_finish = banner->spark == 0 && pity->by_wins.may_never_finish;
    model->ever = model->may_never_finish ? pity->by_wins.in_the_end.done : 1;
    return status;
}

odds_status pity_prepare(const pity_rules *rules, odds_job *job, odds_model *model) {
    *model = (odds_model){.methods = &METHODS, .step = rules->batch, .ever = 1};
    if (rules->copies == 0) {
        return ODDS_OK;
    }
    pity_model *pity = odds_alloc(job, 1, sizeof *pity);
    odds_status status = pity ? pity_banner_build(&pity->banner, rules, job) : ODDS_NO_MEMORY;
    if (status == ODDS_OK && pity_needs_chain(&pity->banner)) {
        return pity_prepare_chain(pity, job, model);
    }
    if (status == ODDS_OK) {
        status = pity_wins_start(&pity->wins, &pity->banner, job, 1, 1);
    }
    model->state = pity;
    return status == ODDS_OK ? find_range(pity, model) : status;
}
