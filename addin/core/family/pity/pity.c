/* The banner as a model: its exact range, and which method answers which question. */
#include "core/family/pity/pity.h"

#include "core/family/pity/moments.h"
#include "core/family/pity/play.h"
#include "core/family/pity/tails.h"

#include <math.h>

/* Counting pulls in this unit, the square of any mean that a cell can hold fits in a double. */
static const double SMALL_UNIT = 0x1p-520;

/* Rounding up to a batch cannot show in a mean this many batches long. */
static const double BATCHES_UNNOTICED = 1e16;

/* A law split by remainders costs about this much for each pair of them, for a usual banner. */
static const double WORK_PER_REMAINDER_PAIR = 100;

/* The horizon is a loose bound and a walk stops when it can, so one is tried even if it seems this
 * many times too dear. */
static const double WALK_BENEFIT_OF_DOUBT = 8;

typedef struct {
    pity_banner banner;
    pity_wins wins;
    pity_outlook by_wins; /* for all the copies, without sparks or batches */
    pity_tails tails;
    pity_player player;
} pity_model;

static odds_status moments_by_law(const pity_banner *banner, odds_job *job, size_t period,
                                  double unit, odds_moments *out) {
    pity_wins wins;
    pity_outlook outlook = {0};
    odds_status status = pity_wins_start(&wins, banner, job, period, unit);
    if (status == ODDS_OK) {
        status = pity_wins_outlook(&wins, banner->copies, &outlook);
    }
    *out = outlook.moments;
    return status;
}

static double law_work(const pity_model *pity) {
    double batch = pity->banner.batch, width = (double)pity->wins.width;
    return WORK_PER_REMAINDER_PAIR * batch * batch * (width - 1);
}

static bool sparks_matter(const pity_model *pity, double horizon) {
    return pity->banner.spark > 0 && pity_spark_pull(&pity->banner, 1) <= horizon;
}

static odds_status find_moments(const pity_model *pity, odds_job *job, double worst,
                                odds_moments *out) {
    const pity_banner *banner = &pity->banner;
    double horizon = pity->by_wins.may_never_finish ? worst : fmin(pity_horizon(banner), worst);
    bool by_wins_alone = !sparks_matter(pity, horizon);
    *out = pity->by_wins.moments;
    if (by_wins_alone && (banner->batch == 1 || !(out->mean < BATCHES_UNNOTICED * banner->batch))) {
        return isfinite(out->sd) ? ODDS_OK : moments_by_law(banner, job, 1, SMALL_UNIT, out);
    }
    if (horizon <= banner->batch) {
        *out = (odds_moments){banner->batch, 0};
        return ODDS_OK;
    }
    double walk = horizon * pity_walk_work(banner, horizon);
    double leap = isinf(horizon) ? INFINITY : pity_moments_leap_work(banner, horizon);
    if (by_wins_alone && law_work(pity) <= fmin(fmin(walk, leap), job->work_left)) {
        return moments_by_law(banner, job, (size_t)banner->batch,
                              isfinite(out->sd) ? 1 : SMALL_UNIT, out);
    }
    if (leap < walk && leap <= job->work_left) {
        return pity_moments_by_leaps(banner, job, horizon, out);
    }
    if (walk > WALK_BENEFIT_OF_DOUBT * job->work_left) {
        return ODDS_TOO_MUCH_WORK;
    }
    return pity_moments_by_walk(banner, job, horizon, worst, out);
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    (void)with_sd;
    odds_mark mark = odds_take_mark(job);
    odds_status status = find_moments(model->state, job, model->worst, out);
    odds_release(job, mark);
    return status;
}

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    pity_model *pity = model->state;
    pity->wins.algebra.job = job;
    return pity_tails_at(&pity->tails, job, pity_round_down(&pity->banner, tries), out);
}

static odds_status foresee(odds_model *model, odds_job *job, double tries) {
    pity_model *pity = model->state;
    if (tries < model->least || tries >= model->worst) {
        return ODDS_OK;
    }
    pity->wins.algebra.job = job;
    return pity_tails_foresee(&pity->tails, job, pity_round_down(&pity->banner, tries));
}

static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *tries) {
    pity_model *pity = model->state;
    return pity_play(&pity->player, job, random, tries);
}

/* The logistic distribution with the wins' mean and SD: rough, but never far out. */
static odds_status guess(odds_model *model, odds_job *job, double chance, double *tries) {
    static const double SD_PER_LOG_ODDS = 0.55, MOST_SDS = 3;
    (void)job;
    odds_moments wins = ((const pity_model *)model->state)->by_wins.moments;
    double sds = fmin(SD_PER_LOG_ODDS * log(chance / (1 - chance)), MOST_SDS);
    *tries = fmin(fmax(wins.mean + sds * wins.sd, chance * wins.mean), model->worst);
    return ODDS_OK;
}

static const odds_methods ALONG_CURVE = {moments, tails, play, NULL, foresee};
static const odds_methods FROM_GUESS = {moments, tails, play, guess, foresee};

/* The first or the last pull on which a player can finish. With k sparks that is the later of the
 * k-th spark, which rises with k, and the other copies' wins, which fall: the best k is where they
 * cross. */
static odds_status extreme_with_sparks(pity_model *pity, bool last, double *pulls) {
    const pity_banner *banner = &pity->banner;
    double too_few = 0, enough = banner->copies;
    double by_wins = last ? pity->by_wins.most : pity->by_wins.least;
    while (enough - too_few > 1) {
        double sparks = too_few + floor((enough - too_few) / 2);
        pity_outlook outlook;
        odds_status status = pity_wins_outlook(&pity->wins, banner->copies - sparks, &outlook);
        if (status != ODDS_OK) {
            return status;
        }
        double wins = last ? outlook.most : outlook.least;
        if (wins <= pity_spark_pull(banner, sparks)) {
            enough = sparks;
        } else {
            too_few = sparks;
            by_wins = wins;
        }
    }
    *pulls = fmin(by_wins, pity_spark_pull(banner, enough));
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
    *model = (odds_model){.methods = &ALONG_CURVE, .ever = 1};
    if (rules->copies == 0) {
        return ODDS_OK;
    }
    pity_model *pity = odds_alloc(job, 1, sizeof *pity);
    odds_status status = pity ? pity_banner_build(&pity->banner, rules, job) : ODDS_NO_MEMORY;
    if (status == ODDS_OK) {
        status = pity_wins_start(&pity->wins, &pity->banner, job, 1, 1);
    }
    if (status == ODDS_OK) {
        status = find_range(pity, model);
    }
    if (status != ODDS_OK) {
        return status;
    }
    model->state = pity;
    pity->tails.wins = &pity->wins;
    pity->player.banner = &pity->banner;
    double usual = fmax(fmin(fmin(pity->by_wins.moments.mean, model->worst), ODDS_MAX_COUNT), 1);
    model->methods = pity_tails_would_walk(&pity->tails, usual) ? &ALONG_CURVE : &FROM_GUESS;
    return ODDS_OK;
}
