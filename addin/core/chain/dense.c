#include "core/chain/dense.h"

#include "core/numeric/sum.h"

static const double WORK_PER_PRODUCT = 0.06, WORK_PER_ENTRY = 10;

/* Rounding can add up over the states, and more of them than this could miss 1e-12. */
enum { MOST_STATES = 2000 };

/* No product of two chances that are kept is denormal. */
static const double DROPPED = 1e-150;

/* A step goes astray with a chance of at most DROPPED for each entry of the matrix. The answers
 * stand if that is still nothing beside them when multiplied by the steps taken. */
static const double ASTRAY = DROPPED * MOST_STATES * MOST_STATES, NEGLIGIBLE = 1e-20;

/* The variance loses three digits at most, and costs are such that their squares are safe. */
static const double LEAST_VARIANCE = 1e-3, LEAST_MEAN = 1e-50, MOST_MEAN = 1e100;

/* Rows are in `order`, which ends with the start, and two more columns are done and stuck. Once
 * reduced, a row holds on its left the chances of entering each removed state, and on its right
 * where it leads when it is left, which happens with chance `leaving`. */
typedef struct {
    size_t live, width, *order;
    double *matrix, *leaving;
    double *mean, *scratch; /* from each state to the end */
} factors;

double chain_dense_work(const chain_layout *layout) {
    double live = (double)layout->live;
    return live > MOST_STATES ? INFINITY : live * live * (WORK_PER_PRODUCT * live + WORK_PER_ENTRY);
}

/* False where the sum is 0, or too small or too large to divide by. */
static bool scale_to_one(double *numbers, size_t count, double sum) {
    if (!isnormal(sum)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        double chance = numbers[i] / sum;
        numbers[i] = chance < DROPPED ? 0 : chance;
    }
    return true;
}

static bool reduce_row(const factors *f, const odds_job *job, size_t row) {
    double *chance = f->matrix + row * f->width;
    if (!scale_to_one(chance, f->width, odds_sum_of(chance, f->width))) {
        return false;
    }
    ODDS_PICK(job, chain_pass_through)(chance, f->matrix, row, f->width, DROPPED);
    size_t later = f->width - row - 1;
    f->leaving[row] = odds_sum_of(chance + row + 1, later);
    return scale_to_one(chance + row + 1, later, f->leaving[row]);
}

static bool reduce(const factors *f, const chain_layout *layout, const odds_job *job,
                   size_t *place) {
    const chain_rules *rules = &layout->rules;
    memcpy(f->order, layout->order, f->live * sizeof *f->order);
    f->order[layout->place[rules->from]] = f->order[f->live - 1];
    f->order[f->live - 1] = rules->from;
    chain_number_places(layout, f->order, place);
    for (size_t row = 0; row < f->live; row++) {
        size_t state = f->order[row];
        for (size_t m = rules->first[state]; m < rules->first[state + 1]; m++) {
            f->matrix[row * f->width + place[rules->move[m].to]] += rules->move[m].weight;
        }
        if (!reduce_row(f, job, row)) {
            return false;
        }
    }
    return true;
}

static double dot(const double *a, const double *b, size_t begin, size_t end) {
    double sum = 0;
    for (size_t i = begin; i < end; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

/* Turns what a step from each state costs into the mean paid from it. Returns the largest. */
static double solve(const factors *f, double *paid) {
    for (size_t row = 0; row < f->live; row++) {
        paid[row] = (paid[row] + dot(f->matrix + row * f->width, paid, 0, row)) / f->leaving[row];
    }
    double largest = 0;
    for (size_t row = f->live; row-- > 0;) {
        paid[row] += dot(f->matrix + row * f->width, paid, row + 1, f->live);
        largest = isnan(paid[row]) ? INFINITY : fmax(largest, paid[row]);
    }
    return largest;
}

/* Returns the chance that what was dropped changes a play. */
static double read_outlook(const factors *f, const chain_layout *layout, chain_outlook *outlook) {
    for (size_t row = 0; row < f->live; row++) {
        f->scratch[row] = 1;
        f->mean[row] = layout->cost[f->order[row]];
    }
    const double *ends = f->matrix + (f->live - 1) * f->width + f->live;
    *outlook = (chain_outlook){.done = ends[0], .stuck = ends[1], .longest = solve(f, f->mean)};
    outlook->mean = f->mean[f->live - 1];
    return ASTRAY * solve(f, f->scratch);
}

static bool outlook_stands(const chain_outlook *outlook, bool can_stick, double astray) {
    double rarest = can_stick ? fmin(outlook->done, outlook->stuck) : 1;
    return outlook->mean > LEAST_MEAN && outlook->longest < MOST_MEAN &&
           astray < NEGLIGIBLE * fmin(rarest, outlook->mean / outlook->longest);
}

/* A step of cost c from a state of mean m adds c (2m - c) to the mean square. */
static bool read_sd(const factors *f, const chain_layout *layout, double astray, double *sd) {
    for (size_t row = 0; row < f->live; row++) {
        double cost = layout->cost[f->order[row]];
        f->scratch[row] = cost * (2 * f->mean[row] - cost);
    }
    double largest = solve(f, f->scratch), mean = f->mean[f->live - 1];
    double variance = f->scratch[f->live - 1] - mean * mean;
    *sd = sqrt(fmax(variance, 0));
    return variance > LEAST_VARIANCE * mean * mean && astray * largest < NEGLIGIBLE * variance;
}

static odds_status find(const chain_layout *layout, odds_job *job, chain_outlook *outlook,
                        double *sd) {
    size_t live = layout->live;
    factors f = {.live = live, .width = live + 2};
    f.matrix = odds_alloc(job, live, f.width * sizeof *f.matrix);
    f.leaving = odds_alloc(job, live, sizeof *f.leaving);
    f.mean = odds_alloc(job, live, sizeof *f.mean);
    f.scratch = odds_alloc(job, live, sizeof *f.scratch);
    f.order = odds_alloc(job, live, sizeof *f.order);
    size_t *place = odds_alloc(job, layout->rules.states, sizeof *place);
    if (!f.matrix || !f.leaving || !f.mean || !f.scratch || !f.order || !place) {
        return ODDS_NO_MEMORY;
    }
    if (!reduce(&f, layout, job, place)) {
        return ODDS_NO_CONVERGENCE;
    }
    double astray = read_outlook(&f, layout, outlook);
    bool stands = outlook_stands(outlook, layout->facts.stuck != CHAIN_NO_STATE, astray) &&
                  (!sd || read_sd(&f, layout, astray, sd));
    return stands ? ODDS_OK : ODDS_NO_CONVERGENCE;
}

odds_status chain_solve_dense(const chain_layout *layout, odds_job *job, chain_outlook *outlook,
                              double *sd) {
    if (!odds_spend(job, chain_dense_work(layout))) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_mark mark = odds_take_mark(job);
    odds_status status = find(layout, job, outlook, sd);
    odds_release(job, mark);
    return status;
}
