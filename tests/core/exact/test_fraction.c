/* Big numbers and the exact fractions, against GMP. */
#include "core/exact/fraction.h"
#include "core/exact/ratio.h"
#include "support/check.h"

#include <math.h>
#include <mpfr.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LIMBS = 8, MAX_ROWS = 10000 };

static void to_gmp(mpz_t out, big x) {
    mpz_import(out, x.length, -1, sizeof *x.limb, 0, 0, x.limb);
    if (x.negative) {
        mpz_neg(out, out);
    }
}

static bool equals(big x, const mpz_t want) {
    mpz_t got;
    mpz_init(got);
    to_gmp(got, x);
    bool is_tidy = x.length > 0 ? x.limb[x.length - 1] != 0 : !x.negative;
    bool same = mpz_cmp(got, want) == 0;
    mpz_clear(got);
    return same && is_tidy;
}

/* Limbs at the edges provoke long carries, and the rare corrections of long division. */
static big corner_big(uint32_t *limb, int least_length) {
    const uint32_t corners[] = {0, 0, 1, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFE, 0xFFFFFFFF};
    big x = {.limb = limb, .length = (size_t)check_between(least_length, MAX_LIMBS)};
    for (size_t i = 0; i < x.length; i++) {
        int kind = check_between(0, 8);
        limb[i] = kind < 7 ? corners[kind] : (uint32_t)(odds_random_unit(check_random) * 0x1p32);
    }
    if (x.length > 0 && limb[x.length - 1] == 0) {
        limb[x.length - 1] = 1;
    }
    return check_between(0, 1) ? big_negated(x) : x;
}

static void arithmetic_agrees_with_gmp(void) {
    big_context c = {.job = check_job};
    big got = {0}, quotient = {0};
    mpz_t a, b, want, left;
    mpz_inits(a, b, want, left, NULL);
    bool held = true;
    for (int round = check_rounds(20000); held && round > 0; round--) {
        uint32_t limbs[2][MAX_LIMBS];
        big x = corner_big(limbs[0], 0), y = corner_big(limbs[1], 1);
        check_job->work_left = ODDS_WORK_LIMIT;
        to_gmp(a, x);
        to_gmp(b, y);
        big_set(&c, &got, x);
        big_add(&c, &got, y);
        mpz_add(want, a, b);
        held = CHECK(equals(got, want));

        big_set(&c, &got, y);
        big_multiply(&c, &got, x);
        big_double(&c, &got, (unsigned)round % 70);
        mpz_mul(want, a, b);
        mpz_mul_2exp(want, want, (unsigned)round % 70);
        held = held && CHECK(equals(got, want));

        y.negative = false;
        mpz_abs(b, b);
        big_set(&c, &got, x);
        big_divide_leaving(&c, &got, y, &quotient);
        mpz_tdiv_qr(want, left, a, b);
        held = held && CHECK(equals(quotient, want) && equals(got, left));

        big_gcd(&c, &got, x, y);
        mpz_gcd(want, a, b);
        held = held && CHECK(equals(got, want));

        char text[2][10 * MAX_LIMBS + 2];
        mpz_abs(a, a);
        big_write(&c, x, text[0]);
        held = held && CHECK(strcmp(text[0], mpz_get_str(text[1], 10, a)) == 0);
    }
    CHECK_OK(c.status);
    mpz_clears(a, b, want, left, NULL);
}

static void read_simplest(mpq_t out, double number) {
    big_context c = {.job = check_job};
    ratio x = {0};
    ratio_set_simplest(&c, &x, number);
    CHECK_OK(c.status);
    to_gmp(mpq_numref(out), x.top);
    to_gmp(mpq_denref(out), x.bottom);
}

static bool rounds_to(const mpq_t x, double number) {
    MPFR_DECL_INIT(fine, 4000);
    if (mpz_sgn(mpq_denref(x)) == 0) {
        return false;
    }
    mpfr_set_q(fine, x, MPFR_RNDN);
    return mpfr_get_d(fine, MPFR_RNDN) == number;
}

/* Every simpler fraction lies at or beyond one of its two parents in the Stern-Brocot tree. */
static bool is_simplest(const mpq_t x, double number) {
    mpq_t below, above;
    mpq_inits(below, above, NULL);
    bool is_reduced = mpz_invert(mpq_denref(below), mpq_numref(x), mpq_denref(x));
    mpz_mul(mpq_numref(below), mpq_numref(x), mpq_denref(below));
    mpz_sub_ui(mpq_numref(below), mpq_numref(below), 1);
    mpz_divexact(mpq_numref(below), mpq_numref(below), mpq_denref(x));
    mpz_sub(mpq_numref(above), mpq_numref(x), mpq_numref(below));
    mpz_sub(mpq_denref(above), mpq_denref(x), mpq_denref(below));
    bool held = is_reduced && rounds_to(x, number) && !rounds_to(below, number) &&
                !rounds_to(above, number);
    mpq_clears(below, above, NULL);
    return held;
}

static void rates_are_read_as_the_simplest_fraction(void) {
    const double edges[] = {0x1p-1074,   0x1p-1022,   1e-320,       0x1p-60,  0.5,
                            1 - 0x1p-53, 1 + 0x1p-52, 0x1p52 - 0.5, 0.1 + 0.2};
    const int count = sizeof edges / sizeof *edges;
    mpq_t got, want;
    mpq_inits(got, want, NULL);
    for (int round = 0; round < check_rounds(500); round++) {
        check_restart_job();
        unsigned top = (unsigned)check_between(1, 1000000),
                 bottom = (unsigned)check_between(1, 1000000);
        mpq_set_ui(want, top, bottom);
        mpq_canonicalize(want);
        read_simplest(got, (double)top / bottom);
        CHECK(mpq_equal(got, want));

        double number = round < count ? edges[round] : check_log_uniform(1e-30, 1e20);
        read_simplest(got, number);
        mpq_set_d(want, number);
        CHECK(number == floor(number) ? mpq_equal(got, want) : is_simplest(got, number));
    }
    mpq_clears(got, want, NULL);
}

static bool spells(const char *text, mpq_t want) {
    mpq_canonicalize(want);
    char *spelling = mpq_get_str(NULL, 10, want);
    bool same = strcmp(text, spelling) == 0;
    free(spelling);
    return same;
}

static bool hyper_agrees(hyper_table t, bool or_more) {
    unsigned long wanted = (unsigned long)(t.a + t.c), other = (unsigned long)(t.b + t.d);
    unsigned long drawn = (unsigned long)(t.a + t.b), most = or_more ? drawn : (unsigned long)t.a;
    mpq_t want;
    mpz_t hits, misses;
    mpq_init(want);
    mpz_inits(hits, misses, NULL);
    for (unsigned long a = (unsigned long)t.a; a <= most; a++) {
        mpz_bin_uiui(hits, wanted, a);
        mpz_bin_uiui(misses, other, drawn - a);
        mpz_addmul(mpq_numref(want), hits, misses);
    }
    mpz_bin_uiui(mpq_denref(want), wanted + other, drawn);
    const char *text = "";
    check_restart_job();
    bool held =
        CHECK_OK(fraction_of_hyper(check_job, t, or_more, &text)) && CHECK(spells(text, want));
    mpz_clears(hits, misses, NULL);
    mpq_clear(want);
    return held;
}

static double random_count(double most) {
    return floor(check_log_uniform(1, most + 2)) - 1;
}

static void hands_agree_with_gmp(void) {
    for (int round = check_rounds(400); round > 0; round--) {
        double most_left = round % 4 ? 500 : 4e15;
        hyper_table t = {random_count(250), random_count(250), random_count(most_left),
                         random_count(most_left)};
        if (!hyper_agrees(t, round % 3 != 0)) {
            return;
        }
    }
    hyper_agrees((hyper_table){250, 250, 250, 250}, true);
    hyper_agrees((hyper_table){0, 0, 0, 0}, false);
}

static double rates[MAX_ROWS];

static bool coupon_agrees(size_t rows, double total, mpq_t want) {
    const char *text = "";
    check_restart_job();
    return CHECK_OK(fraction_of_coupon(check_job, rates, rows, total, &text)) &&
           CHECK(spells(text, want));
}

/* The mean by first steps, over the sets of rows owned: no inclusion and exclusion. */
static void mean_by_chain(mpq_t out, mpq_t *chance, size_t rows) {
    size_t states = (size_t)1 << rows;
    mpq_t *mean = calloc(states, sizeof *mean), leaving, part;
    mpq_inits(leaving, part, mean[states - 1], NULL);
    for (size_t owned = states - 1; owned-- > 0;) {
        mpq_init(mean[owned]);
        mpq_set_ui(mean[owned], 1, 1);
        mpq_set_ui(leaving, 0, 1);
        for (size_t row = 0; row < rows; row++) {
            if (!(owned >> row & 1)) {
                mpq_add(leaving, leaving, chance[row]);
                mpq_mul(part, chance[row], mean[owned | (size_t)1 << row]);
                mpq_add(mean[owned], mean[owned], part);
            }
        }
        mpq_div(mean[owned], mean[owned], leaving);
    }
    mpq_set(out, mean[0]);
    for (size_t owned = 0; owned < states; owned++) {
        mpq_clear(mean[owned]);
    }
    mpq_clears(leaving, part, NULL);
    free(mean);
}

static void small_sets_agree_with_a_chain(void) {
    enum { MOST_ROWS = 6 };
    mpq_t chance[MOST_ROWS], whole, want;
    mpq_inits(whole, want, NULL);
    for (int round = check_rounds(150); round > 0; round--) {
        size_t rows = (size_t)check_between(1, MOST_ROWS);
        double total = round % 2 ? 0 : check_between(600, 700) / 10.0;
        mpq_set_ui(whole, (unsigned long)lround(total * 10), 10);
        mpq_canonicalize(whole);
        for (size_t row = 0; row < rows; row++) {
            unsigned top = (unsigned)check_between(1, 6);
            unsigned bottom = (unsigned)check_log_uniform(1, round % 3 ? 4 : 1e7);
            rates[row] = (double)top / bottom;
            mpq_init(chance[row]);
            mpq_set_ui(chance[row], top, bottom);
            mpq_canonicalize(chance[row]);
            if (total == 0) {
                mpq_add(whole, whole, chance[row]);
            }
        }
        mean_by_chain(want, chance, rows);
        mpq_mul(want, want, whole);
        coupon_agrees(rows, total, want);
        for (size_t row = 0; row < rows; row++) {
            mpq_clear(chance[row]);
        }
    }
    mpq_clears(whole, want, NULL);
}

/* Whole weights: the signed subsets by weight, a row at a time. */
static void mean_by_subsets(mpq_t out, size_t rows, size_t weight) {
    mpz_t *subsets = calloc(weight + 1, sizeof *subsets);
    for (size_t s = 0; s <= weight; s++) {
        mpz_init_set_si(subsets[s], s == 0 ? -1 : 0);
    }
    for (size_t row = 0, so_far = 0; row < rows; row++) {
        size_t w = (size_t)rates[row];
        so_far += w;
        for (size_t s = so_far; s >= w; s--) {
            mpz_sub(subsets[s], subsets[s], subsets[s - w]);
        }
    }
    mpq_t term;
    mpq_init(term);
    mpq_set_ui(out, 0, 1);
    for (size_t s = 1; s <= weight; s++) {
        mpz_mul_ui(mpq_numref(term), subsets[s], weight);
        mpz_set_ui(mpq_denref(term), s);
        mpq_canonicalize(term);
        mpq_add(out, out, term);
        mpz_clear(subsets[s]);
    }
    mpz_clear(subsets[0]);
    mpq_clear(term);
    free(subsets);
}

static void whole_weights_agree_with_gmp(void) {
    const struct {
        int weight, heaviest, rounds;
    } sizes[] = {{60, 6, 20}, {600, 4, 2}, {600, 100, 10}, {10000, 150, 1}, {200000, 1, 1}};
    mpq_t want;
    mpq_init(want);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        for (int round = check_rounds(sizes[i].rounds); round > 0; round--) {
            size_t rows = 0;
            for (int left = sizes[i].weight; left > 0; left -= (int)rates[rows++]) {
                bool is_last = rows == 40 && sizes[i].weight > MAX_ROWS; /* one very common row */
                rates[rows] = is_last ? left : fmin(left, check_between(1, sizes[i].heaviest));
            }
            mean_by_subsets(want, rows, (size_t)sizes[i].weight);
            coupon_agrees(rows, 0, want);
        }
    }
    mpq_clear(want);
}

static void ten_thousand_equal_rows_give_a_harmonic_number(void) {
    mpq_t want, term;
    mpq_inits(want, term, NULL);
    for (unsigned row = 0; row < MAX_ROWS; row++) {
        rates[row] = 1e-4;
        mpq_set_ui(term, MAX_ROWS, row + 1);
        mpq_canonicalize(term);
        mpq_add(want, want, term);
    }
    coupon_agrees(MAX_ROWS, 1, want);
    mpq_clears(want, term, NULL);
}

static void what_cannot_be_exact_is_refused(void) {
    const char *text = "";
    CHECK(fraction_of_hyper(check_job, (hyper_table){1e15, 1e15, 1e15, 1e15}, true, &text) ==
          ODDS_OUT_OF_RANGE);
    for (size_t row = 0; row < 12; row++) {
        rates[row] = odds_random_unit(check_random);
    }
    CHECK(fraction_of_coupon(check_job, rates, 12, 0, &text) == ODDS_OUT_OF_RANGE);
    CHECK(fraction_of_coupon(check_job, (double[]){0.5, 0}, 2, 1, &text) == ODDS_NEVER);
}

/* However early the work runs out, the result is an error or else the right text. */
static void running_out_of_work_gives_no_wrong_fraction(void) {
    const double dice[] = {1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1}, boss[] = {0.2, 0.3, 0.5};
    const char *const want[] = {"769767316159/12574325400", "559/84", "103/136"};
    for (int which = 0; which < 3; which++) {
        const char *text = "";
        odds_status status = ODDS_TOO_MUCH_WORK;
        for (int work = 0; status == ODDS_TOO_MUCH_WORK; work += 10 + work / 200) {
            check_restart_job();
            check_job->work_left = work;
            status = which == 0 ? fraction_of_coupon(check_job, dice, 11, 36, &text)
                     : which == 1
                         ? fraction_of_coupon(check_job, boss, 3, 1, &text)
                         : fraction_of_hyper(check_job, (hyper_table){1, 2, 5, 9}, true, &text);
        }
        CHECK(status == ODDS_OK && strcmp(text, want[which]) == 0);
    }
}

TEST_MAIN(TEST(arithmetic_agrees_with_gmp), TEST(rates_are_read_as_the_simplest_fraction),
          TEST(hands_agree_with_gmp), TEST(small_sets_agree_with_a_chain),
          TEST(whole_weights_agree_with_gmp), TEST(ten_thousand_equal_rows_give_a_harmonic_number),
          TEST(what_cannot_be_exact_is_refused), TEST(running_out_of_work_gives_no_wrong_fraction))
