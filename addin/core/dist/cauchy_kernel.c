/* The sum of cauchy.h. Each lane is one angle. */
#include "core/dist/cauchy.h"
#include "core/dist/poisson.h"
#include "core/dist/poisson_cf.h"

#include <assert.h>
#include <math.h>

/* Past the first, the powers of an angle would underflow. Past the second, a circle serves one m.
 */
static const double MOST_ROLLS = 1e200, MOST_SHARED_ROLLS = 1e15;

/* The rule confuses m with m plus or minus the period, which is e to the minus this as likely. */
static const double RARITY = 46;

/* A row or a count with a chance below FAINT, which is e^-DEPTH, is left out. */
static const double FAINT = 1e-25, DEPTH = 57.6;

/* The sum ends at three terms in a row below this share of it: of the one count of a whole set, or
 * of all counts together. */
static const double NEGLIGIBLE = 1e-15, NEGLIGIBLE_OF_ALL = 1e-17;

/* Far from the real line f grows as e^(x (1 - cos a)). Past this exponent each row is damped by its
 * own share of that, so that nothing overflows. */
static const double MOST_GROWTH = 150;

static const double WORK_PER_VECTOR = 80, WORK_PER_ROW = 20, WORK_PER_TERM = 4.5,
                    WORK_PER_ENTRY = 1.5;

/* Past this much work for a row, the sum gives up. */
static const double MOST_WORK_PER_ROW = 5e5;

/* Rows in doubt. Their Poisson terms are summed outward from the edge, one short of the need: on
 * the less likely tail, so that the roundings of many likely ones do not add up. */
typedef struct {
    double mean, edge, edge_chance, terms, count;
    bool is_upward;
} open_row;

typedef struct {
    open_row *row;
    size_t kinds;
    int64_t rows, surely_short;
    double mean, work; /* of all open rows, and for one vector of angles */
} open_rows;

static double count_terms(const open_row *row) {
    double terms = fmax(ceil(pmf_reach(row->mean, DEPTH) - fabs(row->mean - row->edge)), 1);
    return row->is_upward ? terms : fmin(terms, row->edge);
}

static void list_open_rows(const cauchy_sum *sum, double radius, open_rows *open) {
    double time = radius / sum->total;
    for (const odds_kind *kind = sum->kind; kind < sum->kind + sum->kinds; kind++) {
        double mean = kind->chance * time, edge = kind->need - 1, ahead = mean - edge;
        bool is_long_finished = ahead > 0 && ahead * ahead > 2 * DEPTH * mean; /* Chernoff */
        open_row row = {mean, edge,        is_long_finished ? 0 : poisson_exactly(edge, mean),
                        0,    kind->count, ahead < 0.2};
        if (row.edge_chance < FAINT) {
            open->surely_short += ahead < 0 ? (int64_t)kind->count : 0;
            continue;
        }
        row.terms = count_terms(&row);
        open->row[open->kinds++] = row;
        open->rows += (int64_t)row.count;
        open->mean += mean * row.count;
        open->work += WORK_PER_ROW + WORK_PER_TERM * row.terms;
    }
}

/* The chance of a row's summed tail, at the complex mean, times its `damping`. By Horner's rule. */
static inline vector_complex summed_tail_at(const open_row *row, const poisson_angles *at,
                                            bool is_damped, odds_vector *damping) {
    vector_complex turn = {at->turn.re, row->is_upward ? at->turn.im : -at->turn.im};
    vector_complex sum = {odds_splat(0), odds_splat(0)};
    for (int64_t term = (int64_t)row->terms; term > 0; term--) {
        double ratio = row->is_upward ? row->mean / (row->edge + (double)term)
                                      : (row->edge - (double)(term - 1)) / row->mean;
        sum = vector_scale(vector_compound(sum, turn), odds_splat(ratio));
        sum.re += ratio;
    }
    sum.re += (double)!row->is_upward;
    odds_vector growth = vector_exp(at->turn.re * (is_damped ? row->mean : -row->mean), -200);
    *damping = is_damped ? growth : odds_splat(1);
    return vector_times_1_plus(
        vector_scale(sum, row->edge_chance * (is_damped ? odds_splat(1) : growth)),
        vector_turn((row->edge - row->mean) * at->angle - row->mean * at->sine_lag));
}

/* 1 - product of (1 - short), in blocks, so that many tiny factors are not each rounded away. */
static vector_complex any_short(const open_rows *open, const poisson_angles *at) {
    const vector_complex zero = {odds_splat(0), odds_splat(0)};
    vector_complex set = zero, block = zero;
    for (size_t i = 0; i < open->kinds; i++) {
        odds_vector one;
        vector_complex row = summed_tail_at(&open->row[i], at, false, &one);
        row =
            open->row[i].is_upward ? (vector_complex){row.re - 1, row.im} : vector_scale(row, -one);
        row = vector_compound_times(row, (uint32_t)open->row[i].count);
        block = vector_compound(block, row);
        if ((i + 1) % VECTOR_BLOCK == 0 || i + 1 == open->kinds) {
            set = vector_compound(set, block);
            block = zero;
        }
    }
    return vector_scale(set, odds_splat(-1));
}

static double *entry_of(odds_pmf vectors, int64_t index) {
    return vectors.weight + index * 2 * ODDS_LANES;
}

static bool is_faint(odds_pmf table, int64_t count) {
    return odds_add_lanes(vector_size_of(vector_load(entry_of(table, count)))) < FAINT;
}

/* damping likely + chance (unlikely - likely) */
static inline vector_complex mix(vector_complex likely, vector_complex unlikely,
                                 vector_complex chance, odds_vector damping) {
    vector_complex change =
        vector_times(chance, (vector_complex){unlikely.re - likely.re, unlikely.im - likely.im});
    return (vector_complex){odds_muladd(likely.re, damping, change.re),
                            odds_muladd(likely.im, damping, change.im)};
}

static inline void add_row(double *entry, const double *last, vector_complex chance,
                           odds_vector damping, bool is_upward) {
    vector_complex fewer = {odds_splat(VECTOR_TRACE), odds_splat(VECTOR_TRACE)};
    for (; entry <= last; entry += 2 * ODDS_LANES) {
        vector_complex same = vector_load(entry);
        vector_store(entry, is_upward ? mix(fewer, same, chance, damping)
                                      : mix(same, fewer, chance, damping));
        fewer = same;
    }
}

/* Fills the table with the chance of each count, and returns those that matter. */
static odds_pmf count_short(const open_rows *open, const poisson_angles *at, bool is_damped,
                            odds_pmf table, double *work) {
    const vector_complex trace = {odds_splat(VECTOR_TRACE), odds_splat(VECTOR_TRACE)};
    int64_t low = 0, high = 0, entries = 0;
    vector_store(table.weight, (vector_complex){odds_splat(1), odds_splat(0)});
    for (const open_row *row = open->row; row < open->row + open->kinds; row++) {
        odds_vector damping;
        vector_complex chance = summed_tail_at(row, at, is_damped, &damping);
        for (int64_t copy = 0; copy < (int64_t)row->count; copy++) {
            vector_store(entry_of(table, ++high), trace);
            if (row->is_upward) { /* apart, so that neither loop has to choose */
                add_row(entry_of(table, low), entry_of(table, high), chance, damping, true);
            } else {
                add_row(entry_of(table, low), entry_of(table, high), chance, damping, false);
            }
            entries += high - low + 4;
            low += is_faint(table, low);
            high -= low < high && is_faint(table, high);
        }
    }
    *work += WORK_PER_ENTRY * (double)entries;
    return (odds_pmf){.first = low, .count = high - low + 1};
}

/* The nodes lie midway between the multiples of 2 pi / period, so that they pair off. */
static odds_vector node_angles(const cauchy_sum *sum, int first) {
    return vector_counting_from(first + 0.5) * (ODDS_TWO_PI / sum->period);
}

/* Keeps the table's `counts` times `weight` as the next terms, and gives their size. The first
 * nodes, whose terms are the largest, settle which counts are kept. */
static odds_status keep_terms(odds_job *job, cauchy_sum *sum, odds_pmf counts, int64_t surely_short,
                              vector_complex weight, odds_vector *size) {
    if (sum->nodes == 0 &&
        pmf_zeros(&sum->size, job, counts.first + surely_short, counts.count) != ODDS_OK) {
        return ODDS_NO_MEMORY;
    }
    int64_t first = sum->size.first - surely_short,
            kept = sum->nodes / ODDS_LANES * sum->size.count;
    size_t room = (size_t)(kept + sum->size.count) * 2 * ODDS_LANES;
    if (room > sum->term.room) {
        double *more = odds_resize(job, sum->term.weight, 5 * room, sizeof *more);
        if (!more) {
            return ODDS_NO_MEMORY;
        }
        sum->term = (odds_pmf){.weight = more, .room = 5 * room};
    }
    for (int64_t i = 0; i < sum->size.count; i++) {
        vector_complex term = {odds_splat(0), odds_splat(0)};
        if (first + i >= counts.first && first + i <= pmf_last(counts)) {
            term = vector_times(weight, vector_load(entry_of(sum->table, first + i)));
        }
        vector_store(entry_of(sum->term, kept + i), term);
        *size += vector_size_of(term);
        sum->size.weight[i] += odds_add_lanes(vector_size_of(term));
    }
    sum->nodes += ODDS_LANES;
    return ODDS_OK;
}

/* Where a few rows take nearly all the rolls, the terms fall only as the product of each row's
 * edge_chance / angle. This tells whether they would still matter after the last affordable node.
 */
static bool falls_too_slowly(const cauchy_sum *sum, double radius, const open_rows *open) {
    double vectors = MOST_WORK_PER_ROW * (double)open->kinds / open->work;
    double angle = ODDS_TWO_PI * ODDS_MAX_LANES * vectors / sum->period;
    if (!(angle < ODDS_PI)) {
        return false;
    }
    double log_size = -2 * fmax(radius - open->mean, 0) * sin(angle / 2) * sin(angle / 2);
    for (const open_row *row = open->row; row < open->row + open->kinds; row++) {
        log_size += row->count * log(fmin(row->edge_chance / angle, 1));
    }
    return log_size > log(NEGLIGIBLE);
}

/* Leaves no nodes where the terms do not die away in time. */
static odds_status go_round(odds_job *job, cauchy_sum *sum, double radius, const open_rows *open) {
    double half = ceil((pmf_reach(radius, RARITY) + 1 + sqrt(radius) / 2) / 2), all_sizes = 0;
    double negligible = sum->is_lumped ? NEGLIGIBLE : NEGLIGIBLE_OF_ALL;
    sum->period = 2 * half;
    if (falls_too_slowly(sum, radius, open)) {
        return ODDS_OK;
    }
    if (pmf_zeros(&sum->table, job, 0, ((sum->is_lumped ? 0 : open->rows) + 2) * 2 * ODDS_LANES) !=
        ODDS_OK) {
        return ODDS_NO_MEMORY;
    }
    for (int quiet = 0; quiet < 3 && sum->nodes < half;) {
        poisson_angles at = poisson_angles_at(node_angles(sum, sum->nodes));
        bool is_damped = -open->mean * at.turn.re[ODDS_LANES - 1] > MOST_GROWTH;
        double work = WORK_PER_VECTOR + open->work,
               vectors = 4 + (double)sum->nodes / ODDS_MAX_LANES;
        if ((is_damped && sum->is_lumped) ||
            open->work * vectors > MOST_WORK_PER_ROW * (double)open->kinds) {
            sum->nodes = 0;
            return ODDS_OK;
        }
        odds_pmf counts = {.first = 1, .count = 1};
        if (sum->is_lumped) {
            vector_store(entry_of(sum->table, 1), any_short(open, &at));
        } else {
            counts = count_short(open, &at, is_damped, sum->table, &work);
        }
        odds_vector index = vector_counting_from(sum->nodes), size = odds_splat(0);
        odds_vector fall = vector_exp(fmax(radius - is_damped * open->mean, 0) * at.turn.re, -400);
        vector_complex weight = {vector_choose(index < half, fall, size), size};
        weight = vector_times_1_plus(weight, vector_turn(radius * at.sine_lag));
        odds_status status = odds_spend(job, work * ODDS_LANES / ODDS_MAX_LANES)
                                 ? keep_terms(job, sum, counts, open->surely_short, weight, &size)
                                 : ODDS_TOO_MUCH_WORK;
        if (status != ODDS_OK) {
            return status;
        }
        /* Terms that fall slowly have many more to follow them. */
        for (int lane = 0; lane < ODDS_LANES; lane++) {
            all_sizes += size[lane];
            quiet =
                size[lane] * fmax(index[lane] / 16, 1) <= negligible * all_sizes ? quiet + 1 : 0;
        }
    }
    return ODDS_OK;
}

static odds_status trace_circle(odds_job *job, cauchy_sum *sum, double radius) {
    sum->radius = sum->nodes = 0;
    if (!odds_spend(job, WORK_PER_ROW * (double)sum->kinds)) {
        return ODDS_TOO_MUCH_WORK;
    }
    open_rows open = {.row = odds_alloc(job, sum->kinds, sizeof *open.row)};
    if (!open.row) {
        return ODDS_NO_MEMORY;
    }
    list_open_rows(sum, radius, &open);
    sum->is_lumped = sum->is_whole_set || open.kinds == 0;
    odds_status status = go_round(job, sum, radius, &open);
    if (status == ODDS_OK && sum->nodes == 0 && sum->is_lumped) {
        sum->is_lumped = false; /* only the table can be damped */
        status = go_round(job, sum, radius, &open);
    }
    sum->radius = status == ODDS_OK ? radius : 0;
    odds_free(job, open.row);
    return status;
}

/* Rounding leaves a count that cannot happen a hair either side of 0. */
static void read_circle(cauchy_sum *sum, double rolls, double *chance) {
    int64_t counts = sum->size.count;
    memset(sum->table.weight, 0, (size_t)counts * 2 * sizeof(odds_vector));
    for (int first = 0, kept = 0; first < sum->nodes; first += ODDS_LANES) {
        vector_complex turn = vector_turn(node_angles(sum, first) * (sum->radius - rolls));
        for (int64_t i = 0; i < counts; i++) {
            vector_complex term =
                vector_times_1_plus(vector_load(entry_of(sum->term, kept++)), turn);
            odds_store(entry_of(sum->table, i), odds_load(entry_of(sum->table, i)) + term.re);
        }
    }
    sum->scale = 2 / sum->period / poisson_exactly(rolls, sum->radius);
    for (int64_t i = 0; i < counts; i++) {
        double found = sum->scale * odds_add_lanes(odds_load(entry_of(sum->table, i)));
        chance[i] = found > 0 ? found : 0;
    }
}

odds_status ODDS_KERNEL(cauchy_count_unfinished)(odds_job *job, cauchy_sum *sum, double rolls) {
    assert(rolls >= 1);
    /* The radii are fixed, so that no answer depends on the questions before it. */
    double root = round(2 * sqrt(rolls)) / 2;
    double radius = rolls < MOST_SHARED_ROLLS ? round(root * root) : rolls;
    sum->unfinished.count = 0;
    if (rolls > MOST_ROLLS) {
        return ODDS_OK;
    }
    odds_status status = radius == sum->radius ? ODDS_OK : trace_circle(job, sum, radius);
    if (status != ODDS_OK || sum->nodes == 0) {
        return status;
    }
    int lumped = sum->is_lumped;
    if (!odds_spend(job, WORK_PER_VECTOR + sum->nodes * (4 + 0.5 * (double)sum->size.count))) {
        return ODDS_TOO_MUCH_WORK;
    }
    status = pmf_zeros(&sum->unfinished, job, sum->size.first - lumped, sum->size.count + lumped);
    if (status == ODDS_OK) {
        double *chance = sum->unfinished.weight;
        read_circle(sum, rolls, chance + lumped);
        chance[0] = lumped ? fmax(1 - chance[1], 0) : chance[0];
    }
    return status;
}
