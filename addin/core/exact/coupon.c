/* By inclusion and exclusion (von Schelling, 1954), with whole weights w and a total T, the mean is
 *
 *     T * sum over non-empty subsets of -(-1)^size / (the subset's weight).
 *
 * Subsets of one weight s are taken together: their signs add up to the coefficient of x^s in the
 * product of (1 - x^w) over the rows. */
#include "core/exact/fraction.h"
#include "core/exact/ratio.h"
#include "core/numeric/compare.h"

#include <stdlib.h>
#include <string.h>

/* So many different denominators make an answer several times longer than a cell's text. */
enum { MAX_TERMS = 1 << 17 };

/* The subsets of this many rows are fewer than the sums that they might have. */
enum { FEW_ROWS = 10 };

static const double WORK_PER_ROW_SORTED = 200;
static const double WORK_PER_BRACKET = 150; /* beyond its arithmetic: it is seldom in the cache */

/* Rows of one rate. */
typedef struct {
    ratio rate;
    big weight;
    size_t rows;
} kind;

typedef struct {
    kind *kinds;
    size_t count, rows;
    big weight;  /* of all rows */
    ratio scale; /* from a rate to its weight */
} table;

static void *make_items(big_context *c, size_t count, size_t size) {
    void *items = big_ok(c) ? odds_alloc(c->job, count, size) : NULL;
    if (!items) {
        big_fail(c, ODDS_NO_MEMORY);
    }
    return items;
}

static void read_kinds(big_context *c, const double *rates, table *t) {
    if (!odds_spend(c->job, WORK_PER_ROW_SORTED * (double)t->rows)) {
        big_fail(c, ODDS_TOO_MUCH_WORK);
    }
    double *sorted = make_items(c, t->rows, sizeof *sorted);
    t->kinds = make_items(c, t->rows, sizeof *t->kinds);
    if (!sorted || !t->kinds) {
        return;
    }
    memcpy(sorted, rates, t->rows * sizeof *sorted);
    qsort(sorted, t->rows, sizeof *sorted, odds_by_size);
    for (size_t row = 0; row < t->rows && big_ok(c); row++) {
        if (row == 0 || sorted[row] != sorted[row - 1]) {
            ratio_set_simplest(c, &t->kinds[t->count++].rate, sorted[row]);
        }
        t->kinds[t->count - 1].rows++;
    }
}

/* The least scale that makes every rate whole: the bottoms' lcm over the tops' gcd. */
static void find_scale(big_context *c, table *t) {
    big multiple = {0}, divisor = {0}, common = {0};
    big_set(c, &multiple, BIG(1));
    for (size_t i = 0; i < t->count && big_ok(c); i++) {
        const ratio *rate = &t->kinds[i].rate;
        big_gcd(c, &common, multiple, rate->bottom);
        big_divide(c, &multiple, common);
        big_multiply(c, &multiple, rate->bottom);
        ratio_limit_bottom(c, multiple);
        big_gcd(c, &common, divisor, rate->top);
        big_swap(&divisor, &common);
    }
    ratio_set(c, &t->scale, multiple, divisor);
}

static void find_weights(big_context *c, table *t) {
    big part = {0};
    for (size_t i = 0; i < t->count && big_ok(c); i++) {
        kind *k = &t->kinds[i];
        ratio_multiply(c, &k->rate, &t->scale);
        k->weight = k->rate.top;
        big_set(c, &part, k->weight);
        big_multiply(c, &part, BIG(k->rows));
        big_add(c, &t->weight, part);
    }
}

/* The whole parts of the terms are long and their denominators short, so they are kept apart. */
typedef struct {
    big whole, quotient, left;
    ratio rest, term;
} series;

/* Subtracts coefficient / weight. */
static void take_term(big_context *c, series *sum, big coefficient, big weight) {
    big_set(c, &sum->left, big_negated(coefficient));
    big_divide_leaving(c, &sum->left, weight, &sum->quotient);
    big_add(c, &sum->whole, sum->quotient);
    if (sum->left.length > 0) {
        ratio_set(c, &sum->term, sum->left, weight);
        ratio_add(c, &sum->rest, &sum->term);
        ratio_limit_bottom(c, sum->rest.bottom);
    }
}

/* Many rows, with a small sum. The product's logarithmic derivative gives its coefficients p:
 *
 *     s p(s) = - sum over kinds of rows * w * (p(s - w) + p(s - 2w) + ...),
 *
 * so the work goes by kinds rather than rows. A kind keeps that bracket for each s modulo w. */
static void sum_by_recurrence(big_context *c, const table *t, series *sum) {
    size_t weight = t->weight.limb[0];
    if (!odds_spend(c->job, WORK_PER_BRACKET * (double)weight * (double)t->count)) {
        big_fail(c, ODDS_TOO_MUCH_WORK);
    }
    big *brackets = make_items(c, weight, sizeof *brackets), coefficient = {0}, part = {0};
    big_set(c, &coefficient, BIG(1));
    for (size_t s = 1; s <= weight && brackets && big_ok(c); s++) {
        big *own = brackets;
        for (const kind *k = t->kinds; k < t->kinds + t->count; own += k++->weight.limb[0]) {
            big_add(c, &own[(s - 1) % k->weight.limb[0]], coefficient);
        }
        big_set(c, &coefficient, BIG(0));
        own = brackets;
        for (const kind *k = t->kinds; k < t->kinds + t->count; own += k++->weight.limb[0]) {
            big_set(c, &part, own[s % k->weight.limb[0]]);
            big_multiply(c, &part, BIG(k->rows * k->weight.limb[0]));
            big_add(c, &coefficient, big_negated(part));
        }
        big_divide(c, &coefficient, BIG(s));
        take_term(c, sum, coefficient, BIG(s));
    }
}

typedef struct {
    big power, coefficient;
} term;

/* Terms by rising power. Those past `count` keep their memory for the next use. */
typedef struct {
    term *terms;
    size_t count, room;
} polynomial;

static bool make_room(big_context *c, polynomial *p, size_t count) {
    if (big_ok(c) && count > p->room) {
        term *terms = odds_resize(c->job, p->terms, count, sizeof *terms);
        if (!terms) {
            big_fail(c, ODDS_NO_MEMORY);
            return false;
        }
        *p = (polynomial){terms, p->count, count};
    }
    return big_ok(c) && p->terms;
}

/* out = in * (1 - x^weight): a merge of `in` with itself, raised and negated. */
static void take_row(big_context *c, const polynomial *in, big weight, polynomial *out,
                     big *raised) {
    if (!make_room(c, out, 2 * in->count)) {
        return;
    }
    const term *plain = in->terms, *moved = in->terms, *end = in->terms + in->count;
    for (out->count = 0; moved < end && big_ok(c);) {
        big_set(c, raised, moved->power);
        big_add(c, raised, weight);
        int order = plain < end ? big_compare(plain->power, *raised) : 1;
        term *next = &out->terms[out->count];
        big_set(c, &next->power, order <= 0 ? plain->power : *raised);
        big_set(c, &next->coefficient, order <= 0 ? plain++->coefficient : (big){0});
        if (order >= 0) {
            big_add(c, &next->coefficient, big_negated(moved++->coefficient));
        }
        out->count += next->coefficient.length > 0;
    }
    if (out->count > MAX_TERMS) {
        big_fail(c, ODDS_OUT_OF_RANGE);
    }
}

/* Weights of any size: the product is multiplied out, with only the terms that occur. */
static void sum_by_expansion(big_context *c, const table *t, series *sum) {
    polynomial product = {.count = 1}, next = {0};
    big raised = {0};
    if (!make_room(c, &product, 1)) {
        return;
    }
    big_set(c, &product.terms[0].coefficient, BIG(1));
    for (const kind *k = t->kinds; k < t->kinds + t->count; k++) {
        for (size_t row = 0; row < k->rows && big_ok(c); row++) {
            take_row(c, &product, k->weight, &next, &raised);
            polynomial was = product;
            product = next;
            next = was;
        }
    }
    for (size_t i = 1; i < product.count && big_ok(c); i++) {
        take_term(c, sum, product.terms[i].coefficient, product.terms[i].power);
    }
}

odds_status fraction_of_coupon(odds_job *job, const double *rates, size_t rows, double total,
                               const char **text) {
    for (size_t row = 0; row < rows; row++) {
        if (rates[row] == 0) {
            return ODDS_NEVER;
        }
    }
    big_context c = {.job = job};
    table t = {.rows = rows};
    read_kinds(&c, rates, &t);
    find_scale(&c, &t);
    find_weights(&c, &t);
    series sum = {0};
    ratio_set(&c, &sum.rest, BIG(0), BIG(1));
    if (!big_ok(&c)) {
        return c.status;
    }
    bool is_dense = rows > FEW_ROWS && t.weight.length == 1 && t.weight.limb[0] <= MAX_TERMS;
    (is_dense ? sum_by_recurrence : sum_by_expansion)(&c, &t, &sum);
    ratio_set(&c, &sum.term, sum.whole, BIG(1));
    ratio_add(&c, &sum.rest, &sum.term);

    ratio total_weight = {0};
    if (total == 0) {
        ratio_set(&c, &total_weight, t.weight, BIG(1));
    } else {
        ratio_set_simplest(&c, &total_weight, total);
        ratio_multiply(&c, &total_weight, &t.scale);
    }
    ratio_multiply(&c, &sum.rest, &total_weight);
    return ratio_write(&c, &sum.rest, text);
}
