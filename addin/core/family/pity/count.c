/* The mean copies that a budget buys. With T(c) the pulls to c copies from hits,
 *
 *     E copies = sparks + sum over c >= 1 of P(T(c) <= pulls). */
#include "core/family/pity/methods.h"
#include "core/numeric/search.h"

/* A term this near 1 is 1, and a rest this small beside the sum is left out. */
static const double NEGLIGIBLE = 1e-17;

static odds_status tails_for(pity_rules rules, double copies, odds_job *job, double pulls,
                             odds_tails *out) {
    odds_mark mark = odds_take_mark(job);
    odds_model model;
    rules.copies = copies;
    odds_status status =
        copies <= ODDS_MAX_COUNT ? pity_prepare(&rules, job, &model) : ODDS_OUT_OF_RANGE;
    status = status == ODDS_OK ? odds_tails_at(&model, job, pulls, out) : status;
    odds_release(job, mark);
    return status;
}

/* The terms fall, and no more than `pulls` of them are above 0. */
static odds_status sum_of_tails(const pity_rules *rules, odds_job *job, double pulls,
                                double *mean) {
    odds_status status = ODDS_OK;
    odds_tails tails = {1, 0};
    odds_search unsure = {.fails = 0, .holds = INFINITY};
    while (status == ODDS_OK && odds_search_whole(&unsure)) {
        status = tails_for(*rules, unsure.at, job, pulls, &tails);
        odds_search_tell(&unsure, tails.pending > NEGLIGIBLE);
    }
    odds_sum sum = {unsure.fails, 0};
    for (int64_t more = 0; status == ODDS_OK; more++) {
        status = tails_for(*rules, unsure.holds + (double)more, job, pulls, &tails);
        odds_sum_add(&sum, tails.done);
        if (tails.done * pulls <= NEGLIGIBLE * sum.rounded) {
            break;
        }
    }
    *mean = odds_sum_value(sum);
    return status;
}

odds_status pity_mean_copies(const pity_rules *rules, odds_job *job, double pulls, double *mean) {
    pity_banner bought = {.spark = rules->spark, .spent = rules->spent, .batch = rules->batch};
    pulls = pity_round_down(&bought, pulls);

    pity_rules by_hits = *rules;
    by_hits.copies = by_hits.spark = by_hits.spent = 0;
    by_hits.batch = 1;
    odds_mark mark = odds_take_mark(job);
    pity_model pity = {0};
    odds_status status = pity_banner_build(&pity.banner, &by_hits, job);
    if (status == ODDS_OK) {
        status = pity_needs_chain(&pity.banner) ? pity_copies_by_chain(&pity, job, pulls, mean)
                                                : sum_of_tails(&by_hits, job, pulls, mean);
        *mean += pity_sparks_by(&bought, pulls);
    }
    odds_release(job, mark);
    return status;
}
