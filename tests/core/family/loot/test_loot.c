/* Small sets against the plain chain. */
#include "core/family/coupon/coupon.h"
#include "core/family/drop/drop.h"
#include "core/family/loot/loot_oracle.h"
#include "support/check.h"

#include <math.h>
#include <stdio.h>

enum { MOST_ROWS = 6, MOST_GROUPS = 2 };

typedef struct {
    loot_row row[MOST_ROWS];
    double nothing[MOST_GROUPS];
    loot_set set;
} small_set;

static double corner_chance(void) {
    int kind = check_between(0, 24);
    return kind == 0 ? 0 : kind < 4 ? 1 : check_corner_chance();
}

/* Turns a group's chances into shares, often with nothing left over. */
static void scale_group(small_set *s, size_t group) {
    double nothing = check_between(0, 1) ? check_corner_chance() : 0, whole = nothing;
    for (size_t i = 0; i < s->set.rows; i++) {
        whole += s->row[i].group == group ? s->row[i].chance : 0;
    }
    s->nothing[group - 1] = whole > 0 ? nothing / whole : 1;
    for (size_t i = 0; i < s->set.rows; i++) {
        s->row[i].chance /= s->row[i].group == group && whole > 0 ? whole : 1;
    }
}

static void make_random_set(small_set *s, int groups) {
    int rows = check_between(2, MOST_ROWS), states = 1, wanted = 0;
    for (int i = 0; i < rows; i++) {
        double chance = i > 0 && check_between(0, 5) == 0 ? s->row[i - 1].chance : corner_chance();
        int missing = check_between(0, 2) ? 1 : check_between(0, check_between(0, 4) ? 3 : 20);
        missing = states * (missing + 1) > LOOT_ORACLE_STATES ? 0 : missing;
        s->row[i] = (loot_row){chance, 1 - chance, missing, (size_t)check_between(0, groups)};
        states *= missing + 1;
        wanted += missing > 0;
    }
    s->set = (loot_set){
        .row = s->row,
        .rows = (size_t)rows,
        .nothing = s->nothing,
        .groups = (size_t)groups,
        .rows_to_finish =
            (size_t)(wanted > 1 && check_between(0, 1) ? check_between(1, wanted) : wanted),
        .rolls =
            check_between(0, 2) ? 1 : floor(check_log_uniform(2, check_between(0, 3) ? 10 : 1e4))};
    for (size_t group = 1; group <= s->set.groups; group++) {
        scale_group(s, group);
    }
}

static void print_set(const loot_set *set) {
    printf("any %zu, rolls %g\n", set->rows_to_finish, set->rolls);
    for (const loot_row *row = set->row; row < set->row + set->rows; row++) {
        printf("  chance %.17g, missing %g, group %zu, nothing %.17g\n", row->chance, row->missing,
               row->group, row->group && set->nothing ? set->nothing[row->group - 1] : row->miss);
    }
}

static odds_model model_of(const loot_set *set) {
    odds_model model;
    CHECK_OK(loot_prepare(check_job, set, &model));
    return model;
}

static bool tails_match(odds_model *model, loot_oracle *oracle, double tries) {
    odds_tails got, want = loot_oracle_tails(oracle, tries);
    if (CHECK_OK(odds_tails_at(model, check_job, tries, &got)) &&
        CHECK_ACCURATE("LOOTPROB", got.done, want.done, 1e-12) &&
        CHECK_CLOSE(got.pending, want.pending, 1e-12)) {
        return true;
    }
    printf("tries %.17g, ", tries);
    return false;
}

static bool quantile_matches(odds_model *model, loot_oracle *oracle) {
    double share = fmin(check_corner_chance(), 1 - 1e-12), tries;
    if (!CHECK_OK(odds_quantile(model, check_job, share, &tries))) {
        return false;
    }
    odds_tails at = loot_oracle_tails(oracle, tries);
    odds_tails before = tries > 0 ? loot_oracle_tails(oracle, tries - 1) : (odds_tails){0, 1};
    bool exact = share <= 0.5 ? at.done >= share * (1 - 2e-12) && before.done < share
                              : at.pending <= (1 - share) * (1 + 2e-12) + 0x1p-53 &&
                                    before.pending > 1 - share;
    return CHECK_ERROR("LOOTINV", exact ? 0 : 1, 0);
}

static bool bounds_are_tight(const odds_model *model, loot_oracle *oracle) {
    bool held = CHECK(loot_oracle_tails(oracle, model->least).done > 0) &&
                (model->least == 0 || CHECK(loot_oracle_tails(oracle, model->least - 1).done == 0));
    if (isinf(model->worst) || model->worst == 0) {
        return held;
    }
    return held && CHECK(loot_oracle_tails(oracle, model->worst).pending == 0) &&
           CHECK(loot_oracle_tails(oracle, model->worst - 1).pending > 0);
}

static bool set_matches(odds_model *model, loot_oracle *oracle) {
    if (model->may_never_finish) {
        return tails_match(model, oracle, 1e6);
    }
    odds_moments got, want = loot_oracle_moments(oracle);
    return CHECK_OK(odds_mean_and_sd(model, check_job, &got)) &&
           CHECK_ACCURATE("LOOTEXP", got.mean, want.mean, 1e-12) &&
           CHECK_ERROR("LOOTSD", check_sd_error(got, want), 2e-10) &&
           bounds_are_tight(model, oracle) &&
           tails_match(model, oracle, model->least + check_between(0, 3)) &&
           tails_match(model, oracle, floor(want.mean * check_log_uniform(0.1, 3))) &&
           tails_match(model, oracle, floor(want.mean + want.sd * check_log_uniform(3, 700))) &&
           quantile_matches(model, oracle);
}

static void compare_with_the_chain(int rounds, int groups) {
    for (int round = 0; round < rounds; round++) {
        check_restart_job();
        small_set s;
        make_random_set(&s, groups);
        odds_model model = model_of(&s.set);
        loot_oracle *oracle = loot_oracle_new(&s.set);
        if (!set_matches(&model, oracle)) {
            print_set(&s.set);
            round += rounds / 4;
        }
        loot_oracle_free(oracle);
    }
}

static void lone_rows_match_the_chain(void) {
    compare_with_the_chain(check_rounds(60), 0);
}

static void groups_match_the_chain(void) {
    compare_with_the_chain(check_rounds(40), 1);
    compare_with_the_chain(check_rounds(60), 2);
}

static void set_of_rows_matches(const loot_row *row, size_t rows) {
    loot_set set = {.row = row, .rows = rows, .rows_to_finish = rows, .rolls = 1};
    odds_model model = model_of(&set);
    loot_oracle *oracle = loot_oracle_new(&set);
    if (!set_matches(&model, oracle)) {
        print_set(&set);
    }
    loot_oracle_free(oracle);
}

/* The common row adds about 1 / (its chance squared times the mean), all in the first few tries. */
static void a_common_row_still_counts_beside_a_rare_one(void) {
    for (int power = 2; power <= 7; power++) {
        double chance = pow(10, -power);
        const loot_row row[] = {{1e-9, 1 - 1e-9, 1, 0}, {chance, 1 - chance, 1 + power % 3, 0}};
        set_of_rows_matches(row, 2);
    }
}

static void a_nearly_certain_outcome_keeps_its_small_spread(void) {
    for (int percent = 58; percent <= 70; percent++) {
        double chance = percent / 100.0;
        set_of_rows_matches((loot_row[]){{1, 0, 7, 0}, {chance, 1 - chance, 1, 0}}, 2);
    }
}

static void playing_agrees_with_the_mean(void) {
    for (int round = 0; round < check_rounds(60); round++) {
        check_restart_job();
        small_set s;
        make_random_set(&s, round % 3);
        odds_model model = model_of(&s.set);
        double mean;
        if (!model.may_never_finish && !(CHECK_OK(odds_mean(&model, check_job, &mean)) &&
                                         CHECK(check_sim_agrees(&model, 2000, mean)))) {
            print_set(&s.set);
        }
    }
}

static void row_order_changes_nothing(void) {
    for (int round = 0; round < check_rounds(40); round++) {
        check_restart_job();
        small_set s;
        make_random_set(&s, round % 3);
        odds_model before = model_of(&s.set);
        size_t other = (size_t)check_between(1, (int)s.set.rows - 1);
        loot_row first = s.row[0];
        s.row[0] = s.row[other];
        s.row[other] = first;
        odds_model after = model_of(&s.set);
        double mean, swapped_mean;
        CHECK(odds_mean(&before, check_job, &mean) == odds_mean(&after, check_job, &swapped_mean));
        CHECK_CLOSE(swapped_mean, mean, 1e-14);
    }
}

static void the_chance_rises_with_the_tries(void) {
    for (int round = 0; round < check_rounds(30); round++) {
        check_restart_job();
        small_set s;
        make_random_set(&s, round % 3);
        odds_model model = model_of(&s.set);
        odds_tails before = {0, 1}, now;
        for (int step = 0; step < 60; step++) {
            CHECK_OK(odds_tails_at(&model, check_job, floor(step + pow(1.6, step)), &now));
            CHECK(now.done >= before.done * (1 - 1e-14));
            before = now;
        }
    }
}

static void one_row_is_a_drop(void) {
    for (int round = 0; round < check_rounds(50); round++) {
        double chance = check_corner_chance();
        drop_item item = {chance, 1 - chance, check_between(1, 60), check_between(1, 9)};
        loot_row row = {item.chance, item.miss, item.need, 0};
        odds_model drop = drop_model(&item);
        odds_model loot =
            model_of(&(loot_set){.row = &row, .rows = 1, .rows_to_finish = 1, .rolls = item.rolls});
        odds_moments got, want;
        CHECK_OK(odds_mean_and_sd(&loot, check_job, &got));
        CHECK_OK(odds_mean_and_sd(&drop, check_job, &want));
        CHECK_CLOSE(got.mean, want.mean, 1e-12);
        CHECK(check_sd_error(got, want) < 2e-10);
    }
}

/* The sure row keeps the group from being handed over to COUPON whole. */
static void one_group_is_a_coupon(void) {
    const double chance[] = {0.5, 0.25, 0.125, 1e-9}, missing[] = {3, 1, 2, 1},
                 nothing = 0.125 - 1e-9;
    loot_row row[5] = {[4] = {.chance = 1, .missing = 1}};
    for (size_t i = 0; i < 4; i++) {
        row[i] = (loot_row){.chance = chance[i], .missing = missing[i], .group = 1};
    }
    for (size_t round = 0; round < 8; round++) {
        size_t any = round / 2 + 1, sure_rows = round % 2;
        odds_model coupon,
            loot = model_of(&(loot_set){row, 4 + sure_rows, &nothing, 1, any + sure_rows, 1});
        CHECK_OK(
            coupon_prepare(check_job, &(coupon_set){chance, missing, 4, nothing, any, 1}, &coupon));
        odds_moments got, want;
        CHECK_OK(odds_mean_and_sd(&loot, check_job, &got));
        CHECK_OK(odds_mean_and_sd(&coupon, check_job, &want));
        CHECK_CLOSE(got.mean, want.mean, 1e-12);
        CHECK(check_sd_error(got, want) < 2e-10);
        odds_sample played, coupon_played;
        CHECK_OK(odds_simulate(&loot, check_job, 50, 1, &played));
        CHECK_OK(odds_simulate(&coupon, check_job, 50, 1, &coupon_played));
        CHECK(sure_rows > 0 || played.mean == coupon_played.mean);
    }
}

static void the_worst_case_comes_from_sure_rows_and_full_groups(void) {
    const loot_row row[] = {{1, 0, 7, 0}, {0.5, 0.5, 1, 0}, {0.5, 0, 2, 1}, {0.5, 0, 3, 1}};
    const double nothing = 0, worst[] = {4, 7, INFINITY, INFINITY}, least[] = {1, 2, 5, 7};
    for (size_t any = 1; any <= 4; any++) {
        odds_model model = model_of(&(loot_set){row, 4, &nothing, 1, any, 1});
        CHECK(model.worst == worst[any - 1] && model.least == least[any - 1]);
    }
    odds_model model = model_of(&(loot_set){row, 4, &nothing, 1, 2, 3});
    CHECK(model.worst == 3 && model.least == 1);
}

TEST_MAIN(TEST(lone_rows_match_the_chain), TEST(groups_match_the_chain),
          TEST(a_common_row_still_counts_beside_a_rare_one),
          TEST(a_nearly_certain_outcome_keeps_its_small_spread), TEST(playing_agrees_with_the_mean),
          TEST(row_order_changes_nothing), TEST(the_chance_rises_with_the_tries),
          TEST(one_row_is_a_drop), TEST(one_group_is_a_coupon),
          TEST(the_worst_case_comes_from_sure_rows_and_full_groups))
