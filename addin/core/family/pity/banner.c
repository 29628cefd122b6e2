#include "core/family/pity/banner.h"

#include <math.h>

static const double WORK_PER_AGE = 12, WORK_PER_STATE = 40;

/* A denormal that loses a small share of itself rounds back to itself, and would never reach 0. */
static const double LEAST_SURVIVAL = 1e-318;

double pity_sure_pull(const double *miss, size_t pulls) {
    for (size_t k = 0; k < pulls; k++) {
        if (miss[k] == 0) {
            return (double)k + 1;
        }
    }
    return INFINITY;
}

static bool same_rate(const pity_banner *banner, size_t a, size_t b) {
    return banner->rate[a] == banner->rate[b] && banner->miss[a] == banner->miss[b];
}

static void trim_curve(pity_banner *banner, const pity_rules *rules) {
    banner->ages = (size_t)fmin(pity_sure_pull(rules->miss, rules->pulls), (double)rules->pulls);
    while (banner->ages > 1 && same_rate(banner, banner->ages - 1, banner->ages - 2)) {
        banner->ages--;
    }
    banner->pity = (size_t)fmin(rules->pity, (double)banner->ages - 1);
}

/* A product of rounded misses drifts by half an ulp a pull, all one way on a flat stretch. Taking
 * the hits off a compensated sum does not. */
static pity_gap gap_from(const pity_banner *banner, odds_job *job, size_t age) {
    pity_gap gap = {banner->rate + age, banner->miss + age, NULL, 0, banner->ages - 1 - age};
    while (gap.flat < gap.listed && same_rate(banner, age + gap.flat, age)) {
        gap.flat++;
    }
    gap.survive = odds_alloc(job, gap.listed + 1, sizeof *gap.survive);
    odds_sum left = {1, 0};
    for (size_t k = 0; gap.survive && k <= gap.listed && left.rounded >= LEAST_SURVIVAL; k++) {
        gap.survive[k] = odds_sum_value(left);
        pity_take_hits(&left, gap.rate[k], gap.miss[k]);
    }
    return gap;
}

/* The state's new number, which it is given when first met. */
static size_t number_state(size_t *number, size_t *order, size_t *found, size_t state) {
    if (number[state] == 0) {
        order[*found] = state;
        number[state] = ++*found;
    }
    return number[state] - 1;
}

static odds_status keep_reachable(pity_banner *banner, const pity_rules *rules, odds_job *job) {
    banner->state = odds_alloc(job, rules->states, sizeof *banner->state);
    size_t *number = odds_alloc(job, rules->states, 2 * sizeof *number);
    if (!banner->state || !number) {
        return ODDS_NO_MEMORY;
    }
    size_t *order = number + rules->states, found = 0;
    bool all_alike = true;
    number_state(number, order, &found, rules->losses);
    for (size_t s = 0; s < found; s++) {
        const pity_state *given = &rules->state[order[s]];
        pity_node *kept = &banner->state[s];
        kept->chance = given->chance;
        kept->after_win = given->chance > 0 || pity_has_sure_copy(banner)
                              ? number_state(number, order, &found, given->after_win)
                              : s;
        kept->after_loss =
            given->chance < 1 ? number_state(number, order, &found, given->after_loss) : s;
        all_alike = all_alike && kept->chance == banner->state[0].chance;
    }
    banner->states = all_alike ? 1 : found;
    if (all_alike) {
        banner->state[0].after_win = banner->state[0].after_loss = 0;
        banner->state[0].chance *= banner->share;
        banner->share = 1;
    }
    odds_free(job, number);
    return ODDS_OK;
}

/* Marks the loop of losses through `entry`, and gives the mean hits from there until a win. */
static double close_loop(pity_node *state, size_t entry) {
    double reach = 1, hits = 0, win = 0;
    size_t s = entry;
    do {
        state[s].in_loop = true;
        hits += reach;
        win += reach * state[s].chance;
        reach *= 1 - state[s].chance;
        s = state[s].after_loss;
    } while (s != entry);
    state[entry].barren = win == 0;
    return win == 0 ? 0 : hits / win;
}

typedef struct {
    enum { UNSEEN, ON_PATH, SETTLED } mark;
    size_t came_from;
    double hits; /* the mean, until a win or a barren state */
} trail;

/* A state has one successor on a loss, so losses lead down a path into a loop or a settled state.
 * Follows that path, then settles it backwards. */
static void follow_losses(pity_node *state, trail *seen, size_t start) {
    size_t s = start, last = SIZE_MAX;
    for (; seen[s].mark == UNSEEN; last = s, s = state[s].after_loss) {
        seen[s] = (trail){ON_PATH, last, 0};
    }
    if (seen[s].mark == ON_PATH) {
        seen[s].hits = close_loop(state, s);
    }
    for (s = last; s != SIZE_MAX; s = seen[s].came_from) {
        size_t next = state[s].after_loss;
        state[s].barren = state[s].chance == 0 && state[next].barren;
        state[s].in_loop = state[s].in_loop && state[s].chance < 1;
        seen[s].hits = state[s].barren ? 0 : 1 + (1 - state[s].chance) * seen[next].hits;
        seen[s].mark = SETTLED;
    }
}

/* The most pulls, over all ages, that the next hit or the end of all hits takes on average. */
static double longest_gap(const pity_banner *banner) {
    double gap = pity_last_rate(banner) > 0 ? 1 / pity_last_rate(banner) : 1, longest = gap;
    for (size_t age = banner->ages - 1; age-- > 0;) {
        gap = 1 + banner->miss[age] * gap;
        longest = gap > longest ? gap : longest;
    }
    return longest;
}

static odds_status survey_states(pity_banner *banner, odds_job *job) {
    trail *seen = odds_alloc(job, banner->states, sizeof *seen);
    if (!seen) {
        return ODDS_NO_MEMORY;
    }
    banner->most_hits = 1;
    for (size_t s = 0; s < banner->states; s++) {
        follow_losses(banner->state, seen, s);
        banner->most_hits = fmax(banner->most_hits, seen[s].hits);
    }
    banner->longest_wait = banner->most_hits * longest_gap(banner);
    odds_free(job, seen);
    return ODDS_OK;
}

odds_status pity_banner_build(pity_banner *banner, const pity_rules *rules, odds_job *job) {
    if (!odds_spend(job,
                    WORK_PER_AGE * (double)rules->pulls + WORK_PER_STATE * (double)rules->states)) {
        return ODDS_TOO_MUCH_WORK;
    }
    *banner = (pity_banner){.rate = rules->rate,
                            .miss = rules->miss,
                            .copies = rules->copies,
                            .spark = rules->spark,
                            .spent = rules->spent,
                            .batch = rules->batch,
                            .share = rules->share > 0 ? rules->share : 1,
                            .sure_at = rules->sure_at,
                            .sure_after = rules->sure_after};
    trim_curve(banner, rules);
    banner->later = gap_from(banner, job, 0);
    banner->first = banner->pity == 0 ? banner->later : gap_from(banner, job, banner->pity);
    if (!banner->later.survive || !banner->first.survive) {
        return ODDS_NO_MEMORY;
    }
    odds_status status = keep_reachable(banner, rules, job);
    return status == ODDS_OK ? survey_states(banner, job) : status;
}

double pity_round_down(const pity_banner *banner, double pulls) {
    return banner->batch == 1 || isinf(pulls) ? pulls : pulls - fmod(pulls, banner->batch);
}

double pity_round_up(const pity_banner *banner, double pulls) {
    double down = pity_round_down(banner, pulls);
    return down < pulls ? down + banner->batch : pulls;
}

double pity_sparks_by(const pity_banner *banner, double pulls) {
    if (banner->spark == 0) {
        return 0;
    }
    double over = fmod(pulls, banner->spark);
    return round((pulls - over) / banner->spark) + (over >= banner->spark - banner->spent);
}

/* A wait whose mean is at most m from every state has moments below an exponential's, k! m^k
 * (Kac's moment formula). So `wins` of them obey Chernoff's bound for the gamma distribution. */
double pity_log_unsettled(const pity_banner *banner, double wins, double pulls) {
    double x = pulls / banner->longest_wait / wins;
    return x > 1 ? -wins * (x - 1 - log(x)) : 0;
}

double pity_horizon(const pity_banner *banner) {
    static const double LOG_NEGLIGIBLE = -93, STRIDE = 1.125;
    double pulls = banner->copies * banner->longest_wait;
    while (pity_log_unsettled(banner, banner->copies, pulls) + 2 * log(2 * pulls + banner->batch) >
               LOG_NEGLIGIBLE &&
           isfinite(pulls)) {
        pulls *= STRIDE;
    }
    return ceil(pulls);
}
