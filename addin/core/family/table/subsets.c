/* A player who may lack fewer than r of the items is still waiting after n tries with chance
 *
 *     the sum over sets S of s >= r items of (-1)^(s - r) C(s - 1, r - 1) miss(S)^n
 *
 * (Feller, volume 1, IV.5), where miss(S) is the chance that a try gives none of S. That comes from
 * one pass over the tables, and depends only on how many items of each kind S has. */
#include "core/family/table/subsets.h"

#include <math.h>

static const double WORK_PER_TERM = 80, WORK_PER_ROW = 35;

/* A row's chance, made to sum to 1 with the rest of its roll to all the digits. */
typedef struct {
    const table_row *row;
    size_t kind; /* of its item */
    odds_dd chance;
} fine_row;

typedef struct {
    size_t table, end; /* of its rows, which start where those of the roll before end */
    odds_dd nothing;
    bool is_for_each; /* each item of its kind has such a roll to itself */
} fine_roll;

/* The tables without the rows of items that another stands for. */
typedef struct {
    const table_set *set;
    const table_kinds *kinds;
    fine_row *row;
    fine_roll *roll;
    size_t rows, rolls;
    double boths; /* in one pass */

    odds_trial *of_table;
    int64_t count[TABLE_MAX_KINDS]; /* in the present set */
} sieve;

static const odds_trial NEVER = {{0, 0}, {1, 0}};

double table_count_subsets(const table_kinds *kinds) {
    double subsets = 1;
    for (const table_kind *kind = kinds->kind; kind < kinds->kind + kinds->count; kind++) {
        subsets *= kind->is_alike || kind->size == 1 ? (double)kind->size + 1 : INFINITY;
    }
    return subsets;
}

static void refine_roll(sieve *s, size_t table, const table_roll *roll) {
    const table_row *rows = s->set->row;
    odds_dd whole = dd_of(roll->nothing);
    for (size_t r = roll->first; r < roll->end; r++) {
        whole = dd_add_double(whole, rows[r].chance);
    }
    size_t first = s->rows;
    for (size_t r = roll->first; r < roll->end; r++) {
        size_t kind = rows[r].is_table ? 0 : s->kinds->kind_of[rows[r].entry];
        if (kind != TABLE_NO_KIND) {
            s->row[s->rows++] = (fine_row){&rows[r], kind, dd_div(dd_of(rows[r].chance), whole)};
            s->boths += rows[r].max > 1 ? 6 * log2(rows[r].max + 1) : 0;
        }
    }
    if (s->rows > first) {
        bool is_for_each = roll->end - roll->first == 1 && !rows[roll->first].is_table;
        s->roll[s->rolls++] =
            (fine_roll){table, s->rows, dd_div(dd_of(roll->nothing), whole), is_for_each};
        s->boths +=
            1 + (is_for_each ? 2 * log2((double)s->kinds->kind[s->row[first].kind].size) : 0);
    }
}

static void add_scaled(odds_trial *sum, odds_dd weight, odds_trial part) {
    sum->hit = dd_add_quickly(sum->hit, dd_mul(weight, part.hit));
    sum->miss = dd_add_quickly(sum->miss, dd_mul(weight, part.miss));
}

/* One roll of `a` in `share_a` cases out of `share_a + share_b`, and else of `b`. */
static odds_trial either(double share_a, odds_trial a, double share_b, odds_trial b) {
    odds_trial sum = {dd_of(0), dd_of(0)};
    add_scaled(&sum, dd_div_double(dd_of(share_a), share_a + share_b), a);
    add_scaled(&sum, dd_div_double(dd_of(share_b), share_a + share_b), b);
    return sum;
}

/* From `min` to `max` rolls. A(n), the mean of 0 to n - 1 rolls, doubles as in fold.c. */
static odds_trial repeated(odds_trial once, const table_row *row) {
    if (row->min == row->max) {
        return row->min == 1 ? once : odds_trial_times(once, row->min);
    }
    uint64_t counts = (uint64_t)(row->max - row->min) + 1;
    odds_trial mean = NEVER, power = once;
    for (int bit = table_top_bit(counts); bit-- > 0;) {
        mean = either(1, mean, 1, odds_trial_both(mean, power));
        power = odds_trial_both(power, power);
        if (counts >> bit & 1) {
            mean = either((double)((counts >> bit) - 1), mean, 1, power);
            power = odds_trial_both(power, once);
        }
    }
    return odds_trial_both(mean, odds_trial_times(once, row->min));
}

static odds_trial try_roll(const sieve *s, const fine_roll *roll, size_t first) {
    if (roll->is_for_each) {
        const fine_row *row = &s->row[first];
        return odds_trial_times((odds_trial){row->chance, roll->nothing},
                                (double)s->count[row->kind]);
    }
    odds_trial sum = {dd_of(0), roll->nothing};
    for (const fine_row *row = s->row + first; row < s->row + roll->end; row++) {
        if (row->row->is_table) {
            add_scaled(&sum, row->chance, repeated(s->of_table[row->row->entry], row->row));
        } else {
            double in = (double)s->count[row->kind], size = (double)s->kinds->kind[row->kind].size;
            add_scaled(&sum, row->chance, (odds_trial){dd_of(in), dd_of(size - in)});
        }
    }
    return sum;
}

static odds_trial try_once(sieve *s) {
    for (size_t i = 0; i < s->rolls; i++) {
        const fine_roll *roll = &s->roll[i];
        odds_trial one = try_roll(s, roll, i > 0 ? roll[-1].end : 0);
        bool is_first = i == 0 || roll[-1].table != roll->table;
        s->of_table[roll->table] = is_first ? one : odds_trial_both(s->of_table[roll->table], one);
    }
    return s->of_table[s->set->tables - 1];
}

/* The most different items that one try can give, or more. */
static double most_in_a_try(const table_set *set, double *of_table) {
    for (size_t table = 0; table < set->tables; table++) {
        for (size_t i = set->first_roll[table]; i < set->first_roll[table + 1]; i++) {
            double most = 0;
            for (size_t r = set->roll[i].first; r < set->roll[i].end; r++) {
                const table_row *row = &set->row[r];
                most = fmax(most, row->is_table ? row->max * of_table[row->entry] : 1);
            }
            of_table[table] = fmin(of_table[table] + most, (double)set->items);
        }
    }
    return of_table[set->tables - 1];
}

/* Steps to the next set as an odometer does. `ways[k]` is the product of C(size, count) over the
 * kinds up to k. False after the last. */
static bool next_subset(sieve *s, odds_dd *ways, size_t *items) {
    size_t k = s->kinds->count;
    while (k > 0 && s->count[k - 1] == s->kinds->kind[k - 1].size) {
        *items -= (size_t)s->count[--k];
        s->count[k] = 0;
    }
    if (k-- == 0) {
        return false;
    }
    ways[k] = dd_mul_double(ways[k], (double)(s->kinds->kind[k].size - s->count[k]));
    ways[k] = dd_div_double(ways[k], (double)++s->count[k]);
    for (size_t later = k + 1; later < s->kinds->count; later++) {
        ways[later] = ways[k];
    }
    ++*items;
    return true;
}

static size_t list_terms(sieve *s, size_t all, odds_dd *sign_and_share, odds_term *term) {
    size_t r = all - s->kinds->to_finish + 1, terms = 0, items = 0;
    sign_and_share[r] = dd_of(1);
    for (size_t n = r; n < all; n++) {
        sign_and_share[n + 1] =
            dd_div_double(dd_mul_double(sign_and_share[n], -(double)n), (double)(n + 1 - r));
    }
    odds_dd ways[TABLE_MAX_KINDS];
    for (size_t k = 0; k < TABLE_MAX_KINDS; k++) {
        ways[k] = dd_of(1);
    }
    while (next_subset(s, ways, &items)) {
        if (items >= r) {
            term[terms++] =
                (odds_term){dd_mul(ways[s->kinds->count - 1], sign_and_share[items]), try_once(s)};
        }
    }
    return terms;
}

odds_status table_list_subsets(odds_job *job, const table_set *set, const table_kinds *kinds,
                               odds_signed_sum *out, double *least) {
    size_t subsets = (size_t)table_count_subsets(kinds), all = 0;
    for (size_t k = 0; k < kinds->count; k++) {
        all += (size_t)kinds->kind[k].size;
    }
    odds_term *term = odds_alloc(job, subsets, sizeof *term);
    odds_mark scratch = odds_take_mark(job);
    sieve s = {.set = set,
               .kinds = kinds,
               .row = odds_alloc(job, set->rows, sizeof *s.row),
               .roll = odds_alloc(job, set->rolls, sizeof *s.roll),
               .of_table = odds_alloc(job, set->tables, sizeof *s.of_table)};
    odds_dd *by_size = odds_alloc(job, all + 1, sizeof *by_size);
    double *most = odds_alloc(job, set->tables, sizeof *most);
    if (!term || !s.row || !s.roll || !s.of_table || !by_size || !most) {
        return ODDS_NO_MEMORY;
    }
    for (size_t table = 0; table < set->tables; table++) {
        for (size_t i = set->first_roll[table]; i < set->first_roll[table + 1]; i++) {
            refine_roll(&s, table, &set->roll[i]);
        }
    }
    double pass = WORK_PER_ROW * (double)s.rows + ODDS_WORK_PER_BOTH * s.boths;
    if (!odds_spend(job, (double)subsets * (WORK_PER_TERM + pass))) {
        return ODDS_TOO_MUCH_WORK;
    }
    out->term = term;
    out->terms = list_terms(&s, all, by_size, term);
    out->roundings = 4 + sqrt((double)(s.rows + 4 * all) + s.boths);
    *least = ceil((double)kinds->to_finish / most_in_a_try(set, most));
    odds_release(job, scratch);
    return ODDS_OK;
}
