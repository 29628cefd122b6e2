#include "core/dist/bell.h"

#include "core/numeric/sum.h"

#include <math.h>

static const double WORK_PER_BELL = 20, WORK_PER_ENTRY = 4;

/* Even a shallow cut keeps this many standard deviations. */
static const double LEAST_WIDTH = 16;

/* at_zero + slope * k. */
typedef struct {
    double at_zero, slope;
} factor;

static const factor UNITY = {1, 0};

/* weight(k + 1) / weight(k) = scale * a(k) * b(k) / ((k + 1) * c(k)). */
typedef struct {
    double scale;
    factor a, b, c;
    double least, mode, most;
    double variance; /* roughly, to turn down what would never fit */
} shape;

static inline double factor_at(factor f, double k) {
    return f.at_zero + f.slope * k;
}

static inline double above(const shape *s, double k) {
    return s->scale * (factor_at(s->a, k) * factor_at(s->b, k));
}

static inline double below(const shape *s, double k) {
    return (k + 1) * factor_at(s->c, k);
}

static bool grow(odds_bell *bell, odds_job *job) {
    size_t room = bell->room + bell->room / 2 + 128;
    double *weight = odds_resize(job, bell->weight, room, sizeof *weight);
    if (weight) {
        bell->weight = weight;
        bell->room = room;
    }
    return weight != NULL;
}

static inline bool append(odds_bell *bell, odds_job *job, double weight) {
    if (bell->count == bell->room && !grow(bell, job)) {
        return false;
    }
    bell->weight[bell->count++] = weight;
    return true;
}

static void reverse(odds_bell *bell) {
    for (size_t low = 0, high = bell->count - 1; low < high; low++, high--) {
        double weight = bell->weight[low];
        bell->weight[low] = bell->weight[high];
        bell->weight[high] = weight;
    }
}

static bool spread_from_mode(odds_bell *bell, odds_job *job, const shape *s, double cut) {
    double mode = fmin(fmax(s->mode, s->least), s->most);
    double k = mode, weight = BELL_ONE;
    bell->count = 0;
    do {
        if (!append(bell, job, weight)) {
            return false;
        }
        bell->first = k--;
        weight *= k < s->least ? 0 : below(s, k) / above(s, k);
    } while (k >= s->least && weight >= cut);
    reverse(bell);

    for (k = mode, weight = BELL_ONE; k < s->most;) {
        weight *= above(s, k) / below(s, k);
        k++;
        if (weight < cut) {
            break;
        }
        if (!append(bell, job, weight)) {
            return false;
        }
    }
    return true;
}

static odds_status fill(odds_bell *bell, odds_job *job, const shape *s, double cut) {
    double least_bytes = LEAST_WIDTH * sqrt(s->variance) * sizeof(double);
    if (!(least_bytes <= (double)ODDS_MEMORY_LIMIT && s->mode <= ODDS_MAX_COUNT / 2)) {
        return ODDS_TOO_MUCH_WORK;
    }
    if (!spread_from_mode(bell, job, s, cut)) {
        return ODDS_NO_MEMORY;
    }
    /* Memory has bounded the loop, so it can be paid for now that its length is known. */
    if (!odds_spend(job, WORK_PER_BELL + WORK_PER_ENTRY * (double)bell->count)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_sum sum = {0};
    for (size_t i = 0; i < bell->count; i++) {
        odds_sum_add(&sum, bell->weight[i]);
    }
    double total = odds_sum_value(sum) / BELL_ONE;
    for (size_t i = 0; i < bell->count; i++) {
        bell->weight[i] /= total;
    }
    return ODDS_OK;
}

odds_status bell_certain(odds_bell *bell, odds_job *job, double value) {
    bell->first = value;
    bell->count = 0;
    return append(bell, job, BELL_ONE) ? ODDS_OK : ODDS_NO_MEMORY;
}

odds_status bell_binomial(odds_bell *bell, odds_job *job, bell_rolls rolls, double cut) {
    /* The ratio is (mean / miss) * (n - k) / n, with n brought near 1 by an exact power of two. */
    int exponent;
    double n = frexp(rolls.rolls, &exponent);
    shape s = {.scale = rolls.mean / rolls.miss,
               .a = {n, -ldexp(1, -exponent)},
               .b = UNITY,
               .c = {n, 0},
               .least = rolls.miss > 0 ? rolls.least : rolls.rolls,
               .mode = floor(rolls.mean + rolls.mean / rolls.rolls),
               .most = rolls.rolls,
               .variance = rolls.mean * rolls.miss};
    return fill(bell, job, &s, cut);
}

odds_status bell_hypergeometric(odds_bell *bell, odds_job *job, double deck, double wanted,
                                double drawn, double cut) {
    double spare = (deck - wanted) - drawn, share = wanted / deck;
    shape s = {.scale = 1,
               .a = {wanted, -1},
               .b = {drawn, -1},
               .c = {spare + 1, 1},
               .least = fmax(0, -spare),
               .mode = floor((wanted + 1) * (drawn + 1) / (deck + 2)),
               .most = fmin(wanted, drawn),
               .variance = drawn * share * (1 - share) * (1 - drawn / deck)};
    return fill(bell, job, &s, cut);
}
