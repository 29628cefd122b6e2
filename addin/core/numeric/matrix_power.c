#include "core/numeric/matrix_power.h"

#include "core/numeric/matrix_power_kernel.h"
#include "core/numeric/sum.h"

#include <assert.h>
#include <float.h>

static const double WORK_PER_PRODUCT = 0.1, WORK_PER_ENTRY = 3, WORK_PER_ROW_PRODUCT = 0.25,
                    WORK_PER_POWER = 60;
static const double MOST_BYTES = 200e6;

/* Chances down to 2^-1200 keep their digits, and smaller ones are dropped. */
enum { DROPPED = -1200 };
static const double LEAST_PRODUCT = 0x1p-720 * ODDS_ONE;

/* Only two faint entries can have a denormal product, which some processors are slow to make. */
static const double FAINT = 0x1p-302, WORK_PER_FAINT_PRODUCT = 5;

/* For 2^k steps. `row` is x P^prefix, where `prefix` has the digits from k up of the last question
 * that had digit k set. Neighbouring questions share most of these. */
typedef struct {
    double *matrix, *row;
    double prefix;
} power;

/* Evenly spaced questions, as a chart has, are answered by baby steps and giant steps: x P^(b + js)
 * is the row x P^b times the columns P^(js) (done, not done). The columns are found once, and a row
 * then serves BABY_STEPS questions. About the root of a long chart's length costs least. */
enum { BABY_STEPS = 32, REPEATS_FOR_A_STRIDE = 3 };

typedef struct {
    double last, gap; /* the latest question, and how far past the one before */
    int repeats;      /* of that gap */
    double stride;
    double *columns; /* with room for one more pair, as scratch */
    size_t known;
    const double *row; /* after `base` steps, or NULL */
    double base;
} strides;

struct odds_powers {
    size_t states, width;
    double *start, *strip;
    power *power;
    int count;
    strides even;
    double work_reading;
};

static double padded(double states) {
    return MATRIX_BLOCK * ceil(states / MATRIX_BLOCK);
}

static int binary_digits(double steps) {
    return steps < 1 ? 0 : ilogb(steps) + 1;
}

static double work_per_square(double width) {
    return WORK_PER_POWER + width * width * (WORK_PER_PRODUCT * width + WORK_PER_ENTRY);
}

static double work_per_reading(double width) {
    return WORK_PER_POWER + width * (WORK_PER_ROW_PRODUCT * width + WORK_PER_ENTRY);
}

double odds_powers_work(const odds_powers *powers, double states, double steps) {
    double width = padded(states), count = fmax(binary_digits(steps), 1);
    if (count * width * (width + 1) * sizeof(double) > MOST_BYTES) {
        return INFINITY;
    }
    double missing = fmax(count - (powers ? powers->count : 0), 0);
    return missing * work_per_square(width) + count * work_per_reading(width);
}

double odds_powers_work_reading(const odds_powers *powers) {
    return powers ? powers->work_reading : 0;
}

double *odds_powers_start(odds_powers *powers) {
    return powers->start;
}

double *odds_powers_row(const odds_powers *powers, size_t state) {
    assert(powers->count == 1 && state < powers->states);
    return powers->power->matrix + state * powers->width;
}

/* Room for the next square, which the caller fills. */
static double *add_matrix(odds_powers *powers, odds_job *job) {
    power *more = odds_resize(job, powers->power, (size_t)powers->count + 1, sizeof *more);
    powers->power = more ? more : powers->power;
    double *matrix =
        more ? odds_alloc(job, powers->width + 1, powers->width * sizeof *matrix) : NULL;
    if (matrix) {
        more[powers->count++] = (power){matrix, matrix + powers->width * powers->width, 0};
    }
    return matrix;
}

odds_powers *odds_powers_new(odds_job *job, size_t states) {
    odds_powers *powers = odds_alloc(job, 1, sizeof *powers);
    if (!powers) {
        return NULL;
    }
    *powers = (odds_powers){.states = states, .width = (size_t)padded((double)states)};
    powers->start = odds_alloc(job, powers->width, sizeof *powers->start);
    powers->strip = odds_alloc(job, powers->width, MATRIX_BLOCK * sizeof *powers->strip);
    if (!powers->start || !powers->strip || !add_matrix(powers, job)) {
        return NULL;
    }
    odds_powers_row(powers, ODDS_POWERS_DONE)[ODDS_POWERS_DONE] = ODDS_ONE;
    return powers;
}

static double rescaled(double product, double factor) {
    return (product < LEAST_PRODUCT ? 0 : product) * factor;
}

/* For a row of products, which sums to about ODDS_ONE squared. */
static void rescale(double *row, size_t states) {
    double factor = ODDS_ONE / odds_sum_of(row, states);
    for (size_t i = 0; i < states; i++) {
        row[i] = rescaled(row[i], factor);
    }
}

static double count_faint_products(const double *matrix, size_t width) {
    double products = 0;
    for (size_t k = 0; k < width; k++) {
        size_t in_row = 0, in_column = 0;
        for (size_t j = 0; j < width; j++) {
            in_row += matrix[k * width + j] > 0 && matrix[k * width + j] < FAINT;
        }
        for (size_t i = 0; i < width && in_row > 0; i++) {
            in_column += matrix[i * width + k] > 0 && matrix[i * width + k] < FAINT;
        }
        products += (double)in_row * (double)in_column;
    }
    return products;
}

/* Makes the squares up to P^(2^k). */
static odds_status reach(odds_powers *powers, odds_job *job, int k) {
    while (powers->count <= k) {
        const double *last = powers->power[powers->count - 1].matrix;
        double faint_work = WORK_PER_FAINT_PRODUCT * count_faint_products(last, powers->width);
        if (!odds_spend(job, work_per_square((double)powers->width) + faint_work)) {
            return ODDS_TOO_MUCH_WORK;
        }
        double *square = add_matrix(powers, job);
        if (!square) {
            return ODDS_NO_MEMORY;
        }
        ODDS_PICK(job, matrix_square)(last, powers->width, powers->strip, square);
        for (size_t row = 0; row < powers->states; row++) {
            rescale(square + row * powers->width, powers->states);
        }
    }
    return ODDS_OK;
}

static bool spend_on_reading(odds_powers *powers, odds_job *job) {
    double work = work_per_reading((double)powers->width);
    powers->work_reading += work;
    return odds_spend(job, work);
}

/* Leaves x P^steps in `even.row`. */
static odds_status take_giant_step(odds_powers *powers, odds_job *job, double steps) {
    const double *row = powers->start;
    powers->even.row = NULL;
    for (double taken = 0; taken < steps;) {
        int k = ilogb(steps - taken);
        power *p = &powers->power[k];
        taken += ldexp(1, k);
        if (p->prefix != taken) {
            if (!spend_on_reading(powers, job)) {
                return ODDS_TOO_MUCH_WORK;
            }
            ODDS_PICK(job, matrix_row_times)(row, p->matrix, powers->width, p->row);
            rescale(p->row, powers->states);
        }
        p->prefix = taken;
        row = p->row;
    }
    powers->even.row = row;
    powers->even.base = steps;
    return ODDS_OK;
}

static double *columns_at(const odds_powers *powers, size_t count) {
    return powers->even.columns + count * 2 * powers->width;
}

/* Finds the columns for one more stride. In each state their two chances are scaled to sum to 1. */
static odds_status add_baby_step(odds_powers *powers, odds_job *job) {
    strides *even = &powers->even;
    double *columns = columns_at(powers, even->known);
    double *done = columns_at(powers, BABY_STEPS), *pending = done + powers->width;
    const double *from = even->known > 0 ? columns_at(powers, even->known - 1) : NULL;
    for (size_t i = 0; !from && i < powers->states; i++) {
        columns[i == ODDS_POWERS_DONE ? i : powers->width + i] = ODDS_ONE;
    }
    for (double left = from ? even->stride : 0; left > 0; from = columns) {
        if (!spend_on_reading(powers, job)) {
            return ODDS_TOO_MUCH_WORK;
        }
        int k = ilogb(left);
        ODDS_PICK(job, matrix_times_columns)(powers->power[k].matrix, from, powers->width, done);
        for (size_t i = 0; i < powers->states; i++) {
            double factor = ODDS_ONE / (done[i] + pending[i]);
            columns[i] = rescaled(done[i], factor);
            columns[powers->width + i] = rescaled(pending[i], factor);
        }
        left -= ldexp(1, k);
    }
    even->known++;
    return ODDS_OK;
}

/* How many strides `steps` lies past the latest row; 0 where baby steps cannot answer. */
static size_t strides_to(strides *even, double steps) {
    double gap = steps - even->last;
    even->repeats = gap == even->gap ? even->repeats + 1 : 0;
    even->last = steps;
    even->gap = gap;
    if (even->repeats == REPEATS_FOR_A_STRIDE && gap > 0 && gap != even->stride) {
        even->stride = gap;
        even->known = 0;
    }
    if (!even->row || even->stride == 0 || steps > ODDS_MAX_COUNT) {
        return 0;
    }
    double ahead = steps - even->base, count = floor(ahead / even->stride);
    return count > 0 && count < BABY_STEPS && count * even->stride == ahead ? (size_t)count : 0;
}

/* Four sums, so that no addition waits for the one before. */
static double dot_product(const double *a, const double *b, size_t width) {
    double sum[4] = {0};
    for (size_t i = 0; i < width; i += 4) {
        for (size_t lane = 0; lane < 4; lane++) {
            sum[lane] += a[i + lane] * b[i + lane];
        }
    }
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

static odds_status take_baby_steps(odds_powers *powers, odds_job *job, size_t count) {
    strides *even = &powers->even;
    if (!even->columns) {
        even->columns = odds_alloc(job, 2 * powers->width, (BABY_STEPS + 1) * sizeof(double));
    }
    odds_status status = even->columns ? ODDS_OK : ODDS_NO_MEMORY;
    while (status == ODDS_OK && even->known <= count) {
        status = add_baby_step(powers, job);
    }
    return status;
}

odds_status odds_powers_tails(odds_powers *powers, odds_job *job, double steps, double *done,
                              double *pending) {
    odds_status status = odds_spend(job, WORK_PER_POWER + (double)powers->states)
                             ? reach(powers, job, binary_digits(steps) - 1)
                             : ODDS_TOO_MUCH_WORK;
    if (status != ODDS_OK) {
        return status;
    }
    size_t count = strides_to(&powers->even, steps), width = powers->width;
    status = count > 0 ? take_baby_steps(powers, job, count) : take_giant_step(powers, job, steps);
    if (status != ODDS_OK) {
        return status;
    }
    const double *row = powers->even.row, *columns = count > 0 ? columns_at(powers, count) : NULL;
    double yes = columns ? dot_product(row, columns, width) : row[ODDS_POWERS_DONE];
    double no = columns ? dot_product(row, columns + width, width)
                        : odds_sum_of(row + 1, powers->states - 1);
    *done = yes / (yes + no);
    *pending = no / (yes + no);

    /* Each step may have dropped a chance in each state. That shows only after some 1e40 steps. */
    double dropped = ldexp(steps, DROPPED) * (double)powers->states;
    return dropped <= DBL_EPSILON * fmax(*done, 1e-300) ? ODDS_OK : ODDS_NO_CONVERGENCE;
}
