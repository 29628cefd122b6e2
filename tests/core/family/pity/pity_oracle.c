#include "core/family/pity/pity_oracle.h"

#include <math.h>
#include <mpfr.h>
#include <stdlib.h>

/* Each squaring doubles the error, so that LEVELS of them leave 120 bits. */
enum { BITS = 250, LEVELS = 130 };

static mpfr_ptr numbers(size_t count) {
    mpfr_ptr made = calloc(count + 1, sizeof *made);
    if (!made) {
        abort();
    }
    for (size_t i = 0; i < count; i++) {
        mpfr_init2(made + i, BITS);
        mpfr_set_zero(made + i, 1);
    }
    return made;
}

static void release(mpfr_ptr made, size_t count) {
    for (size_t i = 0; made && i < count; i++) {
        mpfr_clear(made + i);
    }
    free(made);
}

static double value(mpfr_srcptr number) {
    return mpfr_get_d(number, MPFR_RNDN);
}

static size_t place_of(const pity_rules *rules, size_t wins, size_t state, size_t age) {
    return (wins * rules->states + state) * rules->pulls + age;
}

/* The last place holds those who have won every copy. */
static size_t count_places(const pity_rules *rules) {
    return place_of(rules, (size_t)rules->copies, 0, 0) + 1;
}

/* Adds to `to` where one pull takes the `players` of a place. A win moves them up `gain` layers. */
static void pull(const pity_rules *rules, size_t place, mpfr_srcptr players, size_t gain,
                 mpfr_ptr to) {
    size_t age = place % rules->pulls, state = place / rules->pulls % rules->states;
    size_t wins = place / rules->pulls / rules->states, done = count_places(rules) - 1;
    if (place == done) {
        mpfr_add(to + done, to + done, players, MPFR_RNDN);
        return;
    }
    const pity_state *now = &rules->state[state];
    size_t won = place_of(rules, wins + gain, now->after_win, 0);
    mpfr_ptr missed = to + place + (age + 1 < rules->pulls),
             winners = to + (won < done ? won : done);
    mpfr_ptr losers = to + place_of(rules, wins, now->after_loss, 0);
    MPFR_DECL_INIT(hit, BITS);
    MPFR_DECL_INIT(part, BITS);
    mpfr_mul_d(hit, players, rules->rate[age], MPFR_RNDN);
    mpfr_sub(part, players, hit, MPFR_RNDN);
    mpfr_add(missed, missed, part, MPFR_RNDN);
    mpfr_mul_d(part, hit, now->chance, MPFR_RNDN);
    mpfr_add(winners, winners, part, MPFR_RNDN);
    mpfr_sub(part, hit, part, MPFR_RNDN);
    mpfr_add(losers, losers, part, MPFR_RNDN);
}

static mpfr_ptr at_start(const pity_rules *rules) {
    mpfr_ptr spread = numbers(count_places(rules));
    size_t age = (size_t)fmin(rules->pity, (double)rules->pulls - 1);
    mpfr_set_ui(spread + place_of(rules, 0, rules->losses, age), 1, MPFR_RNDN);
    return spread;
}

/* The places below this one are short of copies after `pulls`. */
static size_t pending_places(const pity_rules *rules, double pulls) {
    double sparks = rules->spark > 0 ? floor((pulls + rules->spent) / rules->spark) : 0;
    return place_of(rules, (size_t)fmax(rules->copies - sparks, 0), 0, 0);
}

static odds_tails tails_of(const pity_rules *rules, mpfr_srcptr spread, double pulls,
                           pity_range *seen) {
    mpfr_ptr done = numbers(2), pending = done + 1;
    size_t short_of = pending_places(rules, pulls);
    for (size_t place = 0; place < count_places(rules); place++) {
        mpfr_ptr tail = place < short_of ? pending : done;
        mpfr_add(tail, tail, spread + place, MPFR_RNDN);
    }
    seen->least = mpfr_zero_p(done) ? seen->least : fmin(seen->least, pulls);
    seen->worst = mpfr_zero_p(pending) ? fmin(seen->worst, pulls) : seen->worst;
    odds_tails tails = {value(done), value(pending)};
    release(done, 2);
    return tails;
}

pity_range pity_oracle_curve(const pity_rules *rules, size_t pulls, odds_tails *at) {
    size_t places = count_places(rules);
    pity_range seen = {INFINITY, INFINITY};
    mpfr_ptr spread = at_start(rules), next = numbers(places);
    for (size_t n = 0; n <= pulls; n++) {
        at[n] = n % (size_t)rules->batch ? at[n - 1] : tails_of(rules, spread, (double)n, &seen);
        for (size_t place = 0; place < places; place++) {
            if (!mpfr_zero_p(spread + place)) {
                pull(rules, place, spread + place, 1, next);
                mpfr_set_zero(spread + place, 1);
            }
        }
        mpfr_ptr emptied = spread;
        spread = next;
        next = emptied;
    }
    release(spread, places);
    release(next, places);
    return seen;
}

/* The `rows` rows of `left` times a square matrix, in new memory. */
static mpfr_ptr product(mpfr_srcptr left, size_t rows, mpfr_srcptr square, size_t size) {
    mpfr_ptr out = numbers(rows * size);
    for (size_t i = 0; i < rows * size; i++) {
        for (size_t to = 0; to < size && !mpfr_zero_p(left + i); to++) {
            mpfr_srcptr move = square + i % size * size + to;
            mpfr_ptr sum = out + i / size * size + to;
            if (!mpfr_zero_p(move)) {
                mpfr_fma(sum, left + i, move, sum, MPFR_RNDN);
            }
        }
    }
    return out;
}

static void multiply(mpfr_ptr *left, size_t rows, mpfr_srcptr square, size_t size) {
    mpfr_ptr out = product(*left, rows, square, size);
    release(*left, rows * size);
    *left = out;
}

static mpfr_ptr one_pull(const pity_rules *rules, size_t gain) {
    size_t size = count_places(rules);
    mpfr_ptr matrix = numbers(size * size);
    MPFR_DECL_INIT(all, BITS);
    mpfr_set_ui(all, 1, MPFR_RNDN);
    for (size_t place = 0; place < size; place++) {
        pull(rules, place, all, gain, matrix + place * size);
    }
    return matrix;
}

struct pity_powers {
    const pity_rules *rules;
    size_t size;
    mpfr_ptr power[LEVELS]; /* [i] makes 2^i batches */
};

pity_powers *pity_powers_new(const pity_rules *rules) {
    pity_powers *powers = malloc(sizeof *powers);
    if (!powers) {
        abort();
    }
    size_t size = count_places(rules);
    *powers = (pity_powers){rules, size, {one_pull(rules, 1)}};
    mpfr_ptr doubled = one_pull(rules, 1);
    for (uint64_t more = (uint64_t)rules->batch - 1; more > 0; more /= 2) {
        if (more % 2) {
            multiply(&powers->power[0], size, doubled, size);
        }
        multiply(&doubled, size, doubled, size);
    }
    release(doubled, size * size);
    return powers;
}

void pity_powers_free(pity_powers *powers) {
    for (int level = 0; level < LEVELS; level++) {
        release(powers->power[level], powers->size * powers->size);
    }
    free(powers);
}

static mpfr_srcptr power_at(pity_powers *powers, int level) {
    if (!powers->power[level]) {
        mpfr_srcptr half = power_at(powers, level - 1);
        powers->power[level] = product(half, powers->size, half, powers->size);
    }
    return powers->power[level];
}

static mpfr_ptr after_batches(pity_powers *powers, double batches) {
    mpfr_ptr spread = at_start(powers->rules);
    while (batches > 0) {
        multiply(&spread, 1, power_at(powers, ilogb(batches)), powers->size);
        batches -= ldexp(1, ilogb(batches));
    }
    return spread;
}

odds_tails pity_powers_tails(pity_powers *powers, double pulls) {
    double batches = floor(pulls / powers->rules->batch);
    mpfr_ptr spread = after_batches(powers, batches);
    odds_tails tails =
        tails_of(powers->rules, spread, batches * powers->rules->batch, &(pity_range){0, 0});
    release(spread, powers->size);
    return tails;
}

/* With v(m) the spread after m batches, adds the sums of v(m) and of m v(m) over the first
 * `short_of` places to `total`, for the 2^level batches from `first`. It stops early once nobody is
 * left there. */
static void add_block(pity_powers *powers, double first, int level, size_t short_of,
                      mpfr_ptr total) {
    size_t size = powers->size;
    mpfr_ptr start = after_batches(powers, first), sums = numbers(2 * size);
    for (size_t place = 0; place < size; place++) {
        mpfr_set(sums + place, start + place, MPFR_RNDN);
        mpfr_mul_d(sums + size + place, start + place, first, MPFR_RNDN);
    }
    double added = 1;
    for (int i = 0; i < level && added > 1e-50; i++) {
        mpfr_ptr later = product(sums, 2, power_at(powers, i), size);
        added = 0;
        for (size_t place = 0; place < short_of; place++) {
            mpfr_ptr weighted = sums + size + place;
            added += value(later + place);
            mpfr_add(sums + place, sums + place, later + place, MPFR_RNDN);
            mpfr_add(weighted, weighted, later + size + place, MPFR_RNDN);
            mpfr_mul_2si(later + place, later + place, i, MPFR_RNDN);
            mpfr_add(weighted, weighted, later + place, MPFR_RNDN);
        }
        release(later, 2 * size);
    }
    for (size_t place = 0; place < short_of; place++) {
        mpfr_add(total, total, sums + place, MPFR_RNDN);
        mpfr_add(total + 1, total + 1, sums + size + place, MPFR_RNDN);
    }
    release(start, size);
    release(sums, 2 * size);
}

/* In batches, E T = sum P(T > m) and E T^2 = sum (2 m + 1) P(T > m). */
odds_moments pity_powers_moments(pity_powers *powers) {
    const pity_rules *rules = powers->rules;
    mpfr_ptr mean = numbers(2), square = mean + 1;
    if (rules->spark == 0) {
        add_block(powers, 0, LEVELS, powers->size - 1, mean);
    }
    double now = 0;
    for (int sparks = 1; rules->spark > 0 && sparks <= rules->copies; sparks++) {
        double end = ceil((sparks * rules->spark - rules->spent) / rules->batch);
        while (now < end) {
            int level = ilogb(end - now);
            add_block(powers, now, level, pending_places(rules, now * rules->batch), mean);
            now += ldexp(1, level);
        }
    }
    mpfr_mul_2si(square, square, 1, MPFR_RNDN);
    mpfr_add(square, square, mean, MPFR_RNDN);
    mpfr_fms(square, mean, mean, square, MPFR_RNDN);
    odds_moments moments = {value(mean) * rules->batch, sqrt(fabs(value(square))) * rules->batch};
    release(mean, 2);
    return moments;
}

/* Half of the players sit each pull out, so that a periodic chain settles too. */
double pity_oracle_rate(const pity_rules *rules) {
    size_t size = count_places(rules);
    mpfr_ptr matrix = one_pull(rules, 0), spread = at_start(rules);
    for (size_t i = 0; i < size * size; i++) {
        mpfr_add_ui(matrix + i, matrix + i, i / size == i % size, MPFR_RNDN);
        mpfr_div_2ui(matrix + i, matrix + i, 1, MPFR_RNDN);
    }
    for (int level = 0; level < LEVELS; level++) {
        multiply(&matrix, size, matrix, size);
    }
    multiply(&spread, 1, matrix, size);
    double rate = 0;
    for (size_t place = 0; place + 1 < size; place++) {
        rate += value(spread + place) * rules->rate[place % rules->pulls] *
                rules->state[place / rules->pulls].chance;
    }
    release(matrix, size * size);
    release(spread, size);
    return rate;
}

/* The sum of the chances of missing 0, 1, 2... pulls in a row. */
static void mean_gap(pity_ramp ramp, mpfr_srcptr base, mpfr_srcptr step, mpfr_ptr mean) {
    MPFR_DECL_INIT(survive, BITS);
    MPFR_DECL_INIT(miss, BITS);
    mpfr_set_ui(survive, 1, MPFR_RNDN);
    mpfr_ui_sub(miss, 1, base, MPFR_RNDN);
    for (long k = 1; value(survive) > 1e-50 && (ramp.hard == 0 || (double)k <= ramp.hard); k++) {
        mpfr_add(mean, mean, survive, MPFR_RNDN);
        if (ramp.soft > 0 && (double)k >= ramp.soft) {
            mpfr_sub(miss, miss, step, MPFR_RNDN);
        }
        mpfr_mul(survive, survive, miss, MPFR_RNDN);
    }
}

/* One step of Newton's method, with the slope from a nudge downward. */
double pity_oracle_root_error(pity_ramp ramp, bool of_step, double overall) {
    static const double NUDGE = 0x1p-40;
    mpfr_ptr base = numbers(4), step = base + 1, gap = base + 2, nudged = base + 3;
    mpfr_set_d(base, ramp.base, MPFR_RNDN);
    mpfr_set_d(step, ramp.step, MPFR_RNDN);
    mean_gap(ramp, base, step, gap);
    mpfr_mul_d(of_step ? step : base, of_step ? step : base, 1 - NUDGE, MPFR_RNDN);
    mean_gap(ramp, base, step, nudged);
    mpfr_sub(nudged, nudged, gap, MPFR_RNDN);
    mpfr_mul_d(gap, gap, overall, MPFR_RNDN);
    mpfr_sub_ui(gap, gap, 1, MPFR_RNDN);
    double error = fabs(value(gap) / overall / value(nudged) * NUDGE);
    release(base, 4);
    return error;
}
