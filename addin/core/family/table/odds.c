/* An item's chance h in one roll of a table, from those of the tables that it calls:
 *
 *     row    h = chance * the mean over its counts k of 1 - (1 - h_entry)^k
 *     roll   h = the sum over its rows
 *     table  h = 1 - the product over its rolls of (1 - h_roll).
 *
 * 1 - (1 - a)(1 - b) is taken as a + b (1 - a), so a tiny chance keeps its relative accuracy. The
 * mean quantity is the same sweep with sums in place of unions. A sweep serves a block of
 * neighbouring items at once, and visits only the rows that lead to one of them. */
#include "core/family/table/table.h"

#include "core/numeric/sum.h"

#include <assert.h>
#include <math.h>

static const double WORK_PER_ROW = 14, WORK_PER_TABLE = 40, WORK_PER_COUNT_BIT = 50;
static const double WORK_PER_WORD = 0.5, WORK_PER_ROW_INDEXED = 10;

/* Long sums are made in runs of this length, which bounds their rounding. */
enum { LANES = 32, RUN = 64, WORD_BITS = 64 };

/* Past this many results, about 35 MB, all are forgotten. */
enum { MOST_KEPT = 1 << 17, REPEATS_KEPT = 256 };

typedef struct {
    double of[LANES];
} lanes;

typedef struct {
    size_t table;
    lanes value;
} result;

/* A block's results, by rising table. They stand while `era` is the present one. */
typedef struct {
    size_t first, end;
    uint64_t era;
} block_results;

typedef struct {
    size_t table, roll;
} row_owner;

typedef struct {
    uint64_t sweep;
    const table_row *row;
    lanes any;
} repeat;

struct table_odds {
    const table_set *set;
    table_measure measure;
    size_t *first_use, *use; /* the rows that can give each item, and then each table */
    row_owner *owner;

    uint64_t *is_due;  /* a bit for each row that the sweep has yet to visit */
    size_t *result_of; /* each table, in this sweep */
    double work;       /* done since it was last paid for */

    result *result;
    size_t results, room;
    block_results *block;
    uint64_t era, sweeps;
    repeat *repeat;
};

/* A counting sort of the rows by their entries. */
static void index_uses(table_odds *odds) {
    const table_set *set = odds->set;
    for (size_t r = 0; r < set->rows; r++) {
        odds->first_use[table_entry_index(set, &set->row[r])] += table_row_can_give(&set->row[r]);
    }
    for (size_t entry = 0; entry < set->items + set->tables; entry++) {
        odds->first_use[entry + 1] += odds->first_use[entry];
    }
    for (size_t r = 0; r < set->rows; r++) {
        if (table_row_can_give(&set->row[r])) {
            odds->use[--odds->first_use[table_entry_index(set, &set->row[r])]] = r;
        }
    }
}

static void index_owners(table_odds *odds) {
    const table_set *set = odds->set;
    for (size_t table = 0; table < set->tables; table++) {
        for (size_t roll = set->first_roll[table]; roll < set->first_roll[table + 1]; roll++) {
            for (size_t r = set->roll[roll].first; r < set->roll[roll].end; r++) {
                odds->owner[r] = (row_owner){table, roll};
            }
        }
    }
}

table_odds *table_odds_for(odds_job *job, const table_set *set, table_measure measure) {
    table_odds *odds = odds_alloc(job, 1, sizeof *odds);
    if (!odds) {
        return NULL;
    }
    *odds = (table_odds){.set = set,
                         .measure = measure,
                         .first_use =
                             odds_alloc(job, set->items + set->tables + 1, sizeof *odds->first_use),
                         .use = odds_alloc(job, set->rows, sizeof *odds->use),
                         .owner = odds_alloc(job, set->rows, sizeof *odds->owner),
                         .is_due = odds_alloc(job, set->rows / WORD_BITS + 1, sizeof *odds->is_due),
                         .result_of = odds_alloc(job, set->tables, sizeof *odds->result_of),
                         .work = WORK_PER_ROW_INDEXED * (double)set->rows,
                         .block = odds_alloc(job, set->items / LANES + 1, sizeof *odds->block),
                         .era = 1,
                         .repeat = odds_alloc(job, REPEATS_KEPT, sizeof *odds->repeat)};
    if (!odds->first_use || !odds->use || !odds->owner || !odds->is_due || !odds->result_of ||
        !odds->block || !odds->repeat) {
        return NULL;
    }
    index_uses(odds);
    index_owners(odds);
    return odds;
}

static void add_scaled(lanes *restrict sum, double weight, const lanes *restrict term) {
    for (int i = 0; i < LANES; i++) {
        sum->of[i] += weight * term->of[i];
    }
}

static void unite(lanes *restrict either, const lanes *restrict other) {
    for (int i = 0; i < LANES; i++) {
        either->of[i] += other->of[i] * (1 - either->of[i]);
    }
}

static void unite_with_itself(lanes *hit) {
    for (int i = 0; i < LANES; i++) {
        hit->of[i] *= 2 - hit->of[i];
    }
}

/* g(n) = 1 - (1 - h)^n by doubling, for n from 1 up. */
static lanes in_rolls(const lanes *hit, uint64_t rolls) {
    lanes any = *hit;
    for (int bit = table_top_bit(rolls); bit-- > 0;) {
        unite_with_itself(&any);
        if (rolls >> bit & 1) {
            unite(&any, hit);
        }
    }
    return any;
}

/* The mean of g(0) to g(n - 1). Its closed form cancels where n h is small, but their sum doubles:
 * S(2m) = S(m) + m g(m) + (1 - g(m)) S(m). */
static lanes in_fewer_rolls(const lanes *hit, uint64_t rolls) {
    lanes any = *hit, sum = {{0}}, mean = {{0}};
    for (int bit = table_top_bit(rolls); bit-- > 0;) {
        double so_far = (double)(rolls >> (bit + 1));
        for (int i = 0; i < LANES; i++) {
            sum.of[i] = so_far * any.of[i] + (2 - any.of[i]) * sum.of[i];
        }
        unite_with_itself(&any);
        if (rolls >> bit & 1) {
            add_scaled(&sum, 1, &any);
            unite(&any, hit);
        }
    }
    add_scaled(&mean, 1 / (double)rolls, &sum);
    return mean;
}

static double mean_count(const table_row *row) {
    return (row->min + row->max) / 2;
}

/* Many rows call one table with the same counts, so the latest answers are remembered. */
static const lanes *repeated(table_odds *odds, const table_row *row, const lanes *once) {
    uint64_t min = (uint64_t)row->min, max = (uint64_t)row->max;
    repeat *known = &odds->repeat[(row->entry * 7 + min * 3 + max) % REPEATS_KEPT];
    if (known->sweep != odds->sweeps || known->row->entry != row->entry ||
        known->row->min != row->min || known->row->max != row->max) {
        *known = (repeat){odds->sweeps, row, in_fewer_rolls(once, max - min + 1)};
        if (min > 0) {
            lanes in_least = in_rolls(once, min);
            unite(&known->any, &in_least);
        }
        odds->work += WORK_PER_COUNT_BIT * table_top_bit(max + 1);
    }
    return &known->any;
}

static void add_row(table_odds *odds, const table_row *row, lanes *sum) {
    bool is_mean = odds->measure == TABLE_MEAN_QUANTITY;
    odds->work += WORK_PER_ROW;
    if (!row->is_table) {
        sum->of[row->entry % LANES] +=
            row->chance * (is_mean ? mean_count(row) : table_chance_not_empty(row));
        return;
    }
    const lanes *inner = &odds->result[odds->result_of[row->entry]].value;
    if (is_mean || row->max == 1) {
        add_scaled(sum, row->chance * mean_count(row), inner);
        return;
    }
    add_scaled(sum, row->chance, repeated(odds, row, inner));
}

static void make_uses_due(table_odds *odds, size_t first_entry, size_t end_entry) {
    for (size_t i = odds->first_use[first_entry]; i < odds->first_use[end_entry]; i++) {
        odds->is_due[odds->use[i] / WORD_BITS] |= UINT64_C(1) << odds->use[i] % WORD_BITS;
    }
}

/* The first row that is due, if it is before `end`; else `end` or more. None before `from` is. */
static size_t next_due(const table_odds *odds, size_t from, size_t end) {
    for (size_t word = from / WORD_BITS; word * WORD_BITS < end; word++) {
        if (odds->is_due[word]) {
            return word * WORD_BITS + (size_t)__builtin_ctzll(odds->is_due[word]);
        }
    }
    return end;
}

/* Each of these starts at the due row `*at`, and leaves it past its own rows. */
static lanes sweep_run(table_odds *odds, size_t *at, size_t end, size_t table_end) {
    lanes sum = {{0}};
    for (int n = 0; n < RUN && *at < end; n++) {
        add_row(odds, &odds->set->row[*at], &sum);
        odds->is_due[*at / WORD_BITS] &= ~(UINT64_C(1) << *at % WORD_BITS);
        *at = next_due(odds, *at, table_end);
    }
    return sum;
}

static lanes sweep_roll(table_odds *odds, size_t *at, size_t table_end) {
    size_t end = odds->set->roll[odds->owner[*at].roll].end;
    lanes sum = sweep_run(odds, at, end, table_end);
    while (*at < end) {
        lanes run = sweep_run(odds, at, end, table_end);
        add_scaled(&sum, 1, &run);
    }
    return sum;
}

static void join(table_odds *odds, lanes *all, const lanes *more) {
    odds->work += WORK_PER_ROW;
    if (odds->measure == TABLE_MEAN_QUANTITY) {
        add_scaled(all, 1, more);
    } else {
        unite(all, more);
    }
}

static lanes sweep_rolls(table_odds *odds, size_t *at, size_t end) {
    lanes all = sweep_roll(odds, at, end);
    for (int n = 1; n < RUN && *at < end; n++) {
        lanes roll = sweep_roll(odds, at, end);
        join(odds, &all, &roll);
    }
    return all;
}

static void sweep_table(table_odds *odds, size_t at, size_t end, lanes *all) {
    *all = sweep_rolls(odds, &at, end);
    while (at < end) {
        lanes run = sweep_rolls(odds, &at, end);
        join(odds, all, &run);
    }
}

/* For one more sweep, which gives each table a result at most. */
static bool make_room(table_odds *odds, odds_job *job) {
    if (odds->results > MOST_KEPT) {
        odds->results = 0;
        odds->era++;
    }
    size_t wanted = odds->results + odds->set->tables;
    if (wanted > odds->room) {
        size_t room = wanted + odds->results;
        result *grown = odds_resize(job, odds->result, room, sizeof *grown);
        if (!grown) {
            return false;
        }
        odds->result = grown;
        odds->room = room;
    }
    return true;
}

/* One sweep is linear in the rows, so it is paid for afterwards, and leaves no row due. */
static odds_status sweep(table_odds *odds, odds_job *job, size_t block) {
    const table_set *set = odds->set;
    if (!odds_spend(job, odds->work + WORK_PER_WORD * (double)set->rows / WORD_BITS)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds->work = 0;
    odds->sweeps++;
    if (!make_room(odds, job)) {
        return ODDS_NO_MEMORY;
    }
    size_t first = odds->results, end_item = (block + 1) * LANES;
    make_uses_due(odds, block * LANES, end_item < set->items ? end_item : set->items);
    for (size_t at = 0; (at = next_due(odds, at, set->rows)) < set->rows;) {
        size_t table = odds->owner[at].table;
        result *found = &odds->result[odds->results];
        found->table = table;
        sweep_table(odds, at, table_first_row(set, table + 1), &found->value);
        odds->result_of[table] = odds->results++;
        make_uses_due(odds, set->items + table, set->items + table + 1);
        odds->work += WORK_PER_TABLE;
    }
    odds->block[block] = (block_results){first, odds->results, odds->era};
    return ODDS_OK;
}

odds_status table_odds_at(table_odds *odds, odds_job *job, size_t item, size_t table, double *out) {
    assert(item < odds->set->items && table < odds->set->tables);
    const block_results *block = &odds->block[item / LANES];
    odds_status status = block->era == odds->era ? ODDS_OK : sweep(odds, job, item / LANES);
    if (status != ODDS_OK) {
        return status;
    }
    size_t low = block->first, high = block->end;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (odds->result[middle].table < table) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool is_reached = low < block->end && odds->result[low].table == table;
    *out = is_reached ? odds->result[low].value.of[item % LANES] : 0;
    *out = odds->measure == TABLE_CHANCE_OF_ANY ? fmin(*out, 1) : *out;
    return ODDS_OK;
}

/* From the top down, each table hands the mean number of its rolls on to its entries. */
odds_status table_yields(odds_job *job, const table_set *set, double *yield) {
    if (!odds_spend(job, WORK_PER_ROW * (double)set->rows)) {
        return ODDS_TOO_MUCH_WORK;
    }
    odds_sum *mean = odds_alloc(job, set->items + set->tables, sizeof *mean);
    if (!mean) {
        return ODDS_NO_MEMORY;
    }
    mean[set->items + set->tables - 1].rounded = 1;
    for (size_t table = set->tables; table-- > 0;) {
        double times = odds_sum_value(mean[set->items + table]);
        for (size_t r = table_first_row(set, table); r < table_first_row(set, table + 1); r++) {
            const table_row *row = &set->row[r];
            if (table_row_can_give(row)) {
                odds_sum_add(&mean[table_entry_index(set, row)],
                             times * row->chance * mean_count(row));
            }
        }
    }
    for (size_t item = 0; item < set->items; item++) {
        yield[item] = odds_sum_value(mean[item]);
    }
    odds_free(job, mean);
    return ODDS_OK;
}
