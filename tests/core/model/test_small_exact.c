/* Rates in whole percent and a few rolls, where the exact answer is a ratio of small integers. */
#include "core/family/coupon/coupon_sample.h"
#include "core/family/drop/drop.h"
#include "core/family/loot/loot.h"
#include "support/check.h"

#include <math.h>

enum { ROWS = 3, MOST_ROLLS = 7 };

static double done_within(odds_model model, double tries) {
    odds_tails tails = {0, 0};
    CHECK_OK(odds_tails_at(&model, check_job, tries, &tails));
    return tails.done;
}

/* Of the 100^rolls ways that the rolls can go, those that finish `goal` rows. */
static int64_t ways_to_finish(const int *percent, double *missing, int goal, int rolls) {
    int finished = 0, nothing = 100;
    for (int row = 0; row < ROWS; row++) {
        finished += missing[row] <= 0;
        nothing -= percent[row];
    }
    if (rolls == 0) {
        return finished >= goal;
    }
    int64_t ways = nothing * ways_to_finish(percent, missing, goal, rolls - 1);
    for (int row = 0; row < ROWS; row++) {
        missing[row]--;
        ways += percent[row] * ways_to_finish(percent, missing, goal, rolls - 1);
        missing[row]++;
    }
    return ways;
}

/* Near 1 the general methods answer, and may be an ulp off. */
static void check_exact(double got, double want) {
    CHECK_CLOSE(got, want, want < 0.998 ? 0 : 2e-16);
}

static void a_small_coupon_is_correctly_rounded(void) {
    for (int round = 0; round < check_rounds(200); round++) {
        int percent[ROWS], left = 100, rolls = check_between(1, MOST_ROLLS);
        double chance[ROWS], missing[ROWS];
        for (int row = 0; row < ROWS; row++) {
            percent[row] = row == ROWS - 1 && round % 2 ? left : check_between(1, 33);
            left -= percent[row];
            chance[row] = percent[row] / 100.0;
            missing[row] = check_between(1 + (row == 0), 2);
        }
        int goal = check_between(1, ROWS);
        coupon_set set = {chance, missing, ROWS, left / 100.0, (size_t)goal, 1};
        check_exact(done_within(coupon_sample_model(&set), rolls),
                    (double)ways_to_finish(percent, missing, goal, rolls) / pow(100, rolls));
    }
}

static void six_throws_of_a_die_show_every_face_720_times_in_46656(void) {
    coupon_set set = coupon_sample_equal(6, 6, 6, false);
    CHECK(done_within(coupon_sample_model(&set), 6) == 720.0 / 46656);
}

static void a_drop_is_correctly_rounded(void) {
    for (int percent = 1; percent < 100; percent++) {
        int rolls = check_between(1, MOST_ROLLS);
        double missing[ROWS] = {check_between(1, rolls), 1, 1};
        drop_item item = {percent / 100.0, (100 - percent) / 100.0, missing[0], 1};
        int64_t ways = ways_to_finish((int[ROWS]){percent}, missing, 1, rolls);
        check_exact(done_within(drop_model(&item), rolls), (double)ways / pow(100, rolls));
    }
}

/* A lone row beside a group of two: all three are finished when both parts are. */
static void a_small_loot_table_is_correctly_rounded(void) {
    for (int round = 0; round < check_rounds(100); round++) {
        int lone = check_between(1, 99), pair[ROWS] = {check_between(1, 50), check_between(1, 50)};
        int rolls = check_between(2, 3);
        loot_row row[] = {{pair[0] / 100.0, 0, 1, 1},
                          {lone / 100.0, (100 - lone) / 100.0, 1, 0},
                          {pair[1] / 100.0, 0, 1, 1}};
        double nothing = (100 - pair[0] - pair[1]) / 100.0, missing[ROWS] = {1, 1, 1};
        odds_model model;
        CHECK_OK(loot_prepare(check_job, &(loot_set){row, ROWS, &nothing, 1, ROWS, 1}, &model));
        int64_t ways = ways_to_finish((int[ROWS]){lone}, missing, 1, rolls) *
                       ways_to_finish(pair, missing, 2, rolls);
        check_exact(done_within(model, rolls), (double)ways / pow(100, 2 * rolls));
    }
}

TEST_MAIN(TEST(a_drop_is_correctly_rounded), TEST(a_small_loot_table_is_correctly_rounded),
          TEST(a_small_coupon_is_correctly_rounded),
          TEST(six_throws_of_a_die_show_every_face_720_times_in_46656))
