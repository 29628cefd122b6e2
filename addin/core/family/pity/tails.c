#include "core/family/pity/tails.h"

#include "core/dist/binomial.h"
#include "core/family/pity/contour.h"

#include <math.h>

static const double WORK_PER_POINT = 6, WORK_PER_CHOICE = 150;

/* The tails have reached their limits once the unsettled players are e^-40 = 4e-18 of each. Below
 * e^-691 = 1e-300 a tail need not keep its digits. */
static const double LOG_UNNOTICED = -40, LOG_LEAST_TAIL = -691;

/* PROB is 1, and INV cannot tell the difference, long before that. So a pending tail below
 * e^-70 = 4e-31 is worked out only where it takes less than about 20 ms. */
static const double LOG_UNSEEN = -70, WORK_FOR_UNSEEN = 2e7;

/* The estimate of a walk counts layers that may have emptied, so it is tried even if this many
 * times too dear. */
static const double WALK_BENEFIT_OF_DOUBT = 2;

/* A smaller product of two chances has lost digits. */
static const double LEAST_MERGED_CHANCE = 1e-300;

/* The integral keeps fewer digits, so it is tried only where the other routes cost more than this.
 * It is given no more than lets INV ask a few times. */
static const double WORK_FOR_CONTOUR = 1e8, MOST_CONTOUR_WORK = 8e8;

typedef enum { BY_BINOMIAL, BY_ONE_GAP, BY_WALK, BY_LEAPS } route;

typedef struct {
    route way;
    double work;
} plan;

static bool is_binomial(const pity_banner *banner) {
    return banner->ages == 1 && banner->states == 1 &&
           banner->rate[0] * banner->state[0].chance >= LEAST_MERGED_CHANCE;
}

static odds_status by_binomial(const pity_banner *banner, odds_job *job, double pulls, double wins,
                               odds_tails *out) {
    double rate = banner->rate[0], featured = banner->state[0].chance;
    return binomial_tails(job, wins, pulls, rate * featured,
                          banner->miss[0] + rate * (1 - featured), out);
}

/* One copy that the next hit is sure to bring, on a pull past the listed ones. */
static bool is_one_gap(const pity_banner *banner, double pulls) {
    return banner->copies == 1 && banner->state[0].chance == 1 && pulls >= (double)banner->ages;
}

static odds_status by_one_gap(const pity_banner *banner, odds_job *job, double pulls,
                              odds_tails *out) {
    size_t last = banner->ages - 1, listed = last - banner->pity;
    odds_sum done = {0};
    odds_tails tail = {0, 1};
    if (!odds_spend(job, (double)listed)) {
        return ODDS_TOO_MUCH_WORK;
    }
    for (size_t k = 0; k < listed; k++) {
        odds_sum_add(&done, banner->survive_first[k] * banner->rate[banner->pity + k]);
    }
    odds_status status = binomial_tails(job, 1, pulls - (double)listed, banner->rate[last],
                                        banner->miss[last], &tail);
    double reach = banner->survive_first[listed];
    *out = pity_tails_of(odds_sum_value(done) + reach * tail.done, reach * tail.pending);
    return status;
}

/* Those pending before a stride's end are those pending at it and those who finish in between: a
 * sum, where 1 less those done would cancel. */
static void extend_curve(pity_tails *tails, const pity_stride *stride) {
    odds_tails *at = tails->curve.at + tails->curve.count, before = at[-1];
    double pending = stride->pending;
    for (size_t i = stride->count; i-- > 0;) {
        at[i].pending = pending;
        pending += stride->finish[i];
    }
    for (size_t i = 0; i < stride->count; i++) {
        odds_sum_add(&tails->done, stride->finish[i]);
        odds_tails now = pity_tails_of(odds_sum_value(tails->done), at[i].pending);
        /* Rounding must not make the curve fall, nor move it on a pull where nobody finishes. */
        bool moved =
            stride->finish[i] > 0 && now.done >= before.done && now.pending <= before.pending;
        at[i] = before = moved ? now : before;
    }
    tails->curve.count += stride->count;
}

static odds_status by_walk(pity_tails *tails, odds_job *job, double pulls, odds_tails *out) {
    odds_status status = odds_curve_reserve(&tails->curve, job, pulls + 1 + PITY_STRIDE);
    if (status == ODDS_OK && tails->curve.count == 0) {
        status = pity_walk_start(&tails->walk, tails->wins->banner, job);
        tails->curve.at[0] = (odds_tails){0, 1};
        tails->curve.count = status == ODDS_OK;
    }
    while (status == ODDS_OK && (double)tails->curve.count <= pulls) {
        pity_stride stride;
        status = odds_spend(job, WORK_PER_POINT * PITY_STRIDE)
                     ? pity_walk_on(&tails->walk, job, &stride)
                     : ODDS_TOO_MUCH_WORK;
        if (status == ODDS_OK) {
            extend_curve(tails, &stride);
        }
    }
    if (status == ODDS_OK) {
        *out = tails->curve.at[(size_t)pulls];
    }
    return status;
}

static odds_status by_leaps(pity_tails *tails, odds_job *job, double pulls, double wins,
                            odds_tails *out) {
    double had = job->work_left;
    odds_status status = ODDS_OK;
    if (tails->leaps.levels == 0) {
        status = pity_leaps_start(&tails->leaps, tails->wins->banner, job);
    }
    if (status == ODDS_OK) {
        status = pity_leaps_tails(&tails->leaps, job, pulls, wins, out);
    }
    tails->leap_work += had - job->work_left;
    return status;
}

/* A walk also answers every earlier question, so it is chosen as soon as the leaps so far have cost
 * as much, and kept while its next stretch costs less than one more question by leaps. */
static plan choose(const pity_tails *tails, double pulls) {
    const pity_banner *banner = tails->wins->banner;
    if (is_binomial(banner)) {
        return (plan){BY_BINOMIAL, 0};
    }
    if (is_one_gap(banner, pulls)) {
        return (plan){BY_ONE_GAP, 0};
    }
    double per_pull = pulls + 1 + PITY_STRIDE <= ODDS_CURVE_LIMIT
                          ? pity_walk_work(banner, pulls) + WORK_PER_POINT
                          : INFINITY;
    double walk = per_pull * fmax(pulls - tails->walk.pulls, 1);
    double levels = ilogb(pulls) + 1, question = levels / 2 * pity_leap_work(banner);
    double unmade = fmax(1 - (double)tails->leaps.levels / levels, 0);
    double leap = question + (unmade > 0 ? unmade * pity_leaps_work(banner, levels) : 0);
    bool walks = walk <= question || per_pull * pulls <= tails->leap_work + leap;
    return walks ? (plan){BY_WALK, walk / WALK_BENEFIT_OF_DOUBT} : (plan){BY_LEAPS, leap};
}

static bool is_worth_integrating(const pity_tails *tails, double pulls, double other_work) {
    return other_work > WORK_FOR_CONTOUR && pity_contour_suits(tails->wins->banner, pulls);
}

bool pity_tails_would_walk(const pity_tails *tails, double pulls) {
    plan best = choose(tails, pulls);
    return best.way == BY_WALK && best.work <= ODDS_WORK_LIMIT &&
           !is_worth_integrating(tails, pulls, best.work);
}

/* Where another route is within reach, integrals may spend only a share of its cost in all, since
 * it answers later questions almost free. */
static bool by_contour(pity_tails *tails, odds_job *job, double pulls, double wins,
                       double other_work, odds_tails *out) {
    static const double SHARE = 0.25;
    double given = fmin(job->work_left, MOST_CONTOUR_WORK);
    if (other_work * WALK_BENEFIT_OF_DOUBT <= job->work_left) {
        given = fmin(given, SHARE * other_work - tails->contour_work);
    }
    if (given <= 0 || !is_worth_integrating(tails, pulls, other_work)) {
        return false;
    }
    double held_back = job->work_left - given;
    job->work_left = given;
    bool found = pity_contour_tails(tails->wins, job, pulls, wins, out);
    tails->contour_work += given - job->work_left;
    job->work_left += held_back;
    return found;
}

/* Whether nearly everyone has by now either won enough or lost all hope, which `out` then tells
 * apart. */
static bool has_settled(pity_tails *tails, double pulls, double wins, double work,
                        odds_tails *out) {
    double unsettled = pity_log_unsettled(tails->wins->banner, wins, pulls);
    pity_outlook outlook;
    if (unsettled > LOG_UNNOTICED || pity_wins_outlook(tails->wins, wins, &outlook) != ODDS_OK) {
        return false;
    }
    *out = outlook.in_the_end;
    double least_pending = work > WORK_FOR_UNSEEN ? LOG_UNSEEN - LOG_UNNOTICED : LOG_LEAST_TAIL;
    return unsettled <= LOG_UNNOTICED + fmax(log(out->done), LOG_LEAST_TAIL) &&
           unsettled <= LOG_UNNOTICED + fmax(log(out->pending), least_pending);
}

odds_status pity_tails_foresee(pity_tails *tails, odds_job *job, double pulls) {
    odds_tails limit;
    double work = choose(tails, pulls).work, wins = pity_wins_needed(tails->wins->banner, pulls);
    return work <= job->work_left || has_settled(tails, pulls, wins, work, &limit) ||
                   by_contour(tails, job, pulls, wins, work, &limit)
               ? ODDS_OK
               : ODDS_TOO_MUCH_WORK;
}

odds_status pity_tails_at(pity_tails *tails, odds_job *job, double pulls, odds_tails *out) {
    if (pulls < (double)tails->curve.count) {
        *out = tails->curve.at[(size_t)pulls];
        return ODDS_OK;
    }
    if (!odds_spend(job, WORK_PER_CHOICE)) {
        return ODDS_TOO_MUCH_WORK;
    }
    const pity_banner *banner = tails->wins->banner;
    double wins = pity_wins_needed(banner, pulls);
    plan best = choose(tails, pulls);
    if (best.way == BY_BINOMIAL) {
        return by_binomial(banner, job, pulls, wins, out);
    }
    if (best.way == BY_ONE_GAP) {
        return by_one_gap(banner, job, pulls, out);
    }
    if (has_settled(tails, pulls, wins, best.work, out) ||
        by_contour(tails, job, pulls, wins, best.work, out)) {
        return ODDS_OK;
    }
    if (best.work > job->work_left) {
        return ODDS_TOO_MUCH_WORK;
    }
    return best.way == BY_WALK ? by_walk(tails, job, pulls, out)
                               : by_leaps(tails, job, pulls, wins, out);
}
