#include "core/family/pity/transform.h"

#include "core/numeric/constants.h"

#include <math.h>

static const double WORK_PER_CALL = 250, WORK_PER_AGE = 2, WORK_PER_STEP = 12, WORK_PER_ENTRY = 3;

/* A longer run of misses is left out: it shows only in a pending tail far below what INV sees. */
static const double LEAST_SURVIVAL = 1e-80;

/* With these, no term is denormal, even after a tilt of e^-200. */
static const double LEAST_CHANCE = 1e-80, LEAST_SIZE = 1e-140;

static const pity_complex ONE = {1, 0}, ZERO = {0, 0};

static pity_complex scaled(pity_complex a, double factor) {
    return (pity_complex){a.re * factor, a.im * factor};
}

static pity_complex plus(pity_complex a, pity_complex b) {
    return (pity_complex){a.re + b.re, a.im + b.im};
}

static double modulus(pity_complex a) {
    return sqrt(a.re * a.re + a.im * a.im);
}

static pity_complex over(pity_complex a, pity_complex b) {
    return pity_times(a, scaled((pity_complex){b.re, -b.im}, 1 / (b.re * b.re + b.im * b.im)));
}

static pity_complex exp_of(pity_complex s) {
    return scaled((pity_complex){cos(s.im), sin(s.im)}, exp(s.re));
}

static pity_complex log_of(pity_complex a) {
    return (pity_complex){log(hypot(a.re, a.im)), atan2(a.im, a.re)};
}

static pity_complex one_less_exp(pity_complex s) {
    double half = sin(s.im / 2), grown = expm1(s.re);
    return (pity_complex){2 * half * half * (1 + grown) - grown, -sin(s.im) * (1 + grown)};
}

static pity_gap_terms gap_terms(const pity_banner *banner, size_t age, const double *survive) {
    size_t listed = 0;
    while (age + listed + 1 < banner->ages && survive[listed] >= LEAST_SURVIVAL) {
        listed++;
    }
    double reach = survive[listed] >= LEAST_SURVIVAL ? survive[listed] : 0;
    return (pity_gap_terms){banner->rate + age, survive, listed, reach};
}

static bool is_too_small(double chance) {
    return chance > 0 && chance < LEAST_CHANCE;
}

static bool has_tiny_chance(const pity_banner *banner) {
    bool found = false;
    for (size_t age = 0; age < banner->ages; age++) {
        found = found || is_too_small(banner->rate[age]);
    }
    for (size_t s = 0; s < banner->states; s++) {
        found = found || is_too_small(banner->state[s].chance);
    }
    return found;
}

bool pity_transform_start(pity_transform *transform, const pity_wins *wins, odds_job *job,
                          double count) {
    const pity_banner *banner = wins->banner;
    size_t stops = wins->width - 1, block = (size_t)sqrt((double)banner->ages) + 1;
    double gap_work = WORK_PER_CALL + WORK_PER_AGE * (double)banner->ages;
    double entries = (double)stops * (double)stops;
    if (stops == 0 || entries > (double)ODDS_MEMORY_LIMIT || !odds_spend(job, 2 * gap_work) ||
        has_tiny_chance(banner)) {
        return false;
    }
    pity_complex *memory = odds_alloc(job, block + stops * (stops + 2), sizeof *memory);
    if (!memory) {
        return false;
    }
    double products = stops > 1 ? count * (WORK_PER_STEP + WORK_PER_ENTRY * entries) : 0;
    *transform =
        (pity_transform){.wins = wins,
                         .count = count,
                         .first = gap_terms(banner, banner->pity, banner->survive_first),
                         .later = gap_terms(banner, 0, banner->survive),
                         .block = block,
                         .power = memory,
                         .rows = memory + block,
                         .matrix = memory + block + 2 * stops,
                         .gap_work = gap_work,
                         .work = (banner->pity > 0 ? 2 : 1) * gap_work + WORK_PER_CALL + products +
                                 WORK_PER_STEP * (double)banner->states * (double)(stops + 1)};
    return true;
}

/* 1 - miss z, for the last rate. */
static pity_complex tail_divisor(const pity_banner *banner, pity_complex one_less_z) {
    return plus((pity_complex){pity_last_rate(banner), 0},
                scaled(one_less_z, banner->miss[banner->ages - 1]));
}

/* Many hits raise g to a high power, so 1 - g is found too, as (1 - z) times the sum of the
 * survivals' terms, where nothing cancels near z = 1. */
typedef struct {
    pity_complex g, rest;
} gap_value;

/* Powers of z are built in two levels, so that a rounded z is never raised to more than `block`. */
static gap_value gap_at(const pity_transform *transform, const pity_gap_terms *terms,
                        pity_complex s) {
    const pity_banner *banner = transform->wins->banner;
    size_t block = transform->block;
    pity_complex *power = transform->power, z = exp_of(s), one_less_z = one_less_exp(s);
    power[0] = ONE;
    for (size_t k = 1; k < block; k++) {
        power[k] = pity_times(power[k - 1], z);
    }
    pity_complex stride = exp_of(scaled(s, (double)block)), lead = ONE, hits = ZERO, waits = ZERO;
    for (size_t start = 0; start < terms->listed; start += block) {
        pity_complex hit = ZERO, wait = ZERO;
        for (size_t k = start; k < start + block && k < terms->listed; k++) {
            pity_complex term = scaled(power[k - start], terms->survive[k]);
            wait = plus(wait, term);
            hit = plus(hit, scaled(term, terms->rate[k]));
        }
        hits = plus(hits, pity_times(lead, hit));
        waits = plus(waits, pity_times(lead, wait));
        lead = pity_times(lead, stride);
    }
    pity_complex old = over(scaled(exp_of(scaled(s, (double)terms->listed)), terms->reach),
                            tail_divisor(banner, one_less_z));
    pity_complex rest = pity_times(one_less_z, plus(waits, old));
    if (modulus(rest) < 0.5) {
        return (gap_value){plus(ONE, scaled(rest, -1)), rest};
    }
    pity_complex g = pity_times(z, plus(hits, scaled(old, pity_last_rate(banner))));
    return (gap_value){g, plus(ONE, scaled(g, -1))};
}

double pity_gap_at(const pity_transform *transform, pity_complex s) {
    return modulus(gap_at(transform, &transform->later, s).g);
}

pity_gap_tail pity_gap_tail_at(const pity_transform *transform, pity_complex s) {
    const pity_banner *banner = transform->wins->banner;
    double divisor = modulus(tail_divisor(banner, one_less_exp(s)));
    double pulls = (double)transform->later.listed + 1;
    double size = transform->later.reach * pity_last_rate(banner) * exp(s.re * pulls) / divisor;
    return (pity_gap_tail){size, size * (pulls + exp(s.re) / divisor)};
}

static void add_win(const pity_wins *wins, pity_complex *row, size_t s, pity_complex hit) {
    const pity_node *state = &wins->banner->state[s];
    if (state->chance > 0) {
        pity_complex *to = &row[wins->stop_of[state->after_win] - 1];
        *to = plus(*to, scaled(hit, state->chance));
    }
}

/* 1 less the function of one lap of losses from `entry`, built without cancelling. */
static pity_complex lap_divisor(const pity_node *state, size_t entry, gap_value gap) {
    pity_complex divisor = ZERO;
    size_t s = entry;
    do {
        divisor = scaled(plus(gap.rest, pity_times(gap.g, divisor)), 1 - state[s].chance);
        divisor.re += state[s].chance;
        s = state[s].after_loss;
    } while (s != entry);
    return divisor;
}

/* The function of one win from state `s`, by stop, where `hit` is that of the first gap. False if a
 * loop of losses diverges. */
static bool fill_row(const pity_wins *wins, pity_complex *row, size_t s, pity_complex hit,
                     gap_value gap) {
    const pity_node *state = wins->banner->state;
    size_t entry = SIZE_MAX;
    bool converges = true;
    for (size_t stop = 0; stop + 1 < wins->width; stop++) {
        row[stop] = ZERO;
    }
    for (; !state[s].barren && s != entry; s = state[s].after_loss) {
        if (state[s].in_loop && entry == SIZE_MAX) {
            pity_complex divisor = lap_divisor(state, s, gap);
            entry = s;
            converges = divisor.re > 0;
            hit = over(hit, divisor);
        }
        add_win(wins, row, s, hit);
        if (state[s].chance == 1) {
            break;
        }
        hit = scaled(pity_times(hit, gap.g), 1 - state[s].chance);
    }
    return converges;
}

/* Scales a row by a power of two to a size near 1, and returns the size that it had. */
static double normalise(pity_complex *row, size_t stops, double *twos) {
    double size = 0;
    for (size_t stop = 0; stop < stops; stop++) {
        size += fabs(row[stop].re) + fabs(row[stop].im);
    }
    if (size > 0 && isfinite(size) && (size < 0x1p-64 || size > 0x1p64)) {
        int exponent = ilogb(size);
        for (size_t stop = 0; stop < stops; stop++) {
            row[stop] =
                (pity_complex){ldexp(row[stop].re, -exponent), ldexp(row[stop].im, -exponent)};
        }
        *twos += exponent;
    }
    return size;
}

/* The logarithm of the first row times the matrix of each later win, summed over the stops. */
static pity_complex log_of_wins(const pity_transform *transform, bool *keeps_digits) {
    size_t stops = transform->wins->width - 1;
    pity_complex *row = transform->rows, *next = row + stops, sum = ZERO;
    double twos = 0, least = normalise(row, stops, &twos);
    if (stops == 1 && transform->count > 1) {
        sum = scaled(log_of(transform->matrix[0]), transform->count - 1);
        least = fmin(least, modulus(transform->matrix[0]));
    }
    for (size_t won = 1; stops > 1 && (double)won < transform->count; won++) {
        for (size_t to = 0; to < stops; to++) {
            next[to] = ZERO;
            for (size_t via = 0; via < stops; via++) {
                next[to] =
                    plus(next[to], pity_times(row[via], transform->matrix[via * stops + to]));
            }
        }
        pity_complex *used = row;
        row = next;
        next = used;
        double size = normalise(row, stops, &twos);
        least = size < least ? size : least;
    }
    for (size_t stop = 1; stop < stops; stop++) {
        row[0] = plus(row[0], row[stop]);
    }
    *keeps_digits = least >= LEAST_SIZE;
    sum.re += twos * ODDS_LN_2;
    return plus(sum, log_of(row[0]));
}

pity_point pity_transform_at(const pity_transform *transform, pity_complex s) {
    const pity_wins *wins = transform->wins;
    const pity_banner *banner = wins->banner;
    gap_value gap = gap_at(transform, &transform->later, s);
    pity_complex first = banner->pity > 0 ? gap_at(transform, &transform->first, s).g : gap.g;
    pity_complex one_less_z = one_less_exp(s);
    bool converges = fill_row(wins, transform->rows, 0, first, gap), keeps_digits = false;
    for (size_t state = 0; transform->count > 1 && state < banner->states; state++) {
        if (wins->stop_of[state] > 0) {
            pity_complex *row = transform->matrix + (wins->stop_of[state] - 1) * (wins->width - 1);
            converges = fill_row(wins, row, state, gap.g, gap) && converges;
        }
    }
    pity_complex all = plus(log_of_wins(transform, &keeps_digits), scaled(log_of(one_less_z), -1));
    converges =
        converges && (pity_last_rate(banner) == 0 || tail_divisor(banner, one_less_z).re > 0);
    return (pity_point){all, modulus(gap.g), converges && keeps_digits && isfinite(all.re)};
}
