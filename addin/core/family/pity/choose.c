/* Which method answers which question. Each is priced by the work that it has yet to do. */
#include "core/dist/binomial.h"
#include "core/family/pity/methods.h"

#include <math.h>

static const double WORK_PER_CHOICE = 150;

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

/* The third turn has all of that. */
static const double FIRST_INVERSION_WORK = 1.25e7, GROWTH = 8;

/* A Cauchy sum costs at least this much. Across a spark, INV needs a second circle. */
static const double WORK_FOR_CIRCLE = 2e4;

/* A walk costs as much as its furthest point, so one this dear overshoots by little. */
static const double WORK_FOR_CREEPING = 1e7, CREEP = 1.0 / 64;

/* The tails that one INV may ask for, and usually does. */
static const double PROBES = 8, USUAL_PROBES = 4;

/* Counting pulls in this unit, the square of any mean that a cell can hold fits in a double. */
static const double SMALL_UNIT = 0x1p-520;

/* Rounding up to a batch cannot show in a mean this many batches long. */
static const double BATCHES_UNNOTICED = 1e16;

/* A law split by remainders costs about this much for each pair of them, for a usual banner. */
static const double WORK_PER_REMAINDER_PAIR = 100;

/* A method that always keeps its digits. An inversion may be tried before it. */
typedef struct {
    enum { BY_BINOMIAL, BY_ONE_GAP, BY_RENEWAL, BY_POWERS } method;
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
    if (banner->copies == 1 && banner->state[0].chance == 1 && pulls >= (double)banner->ages) {
        return (plan){BY_ONE_GAP, 0, 0};
    }
    double furthest = fmax(pulls, job->furthest_tries);
    double cells = fmax(job->questions, 1), asked = cells * (job->is_searching ? USUAL_PROBES : 1);
    if (job->is_searching && cells > 1 && banner->spark == 0) {
        furthest = fmax(furthest, pity->by_wins.moments.mean + pity->by_wins.moments.sd);
    }
    double walk = pity_curve_work(&pity->curve, banner, pulls);
    double walk_all = pity_curve_work(&pity->curve, banner, furthest);
    double digits = ilogb(pulls) + 1, reading = digits / 2 * pity_row_work(banner);
    double unmade = 1 - pity->powers.squares / digits;
    double powers = reading + (unmade > 0 ? unmade * pity_products_work(banner, digits) : 0);
    double powers_all = powers + asked * reading;
    double circles = job->is_searching && banner->spark > 0 ? 2 * cells : cells;
    double share = fmin(walk_all, powers_all) / circles;
    return walk <= reading || walk_all <= powers_all
               ? (plan){BY_RENEWAL, walk / TAILS_DOUBT, fmin(share, walk)}
               : (plan){BY_POWERS, powers, fmin(share, powers)};
}

/* The next hit is the last one needed: it comes on a listed pull, or in the geometric tail. */
static odds_status by_one_gap(const pity_gap *gap, odds_job *job, double pulls, odds_tails *out) {
    if (!odds_spend(job, (double)gap->listed)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_sum early = {0};
    for (size_t k = 0; k < gap->listed; k++) {
        odds_sum_add(&early, gap->survive[k] * gap->rate[k]);
    }
    odds_tails late = {0, 1};
    odds_status status = binomial_tails(job, 1, pulls - (double)gap->listed, gap->rate[gap->listed],
                                        gap->miss[gap->listed], &late);
    double reach = gap->survive[gap->listed];
    *out = pity_tails_of(odds_sum_value(early) + reach * late.done, reach * late.pending);
    return status;
}

static bool draw_circle(pity_circle *circle, pity_inversion *inversion, double work) {
    odds_loan loan = odds_lend(inversion->job, work);
    inversion->failed = false;
    bool is_drawn = pity_circle_draw(circle, inversion);
    odds_end_loan(inversion->job, loan);
    return is_drawn;
}

static bool by_contour(pity_inversion *inversion, double work, odds_tails *out) {
    odds_loan loan = odds_lend(inversion->job, work);
    inversion->failed = false;
    bool found = pity_contour_tails(inversion, out);
    odds_end_loan(inversion->job, loan);
    return found;
}

/* Either path may cost a thousand times the other, so they take turns on a growing allowance. One
 * circle serves a whole search by INV, but the contour is integrated for each of its probes. */
static bool by_inversion(pity_model *pity, odds_job *job, double pulls, double wins, plan other,
                         odds_tails *out) {
    /* Paths that lead nowhere must leave the other method its work. */
    double spare = job->work_left - other.work * TAILS_DOUBT;
    double share = spare < 0 ? INFINITY : fmin(other.share, fmax(spare / 3, FIRST_INVERSION_WORK));
    if (share < WORK_FOR_CIRCLE) {
        return false;
    }
    pity_inversion inversion;
    odds_loan loan = odds_lend(job, fmin(share, MOST_INVERSION_WORK));
    bool has_saddle = pity_inversion_start(&inversion, &pity->wins, job, pulls, wins);
    share -= odds_end_loan(job, loan);
    bool may_bend = other.work > WORK_FOR_CONTOUR && pity_contour_suits(&pity->banner, pulls);
    bool has_circle = false, found = false;
    double most = may_bend ? FIRST_INVERSION_WORK : MOST_INVERSION_WORK;
    while (has_saddle && !found && most <= MOST_INVERSION_WORK) {
        if (!has_circle) {
            has_circle = draw_circle(&pity->circle, &inversion, fmin(share, most));
            found = has_circle && pity_circle_tails(&pity->circle, job, pulls, wins, out);
        }
        double each = fmin(share / (job->is_searching ? PROBES : 1), most);
        found = found || (may_bend && by_contour(&inversion, each, out));
        most = most < share ? GROWTH * most : INFINITY;
    }
    if (has_circle && !found) {
        odds_free(job, pity->circle.term); /* the other method may need the memory */
        pity->circle = (pity_circle){0};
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

odds_status pity_creep(pity_model *pity, odds_job *job, double chance, double *pulls) {
    double at = pity_round_down(&pity->banner, *pulls), wins = pity_wins_needed(&pity->banner, at);
    plan best = choose(pity, job, at);
    odds_tails tails = {0, 1};
    pity->wins.algebra.job = job;
    if (best.method != BY_RENEWAL || best.work < WORK_FOR_CREEPING || wins < 1 ||
        choose(pity, job, fmin(at, pity->by_wins.moments.mean)).work > job->work_left ||
        pity_circle_tails(&pity->circle, job, at, wins, &tails) ||
        has_settled(pity, job, at, wins, &tails) ||
        by_inversion(pity, job, at, wins, best, &tails)) {
        return ODDS_OK;
    }
    odds_status status = ODDS_OK;
    tails = (odds_tails){0, 1};
    for (at = pity->curve.walk.pulls; status == ODDS_OK && !odds_reaches(tails, chance);
         at += ceil(at * CREEP) + 1) {
        *pulls = pity_round_up(&pity->banner, at);
        status = pity_curve_tails(&pity->curve, &pity->banner, job, *pulls, &tails);
    }
    return status == ODDS_TOO_MUCH_WORK ? ODDS_OK : status; /* another method may get further */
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
    if (best.method == BY_ONE_GAP) {
        return by_one_gap(&banner->first, job, pulls, out);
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
