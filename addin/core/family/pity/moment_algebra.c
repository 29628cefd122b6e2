#include "core/family/pity/moment_algebra.h"

#include <assert.h>
#include <math.h>

static const double WORK_PER_MERGE = 4, WORK_PER_STEP = 8;

/* Laps so rare add less than an ulp to a variance, even weighted by their squared number. */
static const double NEGLIGIBLE_LAPS = 1e-24;

bool pity_algebra_spend(pity_algebra *algebra, double work) {
    if (algebra->status == ODDS_OK && !odds_spend(algebra->job, work)) {
        algebra->status = ODDS_TOO_MUCH_WORK;
    }
    return algebra->status == ODDS_OK;
}

static bool pay_for_parts(pity_algebra *algebra) {
    return pity_algebra_spend(algebra, WORK_PER_STEP + WORK_PER_MERGE * (double)algebra->period);
}

pity_law *pity_laws_new(pity_algebra *algebra, size_t count) {
    if (!pity_algebra_spend(algebra, WORK_PER_STEP * (double)count)) {
        return NULL;
    }
    pity_law *laws =
        odds_alloc(algebra->job, count, sizeof *laws + algebra->period * sizeof(pity_part));
    if (!laws) {
        algebra->status = ODDS_NO_MEMORY;
        return NULL;
    }
    pity_part *parts = (pity_part *)(laws + count);
    for (size_t i = 0; i < count; i++) {
        laws[i] = (pity_law){INFINITY, 0, parts + i * algebra->period};
    }
    return laws;
}

bool pity_law_is_possible(const pity_law *law) {
    return law->least < INFINITY;
}

double pity_law_chance(const pity_algebra *algebra, const pity_law *law) {
    double chance = 0;
    for (size_t r = 0; r < algebra->period; r++) {
        chance += law->part[r].chance;
    }
    return chance;
}

void pity_law_clear(pity_algebra *algebra, pity_law *law) {
    *law = (pity_law){INFINITY, 0, law->part};
    for (size_t r = 0; r < algebra->period; r++) {
        law->part[r] = (pity_part){0, 0, 0};
    }
    pity_algebra_spend(algebra, (double)algebra->period);
}

void pity_law_set_certain(pity_algebra *algebra, pity_law *law, size_t pulls) {
    pity_law_clear(algebra, law);
    law->least = law->most = (double)pulls;
    law->part[pulls % algebra->period] = (pity_part){1, (double)pulls * algebra->unit, 0};
}

double pity_laws_normalise(pity_algebra *algebra, pity_law *laws, size_t count) {
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += pity_law_chance(algebra, &laws[i]);
    }
    for (size_t i = 0; i < count && total > 0 && pay_for_parts(algebra); i++) {
        for (size_t r = 0; r < algebra->period; r++) {
            laws[i].part[r].chance /= total;
        }
    }
    return total;
}

static void widen(pity_law *law, double least, double most) {
    law->least = least < law->least ? least : law->least;
    law->most = most > law->most ? most : law->most;
}

/* Adds `law`, delayed by an event whose remainder is `shift`. */
static void add_delayed(pity_algebra *algebra, pity_law *into, const pity_law *law, pity_part delay,
                        size_t shift) {
    if (delay.chance == 0 || !pay_for_parts(algebra)) {
        return;
    }
    for (size_t r = 0, to = shift; r < algebra->period; r++) {
        pity_part part = law->part[r];
        pity_part_add(&into->part[to],
                      (pity_part){part.chance * delay.chance, part.mean + delay.mean,
                                  part.variance + delay.variance});
        to = to + 1 == algebra->period ? 0 : to + 1;
    }
}

void pity_law_add(pity_algebra *algebra, pity_law *into, const pity_law *law, double weight) {
    if (pity_law_is_possible(law)) {
        widen(into, law->least, law->most);
        add_delayed(algebra, into, law, (pity_part){weight, 0, 0}, 0);
    }
}

void pity_law_add_both(pity_algebra *algebra, pity_law *into, const pity_law *first,
                       const pity_law *second, double weight) {
    if (!pity_law_is_possible(first) || !pity_law_is_possible(second)) {
        return;
    }
    assert(into != first && into != second);
    widen(into, first->least + second->least, first->most + second->most);
    for (size_t r = 0; r < algebra->period; r++) {
        pity_part delay = first->part[r];
        delay.chance *= weight;
        add_delayed(algebra, into, second, delay, r);
    }
}

void pity_law_extend(pity_algebra *algebra, pity_law *law, const pity_law *next, double weight,
                     pity_law *spare) {
    pity_law_clear(algebra, spare);
    pity_law_add_both(algebra, spare, law, next, weight);
    pity_law old = *law;
    *law = *spare;
    *spare = old;
}

/* The binary digits of a geometric count are independent: digit i is 1 with odds stay^(2^i). */
static void repeat_by_doubling(pity_algebra *algebra, pity_law *lap, double stay, double leave) {
    pity_law *work = pity_laws_new(algebra, 4);
    if (!work) {
        return;
    }
    pity_law *total = &work[0], *laps = &work[1], *digit = &work[2], *spare = &work[3];
    pity_law_set_certain(algebra, total, 0);
    pity_law_add(algebra, laps, lap, 1);
    double log_odds = stay < 0.5 ? log(stay) : log1p(-leave), odds = stay;
    while (odds > NEGLIGIBLE_LAPS * stay && algebra->status == ODDS_OK) {
        pity_law_set_certain(algebra, digit, 0);
        pity_law_add(algebra, digit, laps, odds);
        pity_law_extend(algebra, total, digit, 1 / (1 + odds), spare);
        pity_law_extend(algebra, laps, laps, 1, spare);
        pity_laws_normalise(algebra, laps, 1);
        log_odds *= 2;
        odds = exp(log_odds);
    }
    pity_laws_normalise(algebra, total, 1);
    pity_law_clear(algebra, lap);
    pity_law_add(algebra, lap, total, 1);
    odds_free(algebra->job, work);
}

void pity_law_repeat(pity_algebra *algebra, pity_law *lap, double stay, double leave) {
    if (algebra->period > 1) {
        repeat_by_doubling(algebra, lap, stay, leave);
    } else {
        pity_part one = lap->part[0];
        double scaled_mean = one.mean / leave;
        lap->part[0] = (pity_part){1, stay * scaled_mean,
                                   stay * one.variance / leave + stay * scaled_mean * scaled_mean};
    }
    lap->least = 0;
    lap->most = INFINITY;
}
