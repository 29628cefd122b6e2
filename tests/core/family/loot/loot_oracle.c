#include "core/family/loot/loot_oracle.h"

#include <math.h>
#include <mpfr.h>
#include <stdlib.h>

enum { BITS = 192, POWERS = 54 };

/* A state's digits, in a mixed base, are the copies that the rows lack. So every move is downward,
 * and only the lower triangle of a table is used. */
typedef struct {
    mpfr_t at[LOOT_ORACLE_STATES][LOOT_ORACLE_STATES];
} moves;

struct loot_oracle {
    loot_set set;
    size_t states;
    moves *power[POWERS]; /* entry k is for 2^k tries, and is made when needed */
};

static moves *new_moves(size_t states, int stay) {
    moves *m = malloc(sizeof *m);
    if (!m) {
        abort();
    }
    for (size_t from = 0; from < states; from++) {
        for (size_t to = 0; to <= from; to++) {
            mpfr_init2(m->at[from][to], BITS);
            mpfr_set_si(m->at[from][to], to == from ? stay : 0, MPFR_RNDN);
        }
    }
    return m;
}

static void free_moves(moves *m, size_t states) {
    for (size_t from = 0; m && from < states; from++) {
        for (size_t to = 0; to <= from; to++) {
            mpfr_clear(m->at[from][to]);
        }
    }
    free(m);
}

static moves *product(const moves *first, const moves *then, size_t states) {
    moves *m = new_moves(states, 0);
    for (size_t from = 0; from < states; from++) {
        for (size_t via = 0; via <= from; via++) {
            for (size_t to = 0; to <= via && !mpfr_zero_p(first->at[from][via]); to++) {
                if (!mpfr_zero_p(then->at[via][to])) {
                    mpfr_fma(m->at[from][to], first->at[from][via], then->at[via][to],
                             m->at[from][to], MPFR_RNDN);
                }
            }
        }
    }
    return m;
}

static void follow_with(moves **so_far, const moves *then, size_t states) {
    moves *both = product(*so_far, then, states);
    free_moves(*so_far, states);
    *so_far = both;
}

/* What one copy of `row` is worth in a state's number. */
static size_t digit_of(const loot_set *set, size_t row) {
    size_t digit = 1;
    for (size_t i = 0; i < row; i++) {
        digit *= (size_t)set->row[i].missing + 1;
    }
    return digit;
}

static bool lacks(const loot_set *set, size_t state, size_t row) {
    return state / digit_of(set, row) % ((size_t)set->row[row].missing + 1) > 0;
}

static bool is_done(const loot_set *set, size_t state) {
    size_t finished = 0;
    for (size_t i = 0; i < set->rows; i++) {
        finished += set->row[i].missing > 0 && !lacks(set, state, i);
    }
    return finished >= set->rows_to_finish;
}

/* One roll of a group or, for group 0, of the row `lone`. Chances count in proportion. */
static void follow_with_roll(moves **so_far, const loot_oracle *oracle, size_t group, size_t lone) {
    const loot_set *set = &oracle->set;
    moves *m = new_moves(oracle->states, 0);
    mpfr_t whole;
    mpfr_init2(whole, BITS);
    for (size_t from = 0; from < oracle->states; from++) {
        mpfr_set_d(whole, group ? set->nothing[group - 1] : set->row[lone].miss, MPFR_RNDN);
        mpfr_set(m->at[from][from], whole, MPFR_RNDN);
        for (size_t i = 0; i < set->rows; i++) {
            if (group ? set->row[i].group == group : i == lone) {
                size_t to = lacks(set, from, i) ? from - digit_of(set, i) : from;
                mpfr_add_d(m->at[from][to], m->at[from][to], set->row[i].chance, MPFR_RNDN);
                mpfr_add_d(whole, whole, set->row[i].chance, MPFR_RNDN);
            }
        }
        for (size_t to = 0; to <= from; to++) {
            mpfr_div(m->at[from][to], m->at[from][to], whole, MPFR_RNDN);
        }
    }
    follow_with(so_far, m, oracle->states);
    free_moves(m, oracle->states);
    mpfr_clear(whole);
}

loot_oracle *loot_oracle_new(const loot_set *set) {
    loot_oracle *oracle = calloc(1, sizeof *oracle);
    size_t states = digit_of(set, set->rows);
    if (!oracle || states > LOOT_ORACLE_STATES) {
        abort();
    }
    *oracle = (loot_oracle){.set = *set, .states = states};
    moves *roll = new_moves(states, 1);
    for (size_t group = 1; group <= set->groups; group++) {
        follow_with_roll(&roll, oracle, group, 0);
    }
    for (size_t i = 0; i < set->rows; i++) {
        if (!set->row[i].group) {
            follow_with_roll(&roll, oracle, 0, i);
        }
    }
    oracle->power[0] = new_moves(states, 1);
    for (uint64_t rolls = (uint64_t)set->rolls; rolls > 0; rolls /= 2) {
        if (rolls % 2) {
            follow_with(&oracle->power[0], roll, states);
        }
        follow_with(&roll, roll, states);
    }
    free_moves(roll, states);
    return oracle;
}

void loot_oracle_free(loot_oracle *oracle) {
    for (int k = 0; k < POWERS; k++) {
        free_moves(oracle->power[k], oracle->states);
    }
    free(oracle);
}

/* With ' the state after a try, E T = 1 + sum P E T' and E T^2 = 2 E T - 1 + sum P E T'^2. */
odds_moments loot_oracle_moments(loot_oracle *oracle) {
    const moves *one_try = oracle->power[0];
    mpfr_t mean[LOOT_ORACLE_STATES], square[LOOT_ORACLE_STATES], leaves;
    mpfr_init2(leaves, BITS);
    odds_moments exact = {0, 0};
    for (size_t from = 0; from < oracle->states; from++) {
        bool done = is_done(&oracle->set, from);
        mpfr_inits2(BITS, mean[from], square[from], NULL);
        mpfr_set_si(mean[from], done ? 0 : 1, MPFR_RNDN);
        mpfr_set_si(square[from], done ? 0 : -1, MPFR_RNDN);
        mpfr_set_si(leaves, done ? 1 : 0, MPFR_RNDN);
        for (size_t to = 0; to < from && !done; to++) {
            mpfr_add(leaves, leaves, one_try->at[from][to], MPFR_RNDN);
            mpfr_fma(mean[from], one_try->at[from][to], mean[to], mean[from], MPFR_RNDN);
            mpfr_fma(square[from], one_try->at[from][to], square[to], square[from], MPFR_RNDN);
        }
        mpfr_div(mean[from], mean[from], leaves, MPFR_RNDN);
        mpfr_add(square[from], square[from], mean[from], MPFR_RNDN);
        mpfr_add(square[from], square[from], mean[from], MPFR_RNDN);
        mpfr_div(square[from], square[from], leaves, MPFR_RNDN);
        mpfr_fms(leaves, mean[from], mean[from], square[from], MPFR_RNDN);
        exact = (odds_moments){mpfr_get_d(mean[from], MPFR_RNDN),
                               sqrt(fabs(mpfr_get_d(leaves, MPFR_RNDN)))};
    }
    for (size_t state = 0; state < oracle->states; state++) {
        mpfr_clears(mean[state], square[state], NULL);
    }
    mpfr_clear(leaves);
    return exact;
}

odds_tails loot_oracle_tails(loot_oracle *oracle, double tries) {
    size_t states = oracle->states, start = states - 1;
    moves *walk = new_moves(states, 0);
    mpfr_set_si(walk->at[start][start], 1, MPFR_RNDN);
    for (int k = 0; k < POWERS && (uint64_t)tries >> k; k++) {
        if (!oracle->power[k]) {
            oracle->power[k] = product(oracle->power[k - 1], oracle->power[k - 1], states);
        }
        if ((uint64_t)tries >> k & 1) {
            follow_with(&walk, oracle->power[k], states);
        }
    }
    odds_tails tails = {0, 0};
    for (size_t state = 0; state < states; state++) {
        *(is_done(&oracle->set, state) ? &tails.done : &tails.pending) +=
            mpfr_get_d(walk->at[start][state], MPFR_RNDN);
    }
    free_moves(walk, states);
    return tails;
}
