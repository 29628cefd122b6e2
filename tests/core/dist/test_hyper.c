#include "core/dist/hyper_oracle.h"
#include "support/check.h"

#include <stdio.h>

enum { BITS = 256, ROUNDED_DECK = 131 };

static double exactly(hyper_table table) {
    double chance = NAN;
    check_job->work_left = ODDS_WORK_LIMIT;
    return hyper_exactly(check_job, &table, &chance) == ODDS_OK ? chance : NAN;
}

static odds_tails tails_of(hyper_table table) {
    odds_tails tails;
    check_job->work_left = ODDS_WORK_LIMIT;
    return hyper_tails(check_job, &table, &tails) == ODDS_OK ? tails : (odds_tails){NAN, NAN};
}

static double at_least(hyper_table table) {
    return tails_of(table).done;
}

static double at_most(hyper_table table) {
    return at_least(hyper_mirror(table));
}

static bool blame(bool held, hyper_table t) {
    if (!held) {
        printf("\ntable %.0f, %.0f, %.0f, %.0f\n", t.a, t.b, t.c, t.d);
    }
    return held;
}

static double share_of(const mpz_t hands, const mpfr_t all_hands) {
    MPFR_DECL_INIT(top, BITS);
    MPFR_DECL_INIT(share, 53);
    mpfr_set_z(top, hands, MPFR_RNDN);
    mpfr_div(share, top, all_hands, MPFR_RNDN);
    return mpfr_get_d(share, MPFR_RNDN);
}

/* Every table with these margins, against whole numbers of hands. */
static bool rounds_correctly(unsigned deck, unsigned wanted, unsigned drawn) {
    MPFR_DECL_INIT(all_hands, BITS);
    mpz_t hands, others, no_more, no_fewer;
    mpz_inits(hands, others, no_more, no_fewer, NULL);
    mpz_bin_uiui(no_fewer, deck, drawn);
    mpfr_set_z(all_hands, no_fewer, MPFR_RNDN);
    bool held = true;
    for (unsigned a = drawn + wanted > deck ? drawn + wanted - deck : 0;
         held && a <= drawn && a <= wanted; a++) {
        hyper_table t = {a, drawn - a, wanted - a, deck + a - wanted - drawn};
        mpz_bin_uiui(hands, wanted, a);
        mpz_bin_uiui(others, deck - wanted, drawn - a);
        mpz_mul(hands, hands, others);
        mpz_add(no_more, no_more, hands);
        held = blame(exactly(t) == share_of(hands, all_hands) &&
                         at_least(t) == share_of(no_fewer, all_hands) &&
                         at_most(t) == share_of(no_more, all_hands),
                     t);
        mpz_sub(no_fewer, no_fewer, hands);
    }
    mpz_clears(hands, others, no_more, no_fewer, NULL);
    return held;
}

/* A sweep of 100 or more takes all 13.2 million tables. */
static void small_decks_are_correctly_rounded(void) {
    const int whole_deck = 12, stride = 1 + 99 / check_rounds(1);
    for (int deck = 0; deck <= ROUNDED_DECK; deck++) {
        for (int wanted = 0; wanted <= deck; wanted++) {
            int step = deck <= whole_deck ? 1 : stride;
            for (int drawn = check_between(0, step - 1); drawn <= deck; drawn += step) {
                if (!CHECK(rounds_correctly((unsigned)deck, (unsigned)wanted, (unsigned)drawn))) {
                    return;
                }
            }
        }
    }
}

static bool is_within_an_ulp(hyper_table t) {
    hyper_truth truth = hyper_oracle(t);
    return blame(
        CHECK_ERROR("HYPEREXACTLY (ulps)", oracle_ulps(exactly(t), truth.exactly), 1) &&
            CHECK_ERROR("HYPERATLEAST (ulps)", oracle_ulps(at_least(t), truth.at_least), 1) &&
            CHECK_ERROR("HYPERATMOST (ulps)", oracle_ulps(at_most(t), truth.at_most), 1),
        t);
}

/* Tiny, nearly the whole deck, or anywhere. */
static double corner_part(double deck) {
    double small = floor(check_log_uniform(1, deck));
    int kind = check_between(0, 2);
    return kind == 0   ? small
           : kind == 1 ? deck - small
                       : floor(odds_random_unit(check_random) * deck);
}

static hyper_table corner_table(double least_deck, double most_deck) {
    double deck = floor(check_log_uniform(least_deck, most_deck));
    double wanted = corner_part(deck), drawn = corner_part(deck);
    double most_sds = check_between(0, 1) ? 3 : 39;
    hyper_table t =
        hyper_table_near(deck, wanted, drawn, (2 * odds_random_unit(check_random) - 1) * most_sds);
    if (check_between(0, 3) == 0) { /* rare events have tails far longer than their SD says */
        double more = fmin(check_between(0, 60), fmin(t.b, t.c));
        t = (hyper_table){t.a + more, t.b - more, t.c - more, t.d + more};
    }
    return t;
}

static void large_decks_are_within_an_ulp(void) {
    const struct {
        double least, most;
        int rounds;
    } sizes[] = {
        {132, 400, 40}, {400, 2e4, 100}, {2e4, 1e7, 150}, {1e7, 1e10, 40}, {1e10, 1e12, 8}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        for (int round = check_rounds(sizes[i].rounds); round > 0; round--) {
            if (!is_within_an_ulp(corner_table(sizes[i].least, sizes[i].most))) {
                return;
            }
        }
    }
}

/* The longest sums of ratios: one cell too small for the integral, or a ratio just too steep. */
static void long_sums_are_within_an_ulp(void) {
    for (int round = check_rounds(60); round > 0; round--) {
        double small = floor(check_log_uniform(20, 3e4)),
               large = floor(check_log_uniform(1e5, 1e8));
        double other = floor(small * check_log_uniform(0.9, 1.1));
        hyper_table tables[] = {{small, other, large, large}, {large, large, other, small}};
        if (!is_within_an_ulp(tables[round % 2])) {
            return;
        }
    }
}

static void each_method_holds_up_to_its_edge(void) {
    const double high = 25e10 + 9.2e6, low = 25e10 - 9.2e6; /* a tail of 1e-296 */
    const hyper_table edges[] = {
        {9999, 8e7, 9999, 8e7}, {9999, 9e7, 9999, 9e7},   {30, 89999970, 89999970, 30},
        {63, 63, 63, 63},       {64, 63, 63, 63},         {126, 0, 0, 126},
        {1, 0, 0, 251},         {1, 0, 251, 0},           {252, 0, 0, 0},
        {0, 0, 0, 1e12},        {0, 1e12, 0, 5},          {1, 0, 0, 1e12},
        {25, 0, 0, 1e12},       {1, 1e6, 1e6, 1e12},      {490, 0, 0, 490},
        {1e4, 1e4, 1e4, 1e4},   {10250, 1e4, 1e4, 10250}, {10270, 1e4, 1e4, 10270},
        {9999, 1e4, 1e4, 9999}, {1e4, 1e8, 1e8, 1e12},    {1e4, 0.976e8, 0.976e8, 1e12},
        {9999, 1e8, 1e8, 1e12}, {5e11, 5e11, 1e4, 10100}, {high, low, low, high},
        {24, 0, 0, 1e12 - 24},  {12, 12, 5e11, 4e11},     {3, 1e8, 1e8, 9e15},
        {1, 0, 0, 0x1p53 - 1},  {0x1p53 - 9, 3, 3, 3}};
    for (size_t i = 0; i < sizeof edges / sizeof *edges; i++) {
        is_within_an_ulp(edges[i]);
    }
}

/* Too wide for the oracle to sum, but by symmetry at least the mean is (1 + exactly) / 2. */
static void the_widest_tails_agree_with_symmetry(void) {
    MPFR_DECL_INIT(truth, 128);
    for (int round = check_rounds(20); round > 0; round--) {
        double a = floor(check_log_uniform(1e10, 0x1p51)),
               c = floor(check_log_uniform(1e10, 0x1p51));
        hyper_table t = {a, a, c, c};
        hyper_oracle_point(truth, t);
        mpfr_add_ui(truth, truth, 1, MPFR_RNDN);
        mpfr_mul_d(truth, truth, ORACLE_LIFT / 2, MPFR_RNDN);
        blame(CHECK(oracle_ulps(at_least(t), oracle_to_dd(truth)) <= 1), t);
    }
}

static void the_three_answers_fit_together(void) {
    for (int round = check_rounds(20000); round > 0; round--) {
        hyper_table t = corner_table(1, ODDS_MAX_COUNT);
        odds_tails tails = tails_of(t);
        bool held = CHECK_CLOSE(tails.done + at_most(t), 1 + exactly(t), 5e-16) &&
                    CHECK_CLOSE(at_least((hyper_table){t.a, t.c, t.b, t.d}), tails.done, 3e-16) &&
                    CHECK(tails.done >= 0 && tails.done <= 1);
        if (t.a > 0 && t.d > 0) {
            hyper_table fewer = {t.a - 1, t.b + 1, t.c + 1, t.d - 1};
            held = held && CHECK_CLOSE(tails.pending, at_most(fewer), 3e-16) &&
                   CHECK_CLOSE(tails.done + exactly(fewer), at_least(fewer), 6e-16);
        }
        if (!blame(held, t)) {
            return;
        }
    }
}

static void nothing_is_allocated_and_work_is_counted(void) {
    hyper_table table = {1e11, 1e11, 1e11, 1e11};
    odds_tails tails;
    CHECK_OK(hyper_tails(check_job, &table, &tails));
    CHECK(check_job->blocks_made == 0);
    check_job->work_left = 0;
    CHECK(hyper_tails(check_job, &table, &tails) == ODDS_TOO_MUCH_WORK);
    CHECK(hyper_exactly(check_job, &table, &tails.done) == ODDS_TOO_MUCH_WORK);
    CHECK(hyper_fits((hyper_table){0x1p53 - 1, 1, 0, 0}));
    CHECK(!hyper_fits((hyper_table){0x1p53, 1, 0, 0}));
}

TEST_MAIN(TEST(small_decks_are_correctly_rounded), TEST(large_decks_are_within_an_ulp),
          TEST(long_sums_are_within_an_ulp), TEST(each_method_holds_up_to_its_edge),
          TEST(the_widest_tails_agree_with_symmetry), TEST(the_three_answers_fit_together),
          TEST(nothing_is_allocated_and_work_is_counted))
