#include "core/family/pity/leap.h"

#include <math.h>

static const double WORK_PER_PRODUCT = 0.2, WORK_PER_ENTRY = 8, WORK_PER_LEAP = 40;

/* A held chance below this is dropped: 1e-452, which even 1e150 pulls leave below 1e-300. */
static const double DUST = 0x1p-1000;

static double places_of(const pity_banner *banner) {
    return (double)banner->ages * (double)banner->states;
}

double pity_leap_work(const pity_banner *banner) {
    double places = places_of(banner), entries = places * banner->copies;
    return WORK_PER_LEAP + entries * (WORK_PER_ENTRY + WORK_PER_PRODUCT * (entries + places) / 2);
}

double pity_leaps_work(const pity_banner *banner, double count) {
    double places = places_of(banner);
    double bytes = (count + 2) * places * (places + 1) * banner->copies * sizeof(double);
    return bytes > (double)ODDS_MEMORY_LIMIT ? INFINITY : count * places * pity_leap_work(banner);
}

static size_t spread_size(const pity_leaps *leaps) {
    return leaps->places * leaps->layers;
}

static bool new_leap(const pity_leaps *leaps, odds_job *job, pity_leap *leap) {
    leap->move = odds_alloc(job, (leaps->places + 1) * spread_size(leaps), sizeof *leap->move);
    leap->gain = leap->move ? leap->move + leaps->places * spread_size(leaps) : NULL;
    return leap->move != NULL;
}

/* Scales a spread, with the chance `passed` of having left it, to sum to PITY_LEAP_ALL. Returns
 * `passed` on the same scale. */
static double rescale(double *spread, size_t count, double passed) {
    odds_sum total = {passed, 0};
    for (size_t i = 0; i < count; i++) {
        odds_sum_add(&total, spread[i]);
    }
    double factor = PITY_LEAP_ALL / odds_sum_value(total), least = DUST / factor;
    for (size_t i = 0; i < count; i++) {
        spread[i] = spread[i] < least ? 0 : spread[i] * factor;
    }
    return passed * factor;
}

static void finish_row(const pity_leaps *leaps, pity_leap *leap, size_t place, double passed) {
    double *row = leap->move + place * spread_size(leaps);
    odds_sum more = {rescale(row, spread_size(leaps), passed), 0};
    for (size_t wins = leaps->layers; wins-- > 0;) {
        leap->gain[place * leaps->layers + wins] = odds_sum_value(more);
        for (size_t to = 0; to < leaps->places; to++) {
            odds_sum_add(&more, row[wins * leaps->places + to]);
        }
    }
}

static void fill_one_pull(const pity_leaps *leaps, pity_leap *leap) {
    const pity_banner *banner = leaps->banner;
    for (size_t place = 0; place < leaps->places; place++) {
        const pity_node *state = &banner->state[place / banner->ages];
        size_t age = place % banner->ages;
        double *row = leap->move + place * spread_size(leaps);
        double hit = banner->rate[age] * PITY_LEAP_ALL, win = hit * state->chance;
        row[age + 1 < banner->ages ? place + 1 : place] += banner->miss[age] * PITY_LEAP_ALL;
        row[state->after_loss * banner->ages] += hit * (1 - state->chance);
        if (leaps->layers > 1) {
            row[leaps->places + state->after_win * banner->ages] = win;
        }
        finish_row(leaps, leap, place, leaps->layers > 1 ? 0 : win);
    }
}

odds_status pity_leaps_start(pity_leaps *leaps, const pity_banner *banner, odds_job *job) {
    if (isinf(pity_leaps_work(banner, 1))) {
        return ODDS_NO_MEMORY;
    }
    pity_leaps made = {.banner = banner,
                       .places = banner->ages * banner->states,
                       .layers = (size_t)banner->copies,
                       .levels = 1};
    made.by_level = odds_alloc(job, 1, sizeof *made.by_level);
    made.spread = odds_alloc(job, spread_size(&made), sizeof *made.spread);
    made.next = odds_alloc(job, spread_size(&made), sizeof *made.next);
    if (!made.by_level || !made.spread || !made.next || !new_leap(&made, job, made.by_level)) {
        return ODDS_NO_MEMORY;
    }
    fill_one_pull(&made, made.by_level);
    *leaps = made;
    return ODDS_OK;
}

/* Writes to `to` where the players of `from` go, and returns the chance of passing `need` layers.
 * Both are times PITY_LEAP_ALL squared. */
static double carry(const pity_leaps *leaps, odds_job *job, const double *from,
                    const pity_leap *leap, size_t need, double *to) {
    size_t places = leaps->places;
    odds_sum passed = {0};
    memset(to, 0, need * places * sizeof *to);
    for (size_t place = 0; place < places; place++) {
        const double *row = leap->move + place * spread_size(leaps);
        for (size_t wins = 0; wins < need; wins++) {
            double players = from[wins * places + place];
            if (players > 0) {
                ODDS_PICK(job, pity_add_scaled)
                (to + wins * places, row, players, (need - wins) * places);
                odds_sum_add(&passed,
                             players * leap->gain[place * leaps->layers + need - wins - 1]);
            }
        }
    }
    return odds_sum_value(passed);
}

odds_status pity_leap_join(const pity_leaps *leaps, odds_job *job, const pity_leap *first,
                           const pity_leap *second, pity_leap *out) {
    if (!odds_spend(job, pity_leaps_work(leaps->banner, 1))) {
        return ODDS_TOO_MUCH_WORK;
    }
    pity_leap both;
    if (!new_leap(leaps, job, &both)) {
        return ODDS_NO_MEMORY;
    }
    for (size_t place = 0; place < leaps->places; place++) {
        size_t row = place * spread_size(leaps);
        double early = first->gain[(place + 1) * leaps->layers - 1] * PITY_LEAP_ALL;
        double late = carry(leaps, job, first->move + row, second, leaps->layers, both.move + row);
        finish_row(leaps, &both, place, early + late);
    }
    *out = both;
    return ODDS_OK;
}

/* Makes the levels that the binary digits of `pulls` call for. */
static odds_status reach_levels(pity_leaps *leaps, odds_job *job, double pulls) {
    size_t levels = (size_t)ilogb(pulls) + 1;
    if (levels <= leaps->levels) {
        return ODDS_OK;
    }
    pity_leap *level = odds_resize(job, leaps->by_level, levels, sizeof *level);
    if (!level) {
        return ODDS_NO_MEMORY;
    }
    leaps->by_level = level;
    for (; leaps->levels < levels; leaps->levels++) {
        const pity_leap *half = &level[leaps->levels - 1];
        odds_status status = pity_leap_join(leaps, job, half, half, &level[leaps->levels]);
        if (status != ODDS_OK) {
            return status;
        }
    }
    return ODDS_OK;
}

odds_status pity_leap_of(pity_leaps *leaps, odds_job *job, double pulls, pity_leap *out) {
    odds_status status = reach_levels(leaps, job, pulls);
    if (status != ODDS_OK) {
        return status;
    }
    int top = ilogb(pulls);
    *out = leaps->by_level[top];
    for (int level = 0; level < top && status == ODDS_OK; level++) {
        if (pity_has_digit(pulls, level)) {
            status = pity_leap_join(leaps, job, out, &leaps->by_level[level], out);
        }
    }
    return status;
}

void pity_leaps_reset(pity_leaps *leaps) {
    memset(leaps->spread, 0, spread_size(leaps) * sizeof *leaps->spread);
    leaps->spread[leaps->banner->pity] = PITY_LEAP_ALL;
}

double pity_leaps_take(pity_leaps *leaps, odds_job *job, const pity_leap *leap, size_t need) {
    double passed = carry(leaps, job, leaps->spread, leap, need, leaps->next);
    for (size_t i = 0; i < need * leaps->places; i++) {
        double players = leaps->next[i];
        leaps->spread[i] = players < DUST * PITY_LEAP_ALL ? 0 : players / PITY_LEAP_ALL;
    }
    return passed / PITY_LEAP_ALL;
}

odds_status pity_leaps_tails(pity_leaps *leaps, odds_job *job, double pulls, double wins,
                             odds_tails *out) {
    odds_status status = reach_levels(leaps, job, pulls);
    if (status != ODDS_OK) {
        return status;
    }
    double done = 0;
    pity_leaps_reset(leaps);
    for (int level = ilogb(pulls); level >= 0; level--) {
        if (pity_has_digit(pulls, level)) {
            if (!odds_spend(job, pity_leap_work(leaps->banner))) {
                return ODDS_TOO_MUCH_WORK;
            }
            done += pity_leaps_take(leaps, job, &leaps->by_level[level], (size_t)wins);
        }
    }
    odds_sum pending = {0};
    for (size_t i = 0; i < (size_t)wins * leaps->places; i++) {
        odds_sum_add(&pending, leaps->spread[i]);
    }
    *out = pity_tails_of(done, odds_sum_value(pending));
    return ODDS_OK;
}
