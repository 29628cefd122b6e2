#include "core/family/coupon/coupon_oracle.h"
#include "core/family/coupon/coupon_sample.h"
#include "core/family/coupon/tilt.h"
#include "support/check.h"

#include <math.h>

#define COUNT(list) (sizeof(list) / sizeof *(list))

static void check_tails(const coupon_set *set, double tries, odds_tails want) {
    odds_model model = coupon_sample_model(set);
    odds_tails got;
    if (!CHECK_OK(odds_tails_at(&model, check_job, tries, &got)) ||
        !CHECK_ACCURATE("COUPONPROB", got.done, want.done, 1e-12) ||
        !CHECK_ACCURATE("COUPONPROB", got.pending, want.pending, 1e-12)) {
        coupon_sample_print(set, tries);
    }
}

/* Near the least possible, in the bulk, or far out on either side. */
static double corner_tries(const coupon_set *set, double most) {
    odds_model model = coupon_sample_model(set);
    odds_moments moments = {0};
    CHECK_OK(odds_mean_and_sd(&model, check_job, &moments));
    double reach = check_log_uniform(0.1, 500) * (moments.sd + 1), tries = moments.mean;
    switch (check_between(0, 4)) {
    case 0:
        tries = model.least + check_between(0, 3);
        break;
    case 1:
        tries = check_log_uniform(model.least, moments.mean + 1);
        break;
    case 2:
        tries = fmax(tries - reach / 10, model.least);
        break;
    default:
        tries += reach;
    }
    return floor(tries <= most ? tries : check_log_uniform(fmin(model.least, most), most));
}

static void check_by_sharing(int rounds, int most_rows, int most_need, double most_rolls) {
    for (int round = 0; round < rounds; round++) {
        coupon_set set = coupon_sample_corner(most_rows, most_need, round % 4 ? 1e-3 : 1e-12);
        double tries = corner_tries(&set, most_rolls);
        check_tails(&set, tries, coupon_oracle_shared_tails(&set, (int)tries));
    }
}

static void small_sets_match_the_sharing_out_of_rolls(void) {
    check_by_sharing(check_rounds(300), 6, 4, 150);
}

static void long_sets_match_the_sharing_out_of_rolls(void) {
    check_by_sharing(check_rounds(15), 40, 2, 150);
}

static void many_copies_match_the_sharing_out_of_rolls(void) {
    check_by_sharing(check_rounds(30), 4, 300, 1200);
}

static void rare_rows_match_inclusion_and_exclusion(void) {
    for (int round = 0; round < check_rounds(60); round++) {
        coupon_set set = coupon_sample_corner(4, 3, round % 4 ? 1e-15 : 1e-100);
        set.rolls = round % 3 ? 1 : check_between(2, 9);
        double tries = corner_tries(&set, round % 4 ? ODDS_MAX_COUNT : 1e300);
        check_tails(&set, tries, coupon_oracle_subset_tails(&set, tries));
    }
}

static void pairs_with_huge_needs_match_the_binomial(void) {
    for (int round = 0; round < check_rounds(12); round++) {
        double chance = round % 4 ? check_log_uniform(1e-4, 0.5) : 0.01;
        double rolls = floor(check_log_uniform(1e3, 1e7)), sd = sqrt(rolls * chance * (1 - chance));
        double missing[] = {ceil(rolls * chance), ceil(rolls * (1 - chance))};
        for (int row = 0; row < 2; row++) {
            missing[row] = fmax(1, missing[row] + round % 3 * ceil(check_between(-15, 15) * sd));
        }
        coupon_set set = coupon_sample_of((double[]){chance, 1 - chance}, missing, 2, 0,
                                          (size_t)check_between(1, 2));
        check_tails(&set, rolls + 2, coupon_oracle_pair_tails(&set, rolls + 2));
    }
}

static void a_billion_copies_of_two_rows_have_their_tails(void) {
    double need = 1e9, middle = (1 - 1 / (8 * need)) / sqrt(acos(-1) * need); /* C(2n, n) / 4^n */
    coupon_set set = coupon_sample_of((double[]){1, 1}, (double[]){need, need}, 2, 0, 0);
    check_tails(&set, 2 * need + 1,
                (odds_tails){middle * (2 * need + 1) / (need + 1),
                             1 - middle * (2 * need + 1) / (need + 1)});
}

/* Each is a split's dead end: a case one roll short of possible, beside one too rare to hold. */
static void an_impossible_case_beside_a_vanishing_one_is_0(void) {
    coupon_set set = coupon_sample_of((double[]){0.9995, 0.0005}, (double[]){143, 120}, 2, 0, 1);
    check_tails(&set, 142, (odds_tails){0, 1});
    set =
        coupon_sample_of((double[]){0.98, 2e-46, 2e-53, 0.02}, (double[]){11, 10, 13, 4}, 4, 0, 2);
    check_tails(&set, 14, (odds_tails){0, 1});
}

/* Up to about 1,150 rolls the common row is what is awaited, and from there on the rare one. */
static void a_trough_between_two_ways_to_be_late_is_crossed(void) {
    coupon_set set = coupon_sample_of((double[]){0.9, 0.02}, (double[]){950, 1}, 2, 0.08, 0);
    for (int tries = 1080; tries <= 1200; tries += 20) {
        check_tails(&set, tries, coupon_oracle_shared_tails(&set, tries));
    }
}

static void a_dominant_row_is_exact_at_every_try(void) {
    for (size_t goal = 1; goal <= 3; goal++) {
        coupon_set set =
            coupon_sample_of((double[]){0.99, 0.006, 0.004}, (double[]){40, 2, 1}, 3, 0, goal);
        for (int tries = 1; tries <= 70; tries++) {
            check_tails(&set, tries, coupon_oracle_shared_tails(&set, tries));
        }
    }
}

static void check_equal_rows(int rows, int goal, double slots, double tries) {
    odds_tails want = coupon_oracle_equal_tails(rows, goal, slots, tries);
    for (int uneven = 0; uneven < 2; uneven++) {
        coupon_set set = coupon_sample_equal(rows, goal, slots, uneven);
        check_tails(&set, tries, want);
    }
}

static void ten_thousand_rows_are_exact_in_both_tails(void) {
    static const double TRIES[] = {50000, 130000, 160000, 250000, 1e7};
    for (size_t i = 0; i < COUNT(TRIES); i++) {
        check_equal_rows(10000, 10000, 16384, TRIES[i]);
    }
    check_equal_rows(10000, 10000, 0x1p49, 6e15);
    check_equal_rows(512, 512, 512, 512);
    check_equal_rows(512, 512, 512, 520);
}

static void any_of_a_thousand_rows_is_exact_in_both_tails(void) {
    static const double TRIES[] = {500, 560, 710, 900, 2000};
    for (size_t i = 0; i < COUNT(TRIES); i++) {
        check_equal_rows(1024, 500, 1024, TRIES[i]);
    }
    check_equal_rows(1000, 3, 0x1p40, 1e6);
    check_equal_rows(1000, 997, 2048, 12000);
}

static void tries_and_rolls_past_the_largest_double_are_answered(void) {
    coupon_set set =
        coupon_sample_of((double[]){1e-310, 3e-311, 0.5}, (double[]){1, 2, 3}, 3, 0.5, 0);
    set.rolls = 1000;
    check_tails(&set, 1e308, coupon_oracle_subset_tails(&set, 1e308));
    check_tails(&set, 1e250, coupon_oracle_subset_tails(&set, 1e250));
}

/* The circle's terms fall slowly and unevenly when the rows take nearly all the rolls. */
static void lucky_tails_of_a_few_dozen_copies_keep_their_digits(void) {
    coupon_set set = coupon_sample_of((double[]){0.358, 0.303}, (double[]){18, 18}, 2, 0.339, 1);
    for (int tries = 28; tries <= 36; tries++) {
        check_tails(&set, tries, coupon_oracle_shared_tails(&set, tries));
    }
    check_by_sharing(check_rounds(60), 8, 20, 200);
}

/* Both ways apply in the bulk, and share nothing but the rows. */
static void the_tilt_and_the_quick_circle_agree_on_long_sets(void) {
    enum { ROWS = 3000 };
    static double weight[ROWS], missing[ROWS];
    for (int round = 0; round < check_rounds(4); round++) {
        for (int row = 0; row < ROWS; row++) {
            weight[row] = round % 2 ? check_between(1, 3) : check_log_uniform(1, 3);
            missing[row] = check_between(1, 5);
        }
        coupon_set set = coupon_sample_of(weight, missing, ROWS, 100, ROWS - (size_t)(round & 2));
        odds_model model = coupon_sample_model(&set);
        double tries = 0;
        coupon_rows rows;
        odds_tails quick, tilted;
        CHECK_OK(odds_quantile(&model, check_job, round % 3 ? 0.2 : 0.999, &tries));
        CHECK_OK(odds_tails_at(&model, check_job, tries, &quick));
        CHECK_OK(coupon_group_rows(check_job, &set, &rows));
        CHECK_OK(coupon_saddle_tails(check_job, &rows, tries, 1, 1e-300, NULL, &tilted));
        CHECK_CLOSE(quick.done, tilted.done, 2e-13);
        CHECK_CLOSE(quick.pending, tilted.pending, 2e-13);
    }
}

/* Each row is short with a chance near 1, and all round alike. */
static void the_first_of_many_equal_rows_keeps_its_digits(void) {
    enum { ROWS = 300 };
    double weight[ROWS], missing[ROWS];
    for (int round = 0; round < check_rounds(8); round++) {
        double need = check_between(2, 32), tries = 0;
        for (int row = 0; row < ROWS; row++) {
            weight[row] = 1;
            missing[row] = need;
        }
        coupon_set set = coupon_sample_of(weight, missing, ROWS, round % 2 * 1000, 1);
        odds_model model = coupon_sample_model(&set);
        coupon_rows rows;
        odds_tails quick, tilted;
        CHECK_OK(odds_quantile(&model, check_job, 0.08, &tries));
        CHECK_OK(odds_tails_at(&model, check_job, tries, &quick));
        CHECK_OK(coupon_group_rows(check_job, &set, &rows));
        CHECK_OK(coupon_saddle_tails(check_job, &rows, tries, 1, 1e-300, NULL, &tilted));
        CHECK_CLOSE(quick.done, tilted.done, 5e-14);
    }
}

static void nearby_tries_reuse_one_circle_and_keep_their_digits(void) {
    coupon_set set = coupon_sample_of((double[]){2, 3, 5, 9}, (double[]){1, 2, 1, 3}, 4, 281, 0);
    odds_model model = coupon_sample_model(&set);
    for (int tries = 280; tries < 300; tries++) {
        odds_tails got, want = coupon_oracle_subset_tails(&set, tries);
        CHECK_OK(odds_tails_at(&model, check_job, tries, &got));
        CHECK_ACCURATE("COUPONPROB", got.pending, want.pending, 1e-12);
    }
}

static void a_curve_reuses_its_saddle_points_and_keeps_its_digits(void) {
    double alone = 0, together = 0;
    for (int round = 0; round < check_rounds(40); round++) {
        coupon_set set = coupon_sample_corner(round % 2 ? 30 : 4, round % 3 ? 10 : 300, 1e-4);
        double first = corner_tries(&set, 1e12), stride = ceil(sqrt(first) / 20);
        odds_model model = coupon_sample_model(&set);
        for (int i = 0; i < 30; i++) {
            odds_tails got, want;
            double before = check_job->work_left;
            check_job->questions = 0;
            CHECK_OK(odds_tails_at(&model, check_job, first + i * stride, &want));
            alone += before - check_job->work_left;
            before = check_job->work_left;
            check_job->questions = 1000;
            CHECK_OK(odds_tails_at(&model, check_job, first + i * stride, &got));
            together += before - check_job->work_left;
            if (!CHECK_CLOSE(got.done, want.done, 3e-13) ||
                !CHECK_CLOSE(got.pending, want.pending, 3e-13)) {
                coupon_sample_print(&set, first + i * stride);
            }
        }
    }
    CHECK(together < alone / 2);
}

static void inv_is_the_least_try_that_reaches_the_chance(void) {
    static const double CHANCES[] = {1e-200, 1e-9, 0.01, 0.5, 0.9, 0.99, 1 - 1e-9, 1 - 1e-15};
    for (int round = 0; round < check_rounds(40); round++) {
        coupon_set set = coupon_sample_corner(4, 3, 1e-5);
        set.rolls = round % 3 ? 1 : check_between(2, 9);
        odds_model model = coupon_sample_model(&set);
        double chance = CHANCES[(size_t)round % COUNT(CHANCES)], tries = 0;
        bool exact = CHECK_OK(odds_quantile(&model, check_job, chance, &tries)) &&
                     odds_reaches(coupon_oracle_subset_tails(&set, tries), chance) &&
                     !odds_reaches(coupon_oracle_subset_tails(&set, tries - 1), chance);
        if (!CHECK_ERROR("COUPONINV", exact ? 0 : 1, 0)) {
            coupon_sample_print(&set, chance);
        }
    }
}

TEST_MAIN(TEST(small_sets_match_the_sharing_out_of_rolls),
          TEST(long_sets_match_the_sharing_out_of_rolls),
          TEST(many_copies_match_the_sharing_out_of_rolls),
          TEST(rare_rows_match_inclusion_and_exclusion),
          TEST(pairs_with_huge_needs_match_the_binomial),
          TEST(a_billion_copies_of_two_rows_have_their_tails),
          TEST(an_impossible_case_beside_a_vanishing_one_is_0),
          TEST(a_trough_between_two_ways_to_be_late_is_crossed),
          TEST(a_dominant_row_is_exact_at_every_try),
          TEST(ten_thousand_rows_are_exact_in_both_tails),
          TEST(any_of_a_thousand_rows_is_exact_in_both_tails),
          TEST(tries_and_rolls_past_the_largest_double_are_answered),
          TEST(lucky_tails_of_a_few_dozen_copies_keep_their_digits),
          TEST(the_tilt_and_the_quick_circle_agree_on_long_sets),
          TEST(the_first_of_many_equal_rows_keeps_its_digits),
          TEST(nearby_tries_reuse_one_circle_and_keep_their_digits),
          TEST(a_curve_reuses_its_saddle_points_and_keeps_its_digits),
          TEST(inv_is_the_least_try_that_reaches_the_chance))
