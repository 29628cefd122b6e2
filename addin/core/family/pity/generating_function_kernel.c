/* A vector holds several points. */
#include "core/family/pity/generating_function.h"

#include "core/numeric/constants.h"
#include "core/numeric/vector_math.h"

#include <math.h>

/* A smaller row or matrix may hold denormal terms. */
static const double LEAST_SIZE = 1e-140;

static const vector_complex ZERO = {{0}, {0}};

static inline vector_complex real(double x) {
    return (vector_complex){odds_splat(x), ZERO.im};
}

static inline bool any(odds_bits holds) {
    return odds_add_lanes(vector_choose(holds, odds_splat(1), ZERO.re)) > 0;
}

/* What the steps below share. */
typedef struct {
    const pity_generating_function *function;
    const pity_banner *banner;
    size_t stops;
    vector_complex *power, *row, *matrix, *spare; /* `power` is z^0 to z^(block - 1) */
    vector_complex z, one_less_z, stride;         /* the last is z^block */
    odds_bits converges;
} points;

/* Powers of z are built in two levels, so that a rounded z is never raised to more than `block`. */
static void place_points(points *at, vector_complex s) {
    odds_vector grown = vector_expm1(s.re), size = grown + 1;
    vector_complex turn = vector_turn(s.im);
    at->one_less_z = (vector_complex){-odds_muladd(size, turn.re, grown), -size * turn.im};
    at->z = vector_plus_scaled(real(1), -1, at->one_less_z);
    size = vector_exp(s.re * (double)at->function->block, -700);
    turn = vector_turn(s.im * (double)at->function->block);
    at->stride = (vector_complex){odds_muladd(size, turn.re, size), size * turn.im};
    at->converges = ~(odds_bits){0};
    at->power[0] = real(1);
    for (size_t k = 1; k < at->function->block; k++) {
        at->power[k] = vector_times(at->power[k - 1], at->z);
    }
}

/* The sum of survive(k) z^k over the listed ages, each term times rate(k) if `of_hits`; and in
 * `end` the next power of z. The blocks of a flat start differ only by a factor. */
static inline vector_complex listed_sum(const points *at, const pity_gap *gap, bool of_hits,
                                        vector_complex *end) {
    vector_complex lead = real(1), sum = ZERO, first = ZERO;
    for (size_t start = 0, block = at->function->block;; start += block) {
        bool is_alike = start > 0 && start + block <= gap->flat;
        vector_complex part =
            is_alike ? vector_plus_scaled(ZERO, gap->survive[start], first) : ZERO;
        for (size_t k = start; !is_alike && k < start + block && k < gap->listed; k++) {
            double weight = of_hits ? gap->survive[k] * gap->rate[k] : gap->survive[k];
            part = vector_plus_scaled(part, weight, at->power[k - start]);
        }
        first = start == 0 ? part : first;
        sum = vector_plus(sum, vector_times(lead, part));
        if (gap->listed < start + block) {
            *end = vector_times(lead, at->power[gap->listed - start]);
            return sum;
        }
        lead = vector_times(lead, at->stride);
    }
}

/* Many hits raise g to a high power, so 1 - g is found too. Near z = 1 it is (1 - z) times the sum
 * of the survivals' terms, where nothing cancels. */
typedef struct {
    vector_complex g, rest;
} gap_value;

static gap_value gap_at(points *at, const pity_gap *gap) {
    double rate = pity_last_rate(at->banner), miss = at->banner->miss[at->banner->ages - 1];
    vector_complex divisor = vector_plus_scaled(real(rate), miss, at->one_less_z);
    vector_complex end, hits = listed_sum(at, gap, true, &end);
    vector_complex old =
        vector_over(vector_plus_scaled(ZERO, pity_reach(at->banner, gap), end), divisor);
    at->converges &= (odds_bits)(divisor.re > 0) | (rate == 0 ? -1 : 0);
    vector_complex g = vector_times(at->z, vector_plus_scaled(hits, rate, old));
    vector_complex rest = vector_plus_scaled(real(1), -1, g);
    odds_bits is_near = (odds_bits)(vector_norm(rest) < 0.25);
    if (any(is_near)) {
        vector_complex close =
            vector_times(at->one_less_z, vector_plus(listed_sum(at, gap, false, &end), old));
        rest = (vector_complex){vector_choose(is_near, close.re, rest.re),
                                vector_choose(is_near, close.im, rest.im)};
        g = (vector_complex){vector_choose(is_near, 1 - rest.re, g.re), -rest.im};
    }
    return (gap_value){g, rest};
}

/* 1 less the function of one lap of losses from `entry`, built without cancelling. */
static vector_complex lap_divisor(const pity_node *state, size_t entry, const gap_value *gap) {
    vector_complex divisor = ZERO;
    size_t s = entry;
    do {
        divisor = vector_plus_scaled(real(state[s].chance), 1 - state[s].chance,
                                     vector_plus(gap->rest, vector_times(gap->g, divisor)));
        s = state[s].after_loss;
    } while (s != entry);
    return divisor;
}

/* The function of one win from state `s`, by stop, where `hit` is that of the first gap. */
static void fill_row(points *at, vector_complex *row, size_t s, vector_complex hit,
                     const gap_value *gap) {
    const pity_node *state = at->banner->state;
    for (size_t stop = 0; stop < at->stops; stop++) {
        row[stop] = ZERO;
    }
    for (size_t entry = SIZE_MAX; !state[s].barren && s != entry; s = state[s].after_loss) {
        if (state[s].in_loop && entry == SIZE_MAX) {
            vector_complex divisor = lap_divisor(state, s, gap);
            entry = s;
            at->converges &= (odds_bits)(divisor.re > 0);
            hit = vector_over(hit, divisor);
        }
        if (state[s].chance > 0) {
            size_t stop = at->function->wins->stop_of[state[s].after_win] - 1;
            row[stop] = vector_plus_scaled(row[stop], state[s].chance, hit);
        }
        if (state[s].chance == 1) {
            break;
        }
        hit = vector_plus_scaled(ZERO, 1 - state[s].chance, vector_times(hit, gap->g));
    }
}

/* Writes `from` to `to`, divided by a power of two near its size, and returns the exponent. */
static inline odds_vector normalise(points *at, vector_complex *to, const vector_complex *from,
                                    size_t count) {
    static const int64_t EXPONENT = INT64_C(0x7ff) << 52, RECIPROCAL = INT64_C(0x7fe) << 52;
    odds_vector size = ZERO.re;
    for (size_t i = 0; i < count; i++) {
        size += vector_size_of(from[i]);
    }
    odds_bits exponent = (odds_bits)size & EXPONENT;
    odds_vector factor = (odds_vector)(RECIPROCAL - exponent);
    for (size_t i = 0; i < count; i++) {
        to[i] = vector_scale(from[i], factor);
    }
    at->converges &= (odds_bits)(size >= LEAST_SIZE) & (odds_bits)(size <= 1 / LEAST_SIZE);
    return (odds_vector)((exponent >> 52) | (odds_bits)odds_splat(0x1p52)) - (0x1p52 + 1023);
}

/* Multiplies `rows` rows by the matrix, and returns the exponent that was taken off. */
static inline odds_vector multiply(points *at, vector_complex *left, size_t rows) {
    size_t stops = at->stops;
    for (size_t first = 0; first < rows * stops; first += stops) {
        for (size_t to = 0; to < stops; to++) {
            vector_complex sum = ZERO;
            for (size_t via = 0; via < stops; via++) {
                sum =
                    vector_plus(sum, vector_times(left[first + via], at->matrix[via * stops + to]));
            }
            at->spare[first + to] = sum;
        }
    }
    return normalise(at, left, at->spare, rows * stops);
}

/* G, as the result times 2^`twos`. A squaring pays only while twice its products remain. */
static vector_complex all_wins(points *at, const gap_value *gap, odds_vector *twos) {
    const pity_generating_function *function = at->function;
    uint64_t left = (uint64_t)function->count - 1;
    fill_row(at, at->row, 0, at->banner->pity > 0 ? gap_at(at, &function->first).g : gap->g, gap);
    for (size_t s = 0; left > 0 && s < at->banner->states; s++) {
        if (function->wins->stop_of[s] > 0) {
            fill_row(at, at->matrix + (function->wins->stop_of[s] - 1) * at->stops, s, gap->g, gap);
        }
    }
    *twos = normalise(at, at->row, at->row, at->stops);
    for (odds_vector matrix_twos = ZERO.re; left > 0;) {
        if (left % 2 == 0 && left > 2 * at->stops) {
            matrix_twos = 2 * matrix_twos + multiply(at, at->matrix, at->stops);
            left /= 2;
        } else {
            *twos += matrix_twos + multiply(at, at->row, 1);
            left--;
        }
    }
    vector_complex sum = ZERO;
    for (size_t stop = 0; stop < at->stops; stop++) {
        sum = vector_plus(sum, at->row[stop]);
    }
    return sum;
}

void ODDS_KERNEL(pity_fill_points)(const pity_generating_function *function, double least_gap,
                                   pity_point *point, size_t count) {
    size_t stops = function->wins->width - 1;
    size_t to_aligned = (0 - (uintptr_t)function->scratch) % sizeof(odds_vector);
    points at = {.function = function, .banner = function->wins->banner, .stops = stops};
    at.power = (vector_complex *)(void *)(function->scratch + to_aligned);
    at.row = at.power + function->block;
    at.matrix = at.row + stops;
    at.spare = at.matrix + stops * stops;
    for (size_t first = 0; first < count; first += ODDS_LANES) {
        vector_complex s = ZERO, value = ZERO;
        for (size_t lane = 0; lane < ODDS_LANES; lane++) {
            pity_complex given = point[first + lane < count ? first + lane : first].s;
            s.re[lane] = given.re;
            s.im[lane] = given.im;
        }
        place_points(&at, s);
        gap_value gap = gap_at(&at, &function->later);
        odds_vector squared_gap = vector_norm(gap.g), twos = ZERO.re;
        if (any((odds_bits)(squared_gap > least_gap * least_gap))) {
            vector_complex turn = vector_plus(real(1), vector_turn(s.im * -function->pulls));
            value = vector_over(vector_times(all_wins(&at, &gap, &twos), turn), at.one_less_z);
        }
        odds_vector log_scale = twos * ODDS_LN_2 - s.re * function->pulls;
        for (size_t lane = 0; lane < ODDS_LANES && first + lane < count; lane++) {
            point[first + lane] = (pity_point){{s.re[lane], s.im[lane]},
                                               {value.re[lane], value.im[lane]},
                                               log_scale[lane],
                                               sqrt(squared_gap[lane]),
                                               at.converges[lane] != 0};
        }
    }
}
