#include "core/family/coupon/coupon_oracle.h"

#include <math.h>
#include <mpfr.h>
#include <stdlib.h>

#define NEAR MPFR_RNDN

static void *zeroed(size_t count, size_t size) {
    void *items = calloc(count + 1, size);
    if (!items) {
        abort();
    }
    return items;
}

static mpfr_t *new_numbers(size_t count, mpfr_prec_t bits) {
    mpfr_t *numbers = zeroed(count, sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        mpfr_init2(numbers[i], bits);
        mpfr_set_zero(numbers[i], 1);
    }
    return numbers;
}

static void free_numbers(mpfr_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        mpfr_clear(numbers[i]);
    }
    free(numbers);
}

/* The rows' chances in proportion, and then that of nothing. */
static mpfr_t *new_chances(const coupon_set *set, mpfr_prec_t bits) {
    mpfr_t *chance = new_numbers(set->rows + 1, bits), total;
    mpfr_init2(total, bits);
    mpfr_set_zero(total, 1);
    for (size_t i = 0; i <= set->rows; i++) {
        mpfr_set_d(chance[i], i < set->rows ? set->chance[i] : set->nothing, NEAR);
        mpfr_add(total, total, chance[i], NEAR);
    }
    for (size_t i = 0; i <= set->rows; i++) {
        mpfr_div(chance[i], chance[i], total, NEAR);
    }
    mpfr_clear(total);
    return chance;
}

static odds_tails tails_from_pending(mpfr_t pending) {
    odds_tails tails = {.pending = fabs(mpfr_get_d(pending, NEAR))};
    mpfr_ui_sub(pending, 1, pending, NEAR);
    tails.done = fabs(mpfr_get_d(pending, NEAR));
    return tails;
}

static odds_moments moments_from(mpfr_t mean, mpfr_t variance) {
    mpfr_abs(variance, variance, NEAR);
    mpfr_sqrt(variance, variance, NEAR);
    return (odds_moments){mpfr_get_d(mean, NEAR), mpfr_get_d(variance, NEAR)};
}

/* A state's digits, in the mixed radix of missing + 1, are the copies found. */
static size_t state_after(const coupon_set *set, size_t state, size_t drop) {
    size_t stride = 1;
    for (size_t row = 0; row < drop; row++) {
        stride *= (size_t)set->missing[row] + 1;
    }
    size_t need = drop < set->rows ? (size_t)set->missing[drop] : 0;
    return state / stride % (need + 1) < need ? state + stride : state;
}

static bool is_done(const coupon_set *set, size_t state) {
    size_t finished = 0;
    for (size_t row = 0; row < set->rows; row++) {
        finished += set->missing[row] > 0 && state_after(set, state, row) == state;
    }
    return finished >= set->rows_to_finish;
}

/* Rolls only ever raise the state, so one roll can be made in place from the top down. */
static void make_try(const coupon_set *set, mpfr_t *chance, mpfr_t *at, size_t from, size_t states,
                     mpfr_t spare) {
    for (size_t state = from; state < states; state++) {
        mpfr_set_ui(at[state], state == from, NEAR);
    }
    for (int roll = 0; roll < (int)set->rolls; roll++) {
        for (size_t state = states; state-- > from;) {
            mpfr_swap(spare, at[state]);
            mpfr_set_zero(at[state], 1);
            for (size_t drop = 0; drop <= set->rows && !mpfr_zero_p(spare); drop++) {
                mpfr_ptr next = at[state_after(set, state, drop)];
                mpfr_fma(next, spare, chance[drop], next, NEAR);
            }
        }
    }
}

odds_moments coupon_oracle_chain_moments(const coupon_set *set) {
    enum { BITS = 192 };
    size_t states = 1;
    for (size_t row = 0; row < set->rows; row++) {
        states *= (size_t)set->missing[row] + 1;
    }
    mpfr_t *chance = new_chances(set, BITS), *numbers = new_numbers(3 * states + 2, BITS);
    mpfr_t *mean = numbers, *square = mean + states, *at = square + states;
    mpfr_ptr leave = at[states], spare = at[states + 1];
    for (size_t state = states; state-- > 0;) {
        if (is_done(set, state)) {
            continue;
        }
        make_try(set, chance, at, state, states, spare);
        mpfr_set_zero(leave, 1);
        for (size_t next = state + 1; next < states; next++) {
            mpfr_add(leave, leave, at[next], NEAR);
            mpfr_fma(mean[state], at[next], mean[next], mean[state], NEAR);
            mpfr_fma(square[state], at[next], square[next], square[state], NEAR);
        }
        /* E T = 1 + E T', and E T^2 = 2 E T - 1 + E T'^2. */
        mpfr_add_ui(mean[state], mean[state], 1, NEAR);
        mpfr_div(mean[state], mean[state], leave, NEAR);
        mpfr_mul_2ui(spare, mean[state], 1, NEAR);
        mpfr_sub_ui(spare, spare, 1, NEAR);
        mpfr_add(square[state], square[state], spare, NEAR);
        mpfr_div(square[state], square[state], leave, NEAR);
    }
    mpfr_fms(spare, mean[0], mean[0], square[0], NEAR);
    odds_moments moments = moments_from(mean[0], spare);
    free_numbers(chance, set->rows + 1);
    free_numbers(numbers, 3 * states + 2);
    return moments;
}

/* (chance rolls)^j / j! for each j up to `rolls`. */
static void list_weights(long double chance, size_t rolls, long double *weight) {
    weight[0] = 1;
    for (size_t j = 1; j <= rolls; j++) {
        weight[j] = weight[j - 1] * (chance * (long double)rolls / (long double)j);
    }
}

odds_tails coupon_oracle_shared_tails(const coupon_set *set, int rolls) {
    size_t m = (size_t)rolls, goal = set->rows_to_finish;
    long double *weight = zeroed(m + 1, sizeof *weight);
    long double *ways = zeroed((goal + 1) * (m + 1), sizeof *ways); /* by rows finished and rolls */
    list_weights(set->nothing, m, ways);
    for (size_t row = 0; row < set->rows; row++) {
        list_weights(set->chance[row], m, weight);
        size_t need = set->missing[row] > 0 ? (size_t)set->missing[row] : m + 1;
        for (size_t finished = (row < goal ? row : goal) + 1; finished-- > 0;) {
            long double *same = ways + finished * (m + 1);
            long double *more = finished < goal ? same + m + 1 : same;
            for (size_t used = m + 1; used-- > (row + 1 < set->rows ? 0 : m);) {
                long double short_of = 0, enough = 0;
                for (size_t j = 0; j <= used && j < need; j++) {
                    short_of += same[used - j] * weight[j];
                }
                for (size_t j = need; j <= used; j++) {
                    enough += same[used - j] * weight[j];
                }
                same[used] = short_of;
                more[used] += enough;
            }
        }
    }
    long double done = ways[goal * (m + 1) + m], pending = 0;
    for (size_t finished = 0; finished < goal; finished++) {
        pending += ways[finished * (m + 1) + m];
    }
    free(weight);
    free(ways);
    return (odds_tails){(double)(done / (done + pending)), (double)(pending / (done + pending))};
}

enum { SUBSET_BITS = 1400 };

/* The chance that every row in `subset` is unfinished after `rolls`. */
static void all_unfinished(const coupon_set *set, mpfr_t *chance, unsigned subset, mpfr_t rolls,
                           mpfr_t out) {
    enum { MOST_COPIES = 64 };
    mpfr_t *ways = new_numbers(MOST_COPIES + 3, SUBSET_BITS);
    mpfr_ptr term = ways[MOST_COPIES], rest = ways[MOST_COPIES + 1], left = ways[MOST_COPIES + 2];
    mpfr_set_ui(ways[0], 1, NEAR);
    mpfr_set(rest, chance[set->rows], NEAR);
    unsigned most = 0;
    for (size_t row = 0; row < set->rows; row++) {
        if (!(subset >> row & 1)) {
            mpfr_add(rest, rest, chance[row], NEAR);
            continue;
        }
        unsigned spare = (unsigned)set->missing[row] - 1;
        most += spare;
        for (unsigned used = most; used > 0; used--) {
            mpfr_set_ui(term, 1, NEAR);
            for (unsigned j = 1; j <= spare && j <= used; j++) {
                mpfr_mul(term, term, chance[row], NEAR);
                mpfr_div_ui(term, term, j, NEAR);
                mpfr_fma(ways[used], ways[used - j], term, ways[used], NEAR);
            }
        }
    }
    /* Horner's rule in the rolls that go to the subset, the others giving `rest` each. */
    most = mpfr_cmp_ui(rolls, most) < 0 ? (unsigned)mpfr_get_ui(rolls, NEAR) : most;
    mpfr_sub_ui(left, rolls, most, NEAR);
    mpfr_pow(term, rest, left, NEAR);
    mpfr_set_zero(out, 1);
    for (unsigned used = most + 1; used-- > 0;) {
        mpfr_mul(out, out, left, NEAR);
        mpfr_fma(out, ways[used], term, out, NEAR);
        mpfr_mul(term, term, rest, NEAR);
        mpfr_sub_ui(left, rolls, used > 0 ? used - 1 : 0, NEAR);
    }
    free_numbers(ways, MOST_COPIES + 3);
}

/* The weight of a subset of `size` in the chance that more than `spare` rows are unfinished. */
static void subset_weight(mpz_t weight, unsigned long size, unsigned long spare) {
    mpz_bin_uiui(weight, size - 1, spare);
    mpz_mul_si(weight, weight, (size - spare) % 2 ? 1 : -1);
}

odds_tails coupon_oracle_subset_tails(const coupon_set *set, double tries) {
    mpfr_t *chance = new_chances(set, SUBSET_BITS), *numbers = new_numbers(3, SUBSET_BITS);
    mpfr_ptr rolls = numbers[0], term = numbers[1], pending = numbers[2];
    mpfr_set_d(rolls, tries, NEAR);
    mpfr_mul_d(rolls, rolls, set->rolls, NEAR);
    mpz_t weight;
    mpz_init(weight);
    unsigned wanted = 0;
    for (size_t row = 0; row < set->rows; row++) {
        wanted |= (unsigned)(set->missing[row] > 0) << row;
    }
    unsigned long spare = (unsigned long)__builtin_popcount(wanted) - set->rows_to_finish;
    for (unsigned subset = wanted; subset > 0; subset = (subset - 1) & wanted) {
        subset_weight(weight, (unsigned long)__builtin_popcount(subset), spare);
        if (mpz_sgn(weight) != 0) {
            all_unfinished(set, chance, subset, rolls, term);
            mpfr_mul_z(term, term, weight, NEAR);
            mpfr_add(pending, pending, term, NEAR);
        }
    }
    odds_tails tails = tails_from_pending(pending);
    mpz_clear(weight);
    free_numbers(chance, set->rows + 1);
    free_numbers(numbers, 3);
    return tails;
}

odds_tails coupon_oracle_pair_tails(const coupon_set *set, double rolls) {
    enum { BITS = 128 };
    mpfr_t *chance = new_chances(set, BITS), *numbers = new_numbers(4, BITS);
    mpfr_ptr odds = numbers[0], term = numbers[1], done = numbers[2], pending = numbers[3];
    double centre = floor(rolls * set->chance[0]);
    double reach = 300 + ceil(40 * sqrt(centre * set->chance[1]));
    double last = fmin(centre + reach, rolls), first = fmax(centre - reach, 0);
    mpfr_div(odds, chance[0], chance[1], NEAR);
    mpfr_set_ui(term, 1, NEAR);
    for (int64_t i = (int64_t)first; i <= (int64_t)last; i++) {
        double drops = (double)i;
        size_t finished = (size_t)(drops >= set->missing[0]) + (rolls - drops >= set->missing[1]);
        mpfr_ptr side = finished >= set->rows_to_finish ? done : pending;
        mpfr_add(side, side, term, NEAR);
        mpfr_mul(term, term, odds, NEAR);
        mpfr_mul_ui(term, term, (unsigned long)(rolls - drops), NEAR);
        mpfr_div_ui(term, term, (unsigned long)drops + 1, NEAR);
    }
    mpfr_add(term, done, pending, NEAR);
    mpfr_div(done, done, term, NEAR);
    mpfr_div(pending, pending, term, NEAR);
    odds_tails tails = {mpfr_get_d(done, NEAR), mpfr_get_d(pending, NEAR)};
    free_numbers(chance, 3);
    free_numbers(numbers, 4);
    return tails;
}

odds_tails coupon_oracle_equal_tails(int rows, int goal, double slots, double rolls) {
    enum { ANSWER_BITS = 1100 };
    /* No term exceeds 3^rows, nor e^(2 missed) for the mean number of rows missed. */
    double missed = rows * exp(-rolls / slots);
    mpfr_t *numbers = new_numbers(3, ANSWER_BITS + 100 + (long)fmin(1.6 * rows, 3 * missed));
    mpfr_ptr power = numbers[0], term = numbers[1], pending = numbers[2];
    mpz_t weight, subsets;
    mpz_inits(weight, subsets, NULL);
    mpfr_set_d(power, rolls, NEAR);
    unsigned long spare = (unsigned long)(rows - goal);
    for (unsigned long size = spare + 1; size <= (unsigned long)rows; size++) {
        subset_weight(weight, size, spare);
        mpz_bin_uiui(subsets, (unsigned long)rows, size);
        mpz_mul(weight, weight, subsets);
        mpfr_set_d(term, slots, NEAR);
        mpfr_sub_ui(term, term, size, NEAR);
        mpfr_div_d(term, term, slots, NEAR);
        mpfr_pow(term, term, power, NEAR);
        mpfr_mul_z(term, term, weight, NEAR);
        mpfr_add(pending, pending, term, NEAR);
        if (mpfr_zero_p(term) || mpfr_get_exp(term) < -ANSWER_BITS) {
            break;
        }
    }
    odds_tails tails = tails_from_pending(pending);
    mpz_clears(weight, subsets, NULL);
    free_numbers(numbers, 3);
    return tails;
}

odds_moments coupon_oracle_equal_moments(int rows, int goal, double slots) {
    mpfr_t *numbers = new_numbers(3, 128);
    mpfr_ptr wait = numbers[0], mean = numbers[1], variance = numbers[2];
    for (int found = 0; found < goal; found++) {
        mpfr_set_d(wait, slots, NEAR);
        mpfr_div_si(wait, wait, rows - found, NEAR);
        mpfr_add(mean, mean, wait, NEAR);
        mpfr_fms(wait, wait, wait, wait, NEAR);
        mpfr_add(variance, variance, wait, NEAR);
    }
    odds_moments moments = moments_from(mean, variance);
    free_numbers(numbers, 3);
    return moments;
}

/* The product of 1 - x^weight gathers the signs of the subsets of each weight. */
double coupon_oracle_weighted_mean(const int *weight, int rows, double total) {
    size_t all = 0, reached = 0;
    for (int row = 0; row < rows; row++) {
        all += (size_t)weight[row];
    }
    mpfr_t *sign = new_numbers(all + 1, rows + 100);
    mpfr_set_ui(sign[0], 1, NEAR);
    for (int row = 0; row < rows; row++) {
        reached += (size_t)weight[row];
        for (size_t sum = reached; sum >= (size_t)weight[row]; sum--) {
            mpfr_sub(sign[sum], sign[sum], sign[sum - (size_t)weight[row]], NEAR);
        }
    }
    mpfr_set_zero(sign[0], 1);
    for (size_t sum = 1; sum <= all; sum++) {
        mpfr_div_ui(sign[sum], sign[sum], sum, NEAR);
        mpfr_sub(sign[0], sign[0], sign[sum], NEAR);
    }
    mpfr_mul_d(sign[0], sign[0], total, NEAR);
    double mean = mpfr_get_d(sign[0], NEAR);
    free_numbers(sign, all + 1);
    return mean;
}

void coupon_oracle_order(const double *chance, int rows, double *table) {
    size_t size = (size_t)rows;
    long double *reach = zeroed((size_t)1 << rows, sizeof *reach);
    long double *sum = zeroed(size * size, sizeof *sum);
    reach[0] = 1;
    for (unsigned found = 0; found < 1U << rows; found++) {
        long double open = 0;
        for (size_t row = 0; row < size; row++) {
            open += found >> row & 1 ? 0 : chance[row];
        }
        for (size_t row = 0; row < size; row++) {
            if (!(found >> row & 1) && chance[row] > 0) {
                long double next = reach[found] * (chance[row] / open);
                reach[found | 1U << row] += next;
                sum[row * size + (size_t)__builtin_popcount(found)] += next;
            }
        }
    }
    for (size_t i = 0; i < size * size; i++) {
        table[i] = (double)sum[i];
    }
    free(reach);
    free(sum);
}
