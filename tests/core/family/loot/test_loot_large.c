/* Sets of the largest sizes promised, against methods that suit their shape. */
#include "core/family/coupon/coupon.h"
#include "core/family/loot/loot_oracle.h"
#include "support/check.h"

#include <math.h>
#include <mpfr.h>
#include <stdio.h>

enum { MOST_ROWS = 2000, MOST_GROUPED_ROWS = 100, BITS = 96 };

static loot_row row[MOST_ROWS];

/* Rows of one chance and one copy, all rolled alone or all in one group. */
typedef struct {
    int rows;
    double chance;
    bool grouped;
} tier;

/* Entry i is the chance that a roll finishes i more of the tier. Returns the last that matters. */
static int find_steps(tier t, int finished, long double *step) {
    int left = t.rows - finished, last = 0;
    long double chance = t.chance;
    if (t.grouped) {
        step[1] = left * chance;
        step[0] = 1 - step[1];
        return left > 0;
    }
    step[0] = expl(left * log1pl(-chance));
    for (; last < left && (last < 2 + left * chance || step[last] > 1e-40L); last++) {
        step[last + 1] = step[last] * (left - last) / (last + 1) * chance / (1 - chance);
    }
    return last;
}

/* The chain on how many of each tier are finished. With ' the state after a roll,
 * E T = 1 + sum P E T' and E T^2 = 2 E T - 1 + sum P E T'^2. */
static odds_moments chain_moments(tier first, tier second, int any) {
    static long double mean[MOST_ROWS + 1][MOST_GROUPED_ROWS / 2 + 1];
    static long double square[MOST_ROWS + 1][MOST_GROUPED_ROWS / 2 + 1];
    static long double down[MOST_ROWS + 2], across[MOST_GROUPED_ROWS];
    for (int a = first.rows; a >= 0; a--) {
        int most_down = find_steps(first, a, down);
        for (int b = second.rows; b >= 0; b--) {
            int most_across = find_steps(second, b, across);
            long double leaves = 0, means = 1, squares = -1;
            for (int i = 0; i <= most_down && a + b < any; i++) {
                for (int j = i == 0; j <= most_across; j++) {
                    leaves += down[i] * across[j];
                    means += down[i] * across[j] * mean[a + i][b + j];
                    squares += down[i] * across[j] * square[a + i][b + j];
                }
            }
            mean[a][b] = a + b < any ? means / leaves : 0;
            square[a][b] = a + b < any ? (squares + 2 * mean[a][b]) / leaves : 0;
        }
    }
    return (odds_moments){(double)mean[0][0],
                          (double)sqrtl(fabsl(square[0][0] - mean[0][0] * mean[0][0]))};
}

static void tiers_match_the_chain(tier first, tier second, int any) {
    check_restart_job();
    const double nothing[] = {1 - first.rows * first.chance, 1 - second.rows * second.chance};
    for (int i = 0; i < first.rows + second.rows; i++) {
        tier t = i < first.rows ? first : second;
        row[i] = (loot_row){t.chance, 1 - t.chance, 1, !t.grouped ? 0 : i < first.rows ? 1 : 2};
    }
    loot_set set = {row, (size_t)(first.rows + second.rows), nothing, 2, (size_t)any, 1};
    odds_model model;
    odds_moments got, want = chain_moments(first, second, any);
    if (!CHECK_OK(loot_prepare(check_job, &set, &model)) ||
        !CHECK_OK(odds_mean_and_sd(&model, check_job, &got)) ||
        !CHECK_ACCURATE("LOOTEXP", got.mean, want.mean, 1e-12) ||
        !CHECK_ERROR("LOOTSD", check_sd_error(got, want), 2e-10)) {
        printf("%d rows at %g, %d at %g, any %d\n", first.rows, first.chance, second.rows,
               second.chance, any);
    }
}

static void two_thousand_rows_match_the_chain(void) {
    const int any[] = {1, 7, 1000, 1995, 1996, 2000};
    for (size_t i = 0; i < sizeof any / sizeof *any; i++) {
        tiers_match_the_chain((tier){1995, 1e-9, false}, (tier){5, 0.999, false}, any[i]);
        tiers_match_the_chain((tier){1998, 0.01, false}, (tier){2, 1e-9, false}, any[i]);
    }
}

static void a_hundred_rows_in_groups_match_the_chain(void) {
    tiers_match_the_chain((tier){50, 1.0 / 64, true}, (tier){50, 1.0 / 256, true}, 100);
    tiers_match_the_chain((tier){50, 1.0 / 64, true}, (tier){50, 1.0 / 256, true}, 40);
    tiers_match_the_chain((tier){64, 1.0 / 64, true}, (tier){36, 1e-9, true}, 70);
    tiers_match_the_chain((tier){90, 1e-9, true}, (tier){10, 2e-9, false}, 50);
    tiers_match_the_chain((tier){1990, 0.002, false}, (tier){10, 0.001, true}, 1990);
}

/* Every tenth row is sure, and the rest spread from there to one in a billion. */
static void fill_with_wide_rates(int rows, int most_copies) {
    for (int i = 0; i < rows; i++) {
        double chance = i % 10 ? check_log_uniform(1e-9, 1) : 1;
        row[i] = (loot_row){chance, 1 - chance, check_between(1, most_copies), 0};
    }
}

/* Entry c becomes the chance that c rows of one copy are unfinished, for each c below `counts`. */
static void count_unfinished(mpfr_t *count, int counts, double tries) {
    mpfr_t waits, drops;
    mpfr_inits2(BITS, waits, drops, NULL);
    for (int c = 0; c < counts; c++) {
        mpfr_set_si(count[c], c == 0, MPFR_RNDN);
    }
    for (int i = 0; i < MOST_ROWS; i++) {
        mpfr_set_d(waits, -row[i].chance, MPFR_RNDN);
        mpfr_log1p(waits, waits, MPFR_RNDN);
        mpfr_mul_d(waits, waits, tries, MPFR_RNDN);
        mpfr_exp(waits, waits, MPFR_RNDN);
        mpfr_ui_sub(drops, 1, waits, MPFR_RNDN);
        for (int c = counts - 1; c >= 0 && mpfr_cmp_d(waits, 1e-300) > 0; c--) {
            mpfr_mul(count[c], count[c], drops, MPFR_RNDN);
            if (c > 0) {
                mpfr_fma(count[c], count[c - 1], waits, count[c], MPFR_RNDN);
            }
        }
    }
    mpfr_clears(waits, drops, NULL);
}

static void wide_rates_match_mpfr_in_the_far_tail_and_the_bulk(void) {
    enum { COUNTS = 200 };
    const double shares[] = {1e-280, 1e-20, 0.5, 0.999};
    mpfr_t count[COUNTS];
    for (int c = 0; c < COUNTS; c++) {
        mpfr_init2(count[c], BITS);
    }
    fill_with_wide_rates(MOST_ROWS, 1);
    for (size_t i = 0; i < 2 * (sizeof shares / sizeof *shares); i++) {
        int spare = i % 2 ? COUNTS - 1 : 0;
        loot_set set = {row, MOST_ROWS, NULL, 0, (size_t)(MOST_ROWS - spare), 1};
        odds_model model;
        odds_tails got;
        double tries;
        CHECK_OK(loot_prepare(check_job, &set, &model));
        CHECK_OK(odds_quantile(&model, check_job, shares[i / 2], &tries));
        CHECK_OK(odds_tails_at(&model, check_job, tries, &got));
        count_unfinished(count, spare + 1, tries);
        for (int c = 1; c <= spare; c++) {
            mpfr_add(count[0], count[0], count[c], MPFR_RNDN);
        }
        CHECK_ACCURATE("LOOTPROB", got.done, mpfr_get_d(count[0], MPFR_RNDN), 1e-12);
        CHECK_CLOSE(got.done, shares[i / 2], 1e-2);
    }
    for (int c = 0; c < COUNTS; c++) {
        mpfr_clear(count[c]);
    }
}

/* The chance that one row has its copies, to the power of the rows. */
static double equal_rows_done(loot_row each, double tries) {
    mpfr_t term, odds, done;
    mpfr_inits2(BITS, term, odds, done, NULL);
    mpfr_set_d(odds, each.chance, MPFR_RNDN);
    mpfr_ui_sub(term, 1, odds, MPFR_RNDN);
    mpfr_div(odds, odds, term, MPFR_RNDN);
    mpfr_set_d(term, -each.chance, MPFR_RNDN);
    mpfr_log1p(term, term, MPFR_RNDN);
    mpfr_mul_d(term, term, tries, MPFR_RNDN);
    mpfr_exp(term, term, MPFR_RNDN);
    mpfr_set_si(done, 1, MPFR_RNDN);
    for (int hits = 0; hits < (int)each.missing; hits++) {
        mpfr_sub(done, done, term, MPFR_RNDN);
        mpfr_mul(term, term, odds, MPFR_RNDN);
        mpfr_mul_d(term, term, tries - hits, MPFR_RNDN);
        mpfr_div_si(term, term, hits + 1, MPFR_RNDN);
    }
    mpfr_pow_ui(done, done, MOST_ROWS, MPFR_RNDN);
    double chance = mpfr_get_d(done, MPFR_RNDN);
    mpfr_clears(term, odds, done, NULL);
    return chance;
}

static void equal_rows_keep_their_far_tail(void) {
    for (int round = 0; round < check_rounds(100); round++) {
        check_restart_job();
        double chance = check_log_uniform(1e-9, 0.5), tries;
        loot_row each = {chance, 1 - chance, check_between(1, round % 2 ? 12 : 1000), 0};
        for (size_t i = 0; i < MOST_ROWS; i++) {
            row[i] = each;
        }
        odds_model model;
        odds_tails got;
        CHECK_OK(
            loot_prepare(check_job, &(loot_set){row, MOST_ROWS, NULL, 0, MOST_ROWS, 1}, &model));
        CHECK_OK(odds_quantile(&model, check_job, 1e-290, &tries));
        CHECK_OK(odds_tails_at(&model, check_job, tries, &got));
        CHECK_ACCURATE("LOOTPROB", got.done, equal_rows_done(each, tries), 1e-12);
    }
}

static void equal_groups_keep_their_far_tail(void) {
    enum { SIZE = 3, GROUPS = MOST_GROUPED_ROWS / SIZE, ROWS = SIZE * GROUPS };
    for (int round = 0; round < check_rounds(30); round++) {
        check_restart_job();
        double nothing[GROUPS], scale = check_log_uniform(1e-4, 1), left = 1, tries;
        for (size_t i = 0; i < SIZE; i++) {
            row[i] = (loot_row){scale * check_log_uniform(0.05, 0.33), 0, 1, 1};
            left -= row[i].chance;
        }
        for (size_t i = 0; i < ROWS; i++) {
            row[i] = (loot_row){row[i % SIZE].chance, 0, 1, 1 + i / SIZE};
            nothing[i / SIZE] = left;
        }
        odds_model model;
        odds_tails got;
        CHECK_OK(loot_prepare(check_job, &(loot_set){row, ROWS, nothing, GROUPS, ROWS, 1}, &model));
        CHECK_OK(odds_quantile(&model, check_job, check_log_uniform(1e-80, 1e-55), &tries));
        CHECK_OK(odds_tails_at(&model, check_job, tries, &got));
        loot_oracle *one = loot_oracle_new(&(loot_set){row, SIZE, nothing, 1, SIZE, 1});
        CHECK_CLOSE(got.done, pow(loot_oracle_tails(one, tries).done, GROUPS), 3e-13);
        loot_oracle_free(one);
    }
}

static void playing_agrees_with(const loot_set *set, double runs) {
    check_restart_job();
    odds_model model;
    double mean;
    if (CHECK_OK(loot_prepare(check_job, set, &model)) &&
        CHECK_OK(odds_mean(&model, check_job, &mean))) {
        CHECK(check_sim_agrees(&model, runs, mean));
    }
}

static void wide_rates_with_copies_agree_with_playing(void) {
    fill_with_wide_rates(MOST_ROWS, 3);
    playing_agrees_with(&(loot_set){row, MOST_ROWS, NULL, 0, MOST_ROWS, 1}, 100);
    playing_agrees_with(&(loot_set){row, MOST_ROWS, NULL, 0, MOST_ROWS / 2, 3}, 100);
}

static void wide_rates_in_groups_agree_with_playing(void) {
    enum { GROUPS = 4 };
    double nothing[GROUPS] = {1, 1, 1, 1};
    fill_with_wide_rates(MOST_GROUPED_ROWS, 2);
    for (size_t i = 0; i < MOST_GROUPED_ROWS; i++) {
        row[i].group = 1 + i % GROUPS;
        row[i].chance /= 25;
        nothing[i % GROUPS] -= row[i].chance;
    }
    playing_agrees_with(&(loot_set){row, MOST_GROUPED_ROWS, nothing, GROUPS, 100, 1}, 1000);
    playing_agrees_with(&(loot_set){row, MOST_GROUPED_ROWS, nothing, GROUPS, 60, 2}, 1000);
}

static bool moments_agree(const loot_set *set, odds_model *other) {
    odds_model model;
    odds_moments got, want;
    return CHECK_OK(loot_prepare(check_job, set, &model)) &&
           CHECK_OK(odds_mean_and_sd(&model, check_job, &got)) &&
           CHECK_OK(odds_mean_and_sd(other, check_job, &want)) &&
           CHECK_CLOSE(got.mean, want.mean, 5e-13) && CHECK(check_sd_error(got, want) < 1e-10);
}

/* The sure row keeps the group from being handed over to COUPON whole. */
static void a_large_group_with_many_copies_is_a_coupon(void) {
    for (int round = 0; round < check_rounds(12); round++) {
        check_restart_job();
        size_t rows = (size_t)check_log_uniform(2, MOST_GROUPED_ROWS);
        size_t any = (size_t)check_between(1, (int)rows);
        double chance[MOST_GROUPED_ROWS], missing[MOST_GROUPED_ROWS];
        double nothing = round % 2 ? check_corner_chance() : 0, whole = nothing;
        for (size_t i = 0; i < rows; i++) {
            whole += chance[i] = check_log_uniform(round % 4 < 2 ? 0.3 : 1e-9, 1);
            missing[i] = floor(check_log_uniform(1, round % 3 ? 4 : 1000));
        }
        nothing /= whole;
        for (size_t i = 0; i < rows; i++) {
            row[i] = (loot_row){chance[i] /= whole, 0, missing[i], 1};
        }
        row[rows] = (loot_row){1, 0, 1, 0};
        odds_model coupon;
        CHECK_OK(coupon_prepare(check_job, &(coupon_set){chance, missing, rows, nothing, any, 1},
                                &coupon));
        if (!moments_agree(&(loot_set){row, rows + 1, &nothing, 1, any + 1, 1}, &coupon)) {
            printf("round %d\n", round);
        }
    }
}

TEST_MAIN(TEST(equal_groups_keep_their_far_tail), TEST(equal_rows_keep_their_far_tail),
          TEST(a_large_group_with_many_copies_is_a_coupon), TEST(two_thousand_rows_match_the_chain),
          TEST(a_hundred_rows_in_groups_match_the_chain),
          TEST(wide_rates_match_mpfr_in_the_far_tail_and_the_bulk),
          TEST(wide_rates_with_copies_agree_with_playing),
          TEST(wide_rates_in_groups_agree_with_playing))
