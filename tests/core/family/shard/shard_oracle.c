#include "core/family/shard/shard_oracle.h"

#include <math.h>
#include <mpfr.h>
#include <stdlib.h>

enum { MOST_KINDS = 16, BITS = 1400 };

/* A state's number is its tokens, plus `stride` for each row found of each kind. */
typedef struct {
    shard_row row[MOST_KINDS];
    size_t rows[MOST_KINDS], stride[MOST_KINDS];
    size_t kinds, purses, states;
    long double whole;
    const shard_rules *rules;
} chain;

static bool are_alike(shard_row a, shard_row b) {
    return a.chance == b.chance && a.refund == b.refund && a.price == b.price && a.owned == b.owned;
}

static chain chain_of(const shard_rules *rules) {
    chain c = {.rules = rules, .whole = rules->nothing};
    for (size_t i = 0; i < rules->rows; i++) {
        c.kinds += i == 0 || !are_alike(rules->row[i - 1], rules->row[i]);
        c.row[c.kinds - 1] = rules->row[i];
        c.rows[c.kinds - 1]++;
        c.whole += rules->row[i].chance;
        c.purses += rules->row[i].owned ? 0 : (size_t)rules->row[i].price;
    }
    c.states = c.purses;
    for (size_t k = 0; k < c.kinds; k++) {
        c.stride[k] = c.states;
        c.states *= c.row[k].owned || c.row[k].chance == 0 ? 1 : c.rows[k] + 1;
    }
    return c;
}

static size_t rows_owned(const chain *c, size_t state, size_t k) {
    if (c->row[k].owned || c->row[k].chance == 0) {
        return c->row[k].owned ? c->rows[k] : 0;
    }
    return state / c->stride[k] % (c->rows[k] + 1);
}

/* Done is the state `states`. */
typedef struct {
    long double chance;
    size_t to;
} move;

/* Returns the number of moves: none from a state that is already done. */
static size_t list_moves(const chain *c, size_t state, move *moves) {
    size_t owned[MOST_KINDS], count = 0;
    double lack = -(double)(state % c->purses);
    for (size_t k = 0; k < c->kinds; k++) {
        owned[k] = rows_owned(c, state, k);
        lack += c->row[k].price * (double)(c->rows[k] - owned[k]);
    }
    for (size_t i = 0; i <= 2 * c->kinds && lack > 0; i++) {
        size_t k = i / 2, to = state;
        double tokens = c->rules->income, saved = 0;
        long double chance = c->rules->nothing;
        if (k < c->kinds && i % 2) {
            chance = (long double)c->row[k].chance * (long double)owned[k];
            tokens += c->row[k].refund;
        } else if (k < c->kinds) {
            chance = (long double)c->row[k].chance * (long double)(c->rows[k] - owned[k]);
            saved = c->row[k].price;
            to += c->stride[k];
        }
        if (chance > 0) {
            to = tokens + saved >= lack ? c->states : to + (size_t)tokens;
            moves[count++] = (move){chance / c->whole, to};
        }
    }
    return count;
}

typedef struct {
    long double mean, square;
    double least, worst;
} outlook;

/* E T = 1 + E T' and E T^2 = 2 E T - 1 + E T'^2, where ' is the state after a try. */
static outlook outlook_from(size_t state, const move *moves, size_t count, const outlook *later) {
    outlook o = {.mean = 1, .square = -1, .least = INFINITY};
    long double leave = 0;
    for (const move *m = moves; m < moves + count; m++) {
        if (m->to == state) {
            o.worst = INFINITY;
            continue;
        }
        leave += m->chance;
        o.mean += m->chance * later[m->to].mean;
        o.square += m->chance * later[m->to].square;
        o.least = fmin(o.least, later[m->to].least + 1);
        o.worst = fmax(o.worst, later[m->to].worst + 1);
    }
    o.mean /= leave;
    o.square = (o.square + 2 * o.mean) / leave;
    return o;
}

shard_chain_facts shard_chain_solve(const shard_rules *rules) {
    chain c = chain_of(rules);
    outlook *from = calloc(c.states + 1, sizeof *from);
    for (size_t state = c.states; state-- > 0;) {
        move moves[2 * MOST_KINDS + 1];
        size_t count = list_moves(&c, state, moves);
        from[state] = count > 0 ? outlook_from(state, moves, count, from) : from[state];
    }
    outlook start = from[(size_t)rules->held];
    free(from);
    double sd = (double)sqrtl(fabsl(start.square - start.mean * start.mean));
    return (shard_chain_facts){{(double)start.mean, sd}, start.least, start.worst};
}

odds_tails shard_chain_tails(const shard_rules *rules, int tries) {
    chain c = chain_of(rules);
    long double *mass = calloc(c.states + 1, sizeof *mass), pending = 0;
    mass[(size_t)rules->held] = 1;
    for (int step = 0; step < tries; step++) {
        for (size_t state = c.states; state-- > 0;) {
            move moves[2 * MOST_KINDS + 1];
            long double here = mass[state];
            size_t count = here > 0 ? list_moves(&c, state, moves) : 0;
            mass[state] = 0;
            for (const move *m = moves; m < moves + count; m++) {
                mass[m->to] += here * m->chance;
            }
        }
    }
    for (size_t state = 0; state < c.states; state++) {
        pending += mass[state];
    }
    odds_tails tails = {(double)mass[c.states], (double)pending};
    free(mass);
    return tails;
}

typedef struct {
    const shard_rules *rules;
    mpfr_t whole, pending;
} multinomial;

/* Gives row `i` each number of copies that leaves the player short. `ways` is the chance of the
 * copies so far, and each of the tries `left` over falls in `rest`. A row without a refund is found
 * in all those ways that let it share the rest, less those that do not. */
static void add_ways(multinomial *m, size_t i, double lack, mpfr_t ways, mpfr_t left, mpfr_t rest) {
    if (lack <= 0 || mpfr_zero_p(ways)) {
        return;
    }
    mpfr_t more_ways, fewer_left, more_rest;
    mpfr_inits2(BITS, more_ways, fewer_left, more_rest, NULL);
    mpfr_set(more_ways, ways, MPFR_RNDN);
    mpfr_set(fewer_left, left, MPFR_RNDN);
    if (i == m->rules->rows) {
        mpfr_div(more_rest, rest, m->whole, MPFR_RNDN);
        mpfr_pow(more_rest, more_rest, left, MPFR_RNDN);
        mpfr_fma(m->pending, ways, more_rest, m->pending, MPFR_RNDN);
    } else {
        shard_row row = m->rules->row[i];
        add_ways(m, i + 1, lack, ways, left, rest);
        lack -= row.owned ? row.refund : row.price;
        if (row.refund == 0) {
            mpfr_add_d(more_rest, rest, row.chance, MPFR_RNDN);
            add_ways(m, i + 1, lack, ways, left, more_rest);
            mpfr_neg(more_ways, ways, MPFR_RNDN);
            add_ways(m, i + 1, lack, more_ways, left, rest);
        }
        for (int copies = 1; row.refund > 0 && lack > (copies - 1) * row.refund; copies++) {
            mpfr_mul(more_ways, more_ways, fewer_left, MPFR_RNDN);
            mpfr_mul_d(more_ways, more_ways, row.chance, MPFR_RNDN);
            mpfr_div(more_ways, more_ways, m->whole, MPFR_RNDN);
            mpfr_div_si(more_ways, more_ways, copies, MPFR_RNDN);
            mpfr_sub_si(fewer_left, fewer_left, 1, MPFR_RNDN);
            add_ways(m, i + 1, lack - (copies - 1) * row.refund, more_ways, fewer_left, rest);
        }
    }
    mpfr_clears(more_ways, fewer_left, more_rest, NULL);
}

odds_tails shard_sum_tails(const shard_rules *rules, double tries) {
    multinomial m = {.rules = rules};
    mpfr_t ways, left, rest;
    mpfr_inits2(BITS, m.whole, m.pending, ways, left, rest, NULL);
    mpfr_set_d(m.whole, rules->nothing, MPFR_RNDN);
    mpfr_set_d(rest, rules->nothing, MPFR_RNDN);
    mpfr_set_d(left, tries, MPFR_RNDN);
    mpfr_set_si(ways, 1, MPFR_RNDN);
    mpfr_set_zero(m.pending, 1);
    double lack = -rules->held - rules->income * tries;
    for (size_t i = 0; i < rules->rows; i++) {
        mpfr_add_d(m.whole, m.whole, rules->row[i].chance, MPFR_RNDN);
        lack += rules->row[i].owned ? 0 : rules->row[i].price;
    }
    add_ways(&m, 0, lack, ways, left, rest);
    mpfr_ui_sub(rest, 1, m.pending, MPFR_RNDN);
    odds_tails tails = {mpfr_get_d(rest, MPFR_RNDN), mpfr_get_d(m.pending, MPFR_RNDN)};
    mpfr_clears(m.whole, m.pending, ways, left, rest, NULL);
    return tails;
}
