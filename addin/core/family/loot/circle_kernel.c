/* Each lane is one angle a. A row's drops X are weighed by e^(ia(X - mean)). */
#include "core/family/loot/circle.h"

#include "core/numeric/vector_math.h"

/* Floors far below anything that matters, which keep denormals out of the table. */
static const double LEAST_EXPONENT = -200, LEAST_ENTRY = 1e-100;

typedef struct {
    odds_vector angle;
    vector_complex turn; /* e^(ia) - 1 */
    odds_vector lag;     /* sin a - a */
} angles;

static angles angles_of(odds_vector angle) {
    enum { LAST_POWER = 19 };
    angles a = {.angle = angle, .turn = vector_turn(angle)};
    odds_vector square = angle * angle, series = odds_splat(1);
    for (int power = LAST_POWER; power > 3; power -= 2) {
        series = 1 - series * square * (1.0 / (power * (power - 1)));
    }
    a.lag = vector_choose(angle < 1, series * square * angle * (-1.0 / 6), a.turn.im - angle);
    return a;
}

static vector_complex polar(odds_vector size, odds_vector angle) {
    vector_complex turn = vector_turn(angle);
    return (vector_complex){odds_muladd(size, turn.re, size), size * turn.im};
}

/* Over all of a Poisson variable: exp(mean (e^(ia) - 1 - ia)). */
static vector_complex turn_whole(const angles *a, double mean) {
    return polar(vector_exp(a->turn.re * mean, LEAST_EXPONENT), a->lag * mean);
}

/* Over the fringe alone, by Horner's rule from its far end. */
static vector_complex turn_fringe(const angles *a, const loot_open_row *row) {
    vector_complex turn = {a->turn.re, row->fringe_is_finished ? a->turn.im : -a->turn.im};
    vector_complex sum = {odds_splat(1), odds_splat(0)};
    for (int term = row->terms; term > 0; term--) {
        double ratio = row->fringe_is_finished ? row->mean / (row->edge + term)
                                               : (row->edge - (term - 1)) / row->mean;
        vector_complex change = vector_times(sum, turn);
        sum = (vector_complex){vector_line(sum.re + change.re, 1, ratio),
                               (sum.im + change.im) * ratio};
    }
    return vector_times(sum, polar(odds_splat(row->edge_term), a->angle * (row->edge - row->mean)));
}

static vector_complex load_entry(const double *table, size_t count) {
    const double *entry = table + count * 2 * ODDS_LANES;
    return (vector_complex){odds_load(entry), odds_load(entry + ODDS_LANES)};
}

static void store_entry(double *table, size_t count, vector_complex value) {
    double *entry = table + count * 2 * ODDS_LANES;
    odds_store(entry, value.re);
    odds_store(entry + ODDS_LANES, value.im);
}

/* a b + c */
static vector_complex add_product(vector_complex a, vector_complex b, vector_complex c) {
    return (vector_complex){odds_muladd(a.re, b.re, odds_muladd(-a.im, b.im, c.re)),
                            odds_muladd(a.re, b.im, odds_muladd(a.im, b.re, c.im))};
}

static void add_row(double *table, size_t counts, vector_complex finished, vector_complex not_yet) {
    const vector_complex least = {odds_splat(LEAST_ENTRY), odds_splat(LEAST_ENTRY)};
    vector_complex from_below = least;
    for (size_t count = 0; count < counts; count++) {
        vector_complex entry = load_entry(table, count);
        store_entry(table, count, add_product(entry, not_yet, from_below));
        from_below = add_product(entry, finished, least);
    }
    store_entry(table, counts, from_below);
}

static void fill_table(const loot_circle *circle, const angles *a) {
    store_entry(circle->table, 0, turn_whole(a, circle->other_rolls));
    for (size_t i = 0; i < circle->rows; i++) {
        const loot_open_row *row = &circle->row[i];
        vector_complex fringe = turn_fringe(a, row), whole = turn_whole(a, row->mean);
        vector_complex rest = {whole.re - fringe.re, whole.im - fringe.im};
        add_row(circle->table, i + 1, row->fringe_is_finished ? fringe : rest,
                row->fringe_is_finished ? rest : fringe);
    }
}

void ODDS_KERNEL(loot_sum_circle)(const loot_circle *circle, double *weight) {
    memset(weight, 0, (circle->rows + 1) * sizeof *weight);
    for (int first = 0; first < circle->nodes; first += ODDS_LANES) {
        /* Every node but the first stands for its mirror image too. */
        odds_vector angle = odds_splat(0), copies = odds_splat(0);
        for (int lane = 0; lane < ODDS_LANES && first + lane < circle->nodes; lane++) {
            angle[lane] = (first + lane) * circle->step;
            copies[lane] = first + lane == 0 ? 1 : 2;
        }
        angles a = angles_of(angle);
        fill_table(circle, &a);
        for (size_t count = 0; count <= circle->rows; count++) {
            weight[count] += odds_add_lanes(load_entry(circle->table, count).re * copies);
        }
    }
}
