#include "core/family/coupon/coupon_oracle.h"
#include "core/family/coupon/coupon_sample.h"
#include "core/model/moments_from_tails.h"
#include "support/check.h"

#include <math.h>

#define COUNT(list) (sizeof(list) / sizeof *(list))

static void check_moments(const coupon_set *set, odds_moments want) {
    odds_model model = coupon_sample_model(set);
    odds_moments got;
    if (!CHECK_OK(odds_mean_and_sd(&model, check_job, &got)) ||
        !CHECK_ACCURATE("COUPONEXP", got.mean, want.mean, 1e-12) ||
        !CHECK_ERROR("COUPONSD", check_sd_error(got, want), 2e-10)) {
        coupon_sample_print(set, 0);
    }
}

static double mean_of(const coupon_set *set) {
    odds_model model = coupon_sample_model(set);
    double mean = 0;
    CHECK_OK(odds_mean(&model, check_job, &mean));
    return mean;
}

static void the_three_piece_boss_is_right_to_the_last_digit(void) {
    coupon_set set = coupon_sample_of((double[]){2, 3, 5}, NULL, 3, 0, 0);
    CHECK(mean_of(&set) == 559.0 / 84);
}

static void moments_match_the_chain(void) {
    static const int ROWS[] = {4, 7, 2}, NEEDS[] = {3, 1, 12};
    for (int round = 0; round < check_rounds(150); round++) {
        coupon_set set =
            coupon_sample_corner(ROWS[round % 3], NEEDS[round % 3], round % 5 ? 1e-9 : 1e-120);
        set.rolls = round % 4 ? 1 : check_between(2, 7);
        check_moments(&set, coupon_oracle_chain_moments(&set));
    }
}

static void equal_rows_match_their_stages_at_every_size(void) {
    for (int rows = 7; rows <= 100000; rows = rows < 30000 ? rows * 3 / 2 : rows + 100000) {
        int goals[] = {rows, rows - 1, 2, check_between(2, rows)};
        for (size_t i = 0; i < (rows < 1000 ? COUNT(goals) : 1); i++) {
            double slots = ldexp(2, ilogb(rows));
            coupon_set set = coupon_sample_equal(rows, goals[i], slots, rows % 2 || rows < 200);
            check_moments(&set, coupon_oracle_equal_moments(rows, goals[i], slots));
        }
    }
}

static void a_hundred_thousand_rows_have_a_mean(void) {
    static const int GOALS[] = {100000, 99990, 50000, 3};
    for (size_t i = 0; i < COUNT(GOALS); i++) {
        odds_moments want = coupon_oracle_equal_moments(100000, GOALS[i], 131072);
        coupon_set set = coupon_sample_equal(100000, GOALS[i], 131072, i == 0);
        check_moments(&set, want);
    }
}

static void unequal_rows_match_inclusion_and_exclusion(void) {
    enum { MOST_ROWS = 80 };
    for (int round = 0; round < check_rounds(12); round++) {
        int whole[MOST_ROWS], rows = check_between(7, MOST_ROWS), heaviest = check_between(2, 60);
        double weight[MOST_ROWS], total = 0;
        for (int row = 0; row < rows; row++) {
            whole[row] = row < round % 3 ? 1 : check_between(heaviest / 2, heaviest);
            total += weight[row] = whole[row];
        }
        coupon_set set = coupon_sample_of(weight, NULL, (size_t)rows, 0, 0);
        CHECK_ACCURATE("COUPONEXP", mean_of(&set), coupon_oracle_weighted_mean(whole, rows, total),
                       1e-12);
    }
}

/* Too long for the chain, and with too much choice for the clock's table of counts. */
static void the_moments_of_a_wide_choice_are_the_sums_of_its_tails(void) {
    enum { ROWS = 160 };
    for (int round = 0; round < check_rounds(2); round++) {
        double weight[ROWS], missing[ROWS];
        for (int row = 0; row < ROWS; row++) {
            weight[row] = check_log_uniform(1, round % 2 ? 1e6 : 10);
            missing[row] = check_between(1, 3);
        }
        coupon_set set = coupon_sample_of(weight, missing, ROWS, 5, (size_t)check_between(70, 90));
        odds_moments summed = {mean_of(&set), ROWS};
        odds_model model = coupon_sample_model(&set);
        CHECK_OK(odds_moments_from_tails(&model, check_job, summed, &summed));
        check_moments(&set, summed);
    }
}

/* From tables that mostly drop to tables that seldom do, which crosses the point where the last
 * roll's place in its try is uniform. */
static void tries_of_several_rolls_match_the_chain_however_often_nothing_drops(void) {
    for (int round = 0; round < check_rounds(40); round++) {
        double weight[3], missing[3];
        for (int row = 0; row < 3; row++) {
            weight[row] = check_log_uniform(0.1, 1);
            missing[row] = check_between(1, 4);
        }
        coupon_set set = coupon_sample_of(weight, missing, 3, check_log_uniform(1, 1e5),
                                          (size_t)check_between(1, 3));
        set.rolls = check_between(2, 6);
        check_moments(&set, coupon_oracle_chain_moments(&set));
    }
}

static void half_of_a_large_set_in_tries_of_five_needs_no_sum_of_tails(void) {
    coupon_set set = coupon_sample_equal(1000, 500, 1024, false);
    set.rolls = 5;
    odds_moments summed = {140, 4};
    odds_model model = coupon_sample_model(&set);
    CHECK_OK(odds_moments_from_tails(&model, check_job, summed, &summed));
    check_moments(&set, summed);

    set = coupon_sample_equal(60000, 30000, 65536, true);
    set.rolls = 5;
    double rolls = coupon_oracle_equal_moments(60000, 30000, 65536).mean;
    CHECK_CLOSE(mean_of(&set), (rolls + 2) / 5, 1e-12);
}

static void hopeless_needs_are_refused_at_once(void) {
    coupon_set set = coupon_sample_of((double[]){1, 1}, (double[]){1e14, 1e14}, 2, 0, 0);
    set.rolls = 5;
    odds_model model = coupon_sample_model(&set);
    double answer;
    CHECK(odds_mean(&model, check_job, &answer) == ODDS_TOO_MUCH_WORK);
    CHECK(odds_quantile(&model, check_job, 0.5, &answer) == ODDS_TOO_MUCH_WORK);
    CHECK(check_job->work_left > 0.99 * ODDS_WORK_LIMIT);
}

/* By the time the common row has its n copies, the rare one is still missing with chance
 * (common / (common + rare))^n, and then takes 1 / rare more. */
static void a_sharp_step_in_a_long_slope_is_integrated(void) {
    for (int power = 2; power <= 15; power++) {
        double need = pow(10, power), rare = 0.3 / need;
        coupon_set set = coupon_sample_of((double[]){0.5, rare}, (double[]){need, 1}, 2, 0.5, 0);
        double want = need / set.chance[0] +
                      exp(-need * log1p(set.chance[1] / set.chance[0])) / set.chance[1];
        CHECK_ACCURATE("COUPONEXP", mean_of(&set), want, 1e-12);
    }
}

/* Banach's matchboxes: two even rows of n are both finished after 2n (1 + C(2n, n) / 4^n). */
static void a_billion_copies_of_two_rows_have_a_mean(void) {
    double need = 1e9, middle = (1 - 1 / (8 * need)) / sqrt(acos(-1) * need);
    for (size_t goal = 1; goal <= 2; goal++) {
        coupon_set set = coupon_sample_of((double[]){1, 1}, (double[]){need, need}, 2, 0, goal);
        CHECK_ACCURATE("COUPONEXP", mean_of(&set), 2 * need * (1 + (goal == 1 ? -middle : middle)),
                       1e-12);
    }
}

static void the_mean_overflows_only_where_it_must(void) {
    coupon_set set = coupon_sample_of((double[]){1e-308, 0.5, 1e-320}, NULL, 3, 0.5, 2);
    CHECK_CLOSE(mean_of(&set), 1 / (set.chance[0] + set.chance[2]), 1e-12);
    set.rows_to_finish = 3;
    odds_model model = coupon_sample_model(&set);
    double answer;
    CHECK(odds_mean(&model, check_job, &answer) == ODDS_OUT_OF_RANGE);
    CHECK(odds_quantile(&model, check_job, 0.5, &answer) == ODDS_OUT_OF_RANGE);
}

/* The second roll is needed only after the rare row, and is then the last. */
static void a_nearly_certain_outcome_keeps_the_digits_of_its_sd(void) {
    coupon_set set = coupon_sample_of((double[]){1e-12, 1}, (double[]){2, 1}, 2, 0, 1);
    odds_model model = coupon_sample_model(&set);
    odds_moments got;
    CHECK_OK(odds_mean_and_sd(&model, check_job, &got));
    CHECK_CLOSE(got.sd, sqrt(set.chance[0] * set.chance[1]), 1e-10);
}

static void only_the_first_row_is_ever_promised(void) {
    coupon_set set = coupon_sample_of((double[]){1, 2, 0}, (double[]){3, 5, 1}, 3, 0, 1);
    odds_model model = coupon_sample_model(&set);
    CHECK(model.least == 3 && model.worst == 7);
    set.rolls = 2;
    model = coupon_sample_model(&set);
    CHECK(model.least == 2 && model.worst == 4);
    set.rows_to_finish = 2;
    model = coupon_sample_model(&set);
    CHECK(model.least == 4 && isinf(model.worst) && !model.may_never_finish);
    set.rows_to_finish = 3;
    model = coupon_sample_model(&set);
    CHECK(model.may_never_finish && model.ever == 0);
    set.rows_to_finish = 0;
    CHECK(coupon_sample_model(&set).worst == 0);
}

static void sim_agrees_with_the_mean(void) {
    for (int round = 0; round < check_rounds(60); round++) {
        coupon_set set = coupon_sample_corner(round % 2 ? 5 : 20, 3, 1e-9);
        set.rolls = round % 3 ? 1 : check_between(2, 9);
        double mean = mean_of(&set);
        odds_model model = coupon_sample_model(&set);
        if (!CHECK(check_sim_agrees(&model, 1500, mean))) {
            coupon_sample_print(&set, 0);
        }
    }
}

/* The rows finished are the goals reached. */
static void rows_finished_sums_the_chances_of_every_goal(void) {
    for (int round = 0; round < check_rounds(40); round++) {
        coupon_set set = coupon_sample_corner(5, 4, 1e-6);
        int tries = check_between(1, 20), rolls = check_between(1, 3);
        double got = 0, want = 0;
        set.rolls = rolls;
        for (set.rows_to_finish = set.rows; set.rows_to_finish > 0; set.rows_to_finish--) {
            want += coupon_oracle_shared_tails(&set, tries * rolls).done;
        }
        CHECK_OK(coupon_rows_finished(check_job, &set, tries, &got));
        CHECK_ACCURATE("COUPONOWNED", got, want, 1e-12);
    }
}

static void orders_match_the_walk_over_subsets(void) {
    enum { MOST_ROWS = 12 };
    for (int round = 0; round < check_rounds(40); round++) {
        coupon_set set = coupon_sample_corner(MOST_ROWS, 1, round % 8 ? 1e-6 : 1e-150);
        double chance[MOST_ROWS], got[MOST_ROWS * MOST_ROWS], want[MOST_ROWS * MOST_ROWS];
        for (size_t row = 0; row < set.rows; row++) {
            chance[row] = row == 1 && round % 5 == 0 ? 0 : set.chance[row];
        }
        check_restart_job();
        coupon_oracle_order(chance, (int)set.rows, want);
        bool held = CHECK_OK(coupon_order(check_job, chance, set.rows, got));
        for (size_t i = 0; held && i < set.rows * set.rows; i++) {
            held = CHECK_ACCURATE("COUPONORDER", got[i], want[i], 1e-12);
        }
        if (!held) {
            coupon_sample_print(&set, 0);
        }
    }
}

/* Among equal rows, an odd one out is passed over at each place with a chance known outright. */
static void an_odd_row_out_of_two_hundred_has_the_right_places(void) {
    enum { ROWS = 200 };
    static const double ODD[] = {1e-7, 0.5, 3, 40, 2000};
    static double table[ROWS * ROWS];
    for (size_t i = 0; i < COUNT(ODD); i++) {
        coupon_set set = coupon_sample_equal(ROWS, ROWS, 4096, i == 1);
        double chance[ROWS];
        for (int row = 0; row < ROWS; row++) {
            chance[row] = row < 2 ? (row ? 1 : ODD[i]) / 4096 : set.chance[row];
        }
        CHECK_OK(coupon_order(check_job, chance, ROWS, table));
        long double passed_over = 1;
        for (int place = 0; place < ROWS; place++) {
            long double others = ROWS - 1 - place, column = 0;
            CHECK_ACCURATE("COUPONORDER", table[place],
                           (double)(passed_over * ODD[i] / (ODD[i] + others)), 1e-12);
            passed_over *= others / (ODD[i] + others);
            for (int row = 0; row < ROWS; row++) {
                column += table[row * ROWS + place];
            }
            CHECK_CLOSE((double)column, 1, 1e-13);
        }
    }
}

TEST_MAIN(
    TEST(the_three_piece_boss_is_right_to_the_last_digit), TEST(moments_match_the_chain),
    TEST(equal_rows_match_their_stages_at_every_size), TEST(a_hundred_thousand_rows_have_a_mean),
    TEST(unequal_rows_match_inclusion_and_exclusion),
    TEST(the_moments_of_a_wide_choice_are_the_sums_of_its_tails),
    TEST(tries_of_several_rolls_match_the_chain_however_often_nothing_drops),
    TEST(half_of_a_large_set_in_tries_of_five_needs_no_sum_of_tails),
    TEST(hopeless_needs_are_refused_at_once), TEST(a_sharp_step_in_a_long_slope_is_integrated),
    TEST(a_billion_copies_of_two_rows_have_a_mean), TEST(the_mean_overflows_only_where_it_must),
    TEST(a_nearly_certain_outcome_keeps_the_digits_of_its_sd),
    TEST(only_the_first_row_is_ever_promised), TEST(sim_agrees_with_the_mean),
    TEST(rows_finished_sums_the_chances_of_every_goal), TEST(orders_match_the_walk_over_subsets),
    TEST(an_odd_row_out_of_two_hundred_has_the_right_places))
