/* A state that costs c units becomes c places in a line, so that every step costs one unit.
 *
 * Plain squaring doubles the error in a row's sum each time, and after 1e9 steps that swamps a leak
 * of 1e-9 a step. Here each row of each square is scaled back to a sum of 1. What remains is a
 * relative error of a few ulps in each entry, which a chain does not amplify. */
#include "core/chain/leap.h"

#include "core/chain/product.h"
#include "core/numeric/sum.h"

#include <float.h>

static const double WORK_PER_PRODUCT = 0.1, WORK_PER_ENTRY = 3, WORK_PER_ROW_PRODUCT = 0.25,
                    WORK_PER_POWER = 60;
static const double MOST_BYTES = 200e6;

/* A chance of 1 is held as 2^500, so that a product of two still fits, and chances down to 2^-1200
 * keep their digits. Smaller ones are dropped. */
enum { SCALE = 500, DROPPED = -1200 };
static const double CERTAIN = 0x1p500, NO_CHANCE = 0x1p-700;

/* Only two faint entries can have a denormal product, which some processors are slow to make. */
static const double FAINT = 0x1p-322, WORK_PER_FAINT_PRODUCT = 5;

enum { DONE, STUCK, FIRST_PLACE };

/* For 2^k steps. `spread` is where the players are after `prefix` steps, the digits from k up of
 * the last budget that had digit k set. Neighbouring budgets share most of these. */
typedef struct {
    double *matrix, *spread;
    double prefix;
} power;

/* Evenly spaced budgets, as a chart has, are met half way. A prospect is each place's chance of
 * being done, and then of not being done, after a number of strides. With these, one spread answers
 * PROSPECTS budgets at a dot product each. About the root of a long column's length costs least. */
enum { PROSPECTS = 32, REPEATS_FOR_A_STRIDE = 3 };

typedef struct {
    double last, gap; /* the latest budget, and how far past the one before */
    int repeats;      /* of that gap */
    double stride;
    double *prospects; /* with room for one more, as scratch */
    size_t known;
    const double *spread; /* after `base` steps, or NULL */
    double base;
} strides;

struct chain_leap {
    size_t places, size; /* the size is padded for the kernels */
    double *start, *strip;
    power *power;
    int powers;
    strides even;
    double work_reading;
};

static double count_places(const chain_paid *chain) {
    double places = FIRST_PLACE;
    for (size_t i = 0; i < chain->states; i++) {
        places += chain->steps[i];
    }
    return places;
}

static double padded(double places) {
    return CHAIN_BLOCK * ceil(places / CHAIN_BLOCK);
}

static int binary_digits(double steps) {
    int digits;
    frexp(steps, &digits);
    return digits;
}

static double work_per_square(double size) {
    return WORK_PER_POWER + size * size * (WORK_PER_PRODUCT * size + WORK_PER_ENTRY);
}

static double work_per_advance(double size) {
    return WORK_PER_POWER + size * (WORK_PER_ROW_PRODUCT * size + WORK_PER_ENTRY);
}

double chain_leap_work(const chain_leap *leap, const chain_paid *chain, double steps) {
    double size = leap ? (double)leap->size : padded(count_places(chain));
    double powers = fmax(binary_digits(steps), 1);
    if (powers * size * (size + 1) * sizeof(double) > MOST_BYTES) {
        return INFINITY;
    }
    double missing = fmax(powers - (leap ? leap->powers : 0), 0);
    return missing * work_per_square(size) + powers * work_per_advance(size);
}

double chain_leap_work_reading(const chain_leap *leap) {
    return leap ? leap->work_reading : 0;
}

/* For a row of products, which sums to about CERTAIN squared. */
static void rescale(double *row, size_t places) {
    odds_sum sum = {0};
    for (size_t i = 0; i < places; i++) {
        odds_sum_add(&sum, row[i]);
    }
    double factor = CERTAIN / odds_sum_value(sum), least = NO_CHANCE * CERTAIN;
    for (size_t i = 0; i < places; i++) {
        row[i] = (row[i] < least ? 0 : row[i]) * factor;
    }
}

static void write_legs(const chain_paid *chain, size_t state, const size_t *entrance, double *row) {
    for (size_t l = chain->first[state]; l < chain->first[state + 1]; l++) {
        double chance = wide_shifted(wide_rounded(chain->leg[l].chance), SCALE);
        row[entrance[chain->leg[l].to]] = chance < NO_CHANCE ? 0 : chance;
    }
}

static bool write_one_step(chain_leap *leap, const chain_paid *chain, odds_job *job,
                           double *matrix) {
    size_t size = leap->size, *entrance = odds_alloc(job, chain->states + 2, sizeof *entrance);
    if (!entrance) {
        return false;
    }
    for (size_t i = 0, place = FIRST_PLACE; i < chain->states; place += (size_t)chain->steps[i++]) {
        entrance[i] = place;
    }
    entrance[chain->states] = DONE;
    entrance[chain->states + 1] = STUCK;
    matrix[DONE * size + DONE] = matrix[STUCK * size + STUCK] = CERTAIN;
    for (size_t i = 0; i < chain->states; i++) {
        size_t last = entrance[i] + (size_t)chain->steps[i] - 1;
        for (size_t place = entrance[i]; place < last; place++) {
            matrix[place * size + place + 1] = CERTAIN;
        }
        write_legs(chain, i, entrance, matrix + last * size);
    }
    write_legs(chain, chain->states, entrance, leap->start);
    odds_free(job, entrance);
    return true;
}

/* Room for the next power, which the caller fills and counts. */
static double *next_matrix(chain_leap *leap, odds_job *job) {
    power *powers = odds_resize(job, leap->power, (size_t)leap->powers + 1, sizeof *powers);
    if (!powers) {
        return NULL;
    }
    leap->power = powers;
    double *matrix = odds_alloc(job, leap->size * (leap->size + 1), sizeof *matrix);
    if (matrix) {
        powers[leap->powers] = (power){matrix, matrix + leap->size * leap->size, 0};
    }
    return matrix;
}

static chain_leap *start_leap(const chain_paid *chain, odds_job *job) {
    chain_leap *leap = odds_alloc(job, 1, sizeof *leap);
    if (!leap) {
        return NULL;
    }
    leap->places = (size_t)count_places(chain);
    leap->size = (size_t)padded((double)leap->places);
    leap->start = odds_alloc(job, leap->size, sizeof *leap->start);
    leap->strip = odds_alloc(job, leap->size, CHAIN_BLOCK * sizeof *leap->strip);
    double *matrix = next_matrix(leap, job);
    if (!leap->start || !leap->strip || !matrix || !write_one_step(leap, chain, job, matrix)) {
        return NULL;
    }
    leap->powers = 1;
    return leap;
}

static double count_faint_products(const double *matrix, size_t size) {
    double products = 0;
    for (size_t k = 0; k < size; k++) {
        size_t in_row = 0, in_column = 0;
        for (size_t j = 0; j < size; j++) {
            in_row += matrix[k * size + j] > 0 && matrix[k * size + j] < FAINT;
        }
        for (size_t i = 0; i < size && in_row > 0; i++) {
            in_column += matrix[i * size + k] > 0 && matrix[i * size + k] < FAINT;
        }
        products += (double)in_row * (double)in_column;
    }
    return products;
}

static odds_status square_again(chain_leap *leap, odds_job *job) {
    const double *last = leap->power[leap->powers - 1].matrix;
    double faint_work = WORK_PER_FAINT_PRODUCT * count_faint_products(last, leap->size);
    if (!odds_spend(job, work_per_square((double)leap->size) + faint_work)) {
        return ODDS_TOO_MUCH_WORK;
    }
    double *square = next_matrix(leap, job);
    if (!square) {
        return ODDS_NO_MEMORY;
    }
    leap->powers++;
    ODDS_PICK(job, chain_square)(last, leap->size, leap->strip, square);
    for (size_t row = 0; row < leap->places; row++) {
        rescale(square + row * leap->size, leap->places);
    }
    return ODDS_OK;
}

/* Where the players are after `steps`, or NULL if the work runs out. */
static const double *advance(chain_leap *leap, odds_job *job, double steps) {
    const double *spread = leap->start;
    int digits = binary_digits(steps);
    double taken = 0, stride = ldexp(1, digits - 1);
    for (int k = digits - 1; taken < steps; k--) {
        if (steps - taken >= stride) {
            power *p = &leap->power[k];
            taken += stride;
            if (p->prefix != taken) {
                if (!odds_spend(job, work_per_advance((double)leap->size))) {
                    return NULL;
                }
                ODDS_PICK(job, chain_row_times)(spread, p->matrix, leap->size, p->spread);
                rescale(p->spread, leap->places);
                p->prefix = taken;
                leap->work_reading += work_per_advance((double)leap->size);
            }
            spread = p->spread;
        }
        stride /= 2;
    }
    return spread;
}

static void watch_for_stride(strides *even, double steps) {
    double gap = steps - even->last;
    even->repeats = gap == even->gap ? even->repeats + 1 : 0;
    even->last = steps;
    even->gap = gap;
    if (even->repeats == REPEATS_FOR_A_STRIDE && gap > 0 && gap != even->stride) {
        even->stride = gap;
        even->known = 0;
    }
}

static double *prospect_at(const chain_leap *leap, size_t count) {
    return leap->even.prospects + count * 2 * leap->size;
}

/* Carries a prospect back through the steps of one matrix. Its two chances sum to 1 again. */
static void look_back(const chain_leap *leap, const odds_job *job, const double *matrix,
                      double *prospect) {
    double *done = prospect_at(leap, PROSPECTS), *pending = done + leap->size;
    ODDS_PICK(job, chain_times_columns)(matrix, prospect, leap->size, done);
    for (size_t i = 0; i < leap->places; i++) {
        double factor = CERTAIN / (done[i] + pending[i]), least = NO_CHANCE * CERTAIN;
        prospect[i] = (done[i] < least ? 0 : done[i]) * factor;
        prospect[leap->size + i] = (pending[i] < least ? 0 : pending[i]) * factor;
    }
}

static odds_status add_prospect(chain_leap *leap, odds_job *job) {
    strides *even = &leap->even;
    double *prospect = prospect_at(leap, even->known), left = even->known > 0 ? even->stride : 0;
    if (even->known > 0) {
        memcpy(prospect, prospect_at(leap, even->known - 1), 2 * leap->size * sizeof *prospect);
    }
    for (size_t i = 0; even->known == 0 && i < leap->places; i++) {
        prospect[i] = i == DONE ? CERTAIN : 0;
        prospect[leap->size + i] = CERTAIN - prospect[i];
    }
    while (left > 0) {
        int digit = binary_digits(left) - 1;
        if (!odds_spend(job, work_per_advance((double)leap->size))) {
            return ODDS_TOO_MUCH_WORK;
        }
        look_back(leap, job, leap->power[digit].matrix, prospect);
        leap->work_reading += work_per_advance((double)leap->size);
        left -= ldexp(1, digit);
    }
    even->known++;
    return ODDS_OK;
}

/* How many strides `steps` lies past the latest spread; 0 where a prospect cannot answer. */
static size_t strides_to(const strides *even, double steps) {
    if (!even->spread || even->stride == 0 || steps > ODDS_MAX_COUNT) {
        return 0;
    }
    double ahead = steps - even->base, count = floor(ahead / even->stride);
    return count > 0 && count < PROSPECTS && count * even->stride == ahead ? (size_t)count : 0;
}

/* Four sums, so that no addition waits for the one before. */
static double dot_product(const double *a, const double *b, size_t size) {
    double sum[4] = {0};
    for (size_t i = 0; i < size; i += 4) {
        for (size_t lane = 0; lane < 4; lane++) {
            sum[lane] += a[i + lane] * b[i + lane];
        }
    }
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

static odds_status by_prospect(chain_leap *leap, odds_job *job, size_t count, odds_tails *out) {
    strides *even = &leap->even;
    if (!even->prospects) {
        even->prospects = odds_alloc(job, 2 * leap->size, (PROSPECTS + 1) * sizeof(double));
    }
    odds_status status = even->prospects ? ODDS_OK : ODDS_NO_MEMORY;
    while (status == ODDS_OK && even->known <= count) {
        status = add_prospect(leap, job);
    }
    if (status != ODDS_OK) {
        return status;
    }
    const double *prospect = prospect_at(leap, count);
    double done = dot_product(even->spread, prospect, leap->size);
    double pending = dot_product(even->spread, prospect + leap->size, leap->size);
    *out = (odds_tails){done / (done + pending), pending / (done + pending)};
    return ODDS_OK;
}

static odds_status by_advance(chain_leap *leap, odds_job *job, double steps, odds_tails *out) {
    const double *spread = advance(leap, job, steps);
    leap->even.spread = spread;
    leap->even.base = steps;
    if (!spread) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_sum pending = {0};
    for (size_t place = STUCK; place < leap->places; place++) {
        odds_sum_add(&pending, spread[place]);
    }
    *out = (odds_tails){spread[DONE] / CERTAIN, odds_sum_value(pending) / CERTAIN};
    return ODDS_OK;
}

/* Each step may have dropped a chance at each place. That shows only after some 1e40 steps. */
static bool outweighs_what_was_dropped(double done, double steps, size_t places) {
    double dropped = ldexp(steps, DROPPED) * (double)places;
    return dropped <= DBL_EPSILON * fmax(done, 1e-300);
}

odds_status chain_leap_to(chain_leap **leap, const chain_paid *chain, odds_job *job, double steps,
                          odds_tails *out) {
    if (!*leap) {
        odds_mark mark = odds_take_mark(job);
        *leap = start_leap(chain, job);
        if (!*leap) {
            odds_release(job, mark);
            return ODDS_NO_MEMORY;
        }
    }
    while ((*leap)->powers < binary_digits(steps)) {
        odds_status status = square_again(*leap, job);
        if (status != ODDS_OK) {
            return status;
        }
    }
    if (!odds_spend(job, WORK_PER_POWER + (double)(*leap)->places)) {
        return ODDS_TOO_MUCH_WORK;
    }
    watch_for_stride(&(*leap)->even, steps);
    size_t count = strides_to(&(*leap)->even, steps);
    odds_status status =
        count > 0 ? by_prospect(*leap, job, count, out) : by_advance(*leap, job, steps, out);
    if (status != ODDS_OK) {
        return status;
    }
    return outweighs_what_was_dropped(out->done, steps, (*leap)->places) ? ODDS_OK
                                                                         : ODDS_NO_CONVERGENCE;
}
