/* The rolls needed are negative binomial, and T is those rolls rounded up to whole tries:
 *
 *     E rolls = need / chance,    Var rolls = need miss / chance^2,
 *     P(T <= n) = P(at least `need` hits in n tries' rolls). */
#include "core/family/drop/drop.h"

#include "core/dist/binomial.h"
#include "core/dist/normal.h"
#include "core/model/first_passage.h"
#include "core/model/moments_from_tails.h"
#include "core/model/rolls.h"
#include "core/model/small_exact.h"

#include <float.h>

/* The recurrence over copies costs their square, which passes a sum of tails at about this many. It
 * starts from the chance of an empty try, whose exponent must not carry much rounding. */
enum { MOST_RECURRENCE_COPIES = 64 };
static const double MOST_RECURRENCE_EXPONENT = 64;

odds_moments drop_unrounded_moments(const drop_item *item) {
    double hits_a_try = item->chance * item->rolls;
    return (odds_moments){item->need / hits_a_try, sqrt(item->need * item->miss) / hits_a_try};
}

/* A try gives a binomial number of copies, and T is their first passage. */
static odds_status moments_by_passage(const drop_item *item, odds_job *job, double log_empty,
                                      bool with_sd, odds_moments *out) {
    int need = (int)item->need;
    double gives[MOST_RECURRENCE_COPIES + 1] = {exp(log_empty)}, odds = item->chance / item->miss;
    for (int i = 1; i < need; i++) {
        gives[i] = gives[i - 1] * ((item->rolls - (i - 1)) * odds / i);
    }
    odds_tails at_once = {0, 0};
    odds_status status = binomial_tails(job, need, item->rolls, item->chance, item->miss, &at_once);
    gives[need] = at_once.done;
    odds_mark mark = odds_take_mark(job);
    odds_model passage;
    if (status == ODDS_OK) {
        status = odds_first_passage(job, (odds_pmf){gives, 0, need + 1, 0}, need, &passage);
    }
    status = status == ODDS_OK ? passage.methods->moments(&passage, job, with_sd, out) : status;
    odds_release(job, mark);
    return status;
}

static odds_status moments(odds_model *model, odds_job *job, bool with_sd, odds_moments *out) {
    const drop_item *item = model->state;
    *out = drop_unrounded_moments(item);
    /* Rounding up adds less than one try, which is lost in a spread of 2^53. */
    if (item->rolls == 1 || out->sd > ODDS_MAX_COUNT) {
        return ODDS_OK;
    }
    if (item->need * odds_damping_of_wait(item->chance, item->miss, item->rolls) >
        ODDS_FULL_DAMPING) {
        *out = odds_sheppard_moments(*out, item->rolls);
        return ODDS_OK;
    }
    double log_empty = item->rolls * binomial_log_miss(item->chance, item->miss);
    if (item->need <= MOST_RECURRENCE_COPIES && log_empty >= -MOST_RECURRENCE_EXPONENT) {
        return moments_by_passage(item, job, log_empty, with_sd, out);
    }
    return odds_moments_from_tails(model, job, *out, out);
}

static odds_status tails(odds_model *model, odds_job *job, double tries, odds_tails *out) {
    const drop_item *item = model->state;
    double rolls = tries * item->rolls;
    if (rolls <= DBL_MAX) {
        odds_status status = binomial_tails(job, item->need, rolls, item->chance, item->miss, out);
        if (status != ODDS_OK || !small_exact_serves(job, 1, rolls, *out)) {
            return status;
        }
        small_exact_row row = {item->chance, item->need, false};
        return small_exact_done(job, &row, 1, 1, rolls, &out->done);
    }
    /* So far out only the mean number of hits matters, so rolls are traded for chance. */
    double chance = fmin(item->chance * 0x1p64, 0.5);
    return binomial_tails(job, item->need, tries * 0x1p-64 * item->rolls, chance, 1 - chance, out);
}

double drop_rough_quantile(const drop_item *item, double chance) {
    if (item->need == 1) {
        return log1p(-chance) / (item->rolls * binomial_log_miss(item->chance, item->miss));
    }
    odds_moments rough = drop_unrounded_moments(item);
    double skew = (1 + item->miss) / sqrt(item->need * item->miss);
    return rough.mean + rough.sd * rough_gamma_score(chance, skew) - 0.5 / item->rolls;
}

static odds_status guess(odds_model *model, odds_job *job, double chance, double *tries) {
    (void)job;
    *tries = drop_rough_quantile(model->state, chance);
    return ODDS_OK;
}

static odds_status play(odds_model *model, odds_job *job, odds_random *random, double *tries) {
    const drop_item *item = model->state;
    double rolls = item->need;
    if (item->miss > 0) {
        if (!odds_spend(job, (item->need + 1) * ODDS_WAIT_WORK)) {
            return ODDS_TOO_MUCH_WORK;
        }
        odds_wait wait = odds_wait_for(item->chance, item->miss);
        rolls = 0;
        for (int64_t copy = 0; copy < (int64_t)item->need; copy++) {
            rolls += odds_random_wait(random, wait);
        }
    }
    *tries = odds_tries_for(rolls, item->rolls);
    return isfinite(rolls) ? ODDS_OK : ODDS_OUT_OF_RANGE;
}

odds_model drop_model(drop_item *item) {
    static const odds_methods METHODS = {
        .moments = moments, .tails = tails, .play = play, .guess = guess};
    double least = odds_tries_for(item->need, item->rolls);
    return (odds_model){.methods = &METHODS,
                        .state = item,
                        .least = least,
                        .progress_never_hurts = true,
                        .worst = item->need == 0 || item->miss == 0 ? least : INFINITY,
                        .may_never_finish = item->need > 0 && item->chance == 0};
}

odds_status drop_add_finished(odds_job *job, drop_item item, double count, double tries,
                              odds_sum *sum) {
    odds_model model = drop_model(&item);
    odds_tails at = {0, 1};
    odds_status status = odds_tails_at(&model, job, tries, &at);
    odds_sum_add(sum, count * at.done);
    return status;
}
