#include "core/family/coupon/coupon_sample.h"
#include "core/model/recall.h"
#include "support/check.h"

/* Whether the answer {at, rules[0]} was known. It is afterwards. */
static bool ask(const double *rules, double at) {
    odds_question question = {rules, 2 * sizeof *rules, at};
    odds_pmf found, answer = {(double[]){at, rules[0]}, 3, 2, 0};
    if (!odds_recall(check_job, &question, &found)) {
        odds_remember(check_job, &question, &answer);
        return false;
    }
    return CHECK(found.first == 3 && found.count == 2 && found.weight[0] == at &&
                 found.weight[1] == rules[0]);
}

static void answers_outlive_a_release_but_not_their_rules(void) {
    const double rules[] = {1, 2}, same[] = {1, 2}, other[] = {1, 3};
    for (int at = 0; at < 1000; at++) {
        CHECK(!ask(rules, at));
    }
    odds_release(check_job, 0);
    for (int at = 0; at < 1000; at++) {
        CHECK(ask(same, at));
    }
    CHECK(!ask(other, 5) && ask(other, 5) && !ask(rules, 5));
}

static void memory_stays_bounded(void) {
    const double rules[] = {1, 2};
    for (int at = 0; at < 200000; at++) {
        ask(rules, at);
    }
    CHECK(ask(rules, 199999) && check_job->bytes_peak < (size_t)4 << 20);
}

static double mean_of(const coupon_set *set) {
    odds_model model;
    double mean = 0;
    CHECK_OK(coupon_prepare(check_job, set, &model));
    CHECK_OK(odds_mean(&model, check_job, &mean));
    return mean;
}

static void a_cell_is_the_same_after_other_cells(void) {
    for (int round = 0; round < check_rounds(20); round++) {
        coupon_set set = coupon_sample_corner(12, 4, 1e-3), other = set;
        set.rolls = check_between(2, 9);
        check_restart_job();
        double alone = mean_of(&set);
        check_restart_job();
        for (other.rolls = 3; other.rows_to_finish > 0; other.rows_to_finish--) {
            mean_of(&other);
        }
        CHECK(mean_of(&set) == alone);
    }
}

TEST_MAIN(TEST(answers_outlive_a_release_but_not_their_rules), TEST(memory_stays_bounded),
          TEST(a_cell_is_the_same_after_other_cells))
