#include "core/base/random.h"

#include <math.h>

void odds_random_seed(odds_random *random, int64_t seed) {
    uint64_t counter = (uint64_t)seed;
    for (int i = 0; i < 4; i++) {
        uint64_t bits = counter += UINT64_C(0x9E3779B97F4A7C15);
        bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
        bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
        random->word[i] = bits ^ bits >> 31;
    }
}

/* ln((1 + s) / (1 - s)) = 2 (s + s^3/3 + s^5/5 + ...), to full precision for |s| < 0.18.
 * libm's log would be as good, but its last bit differs between platforms. */
static double log_of_ratio(double s) {
    static const double INVERSE_ODD[] = {1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11,
                                         1.0 / 9,  1.0 / 7,  1.0 / 5,  1.0 / 3,  1};
    double series = 0;
    for (size_t i = 0; i < sizeof INVERSE_ODD / sizeof *INVERSE_ODD; i++) {
        series = series * (s * s) + INVERSE_ODD[i];
    }
    return 2 * s * series;
}

static double portable_log(double x) {
    static const double ROOT_HALF = 0.7071067811865476, LN_2 = 0.6931471805599453;
    int exponent;
    double fraction = frexp(x, &exponent);
    if (fraction < ROOT_HALF) {
        fraction *= 2;
        exponent--;
    }
    return exponent * LN_2 + log_of_ratio((fraction - 1) / (fraction + 1));
}

odds_wait odds_wait_for(double chance, double miss) {
    if (miss <= 0) {
        return (odds_wait){-INFINITY};
    }
    return (odds_wait){chance < 0.25 ? log_of_ratio(-chance / (2 - chance)) : portable_log(miss)};
}

double odds_random_wait(odds_random *random, odds_wait wait) {
    return floor(portable_log(1 - odds_random_unit(random)) / wait.log_miss) + 1;
}

/* Vose's method: each short outcome's slot is topped up from a long one. `order` holds the short
 * outcomes from its front and the long ones from its back. */
static void pair_slots(odds_alias_slot *slot, size_t *order, size_t count) {
    size_t shorts = 0, longs = count;
    for (size_t i = 0; i < count; i++) {
        order[slot[i].keep < 1 ? shorts++ : --longs] = i;
    }
    while (shorts > 0 && longs < count) {
        size_t taker = order[--shorts], giver = order[longs];
        slot[taker].other = giver;
        slot[giver].keep = (slot[giver].keep + slot[taker].keep) - 1;
        if (slot[giver].keep < 1) {
            longs++;
            order[shorts++] = giver;
        }
    }
}

odds_status odds_alias_build(odds_alias *table, odds_job *job, const double *weight, size_t count) {
    static const double WORK_PER_OUTCOME = 15;
    if (!odds_spend(job, WORK_PER_OUTCOME * (double)count)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_alias_slot *slot = odds_alloc(job, count, sizeof *slot);
    size_t *order = odds_alloc(job, count, sizeof *order);
    if (!slot || !order) {
        return ODDS_NO_MEMORY;
    }
    double total = 0;
    size_t heaviest = 0;
    for (size_t i = 0; i < count; i++) {
        total += weight[i];
        heaviest = weight[i] > weight[heaviest] ? i : heaviest;
    }
    /* What rounding leaves unpaired goes to the heaviest outcome, where it matters least. */
    for (size_t i = 0; i < count; i++) {
        slot[i] = (odds_alias_slot){weight[i] / total * (double)count, heaviest};
    }
    pair_slots(slot, order, count);
    odds_free(job, order);
    *table = (odds_alias){slot, count};
    return ODDS_OK;
}
