#include "core/family/pack/inclusion_exclusion.h"

#include <math.h>

static const double WORK_PER_TERM = 50, WORK_PER_LOG = 15;

/* A term exp(a - b) is off by about a + b ulps. The sum may be off by this many in all, which lets
 * one term alone serve down to 1e-300. */
static const double MOST_ULPS = 1000;

/* The partial sums lie by turns above and below the answer, so the next term bounds the error. */
static const double LAST_TERM = 1e-17;

/* A smaller q has lost digits, or has underflowed, and the count of ways may yet make up for it. */
static const double LEAST_SURE_IDLE = 1e-290;

static odds_status log_choose(odds_job *job, double all, double chosen, double *out) {
    double fewer = fmin(chosen, all - chosen);
    if (!odds_spend(job, WORK_PER_LOG * fewer)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_sum sum = {0};
    for (int64_t i = 0; i < (int64_t)fewer; i++) {
        odds_sum_add(&sum, log((all - (double)i) / (double)(i + 1)));
    }
    *out = odds_sum_value(sum);
    return ODDS_OK;
}

static odds_status keep_next_term(pack_series *kept, odds_job *job, const pack_rules *rules) {
    int term = kept->terms;
    double m = rules->kinds - rules->have, r = rules->kinds - rules->goal + 1, j = r + term;
    pack_jumps jumps;
    odds_status status = pack_jumps_start(&jumps, job, rules, j, PMF_DEEPEST, &kept->touches[term]);
    odds_free(job, jumps.entry);
    if (term > 0) {
        kept->log_ways[term] = kept->log_ways[term - 1] + log((j - 1) / term * (m - j + 1) / j);
    } else if (status == ODDS_OK) {
        status = log_choose(job, m, r, &kept->log_ways[0]);
    }
    kept->terms += status == ODDS_OK;
    return status;
}

/* -n ln q, or less where q is too small to be sure of. */
static double decay(pack_usefulness touches, double packs) {
    double chance = touches.filled * touches.share;
    if (chance > 0.5) {
        return -packs * log(fmax(touches.idle, LEAST_SURE_IDLE));
    }
    return packs * touches.filled * touches.share * (chance > 0 ? log1p(-chance) / -chance : 1);
}

odds_status pack_series_tails(pack_series *kept, odds_job *job, const pack_rules *rules,
                              double packs, odds_tails *out, bool *settled) {
    double terms = rules->goal - rules->have, pending = 0, ulps = 0;
    *settled = false;
    for (int i = 0; i < PACK_MAX_TERMS && ulps <= MOST_ULPS; i++) {
        odds_status status = i == kept->terms ? keep_next_term(kept, job, rules) : ODDS_OK;
        if (status != ODDS_OK || !odds_spend(job, WORK_PER_TERM)) {
            return status != ODDS_OK ? status : ODDS_TOO_MUCH_WORK;
        }
        double fall = decay(kept->touches[i], packs), term = exp(kept->log_ways[i] - fall);
        if (kept->touches[i].idle < LEAST_SURE_IDLE && term > 0) {
            break;
        }
        pending += i % 2 == 0 ? term : -term;
        ulps += term > 0 ? term * (fabs(kept->log_ways[i]) + fall + 1) : 0;
        if (i + 1 == terms || term <= LAST_TERM * pending) {
            *settled = ulps <= MOST_ULPS * fmin(pending, (1 - pending) / 4);
            break;
        }
        if (i == 0 && ulps > MOST_ULPS * term) {
            break;
        }
    }
    if (*settled) {
        *out = (odds_tails){1 - pending, pending};
    }
    return ODDS_OK;
}
