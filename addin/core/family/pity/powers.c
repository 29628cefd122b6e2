#include "core/family/pity/powers.h"

#include <math.h>

static const double WORK_PER_PRODUCT = 0.15, WORK_PER_ENTRY = 6, WORK_PER_ROW = 40;

/* A held chance below this is dropped: 3e-446, which even 1e140 pulls leave below 1e-300. */
static const double LEAST_HELD = 0x1p-1000;

static double places_of(const pity_banner *banner) {
    return (double)banner->ages * (double)banner->states;
}

double pity_row_work(const pity_banner *banner) {
    double places = places_of(banner), entries = places * banner->copies;
    return WORK_PER_ROW + entries * (WORK_PER_ENTRY + WORK_PER_PRODUCT * (entries + places) / 2);
}

double pity_products_work(const pity_banner *banner, double count) {
    double places = places_of(banner);
    double bytes =
        (count + 1) * (places + 1) * (places * banner->copies + PITY_BLOCK) * sizeof(double);
    return bytes > (double)ODDS_MEMORY_LIMIT ? INFINITY : count * places * pity_row_work(banner);
}

static size_t row_size(const pity_powers *powers) {
    return powers->places * powers->layers;
}

/* Without `rows` for ODDS_NO_MEMORY. */
static pity_power new_power(const pity_powers *powers, odds_job *job) {
    double *memory = odds_alloc(job, powers->places + 1, powers->stride * sizeof *memory);
    return memory ? (pity_power){memory + powers->stride, memory} : (pity_power){NULL, NULL};
}

/* Stores the row of products in `spare`, whose players with those `beyond` its end are everyone. */
static void store_row(const pity_powers *powers, pity_power *power, size_t place, double beyond) {
    double *row = power->rows + place * powers->stride;
    odds_sum more = {beyond, 0};
    for (size_t wins = powers->layers; wins-- > 0;) {
        power->passes[wins * powers->places + place] = odds_sum_value(more);
        for (size_t to = 0; to < powers->places; to++) {
            odds_sum_add(&more, powers->spare[wins * powers->places + to]);
        }
    }
    double factor = ODDS_ONE / odds_sum_value(more), least = LEAST_HELD / factor;
    for (size_t i = 0; i < row_size(powers); i++) {
        row[i] = (powers->spare[i] < least ? 0 : powers->spare[i]) * factor;
    }
    for (size_t i = place; i < row_size(powers); i += powers->places) {
        power->passes[i] *= factor;
    }
}

static void fill_one_pull(const pity_powers *powers, const pity_banner *banner, pity_power *power) {
    for (size_t place = 0; place < powers->places; place++) {
        const pity_node *state = &banner->state[place / banner->ages];
        size_t age = place % banner->ages;
        double *row = memset(powers->spare, 0, row_size(powers) * sizeof *row);
        double hit = banner->rate[age] * ODDS_ONE, win = hit * state->chance;
        row[age + 1 < banner->ages ? place + 1 : place] += banner->miss[age] * ODDS_ONE;
        row[state->after_loss * banner->ages] += hit * (1 - state->chance);
        if (powers->layers > 1) {
            row[powers->places + state->after_win * banner->ages] = win;
        }
        store_row(powers, power, place, powers->layers > 1 ? 0 : win);
    }
}

static odds_status start(pity_powers *powers, const pity_banner *banner, odds_job *job) {
    if (isinf(pity_products_work(banner, 1))) {
        return ODDS_NO_MEMORY;
    }
    *powers = (pity_powers){banner->ages * banner->states, .layers = (size_t)banner->copies};
    powers->stride = row_size(powers) + PITY_BLOCK;
    powers->square = odds_alloc(job, 1, sizeof *powers->square);
    powers->row = odds_alloc(job, 2, powers->stride * sizeof *powers->row);
    pity_power one = new_power(powers, job);
    if (!powers->square || !powers->row || !one.rows) {
        return ODDS_NO_MEMORY;
    }
    powers->spare = powers->row + powers->stride;
    fill_one_pull(powers, banner, &one);
    powers->square[powers->squares++] = one;
    return ODDS_OK;
}

/* Leaves in `spare` where the players of `row` go who stay short of `need` wins, and returns the
 * others. Both are times ODDS_ONE squared. */
static double row_times(const pity_powers *powers, const odds_job *job, const double *row,
                        const pity_power *power, size_t need) {
    size_t places = powers->places;
    ODDS_PICK(job, pity_row_times)(powers, row, power, need * places, powers->spare);
    odds_sum passed = {0};
    for (size_t wins = 0; wins < need; wins++) {
        const double *passes = power->passes + (need - 1 - wins) * places;
        for (size_t place = 0; place < places; place++) {
            odds_sum_add(&passed, row[wins * places + place] * passes[place]);
        }
    }
    return odds_sum_value(passed);
}

static odds_status multiply(const pity_powers *powers, const pity_banner *banner, odds_job *job,
                            pity_power first, pity_power second, pity_power *out) {
    *out = new_power(powers, job);
    const double *passed_early = first.passes + row_size(powers) - powers->places;
    for (size_t place = 0; out->rows && place < powers->places; place++) {
        if (!odds_spend(job, pity_row_work(banner))) {
            return ODDS_TOO_MUCH_WORK;
        }
        const double *row = first.rows + place * powers->stride;
        double passed_late = row_times(powers, job, row, &second, powers->layers);
        store_row(powers, out, place, passed_early[place] * ODDS_ONE + passed_late);
    }
    return out->rows ? ODDS_OK : ODDS_NO_MEMORY;
}

/* Makes at least `count` squares, and puts every player at the present place. */
static odds_status get_ready(pity_powers *powers, const pity_banner *banner, odds_job *job,
                             int count) {
    odds_status status = powers->squares > 0 ? ODDS_OK : start(powers, banner, job);
    if (status == ODDS_OK && count > powers->squares) {
        pity_power *square = odds_resize(job, powers->square, (size_t)count, sizeof *square);
        powers->square = square ? square : powers->square;
        status = square ? ODDS_OK : ODDS_NO_MEMORY;
    }
    while (status == ODDS_OK && powers->squares < count) {
        pity_power *next = &powers->square[powers->squares];
        status = multiply(powers, banner, job, next[-1], next[-1], next);
        powers->squares += status == ODDS_OK;
    }
    if (status == ODDS_OK) {
        memset(powers->row, 0, row_size(powers) * sizeof *powers->row);
        powers->row[banner->pity] = ODDS_ONE;
    }
    return status;
}

double pity_advance(pity_powers *powers, const odds_job *job, int k, size_t need) {
    double passed = row_times(powers, job, powers->row, &powers->square[k], need);
    for (size_t i = 0; i < need * powers->places; i++) {
        double players = powers->spare[i];
        powers->row[i] = (players < LEAST_HELD * ODDS_ONE ? 0 : players) / ODDS_ONE;
    }
    return passed / ODDS_ONE;
}

odds_status pity_tails_by_powers(pity_powers *powers, const pity_banner *banner, odds_job *job,
                                 double pulls, double wins, odds_tails *out) {
    odds_status status = get_ready(powers, banner, job, ilogb(pulls) + 1);
    if (status != ODDS_OK) {
        return status;
    }
    double done = 0;
    while (pulls > 0) {
        if (!odds_spend(job, pity_row_work(banner))) {
            return ODDS_TOO_MUCH_WORK;
        }
        done += pity_advance(powers, job, ilogb(pulls), (size_t)wins);
        pulls -= ldexp(1, ilogb(pulls));
    }
    *out = pity_tails_of(done, odds_sum_of(powers->row, (size_t)wins * powers->places));
    return ODDS_OK;
}

odds_status pity_batch_powers(pity_powers *powers, const pity_banner *banner, odds_job *job,
                              int count) {
    int top = ilogb(banner->batch);
    odds_status status = get_ready(powers, banner, job, top + 1);
    pity_power batch = status == ODDS_OK ? powers->square[top] : (pity_power){NULL, NULL};
    for (int k = 0; status == ODDS_OK && k < top; k++) {
        if ((uint64_t)banner->batch >> k & 1) {
            status = multiply(powers, banner, job, batch, powers->square[k], &batch);
        }
    }
    if (status != ODDS_OK) {
        return status;
    }
    powers->square[0] = batch;
    powers->squares = 1;
    return get_ready(powers, banner, job, count);
}
