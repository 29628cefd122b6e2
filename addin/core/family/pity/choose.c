/* Which method answers which question. Each is priced by the work that it has yet to do. */
#include "core/dist/binomial.h"
#include "core/family/pity/methods.h"

#include <math.h>

static const double WORK_PER_CHOICE = 150;

/* Of reading one answer off the squares of a matrix. */
static const double WORK_PER_DIGIT = 30, WORK_PER_ENTRY = 0.125;

/* The tails have reached their limits once the unsettled players are e^-40 = 4e-18 of each. Below
 * e^-691 = 1e-300 a tail need not keep its digits. */
static const double LOG_UNNOTICED = -40, LOG_LEAST_TAIL = -691;

/* PROB is 1, and INV cannot tell the difference, long before that: at a pending tail of e^-30,
 * which is then within e^-70 = 4e-31. */
static const double LOG_LEAST_SEEN = -30;

/* A walk's estimate counts layers that may have emptied, so it is tried even if this many times too
 * dear. For moments it also runs to a loose horizon. */
static const double TAILS_DOUBT = 2, MOMENTS_DOUBT = 8;

/* A smaller product of two chances has lost digits. */
static const double LEAST_MERGED_CHANCE = 1e-300;

/* The contour keeps fewer digits, so it is tried only where the other methods cost more than this.
 * It is given no more than lets INV ask a few times. */
static const double WORK_FOR_CONTOUR = 2e7, MOST_INVERSION_WORK = 8e8;

/* A Cauchy sum costs at least this much. Across a spark, INV needs a second circle. */
static const double WORK_FOR_CIRCLE = 2e4;

/* The tails that one INV asks for. */
static const double PROBES = 8;

/* Counting pulls in this unit, the square of any mean that a cell can hold fits in a double. */
static const double SMALL_UNIT = 0x1p-520;

/* Rounding up to a batch cannot show in a mean this many batches long. */
static const double BATCHES_UNNOTICED = 1e16;

/* A law split by remainders costs about this much for each pair of them, for a usual banner. */
static const double WORK_PER_REMAINDER_PAIR = 100;

/* A method that always keeps its digits. An inversion may be tried before it. */
typedef struct {
    enum { BY_BINOMIAL, BY_RENEWAL, BY_POWERS } method;
    double work;  /* for this question */
    double share; /* the most that it is worth to spare this question the method */
} plan;

/* The curve answers every earlier question too, so a table's questions are priced together. */
static plan choose(const pity_model *pity, const odds_job *job, double pulls) {
    const pity_banner *banner = &pity->banner;
    if (banner->ages == 1 && banner->states == 1 &&
        banner->rate[0] * banner->state[0].chance >= LEAST_MERGED_CHANCE) {
        return (plan){BY_BINOMIAL, 0, 0};
    }
    double size = pity_chain_size(banner), furthest = fmax(pulls, job->furthest_tries);
    double cells = fmax(job->questions, 1), asked = cells * (job->is_searching ? PROBES : 1);
    double walk = pity_curve_work(&pity->curve, banner, pulls);
    double walk_all = pity_curve_work(&pity->curve, banner, furthest);
    double powers = odds_powers_work(pity->powers, size, pulls);
    double reading = log2(pulls) * (WORK_PER_DIGIT + WORK_PER_ENTRY * size * size);
    double powers_all = powers + asked * reading;
    double circles = job->is_searching && banner->spark > 0 ? 2 * cells : cells;
    double share = fmin(walk_all, powers_all) / circles;
    return walk <= reading || walk_all <= powers_all
               ? (plan){BY_RENEWAL, walk / TAILS_DOUBT, fmin(share, walk)}
               : (plan){BY_POWERS, powers, fmin(share, powers)};
}

/* One circle serves a whole search by INV, but the contour is integrated for each of its probes. */
static bool by_inversion(pity_model *pity, odds_job *job, double pulls, double wins, plan other,
                         odds_tails *out) {
    double share = other.work * TAILS_DOUBT > job->work_left ? INFINITY : other.share;
    if (share < WORK_FOR_CIRCLE) {
        return false;
    }
    pity_inversion inversion;
    odds_loan loan = odds_lend(job, fmin(share, MOST_INVERSION_WORK));
    bool has_saddle = pity_inversion_start(&inversion, &pity->wins, job, pulls, wins);
    bool has_circle = has_saddle && pity_circle_draw(&pity->circle, &inversion);
    odds_end_loan(job, loan);
    bool found = has_circle && pity_circle_tails(&pity->circle, job, pulls, wins, out);
    if (!found && has_saddle && other.work > WORK_FOR_CONTOUR &&
        pity_contour_suits(&pity->banner, pulls)) {
        loan = odds_lend(job, fmin(share / (job->is_searching ? PROBES : 1), MOST_INVERSION_WORK));
        inversion.failed = false;
        found = pity_contour_tails(&inversion, out);
        odds_end_loan(job, loan);
    }
    odds_free(job, inversion.function.scratch);
    return found;
}

/* Whether nearly everyone has by now either won enough or lost all hope, which `out` then tells
 * apart. */
static bool has_settled(pity_model *pity, const odds_job *job, double pulls, double wins,
                        odds_tails *out) {
    double unsettled = pity_log_unsettled(&pity->banner, wins, pulls);
    pity_outlook outlook;
    if (unsettled > LOG_UNNOTICED || pity_wins_outlook(&pity->wins, wins, &outlook) != ODDS_OK) {
        return false;
    }
    *out = outlook.in_the_end;
    double least_pending =
        job->ignores_far_tail || job->is_searching ? LOG_LEAST_SEEN : LOG_LEAST_TAIL;
    return unsettled <= LOG_UNNOTICED + fmax(log(out->done), LOG_LEAST_TAIL) &&
           unsettled <= LOG_UNNOTICED + fmax(log(out->pending), least_pending);
}

odds_status pity_foresee(pity_model *pity, odds_job *job, double pulls) {
    odds_tails tails;
    return choose(pity, job, pulls).work <= job->work_left ? ODDS_OK
                                                           : pity_tails(pity, job, pulls, &tails);
}

odds_status pity_tails(pity_model *pity, odds_job *job, double pulls, odds_tails *out) {
    const pity_banner *banner = &pity->banner;
    if (pulls < (double)pity->curve.tails.count) {
        *out = pity->curve.tails.at[(size_t)pulls];
        return ODDS_OK;
    }
    if (!odds_spend(job, WORK_PER_CHOICE)) {
        return ODDS_TOO_MUCH_WORK;
    }
    pity->wins.algebra.job = job;
    double wins = pity_wins_needed(banner, pulls);
    plan best = choose(pity, job, pulls);
    if (best.method == BY_BINOMIAL) {
        double rate = banner->rate[0], featured = banner->state[0].chance;
        return binomial_tails(job, wins, pulls, rate * featured,
                              banner->miss[0] + rate * (1 - featured), out);
    }
    if (pity_circle_tails(&pity->circle, job, pulls, wins, out) ||
        has_settled(pity, job, pulls, wins, out) ||
        by_inversion(pity, job, pulls, wins, best, out)) {
        return ODDS_OK;
    }
    if (best.work > job->work_left) {
        return ODDS_TOO_MUCH_WORK;
    }
    return best.method == BY_RENEWAL
               ? pity_curve_tails(&pity->curve, banner, job, pulls, out)
               : pity_tails_by_powers(&pity->powers, banner, job, pulls, wins, out);
}

static odds_status moments_by_algebra(const pity_banner *banner, odds_job *job, size_t period,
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

odds_status pity_moments(const pity_model *pity, odds_job *job, double worst, odds_moments *out) {
    const pity_banner *banner = &pity->banner;
    double batch = banner->batch, unit = isfinite(pity->by_wins.moments.sd) ? 1 : SMALL_UNIT;
    double horizon = pity->by_wins.may_never_finish ? worst : fmin(pity_horizon(banner), worst);
    bool by_wins_alone = banner->spark == 0 || pity_spark_pull(banner, 1) > horizon;
    *out = pity->by_wins.moments;
    if (by_wins_alone && (batch == 1 || !(out->mean < BATCHES_UNNOTICED * batch))) {
        return unit == 1 ? ODDS_OK : moments_by_algebra(banner, job, 1, unit, out);
    }
    if (horizon <= batch) {
        *out = (odds_moments){batch, 0};
        return ODDS_OK;
    }
    double walk = horizon * pity_renewal_work(banner, horizon);
    double powers = isinf(horizon) ? INFINITY : pity_moments_by_powers_work(banner, horizon);
    double algebra = WORK_PER_REMAINDER_PAIR * batch * batch * (double)(pity->wins.width - 1);
    if (by_wins_alone && algebra <= fmin(fmin(walk, powers), job->work_left)) {
        return moments_by_algebra(banner, job, (size_t)batch, unit, out);
    }
    if (powers < walk && powers <= job->work_left) {
        return pity_moments_by_powers(banner, job, horizon, out);
    }
    return walk > MOMENTS_DOUBT * job->work_left
               ? ODDS_TOO_MUCH_WORK
               : pity_moments_by_renewal(banner, job, horizon, worst, out);
}
